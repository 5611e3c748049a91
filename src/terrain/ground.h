#pragma once

#include "core/geometry.h"
#include "core/random.h"

#include <optional>
#include <vector>

namespace sandtable {

/// One pass of a round brush over the land.
struct GroundStroke {
    enum class Brush : std::uint8_t { Raise, Lower, Smooth, Flatten };

    static constexpr Meters smallestRadius = 2;
    static constexpr Meters largestRadius = 2000;
    static constexpr Meters largestHeight = 500;
    static constexpr std::size_t mostPoints = 200;

    Brush brush = Brush::Raise;
    Meters radius = 30;
    Meters height = 5;        ///< How far raising or lowering moves the middle of the stroke.
    std::vector<Vec2> points; ///< The path of its center. Flattening levels to the first.

    bool operator==(const GroundStroke&) const = default;
};

/// Heights at the points of an even grid that spans the terrain, from edge to edge.
struct HeightMap {
    static constexpr int mostPointsAcross = 513;
    static constexpr Meters farthestHeight = 12'000;

    int columns = 0;             ///< Of points.
    std::vector<Meters> heights; ///< Row by row, from the south.

    [[nodiscard]] bool empty() const { return heights.empty(); }
    [[nodiscard]] int rows() const {
        return empty() ? 0 : static_cast<int>(heights.size()) / columns;
    }

    bool operator==(const HeightMap&) const = default;
};

/// A scene's "terrain".
struct GroundPlan {
    static constexpr Meters smallestSize = 10;
    static constexpr Meters largestSize = 16'000;
    static constexpr Meters largestRelief = 1000;
    static constexpr Meters smallestHillSpacing = 10;
    static constexpr std::size_t mostStrokes = 1000;

    Vec2 size{600, 600};
    Meters relief = 0;        ///< From the lowest hollow to the highest hill. Zero is flat.
    Meters hillSpacing = 200; ///< About how far apart the hills are.
    Seed seed = 1;
    std::vector<GroundStroke> strokes{}; ///< Made in order, on top of the hills.
    HeightMap surveyed{};                ///< If there is one, it takes the place of the hills.

    bool operator==(const GroundPlan&) const = default;
};

/// The height of the land, centered on the origin. Before any stroke, the lowest point of
/// its hills is at height zero.
///
/// The surface is a grid of cells, each cut into two triangles from its southwest corner to its
/// northeast one. Whoever draws those triangles draws exactly what the simulation stands on.
class Ground {
public:
    static constexpr int mostCellsAcross = 512;
    /// The steepest rise over run that anyone can climb: 35 degrees.
    static constexpr double steepestSlope = 0.7;

    explicit Ground(const GroundPlan& plan);

    /// The ground of the same plan with one more stroke, without making the earlier ones again.
    [[nodiscard]] Ground with(const GroundStroke& stroke) const;

    [[nodiscard]] const GroundPlan& plan() const { return plan_; }
    [[nodiscard]] Meters lowest() const { return lowest_; }
    [[nodiscard]] Meters highest() const { return highest_; }
    /// From the lowest point to the highest. Zero is flat.
    [[nodiscard]] Meters relief() const { return highest_ - lowest_; }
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
    void refineGrid();
    void make(const GroundStroke& stroke);
    void survey();
    [[nodiscard]] double slopeOf(int column, int row) const;
    [[nodiscard]] Meters vertexHeight(int column, int row) const;
    [[nodiscard]] Vec2 inCells(Vec2 point) const;
    [[nodiscard]] std::optional<Vec3> firstContact(Vec3 origin, Vec3 direction, double limit) const;

    GroundPlan plan_;
    int columns_ = 1;
    int rows_ = 1;
    Vec2 cellSize_{};
    Meters lowest_ = 0;
    Meters highest_ = 0;
    double steepest_ = 0;         ///< The most rise over run anywhere.
    std::vector<Meters> heights_; ///< Row by row, from the south.
};

} // namespace sandtable
