#include "terrain/polygon.h"

#include "terrain/footprint.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>

namespace sandtable {
namespace {

constexpr Meters negligible = 1e-6;

struct PolygonSide {
    Vec2 from{};
    Vec2 to{};

    [[nodiscard]] Meters eastAt(Meters north) const {
        return glm::mix(from.x, to.x, (north - from.y) / (to.y - from.y));
    }
};

/// Counterclockwise, less those of no length.
std::vector<PolygonSide> sidesOf(std::span<const Vec2> polygon) {
    const bool isReversed = signedAreaOf(polygon) < 0;
    std::vector<PolygonSide> sides;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 one = polygon[i];
        const Vec2 next = polygon[(i + 1) % polygon.size()];
        if (glm::distance(one, next) > negligible) {
            sides.push_back(isReversed ? PolygonSide{next, one} : PolygonSide{one, next});
        }
    }
    return sides;
}

/// Lays boxes against the inside of one side, each as deep as the other sides let it be.
class SideCover {
public:
    SideCover(const PolygonSide& side, std::span<const PolygonSide> all)
        : start_(side.from),
          length_(glm::distance(side.from, side.to)),
          along_((side.to - side.from) / length_) {
        const auto seen = [this](Vec2 point) {
            return Vec2{glm::dot(point - start_, along_),
                        -glm::dot(point - start_, rightOf(along_))};
        };
        for (const PolygonSide& other : all) {
            const PolygonSide turned{seen(other.from), seen(other.to)};
            // Only a side that runs the other way has the outside behind it.
            if (turned.from.x > turned.to.x && turned.to.x < length_ && turned.from.x > 0 &&
                std::max(turned.from.y, turned.to.y) > negligible) {
                facing_.push_back(turned);
            }
        }
    }

    void addTo(std::vector<Box>& boxes) const { cover(0, length_, boxes); }

private:
    /// How near the facing sides come, over a stretch of this one.
    [[nodiscard]] Meters depthWithin(Meters from, Meters to) const {
        Meters depth = endless;
        for (const PolygonSide& side : facing_) {
            const Meters low = std::max(from, side.to.x);
            const Meters high = std::min(to, side.from.x);
            const auto depthAt = [&side](Meters x) {
                return glm::mix(side.from.y, side.to.y,
                                (x - side.from.x) / (side.to.x - side.from.x));
            };
            if (low <= high && std::max(depthAt(low), depthAt(high)) > negligible) {
                depth = std::min({depth, depthAt(low), depthAt(high)});
            }
        }
        return depth;
    }

    void cover(Meters from, Meters to, std::vector<Box>& boxes) const {
        const Meters middle = (from + to) / 2;
        const Meters spare = std::min(coverTolerance, (to - from) / 2);
        const Meters depth = depthWithin(from + spare, to - spare);
        // Toward a sharp corner the boxes get ever shorter and shallower.
        const bool isPinched = depth < (to - from) / 4 && 3 * depth < depthWithin(middle, middle);
        if (isPinched && to - from > 4 * coverTolerance) {
            cover(from, middle, boxes);
            cover(middle, to, boxes);
        } else if (depth != endless) {
            const Meters deep = std::max(depth, coverTolerance / 2);
            boxes.push_back({start_ + along_ * middle - rightOf(along_) * (deep / 2),
                             {deep, to - from},
                             headingOf(along_)});
        }
    }

    Vec2 start_;
    Meters length_;
    Vec2 along_;
    std::vector<PolygonSide> facing_;
};

/// The largest first, less each that a larger one all but holds.
std::vector<Box> withoutTheCovered(std::vector<Box> boxes) {
    std::ranges::stable_sort(boxes, std::greater(),
                             [](const Box& box) { return box.size.x * box.size.y; });
    std::vector<Footprint> kept;
    std::vector<Box> needed;
    for (const Box& box : boxes) {
        const std::array<Vec2, 4> corners = box.corners();
        const bool isCovered = std::ranges::any_of(kept, [&](const Footprint& larger) {
            return std::ranges::all_of(
                corners, [&](Vec2 corner) { return larger.gapTo(corner) < coverTolerance; });
        });
        if (!isCovered) {
            kept.emplace_back(box);
            needed.push_back(box);
        }
    }
    return needed;
}

/// Its corners run counterclockwise.
using ConvexPart = std::vector<Vec2>;

bool hasArea(const ConvexPart& part) {
    return signedAreaOf(part) > negligible;
}

/// All that lies at least `from` along a direction.
struct HalfPlane {
    Vec2 direction{};
    Meters from = 0;

