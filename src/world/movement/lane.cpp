#include "world/movement/lane.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

/// Less than the margins on both sides of a wall, so that no wall slips between two sections.
constexpr Meters sectionPitch = 1.5;
constexpr Meters laneMargin = 0.8;
/// The most that a slot moves sideways for each meter forward.
constexpr double taper = 0.6;
/// Between two who are squeezed side by side, and between two in a squeezed file.
constexpr Meters leastAbreast = 1.1;
constexpr Meters filePitch = 1.6;

Meters behindInFile(std::span<const Slot> slots, std::size_t index) {
    const double gaps = std::max(1.0, static_cast<double>(slots.size() - 1));
    return static_cast<double>(index) * std::max(filePitch, slots.back().behind / gaps);
}

Vec2 chordOf(std::span<const Vec2> track, Meters from, Meters to) {
    const Vec2 chord = pointAlong(track, to) - pointAlong(track, from);
    return glm::length(chord) > 0.01 ? glm::normalize(chord)
                                     : directionAlong(track, (from + to) / 2);
}

} // namespace

Lane::Lane(const Obstacles& obstacles, std::vector<Vec2> track, std::vector<Slot> slots)
    : track_(std::move(track)), slots_(std::move(slots)), length_(lengthOf(track_)) {
    for (const Slot& slot : slots_) {
        leftWing_ = std::max(leftWing_, -slot.right);
        rightWing_ = std::max(rightWing_, slot.right);
    }
    measureRoom(obstacles);
    planFiles();
    planFinalPlaces(obstacles);
}

Meters Lane::depthOf(std::span<const Slot> slots) {
    return behindInFile(slots, slots.size() - 1);
}

Vec2 Lane::finalDirection() const {
    constexpr Meters lastStretch = 4;
    return chordOf(track_, length_ - lastStretch, length_);
}

void Lane::measureRoom(const Obstacles& obstacles) {
    // The wider the formation, the longer it takes to wheel, or its inner wing would walk backward.
    const Meters wheel = std::max(3.0, 1.5 * std::max(leftWing_, rightWing_));
    const Meters width = leftWing_ + rightWing_;
    sections_.resize(static_cast<std::size_t>(length_ / sectionPitch) + 2);
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        const Meters along = std::min(length_, static_cast<double>(i) * sectionPitch);
        const Vec2 point = pointAlong(track_, along);
        const Vec2 forward = chordOf(track_, along - wheel, along + wheel);
        sections_[i] = {forward, obstacles.room(point, -rightOf(forward), width, laneMargin),
                        obstacles.room(point, rightOf(forward), width, laneMargin)};
        // A wall that the formation halts before is no gap to squeeze through.
        if (i > 0 && length_ - along < std::max(leftWing_, rightWing_) + sectionPitch) {
            sections_[i].left = std::max(sections_[i].left, sections_[i - 1].left);
            sections_[i].right = std::max(sections_[i].right, sections_[i - 1].right);
        }
    }
    const auto narrow = [](Section& section, const Section& neighbor) {
        section.left = std::min(section.left, neighbor.left + taper * sectionPitch);
        section.right = std::min(section.right, neighbor.right + taper * sectionPitch);
    };
    for (std::size_t i = 1; i < sections_.size(); ++i) {
        narrow(sections_[i], sections_[i - 1]);
    }
    for (std::size_t i = sections_.size() - 1; i > 0; --i) {
        narrow(sections_[i - 1], sections_[i]);
    }
}

/// To the right. It fades out toward the end, since the head is to stop on the destination.
Meters Lane::shiftIn(const Section& section, Meters along) const {
    const Meters spareLeft = section.left - leftWing_;
    const Meters spareRight = section.right - rightWing_;
    const Meters shift =
        spareLeft + spareRight < 0
            ? (section.right * leftWing_ - section.left * rightWing_) / (leftWing_ + rightWing_)
            : std::max(0.0, -spareLeft) - std::max(0.0, -spareRight);
    const Meters most = taper * std::max(0.0, length_ - along);
    return std::clamp(shift, -most, most);
}

/// How far to the right of the track a slot lies, in the room that there is.
Meters Lane::fitted(Meters right, const Section& section, Meters along) const {
    const Meters shift = shiftIn(section, along);
    if (right == 0) {
        return shift;
    }
    const double share =
        right < 0 ? (section.left + shift) / leftWing_ : (section.right - shift) / rightWing_;
    return shift + right * std::clamp(share, 0.0, 1.0);
}

