#include "terrain/spatial_grid.h"

#include "terrain/ground.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Up to this many things, looking at each is quicker than looking up cells.
constexpr std::size_t fewThings = 16;

std::uint64_t cellKey(std::uint64_t column, std::uint64_t row) {
    return row << 32U | column;
}

} // namespace

Bounds Bounds::around(Vec2 from, Vec2 to, Meters reach) {
    return {{std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach},
            {std::max(from.x, to.x) + reach, std::max(from.y, to.y) + reach}};
}

SpatialGrid::SpatialGrid(std::vector<Bounds> things, Meters cellSize)
    : cellSize_(cellSize), things_(std::move(things)) {
    if (things_.size() <= fewThings) {
        return;
    }
    for (std::uint32_t thing = 0; thing < things_.size(); ++thing) {
        const auto& [low, high] = things_[thing];
        for (std::uint64_t row = lineOf(low.y); row <= lineOf(high.y); ++row) {
            for (std::uint64_t column = lineOf(low.x); column <= lineOf(high.x); ++column) {
                entries_.push_back({cellKey(column, row), thing});
            }
        }
    }
    std::ranges::sort(entries_, {}, &Entry::cell);
}

std::uint64_t SpatialGrid::lineOf(Meters coordinate) const {
    constexpr Meters edge = GroundPlan::largestSize / 2;
    return static_cast<std::uint64_t>((std::clamp(coordinate, -edge, edge) + edge) / cellSize_);
}

std::vector<std::uint32_t> SpatialGrid::within(const Bounds& area) const {
    std::vector<std::uint32_t> found;
    if (things_.size() <= fewThings) {
        for (std::uint32_t thing = 0; thing < things_.size(); ++thing) {
            if (things_[thing].overlaps(area)) {
                found.push_back(thing);
            }
        }
        return found;
    }
    const std::uint64_t west = lineOf(area.low.x);
    const std::uint64_t east = lineOf(area.high.x);
    const std::uint64_t north = lineOf(area.high.y);
    for (std::uint64_t row = lineOf(area.low.y); row <= north; ++row) {
        auto entry = std::ranges::lower_bound(entries_, cellKey(west, row), {}, &Entry::cell);
        for (; entry != entries_.end() && entry->cell <= cellKey(east, row); ++entry) {
            if (things_[entry->thing].overlaps(area)) {
                found.push_back(entry->thing);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

} // namespace sandtable
