#pragma once

#include "core/geometry.h"
#include "core/random.h"

#include <optional>
#include <vector>

namespace sandtable {

/// A scene's "terrain".
struct GroundPlan {
    static constexpr Meters smallestSize = 10;
    static constexpr Meters largestSize = 16'000;
    static constexpr Meters largestRelief = 1000;
    static constexpr Meters smallestHillSpacing = 10;

    Vec2 size{600, 600};
    Meters relief = 0;        ///< From the lowest hollow to the highest hill. Zero is flat.
    Meters hillSpacing = 200; ///< About how far apart the hills are.
    Seed seed = 1;

    bool operator==(const GroundPlan&) const = default;
};

/// The height of the land, centered on the origin. Its lowest point is at height zero.
///
/// The surface is a grid of cells, each cut into two triangles from its southwest corner to its
/// northeast one. Whoever draws those triangles draws exactly what the simulation stands on.
class Ground {
public:
    static constexpr int mostCellsAcross = 512;
    /// The steepest rise over run that anyone can climb: 35 degrees.
    static constexpr double steepestSlope = 0.7;

    explicit Ground(const GroundPlan& plan);

    [[nodiscard]] const GroundPlan& plan() const { return plan_; }
    [[nodiscard]] bool contains(Vec2 point) const;
    /// The point itself if the ground contains it.
    [[nodiscard]] Vec2 nearestTo(Vec2 point) const;

    /// Beyond the edge, the height at the edge.
    [[nodiscard]] Meters heightAt(Vec2 point) const;
    [[nodiscard]] Vec3 surfaceAt(Vec2 point) const { return {point, heightAt(point)}; }

    /// The cells from west to east, and from south to north. Flat ground is a single cell.
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] Vec2 cellSize() const { return cellSize_; }
    /// A cell's southwest corner. `column` may be as much as `columns()`, and `row` as `rows()`.
    [[nodiscard]] Vec3 vertex(int column, int row) const;

    /// Where a ray first meets the surface from above, if it does before it passes the edge.
    [[nodiscard]] std::optional<Vec3> intersect(Vec3 origin, Vec3 direction) const;

    /// Whether the land rises above the straight line between two points.
    [[nodiscard]] bool hides(Vec3 from, Vec3 to) const;
    /// Where it first does.
    [[nodiscard]] std::optional<Vec3> contactBetween(Vec3 from, Vec3 to) const;

    /// Rectangles that together cover the cells too steep to climb.
    [[nodiscard]] std::vector<Box> steepPatches() const;

private:
    void raiseHills();
    [[nodiscard]] double slopeOf(int column, int row) const;
    [[nodiscard]] Meters vertexHeight(int column, int row) const;
    [[nodiscard]] Vec2 inCells(Vec2 point) const;
    [[nodiscard]] std::optional<Vec3> firstContact(Vec3 origin, Vec3 direction, double limit) const;

    GroundPlan plan_;
    int columns_ = 1;
    int rows_ = 1;
    Vec2 cellSize_{};
    double steepest_ = 0;         ///< The most rise over run anywhere.
    std::vector<Meters> heights_; ///< Row by row, from the south.
};

} // namespace sandtable
