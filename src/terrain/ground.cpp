#include "terrain/ground.h"

#include "terrain/sculpting.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sandtable {
namespace {

constexpr double cellsPerHill = 24;
constexpr int hillOctaves = 3;
constexpr Meters widestSculptedCell = 5;
constexpr double fewestSculptedCells = 128;

double eased(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/// Gradient noise: zero at each whole point, where it slopes in a random direction.
double noiseAt(const RandomStream& random, Vec2 point) {
    const Vec2 corner = glm::floor(point);
    const auto slopeFrom = [&](Vec2 step) {
        const Vec2 knot = corner + step;
        const auto word = [](double whole) {
            return std::uint64_t{static_cast<std::uint32_t>(static_cast<std::int32_t>(whole))};
        };
        const double draw = random.uniform(word(knot.x) << 32U | word(knot.y));
        return glm::dot(directionOf(360 * draw), point - knot);
    };
    const double east = eased(point.x - corner.x);
    return glm::mix(glm::mix(slopeFrom({0, 0}), slopeFrom({1, 0}), east),
                    glm::mix(slopeFrom({0, 1}), slopeFrom({1, 1}), east),
                    eased(point.y - corner.y));
}

/// Large hills with ever smaller ones on them. Each layer is turned, so no grid shows.
double hillsAt(const RandomStream& random, Vec2 point) {
    double height = 0;
    double weight = 1;
    for (int octave = 0; octave < hillOctaves; ++octave) {
        point = Vec2{0.8 * point.x + 0.6 * point.y, 0.8 * point.y - 0.6 * point.x} + 17.3;
        height += weight * noiseAt(random, point);
        point *= 2.0;
        weight *= 0.3;
    }
    return height;
}

int cellsAcross(Meters size, Meters hillSpacing) {
    const double cells = std::ceil(size * cellsPerHill / hillSpacing);
    return static_cast<int>(std::clamp<double>(cells, 2, Ground::mostCellsAcross));
}

/// The first time after `time` at which `start + rate * time` is a whole number.
double nextCrossing(double start, double rate, double time) {
    constexpr double pastIt = 1e-7;
    if (rate == 0) {
        return std::numeric_limits<double>::infinity();
    }
    const double now = start + rate * time;
    const double whole = rate > 0 ? std::floor(now + pastIt) + 1 : std::ceil(now - pastIt) - 1;
    return std::max((whole - start) / rate, std::nextafter(time, 2 * time + 1));
}

} // namespace

Ground::Ground(const GroundPlan& plan) : plan_(plan), cellSize_(plan.size), heights_(4, 0.0) {
    if (!plan.surveyed.empty()) {
        columns_ = plan.surveyed.columns - 1;
        rows_ = plan.surveyed.rows() - 1;
        cellSize_ = plan.size / Vec2(columns_, rows_);
        heights_ = plan.surveyed.heights;
    } else if (plan.relief > 0) {
        raiseHills();
    }
    if (!plan.strokes.empty()) {
        refineGrid();
    }
    for (const GroundStroke& stroke : plan.strokes) {
        make(stroke);
    }
    survey();
}

Ground Ground::with(const GroundStroke& stroke) const {
    Ground next = *this;
    if (plan_.strokes.empty()) {
        next.refineGrid();
    }
    next.plan_.strokes.push_back(stroke);
    next.make(stroke);
    next.survey();
    return next;
}

void Ground::raiseHills() {
    const Meters spacing = std::max(plan_.hillSpacing, GroundPlan::smallestHillSpacing);
    columns_ = cellsAcross(plan_.size.x, spacing);
    rows_ = cellsAcross(plan_.size.y, spacing);
    cellSize_ = plan_.size / Vec2(columns_, rows_);

    // The noise has a hilltop in about every 1.6 of its cells.
    const double scale = 1.6 / spacing;
    const RandomStream random(plan_.seed, "terrain", "hills");
    heights_.clear();
    for (int row = 0; row <= rows_; ++row) {
        for (int column = 0; column <= columns_; ++column) {
            const Vec2 point = Vec2(column, row) * cellSize_ - plan_.size / 2.0;
            heights_.push_back(hillsAt(random, point * scale));
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(heights_);
    for (Meters& height : heights_) {
        height = highest > lowest ? (height - lowest) / (highest - lowest) * plan_.relief : 0;
    }
}

/// Makes the cells small enough for a brush. Those of hills are cut evenly, which keeps the
/// surface.
void Ground::refineGrid() {
    const Meters wanted =
        std::min(widestSculptedCell, std::max(plan_.size.x, plan_.size.y) / fewestSculptedCells);
    glm::ivec2 cells(glm::min(glm::ceil(plan_.size / wanted), Vec2{mostCellsAcross}));
    if (plan_.relief > 0 || !plan_.surveyed.empty()) {
        const int most = std::max(columns_, rows_);
        const int cuts = (std::max(cells.x, cells.y) + most - 1) / most;
        cells = glm::ivec2{columns_, rows_} * std::min(cuts, mostCellsAcross / most);
    }
    const Vec2 cellSize = plan_.size / Vec2(cells);
    std::vector<Meters> heights;
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            heights.push_back(heightAt(Vec2(column, row) * cellSize - plan_.size / 2.0));
        }
    }
    columns_ = cells.x;
    rows_ = cells.y;
    cellSize_ = cellSize;
    heights_ = std::move(heights);
}

void Ground::make(const GroundStroke& stroke) {
    if (!stroke.points.empty()) {
        const Meters farthest =
            plan_.surveyed.empty() ? 2 * GroundPlan::largestRelief : HeightMap::farthestHeight;
        sculpt({columns_, rows_, cellSize_, heights_, farthest}, stroke,
               heightAt(stroke.points.front()));
    }
}

void Ground::survey() {
    const auto [lowest, highest] = std::ranges::minmax(heights_);
    lowest_ = lowest;
    highest_ = highest;
    steepest_ = 0;
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            steepest_ = std::max(steepest_, slopeOf(column, row));
        }
    }
}