    [[nodiscard]] Meters depthOf(Vec2 point) const { return glm::dot(point, direction) - from; }
    [[nodiscard]] HalfPlane opposite() const { return {-direction, -from}; }

    [[nodiscard]] bool holds(const ConvexPart& part) const {
        return std::ranges::all_of(part, [this](Vec2 corner) { return depthOf(corner) >= 0; });
    }

    [[nodiscard]] ConvexPart shareOf(const ConvexPart& part) const {
        ConvexPart share;
        for (std::size_t i = 0; i < part.size(); ++i) {
            const Vec2 next = part[(i + 1) % part.size()];
            const Meters here = depthOf(part[i]);
            const Meters there = depthOf(next);
            if (here >= 0) {
                share.push_back(part[i]);
            }
            if ((here < 0) != (there < 0)) {
                share.push_back(glm::mix(part[i], next, here / (here - there)));
            }
        }
        return share;
    }
};

/// Takes from the parts all that is within `coverGap` of a box.
void cutOut(const Footprint& footprint, std::vector<ConvexPart>& parts) {
    const Box& box = footprint.box();
    const auto beyond = [&box](Vec2 outward, Meters size) {
        return HalfPlane{outward, glm::dot(box.center, outward) + size / 2 + coverGap};
    };
    const Vec2 ahead = footprint.forward();
    const std::array outside{beyond(ahead, box.size.y), beyond(-ahead, box.size.y),
                             beyond(rightOf(ahead), box.size.x),
                             beyond(-rightOf(ahead), box.size.x)};
    for (std::size_t i = parts.size(); i-- > 0;) {
        if (std::ranges::any_of(outside, [&](const auto& side) { return side.holds(parts[i]); })) {
            continue;
        }
        ConvexPart within = parts[i];
        std::vector<ConvexPart> around;
        for (const HalfPlane& side : outside) {
            around.push_back(side.shareOf(within));
            within = side.opposite().shareOf(within);
        }
        if (hasArea(within)) {
            parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(i));
            std::ranges::copy_if(around, std::back_inserter(parts), hasArea);
        }
    }
}

/// Adds boxes for what those along the sides leave open, as behind a corner that points inward.
class PocketFiller {
public:
    PocketFiller(std::span<const Vec2> polygon, std::span<const Box> rim)
        : polygon_(polygon), sides_(sidesOf(polygon)), cover_(rim.begin(), rim.end()) {}

    void fill(const Trapezoid& piece) {
        std::vector<ConvexPart> open{ConvexPart(piece.begin(), piece.end())};
        std::erase_if(open, std::not_fn(hasArea));
        const Bounds area = Bounds::around(glm::min(piece[0], piece[3]),
                                           glm::max(piece[1], piece[2]), 2 * coverGap);
        for (std::size_t next = 0; !open.empty();) {
            for (; next < cover_.size(); ++next) {
                if (cover_[next].bounds().overlaps(area)) {
                    cutOut(cover_[next], open);
                }
            }
            if (!open.empty()) {
                fillPocket(open.back(), mostHalvings);
                open.pop_back();
            }
        }
    }

    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> all(cover_.size());
        std::ranges::transform(cover_, all.begin(), &Footprint::box);
        return all;
    }

private:
    /// It bounds the work on a polygon that crosses itself, whose pockets may reach its sides.
    static constexpr int mostHalvings = 6;

    void fillPocket(const ConvexPart& pocket, int halvings) {
        Box box = boxAround(pocket);
        if (fits(box)) {
            cover_.emplace_back(enlarged(box));
        } else if (halvings > 0) {
            const Vec2 ahead = directionOf(box.heading);
            const Vec2 longWay = box.size.y > box.size.x ? ahead : rightOf(ahead);
            const HalfPlane half{longWay, glm::dot(box.center, longWay)};
            for (const ConvexPart& part : {half.shareOf(pocket), half.opposite().shareOf(pocket)}) {
                if (hasArea(part)) {
                    fillPocket(part, halvings - 1);
                }
            }
        }
    }

    /// A larger box may spare the next pocket one of its own.
    [[nodiscard]] Box enlarged(Box box) const {
        constexpr int mostDoublings = 10;
        for (const int axis : {0, 1}) {
            Box larger = box;
            for (int doubling = 0; doubling < mostDoublings; ++doubling) {
                larger.size[axis] *= 2;
                if (!fits(larger)) {
                    break;
                }
                box = larger;
            }
        }
        return box;
    }

    [[nodiscard]] bool fits(const Box& box) const {
        const Footprint footprint(box);
        const auto runsThrough = [&footprint](const PolygonSide& side) {
            const auto inside = footprint.crossing(side.from, side.to - side.from, 0);
            return inside && inside->enters <= 1;
        };
        return std::ranges::none_of(sides_, runsThrough) && polygonContains(polygon_, box.center);
    }

    std::span<const Vec2> polygon_;
    std::vector<PolygonSide> sides_;
    std::vector<Footprint> cover_;
};

} // namespace

