#pragma once

#include "terrain/spatial_grid.h"

#include <limits>
#include <optional>

namespace sandtable {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// How two shapes stand to each other.
struct Separation {
    Meters gap = 0; ///< Negative if they overlap.
    Vec2 away{};    ///< The direction in which the second gets clear of the first soonest.
};

/// The ground that a Box covers, ready for many queries.
///
/// A margin around it keeps square corners, and gaps are measured to match: straight out from the
/// side that is farthest away.
class Footprint {
public:
    Footprint() = default;
    explicit Footprint(const Box& box);

    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] Vec2 forward() const { return forward_; }
    [[nodiscard]] Bounds bounds() const;

    /// To the right of the center, and ahead of it.
    [[nodiscard]] Vec2 toLocal(Vec2 point) const;
    [[nodiscard]] Vec2 toWorld(Vec2 local) const;

    /// Negative inside.
    [[nodiscard]] Meters gapTo(Vec2 point) const;
    [[nodiscard]] Separation separationOf(Vec2 point) const;
    [[nodiscard]] Separation separationOf(const Footprint& other) const;

    /// On each of the four sides, moved out by `margin`, the point nearest to `point`.
    [[nodiscard]] std::array<Vec2, 4> sidesFacing(Vec2 point, Meters margin) const;

    struct Crossing {
        double enters = 0; ///< Zero if it starts inside.
        double leaves = 0;
    };
    /// When `from + velocity * time` is within `margin`, if it ever is from now on.
    [[nodiscard]] std::optional<Crossing> crossing(Vec2 from, Vec2 velocity, Meters margin) const;

    /// When it first comes within `margin`, or, if it is already that near, gets any nearer.
    [[nodiscard]] double timeToReach(Vec2 from, Vec2 velocity, Meters margin) const;

private:
    /// Half the length of its shadow on a line.
    [[nodiscard]] Meters reachAlong(Vec2 direction) const;

    Box box_;
    Vec2 forward_{0, 1};
};

} // namespace sandtable
