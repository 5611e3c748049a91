#pragma once

#include "geo/map_data.h"
#include "terrain/spatial_grid.h"

#include <ogr_geometry.h>

namespace sandtable::geo {

/// Any of GDAL's geometries, in the scene's coordinates. It is never null.
class Shape {
public:
    Shape() = default;
    /// Takes it over. Null, as from an operation that failed, is empty.
    explicit Shape(OGRGeometry* geometry);

    static Shape ofLine(const Line& line);
    static Shape ofPoint(Vec2 point);
    static Shape ofRectangle(Vec2 low, Vec2 high);
    /// What lies within an odd number of the rings, which may cross themselves.
    static Shape within(std::span<const Line> rings);
    /// Of areas. It is much faster than adding one after another.
    static Shape unionOf(std::span<const Shape> areas);

    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] bool meets(const Shape& other) const;
    /// Those of the ranks at which it meets one of the others.
    [[nodiscard]] std::vector<std::uint32_t> meetsAmong(std::span<const Shape> others,
                                                        std::span<const std::uint32_t> ranks) const;
    [[nodiscard]] Shape operator&(const Shape& other) const;
    [[nodiscard]] Shape operator|(const Shape& other) const;
    [[nodiscard]] Shape operator-(const Shape& other) const;
    [[nodiscard]] Shape clippedTo(const Bounds& area) const;
    [[nodiscard]] Shape grownBy(Meters margin) const;
    [[nodiscard]] Shape simplified(Meters tolerance) const;
    /// The faces that these lines part a shape into, each with a point inside it.
    [[nodiscard]] std::vector<std::pair<Shape, Vec2>> facesBetween(const Shape& lines) const;

    [[nodiscard]] std::vector<Line> lines() const;
    /// As terrain/polygon.h has them: each with its holes joined to it by slits. One with more than
    /// `mostCorners` is cut into several.
    [[nodiscard]] std::vector<Line> polygons(std::size_t mostCorners) const;

private:
    std::shared_ptr<const OGRGeometry> geometry_ = std::make_shared<const OGRGeometryCollection>();
    OGREnvelope extent_;
};

} // namespace sandtable::geo
