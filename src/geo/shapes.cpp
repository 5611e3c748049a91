#include "geo/shapes.h"

#include "geo/plain_lines.h"
#include "terrain/footprint.h"
#include "terrain/polygon.h"

#include <ogr_api.h>

#include <algorithm>

namespace sandtable::geo {
namespace {

template <class Curve>
std::unique_ptr<Curve> curveThrough(const Line& line) {
    auto curve = std::make_unique<Curve>();
    for (const Vec2 point : line) {
        curve->addPoint(point.x, point.y);
    }
    return curve;
}

Line pointsOn(const OGRLineString& curve) {
    Line line;
    for (const OGRPoint& point : curve) {
        line.emplace_back(point.getX(), point.getY());
    }
    return line;
}

/// Those of one type in a geometry, however deep.
void listParts(const OGRGeometry& geometry, OGRwkbGeometryType type,
               std::vector<const OGRGeometry*>& parts) {
    const OGRwkbGeometryType own = wkbFlatten(geometry.getGeometryType());
    if (own == type && geometry.IsEmpty() == 0) {
        parts.push_back(&geometry);
    } else if (OGR_GT_IsSubClassOf(own, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *geometry.toGeometryCollection()) {
            listParts(*part, type, parts);
        }
    }
}

std::vector<const OGRGeometry*> partsOfType(const OGRGeometry& geometry, OGRwkbGeometryType type) {
    std::vector<const OGRGeometry*> parts;
    listParts(geometry, type, parts);
    return parts;
}

bool isWithin(const Bounds& inner, const Bounds& outer) {
    return outer.overlaps({inner.low, inner.low}) && outer.overlaps({inner.high, inner.high});
}

/// Its points, if it is one line or one ring round an area.
std::optional<Line> onlyLineOf(const OGRGeometry& geometry) {
    const OGRwkbGeometryType type = geometry.getGeometryType();
    if (type == wkbLineString) {
        return pointsOn(*geometry.toLineString());
    }
    if (type == wkbPolygon && geometry.IsEmpty() == 0 &&
        geometry.toPolygon()->getNumInteriorRings() == 0) {
        return pointsOn(*geometry.toPolygon()->getExteriorRing());
    }
    return std::nullopt;
}

/// Without the repeated corner.
Line ringOf(const OGRLinearRing& ring, bool counterclockwise) {
    Line corners = pointsOn(ring);
    corners.pop_back();
    if ((signedAreaOf(corners) > 0) != counterclockwise) {
        std::ranges::reverse(corners);
    }
    return corners;
}

/// The slit runs east from the hole's first corner, which is its easternmost.
void joinHole(Line& polygon, const Line& hole) {
    const Vec2 start = hole.front();
    std::size_t after = 0;
    Vec2 end{endless, start.y};
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 from = polygon[i];
        const Vec2 to = polygon[(i + 1) % polygon.size()];
        if (from.y <= start.y && start.y < to.y) {
            if (const Meters x = glm::mix(from.x, to.x, (start.y - from.y) / (to.y - from.y));
                x >= start.x && x < end.x) {
                end.x = x;
                after = i + 1;
            }
        }
    }
    if (after > 0) {
        Line detour{end};
        detour.insert(detour.end(), hole.begin(), hole.end());
        detour.insert(detour.end(), {start, end});
        polygon.insert(polygon.begin() + static_cast<std::ptrdiff_t>(after), detour.begin(),
                       detour.end());
    }
}

Line withHolesJoined(const OGRPolygon& polygon) {
    std::vector<Line> holes;
    for (int i = 0; i < polygon.getNumInteriorRings(); ++i) {
        Line& hole = holes.emplace_back(ringOf(*polygon.getInteriorRing(i), false));
        std::ranges::rotate(
            hole, std::ranges::max_element(hole, {}, [](Vec2 corner) { return corner.x; }));
    }
    std::ranges::sort(holes, std::greater(), [](const Line& hole) { return hole.front().x; });
    Line joined = ringOf(*polygon.getExteriorRing(), true);
    for (const Line& hole : holes) {
        joinHole(joined, hole);
    }
    return joined;
}

} // namespace

Shape::Shape(OGRGeometry* geometry) {
    if (geometry != nullptr) {
        geometry_.reset(geometry);
        geometry->getEnvelope(&extent_);
    }
}

Shape Shape::ofLine(const Line& line) {
    return Shape(curveThrough<OGRLineString>(line).release());
}

Shape Shape::ofPoint(Vec2 point) {
    return Shape(new OGRPoint(point.x, point.y));
}

Shape Shape::ofRectangle(Vec2 low, Vec2 high) {
    return within(std::array{Line{low, {high.x, low.y}, high, {low.x, high.y}, low}});
}

Shape Shape::within(std::span<const Line> rings) {
    Shape whole;
    for (const Line& ring : rings) {
        OGRPolygon polygon;
        polygon.addRingDirectly(curveThrough<OGRLinearRing>(ring).release());
        const Shape inside(isPlainlySimple(ring) || polygon.IsValid() != 0
                               ? polygon.clone()
                               : Shape(polygon.MakeValid()).geometry_->Buffer(0));
        whole = whole.geometry_->IsEmpty() != 0
                    ? inside
                    : Shape(whole.geometry_->SymDifference(inside.geometry_.get()));
    }
    return whole;
}

