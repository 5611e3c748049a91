#pragma once

#include "core/geometry.h"

#include <cstdint>
#include <vector>

namespace sandtable {

/// A rectangle that is square to the axes.
struct Bounds {
    Vec2 low{};
    Vec2 high{};

    static Bounds around(Vec2 center, Meters reach) { return {center - reach, center + reach}; }
    static Bounds around(Vec2 from, Vec2 to, Meters reach);

    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

/// Finds the things near a place without looking at the rest. Empty cells cost nothing.
class SpatialGrid {
public:
    SpatialGrid() = default;
    SpatialGrid(std::vector<Bounds> things, Meters cellSize);

    /// The indices of the things that overlap `area`, in rising order.
    [[nodiscard]] std::vector<std::uint32_t> within(const Bounds& area) const;

private:
    struct Entry {
        std::uint64_t cell = 0;
        std::uint32_t thing = 0;
    };

    [[nodiscard]] std::uint64_t lineOf(Meters coordinate) const;

    Meters cellSize_ = 1;
    std::vector<Bounds> things_;
    std::vector<Entry> entries_; ///< Sorted by cell, row by row.
};

} // namespace sandtable
