#pragma once

#include "terrain/obstacles.h"
#include "world/movement/formation.h"

namespace sandtable {

/// The strip of ground that a formation sweeps along its track, and where each slot lies in it.
///
/// Slots are measured along the track and across it, so the formation wheels at a turn. Beside an
/// obstacle it shifts over, between two it narrows, and where that is not enough it draws out into
/// a file. Each change begins well ahead, so that slots move no faster than people can.
class Lane {
public:
    Lane(const Obstacles& obstacles, std::vector<Vec2> track, std::vector<Slot> slots);

    [[nodiscard]] const std::vector<Vec2>& track() const { return track_; }
    [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
    [[nodiscard]] Meters length() const { return length_; }

    struct Place {
        Vec2 point{};
        Vec2 forward{};
        Vec2 base{}; ///< On the track, abreast of the point.

        /// The point, or as far toward it from the track as there is room.
        [[nodiscard]] Vec2 clearOf(const Obstacles& obstacles) const;
    };
    /// Where a slot is when the head is `along` the track.
    [[nodiscard]] Place placeOf(std::size_t slot, Meters along) const;

    /// Where everyone forms up at the end: in the true shape if there is room for it.
    [[nodiscard]] const std::vector<Vec2>& finalPlaces() const { return finalPlaces_; }
    [[nodiscard]] Vec2 finalDirection() const;

    /// How much track a formation may need behind its head.
    static Meters depthOf(std::span<const Slot> slots);

private:
    /// The lane at one point of the track.
    struct Section {
        Vec2 forward{};
        Meters left = 0; ///< The room on that side.
        Meters right = 0;
        double file = 0; ///< How far it is drawn out when its head is here, from 0 to 1.
    };

    void measureRoom(const Obstacles& obstacles);
    void planFiles();
    void planFinalPlaces(const Obstacles& obstacles);
    [[nodiscard]] Section sectionAt(Meters along) const;
    [[nodiscard]] Meters shiftIn(const Section& section, Meters along) const;
    [[nodiscard]] Meters fitted(Meters right, const Section& section, Meters along) const;
    [[nodiscard]] bool isTight(std::size_t index) const;
    [[nodiscard]] Place placeOf(std::size_t slot, Meters along, double file) const;

    std::vector<Vec2> track_;
    std::vector<Slot> slots_;
    Meters length_;
    Meters leftWing_ = 0;
    Meters rightWing_ = 0;
    std::vector<Section> sections_;
    std::vector<Vec2> finalPlaces_;
};

} // namespace sandtable