bool Ground::contains(Vec2 point) const {
    return nearestTo(point) == point;
}

Vec2 Ground::nearestTo(Vec2 point) const {
    return {std::clamp(point.x, -plan_.size.x / 2, plan_.size.x / 2),
            std::clamp(point.y, -plan_.size.y / 2, plan_.size.y / 2)};
}

Meters Ground::vertexHeight(int column, int row) const {
    return heights_[static_cast<std::size_t>(row) * (columns_ + 1) + column];
}

Vec3 Ground::vertex(int column, int row) const {
    return {Vec2(column, row) * cellSize_ - plan_.size / 2.0, vertexHeight(column, row)};
}

Vec2 Ground::inCells(Vec2 point) const {
    return (point + plan_.size / 2.0) / cellSize_;
}

Meters Ground::heightAt(Vec2 point) const {
    if (columns_ == 1 && rows_ == 1 && plan_.surveyed.empty()) {
        return 0;
    }
    const Vec2 cell = inCells(nearestTo(point));
    const int column = std::clamp(static_cast<int>(cell.x), 0, columns_ - 1);
    const int row = std::clamp(static_cast<int>(cell.y), 0, rows_ - 1);
    const double east = cell.x - column;
    const double north = cell.y - row;
    const Meters first = vertexHeight(column, row);
    const Meters last = vertexHeight(column + 1, row + 1);
    const Meters between =
        east > north ? vertexHeight(column + 1, row) : vertexHeight(column, row + 1);
    return first + (between - first) * std::max(east, north) +
           (last - between) * std::min(east, north);
}

double Ground::slopeOf(int column, int row) const {
    const Meters southwest = vertexHeight(column, row);
    const Meters southeast = vertexHeight(column + 1, row);
    const Meters northwest = vertexHeight(column, row + 1);
    const Meters northeast = vertexHeight(column + 1, row + 1);
    const Vec2 lower = Vec2{southeast - southwest, northeast - southeast} / cellSize_;
    const Vec2 upper = Vec2{northeast - northwest, northwest - southwest} / cellSize_;
    return std::max(glm::length(lower), glm::length(upper));
}

std::vector<Box> Ground::steepPatches() const {
    std::vector<Box> patches;
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            const int first = column;
            while (column < columns_ && slopeOf(column, row) > steepestSlope) {
                ++column;
            }
            if (column > first) {
                const Vec2 size = Vec2(column - first, 1) * cellSize_;
                patches.push_back({Vec2(vertex(first, row)) + size / 2.0, size});
            }
        }
    }
    return patches;
}

std::optional<Vec3> Ground::intersect(Vec3 origin, Vec3 direction) const {
    if (direction == Vec3{}) {
        return std::nullopt;
    }
    return firstContact(origin, direction, std::numeric_limits<double>::infinity());
}

bool Ground::hides(Vec3 from, Vec3 to) const {
    return contactBetween(from, to).has_value();
}

std::optional<Vec3> Ground::contactBetween(Vec3 from, Vec3 to) const {
    if (from.z >= highest_ && to.z >= highest_) {
        return std::nullopt;
    }
    return firstContact(from, to - from, 1);
}

std::optional<Vec3> Ground::firstContact(Vec3 origin, Vec3 direction, double limit) const {
    constexpr Meters margin = 0.5;
    const Vec3 low{-plan_.size / 2.0, lowest_ - margin};
    const Vec3 high{plan_.size / 2.0, highest_ + margin};
    double time = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] != 0) {
            const double toLow = (low[axis] - origin[axis]) / direction[axis];
            const double toHigh = (high[axis] - origin[axis]) / direction[axis];
            time = std::max(time, std::min(toLow, toHigh));
            limit = std::min(limit, std::max(toLow, toHigh));
        } else if (origin[axis] < low[axis] || origin[axis] > high[axis]) {
            return std::nullopt;
        }
    }

    // Between two edges of triangles, the height of the ray above the land changes linearly.
    const auto clearanceAt = [&](double when) {
        const Vec3 point = origin + direction * when;
        return point.z - heightAt(Vec2(point));
    };
    const Vec2 start = inCells(Vec2(origin));
    const Vec2 rate = Vec2(direction) / cellSize_;
    // The land cannot come nearer to the ray any faster than this, so a high ray takes long
    // strides.
    const double closing = steepest_ * glm::length(Vec2(direction)) - direction.z;
    if (closing <= 0 || time >= limit) {
        return std::nullopt;
    }
    const Meters worthAStride = closing / (std::abs(rate.x) + std::abs(rate.y)) / 2;
    Meters before = clearanceAt(time);
    while (time < limit) {
        constexpr double withMargin = 0.99;
        const double next =
            before > std::max(worthAStride, margin)
                ? std::min(limit, time + withMargin * before / closing)
                : std::min({limit, nextCrossing(start.x, rate.x, time),
                            nextCrossing(start.y, rate.y, time),
                            nextCrossing(start.x - start.y, rate.x - rate.y, time)});
        const Meters after = clearanceAt(next);
        if (before >= 0 && after < 0) {
            return origin + direction * glm::mix(time, next, before / (before - after));
        }
        time = next;
        before = after;
    }
    return std::nullopt;
}

} // namespace sandtable