Shape Shape::unionOf(std::span<const Shape> areas) {
    if (areas.size() < 2) {
        return areas.empty() ? Shape() : areas.front();
    }
    OGRMultiPolygon all;
    for (const Shape& area : areas) {
        for (const OGRGeometry* part : partsOfType(*area.geometry_, wkbPolygon)) {
            all.addGeometry(part);
        }
    }
    // GDAL 3.6 crashes on an empty one.
    return all.IsEmpty() != 0 ? Shape() : Shape(all.UnionCascaded());
}

Bounds Shape::bounds() const {
    return extent_.IsInit() != 0
               ? Bounds{{extent_.MinX, extent_.MinY}, {extent_.MaxX, extent_.MaxY}}
               : Bounds();
}

bool Shape::meets(const Shape& other) const {
    return extent_.Intersects(other.extent_) != 0 &&
           geometry_->Intersects(other.geometry_.get()) != 0;
}

std::vector<std::uint32_t> Shape::meetsAmong(std::span<const Shape> others,
                                             std::span<const std::uint32_t> ranks) const {
    const auto handleOf = [](const Shape& shape) {
        // GDAL's handles are never const, but it only reads these.
        return OGRGeometry::ToHandle(const_cast<OGRGeometry*>(shape.geometry_.get())); // NOLINT
    };
    const OGRPreparedGeometryUniquePtr prepared(
        ranks.empty() ? nullptr : OGRCreatePreparedGeometry(handleOf(*this)));
    std::vector<std::uint32_t> met;
    std::ranges::copy_if(ranks, std::back_inserter(met), [&](std::uint32_t rank) {
        return prepared &&
               OGRPreparedGeometryIntersects(prepared.get(), handleOf(others[rank])) != 0;
    });
    return met;
}

Shape Shape::operator&(const Shape& other) const {
    return extent_.Intersects(other.extent_) != 0
               ? Shape(geometry_->Intersection(other.geometry_.get()))
               : Shape();
}

Shape Shape::operator|(const Shape& other) const {
    return geometry_->IsEmpty() != 0 ? other : Shape(geometry_->Union(other.geometry_.get()));
}

Shape Shape::operator-(const Shape& other) const {
    return meets(other) ? Shape(geometry_->Difference(other.geometry_.get())) : *this;
}

Shape Shape::clippedTo(const Bounds& area) const {
    // Clipping also rids a line of what it retraces.
    const std::optional<Line> line = onlyLineOf(*geometry_);
    return isWithin(bounds(), area) && line && isPlainlySimple(*line)
               ? *this
               : *this & ofRectangle(area.low, area.high);
}

Shape Shape::grownBy(Meters margin) const {
    constexpr int sidesInAQuarter = 2;
    return Shape(geometry_->Buffer(margin, sidesInAQuarter));
}

Shape Shape::simplified(Meters tolerance) const {
    const std::optional<Line> line = onlyLineOf(*geometry_);
    return line && bendsAtEveryPoint(*line, tolerance)
               ? *this
               : Shape(geometry_->SimplifyPreserveTopology(tolerance));
}

std::vector<std::pair<Shape, Vec2>> Shape::facesBetween(const Shape& lines) const {
    const Shape all((Shape(geometry_->Boundary()) | lines).geometry_->Polygonize());
    std::vector<std::pair<Shape, Vec2>> faces;
    for (const OGRGeometry* face : partsOfType(*all.geometry_, wkbPolygon)) {
        if (OGRPoint inner; face->toPolygon()->PointOnSurface(&inner) == OGRERR_NONE) {
            faces.emplace_back(Shape(face->clone()) & *this, Vec2{inner.getX(), inner.getY()});
        }
    }
    return faces;
}

std::vector<Line> Shape::lines() const {
    std::vector<Line> found;
    for (const OGRGeometry* part : partsOfType(*geometry_, wkbLineString)) {
        Line line = pointsOn(*part->toLineString());
        if (!found.empty() &&
            found.back().back() == line.front()) { // An operation has parted them.
            found.back().insert(found.back().end(), line.begin() + 1, line.end());
        } else {
            found.push_back(std::move(line));
        }
    }
    return found;
}

std::vector<Line> Shape::polygons(std::size_t mostCorners) const {
    std::vector<Line> found;
    for (const OGRGeometry* part : partsOfType(*geometry_, wkbPolygon)) {
        if (Line joined = withHolesJoined(*part->toPolygon()); joined.size() <= mostCorners) {
            found.push_back(std::move(joined));
            continue;
        }
        const Shape large(part->clone());
        const auto [low, high] = large.bounds();
        const Vec2 half =
            (high - low) * (high.x - low.x > high.y - low.y ? Vec2{0.5, 0} : Vec2{0, 0.5});
        for (const Shape& side : {ofRectangle(low, high - half), ofRectangle(low + half, high)}) {
            std::ranges::move(glm::length(half) > 1 ? (large & side).polygons(mostCorners)
                                                    : std::vector<Line>(),
                              std::back_inserter(found));
        }
    }
    return found;
}

} // namespace sandtable::geo