double signedAreaOf(std::span<const Vec2> polygon) {
    double twice = 0;
    for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
        twice += glm::dot(polygon[i] - polygon[0], rightOf(polygon[i + 1] - polygon[0]));
    }
    return twice / 2;
}

bool crossesItself(std::span<const Vec2> polygon) {
    const std::vector<PolygonSide> sides = sidesOf(polygon);
    const auto straddles = [](const PolygonSide& one, const PolygonSide& line) {
        const Vec2 across = rightOf(glm::normalize(line.to - line.from));
        const auto [low, high] = std::minmax(
            {glm::dot(one.from - line.from, across), glm::dot(one.to - line.from, across)});
        return low < -coverTolerance && high > coverTolerance;
    };
    for (std::size_t i = 0; i < sides.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            if (straddles(sides[i], sides[k]) && straddles(sides[k], sides[i])) {
                return true;
            }
        }
    }
    return false;
}

Vec2 nearestPartOfPolygon(std::span<const Vec2> polygon, Vec2 point) {
    if (polygonContains(polygon, point)) {
        return point;
    }
    std::vector<Vec2> closed(polygon.begin(), polygon.end());
    closed.push_back(polygon.front());
    return projectOnto(closed, point).nearest;
}

std::vector<Trapezoid> trapezoidsOf(std::span<const Vec2> polygon) {
    const std::vector<PolygonSide> sides = sidesOf(polygon);
    std::vector<Meters> levels(polygon.size());
    std::ranges::transform(polygon, levels.begin(), [](Vec2 corner) { return corner.y; });
    std::ranges::sort(levels);

    std::vector<Trapezoid> pieces;
    using Banks = std::pair<std::size_t, std::size_t>;
    // The piece between two sides, which the next strip may extend.
    std::map<Banks, std::size_t> open;
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const Meters south = levels[level - 1];
        const Meters north = levels[level];
        if (north - south <= negligible) {
            continue;
        }
        const Meters middle = (south + north) / 2;
        std::vector<std::size_t> met;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if ((sides[i].from.y < middle) != (sides[i].to.y < middle)) {
                met.push_back(i);
            }
        }
        std::ranges::stable_sort(met, {}, [&](std::size_t i) { return sides[i].eastAt(middle); });
        std::map<Banks, std::size_t> stillOpen;
        for (std::size_t i = 0; i + 1 < met.size(); i += 2) {
            const PolygonSide& west = sides[met[i]];
            const PolygonSide& east = sides[met[i + 1]];
            const auto [entry, isNew] = open.try_emplace({met[i], met[i + 1]}, pieces.size());
            if (isNew) {
                pieces.push_back(
                    {Vec2{west.eastAt(south), south}, Vec2{east.eastAt(south), south}});
            }
            pieces[entry->second][2] = {east.eastAt(north), north};
            pieces[entry->second][3] = {west.eastAt(north), north};
            stillOpen.insert(*entry);
        }
        open = std::move(stillOpen);
    }
    return pieces;
}

std::vector<Box> boxesCovering(std::span<const Vec2> polygon) {
    const std::vector<PolygonSide> sides = sidesOf(polygon);
    std::vector<Box> boxes;
    for (const PolygonSide& side : sides) {
        SideCover(side, sides).addTo(boxes);
    }
    PocketFiller filler(polygon, withoutTheCovered(std::move(boxes)));
    for (const Trapezoid& piece : trapezoidsOf(polygon)) {
        filler.fill(piece);
    }
    return filler.boxes();
}

Box boxAround(std::span<const Vec2> polygon) {
    Box best{.size = Vec2{endless}};
    for (const PolygonSide& side : sidesOf(polygon)) {
        const Footprint axes(Box{side.from, {}, std::fmod(headingOf(side.to - side.from), 90)});
        Vec2 low{endless};
        Vec2 high{-endless};
        for (const Vec2 corner : polygon) {
            low = glm::min(low, axes.toLocal(corner));
            high = glm::max(high, axes.toLocal(corner));
        }
        if (const Vec2 size = high - low; size.x * size.y < best.size.x * best.size.y) {
            best = {axes.toWorld((low + high) / 2.0), size, axes.box().heading};
        }
    }
    return best;
}

} // namespace sandtable