/// Whether two of one row would be too near to each other at that section.
bool Lane::isTight(std::size_t index) const {
    const Section& section = sections_[index];
    if (section.left >= leftWing_ && section.right >= rightWing_) {
        return false;
    }
    const Meters along = static_cast<double>(index) * sectionPitch;
    // Rows fill from the middle, left and right by turns, and the first few are the narrowest.
    const std::size_t count = std::min<std::size_t>(slots_.size(), 5);
    for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = a + 1; b < count; ++b) {
            const Vec2 apart{fitted(slots_[a].right, section, along) -
                                 fitted(slots_[b].right, section, along),
                             slots_[a].behind - slots_[b].behind};
            if (glm::length(apart) < leastAbreast) {
                return true;
            }
        }
    }
    return false;
}

void Lane::planFiles() {
    Meters stretch = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        stretch = std::max(stretch, std::abs(behindInFile(slots_, i) - slots_[i].behind));
    }
    // The file lasts until its tail is through. It forms quickly, as those who drop back need only
    // slow down, and breaks up slowly, as they then have to catch up.
    const Meters wing = std::max(leftWing_, rightWing_);
    const double forming = sectionPitch / std::max({1.2 * stretch, wing, sectionPitch});
    const double breaking = sectionPitch / std::max({2 * stretch, wing / taper, sectionPitch});
    Meters sinceTight = endless;
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        sinceTight = isTight(i) ? 0 : sinceTight + sectionPitch;
        const double before = i > 0 ? sections_[i - 1].file : 0;
        sections_[i].file = sinceTight <= depthOf(slots_) ? 1 : std::max(0.0, before - breaking);
    }
    for (std::size_t i = sections_.size() - 1; i > 0; --i) {
        sections_[i - 1].file = std::max(sections_[i - 1].file, sections_[i].file - forming);
    }
}

void Lane::planFinalPlaces(const Obstacles& obstacles) {
    const Vec2 end = track_.back();
    const Vec2 forward = finalDirection();
    const auto isOpen = [&](Vec2 place) {
        return obstacles.isFree(place, 0.45) && obstacles.isClear(end, place, 0);
    };
    bool fits = true;
    for (const Slot& slot : slots_) {
        // A wing hangs back from a wall that it meets at a slant.
        const Meters pace = std::max(0.25, std::abs(slot.right) / 50);
        Vec2 place = end + rightOf(forward) * slot.right - forward * slot.behind;
        for (int back = 0; back * pace < std::abs(slot.right) && !isOpen(place); ++back) {
            place -= forward * pace;
        }
        fits = fits && isOpen(place);
        finalPlaces_.push_back(place);
    }
    if (fits) {
        return;
    }
    bool tight = false;
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        const Meters behind = length_ - static_cast<double>(i) * sectionPitch;
        tight = tight || (behind <= slots_.back().behind && isTight(i));
    }
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        finalPlaces_[i] = placeOf(i, length_, tight ? 1 : 0).clearOf(obstacles);
    }
}

Lane::Section Lane::sectionAt(Meters along) const {
    const double position = std::clamp(along, 0.0, length_) / sectionPitch;
    const std::size_t index = std::min(static_cast<std::size_t>(position), sections_.size() - 2);
    const double share = position - static_cast<double>(index);
    const Section& before = sections_[index];
    const Section& after = sections_[index + 1];
    return {glm::mix(before.forward, after.forward, share),
            glm::mix(before.left, after.left, share), glm::mix(before.right, after.right, share),
            glm::mix(before.file, after.file, share)};
}

Lane::Place Lane::placeOf(std::size_t slot, Meters along) const {
    return placeOf(slot, along, sectionAt(along).file);
}

Lane::Place Lane::placeOf(std::size_t slot, Meters along, double file) const {
    const Meters at = along - glm::mix(slots_[slot].behind, behindInFile(slots_, slot), file);
    const Section section = sectionAt(at);
    const Meters right = fitted(slots_[slot].right, section, at) * (1 - file);
    const Vec2 base = pointAlong(track_, at);
    return {base + rightOf(section.forward) * right, section.forward, base};
}

Vec2 Lane::Place::clearOf(const Obstacles& obstacles) const {
    constexpr Meters clearance = 0.5;
    const Vec2 reached = base + (point - base) * obstacles.room(base, point - base, 1, clearance);
    return obstacles.nearestFree(reached, clearance - 0.01).value_or(reached);
}

} // namespace sandtable
