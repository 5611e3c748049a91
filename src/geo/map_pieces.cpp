#include "geo/map_pieces.h"

#include "compile/object_properties.h"
#include "geo/shapes.h"
#include "terrain/footprint.h"
#include "terrain/polygon.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::geo {
namespace {

constexpr Meters largestBuilding = 1000;
constexpr Meters longestWall = 500;
constexpr Meters shortestRoad = 0.5;
constexpr double leastArea = 1;
/// So many times the least length or area is sure to outlast clipping and simplifying.
constexpr double ample = 4;

bool isClosed(const Line& line) {
    return line.size() > 3 && line.front() == line.back();
}

/// The sea lies on the right of a coastline.
bool isSeaward(Vec2 point, std::span<const Line> coasts) {
    Meters least = endless;
    double side = 0;
    for (const Line& coast : coasts) {
        for (std::size_t i = 1; i < coast.size(); ++i) {
            const Vec2 away =
                point - projectOnto(std::span(coast).subspan(i - 1, 2), point).nearest;
            const double right =
                coast[i] == coast[i - 1]
                    ? 0
                    : glm::dot(away, rightOf(glm::normalize(coast[i] - coast[i - 1])));
            // Where a corner is nearest, both its sides have a say.
            if (const Meters gap = glm::length(away); gap < least + 1e-6) {
                side = right + (gap > least - 1e-6 ? side : 0);
                least = gap;
            }
        }
    }
    return side > 0;
}

class PieceCutter {
public:
    PieceCutter(const MapData& map, Vec2 size, const Path& file, const Survey& survey)
        : map_(map),
          edges_{-size / 2.0, size / 2.0},
          land_(Shape::ofRectangle(edges_.low, edges_.high)),
          file_(file),
          survey_(survey) {
        for (const Vec2 gate : map.gates) {
            gates_.emplace(gate.x, gate.y);
        }
    }

    MapPieces cut() {
        const auto each = [this](const char* doing, void (PieceCutter::*add)(const Feature&)) {
            for (std::size_t i = 0; i < map_.features.size(); ++i) {
                survey_.report(doing,
                               static_cast<double>(i) / static_cast<double>(map_.features.size()));
                (this->*add)(map_.features[i]);
            }
        };
        each("Raising buildings", &PieceCutter::addBuilding);
        each("Laying roads", &PieceCutter::addRoad);
        indexRoads();
        each("Raising walls", &PieceCutter::addWall);
        requireRoomFor(count_ + sureWatercourses(), edges_.high * 2.0, file_);
        each("Filling water", &PieceCutter::addWater);
        addSea();
        warn(broken_, "buildings or waters left out, since the file lacks some of their nodes or "
                      "they are too large");
        warn(clipped_, "ways that run on beyond the file's nodes, and end where those do");
        return std::move(pieces_);
    }

private:
    void warn(std::size_t count, const std::string& what) const {
        if (count > 0) {
            survey_.diagnostics.warning({file_.string()}, fmt::format("{}: {}", what, count));
        }
    }

    [[nodiscard]] bool reachesLand(const Feature& feature) const {
        return std::ranges::any_of(
            feature.lines, [this](const Line& line) { return Shape::ofLine(line).meets(land_); });
    }

    template <class Piece>
    void add(std::vector<Piece>& pieces, Piece piece) {
        requireRoomFor(++count_, edges_.high * 2.0, file_);
        pieces.push_back(std::move(piece));
    }

    /// Empty, and counted, if its rings are not all there.
    Shape areaOf(const Feature& feature) {
        if (feature.isWhole && std::ranges::all_of(feature.lines, isClosed)) {
            return Shape::within(feature.lines);
        }
        broken_ += reachesLand(feature) ? 1 : 0;
        return {};
    }

    void addBuilding(const Feature& feature) {
        if (!feature.tags.isBuilding()) {
            return;
        }
        for (Line& corners :
             areaOf(feature).simplified(footprintTolerance).polygons(maxPolygonCorners)) {
            const Box box = boxAround(corners);
            if (signedAreaOf(corners) < leastArea ||
                !edges_.overlaps(Bounds::around(box.center, 0))) {
                continue;
            }
            if (std::max(box.size.x, box.size.y) > largestBuilding) {
                ++broken_;
            } else {
                add(pieces_.buildings, {&feature.tags, std::move(corners), box});
            }
        }
    }

    void addRoad(const Feature& feature) {
        const std::optional<Meters> width = feature.tags.roadWidth();
        if (!width) {
            return;
        }
        clipped_ += !feature.isWhole && reachesLand(feature) ? 1 : 0;
        for (const Line& line : feature.lines) {
            for (Line& piece : Shape::ofLine(line).clippedTo(edges_).lines()) {
                if (lengthOf(piece) > shortestRoad && piece.size() <= maxObjectPoints) {
                    roadLines_.push_back(Shape::ofLine(piece));
                    add(pieces_.roads, {&feature.tags, std::move(piece), *width});
                }
            }
        }
    }

    void indexRoads() {
        // Long roads fill many cells, so the cells are large.
        constexpr double cellsAcross = 16;
        std::vector<Bounds> bounds;
        std::ranges::transform(roadLines_, std::back_inserter(bounds), &Shape::bounds);
        roadGrid_.assign(bounds, glm::distance(edges_.low, edges_.high) / cellsAcross);
    }

    [[nodiscard]] std::vector<std::uint32_t> roadsThatMeet(const Shape& shape) const {
        return shape.meetsAmong(roadLines_, roadGrid_.within(shape.bounds()));
    }

    /// With a gap at each gate, and wherever a road crosses it.
    [[nodiscard]] Shape withGaps(const Line& line) const {
        constexpr Meters halfGate = 1.5;
        const Shape whole = Shape::ofLine(line).clippedTo(edges_);
        std::vector<Shape> gaps;
        for (const std::uint32_t road : roadsThatMeet(whole)) {
            const Meters halfRoad = pieces_.roads[road].width / 2;
            gaps.push_back((whole & roadLines_[road]).grownBy(std::max(halfGate, halfRoad)));
        }
        for (const Vec2 point : line) {
            if (gates_.contains({point.x, point.y})) {
                gaps.push_back(Shape::ofPoint(point).grownBy(halfGate));
            }
        }
        return whole - Shape::unionOf(gaps);
    }

    void addWall(const Feature& feature) {
        const std::optional<MapTags::Barrier> barrier =
            feature.tags.isBuilding() ? std::nullopt : feature.tags.barrier();
        for (const Line& line : barrier ? std::span(feature.lines) : std::span<const Line>()) {
            for (const Line& piece : withGaps(line).simplified(0.1).lines()) {
                for (std::size_t i = 1; i < piece.size() && barrier; ++i) {
                    addStretch(piece[i - 1], piece[i], *barrier);
                }
            }
        }
    }

    void addStretch(Vec2 from, Vec2 to, const MapTags::Barrier& barrier) {
        const Meters length = glm::distance(from, to);
        if (length > longestWall) {
            addStretch(from, (from + to) / 2.0, barrier);
            addStretch((from + to) / 2.0, to, barrier);
        } else if (length > 0.1) {
            add(pieces_.walls, {barrier, from, to});
        }
    }

    /// Widening them is slow, so those that reach the scene and have no bridge are counted first.
    [[nodiscard]] std::size_t sureWatercourses() const {
        std::size_t count = 0;
        for (const Feature& feature : map_.features) {
            const std::optional<MapTags::Watercourse> course = feature.tags.watercourse();
            if (!course || course->width < 1 || feature.tags.isLake()) {
                continue;
            }
            count += std::ranges::count_if(feature.lines, [&, &kind = *course](const Line& line) {
                const Shape middle = Shape::ofLine(line);
                const Bounds whole = middle.bounds();
                const Bounds banks = Bounds::around(whole.low, whole.high, kind.width / 2);
                const auto [low, high] = middle.clippedTo(edges_).bounds();
                // Along the scene's edge, only one side of it is inside.
                return glm::distance(low, high) * kind.width / 2 > ample * leastArea &&
                       (!kind.isDeep || roadGrid_.within(banks).empty());
            });
        }
        return count;
    }

    void addWater(const Feature& feature) {
        if (feature.tags.isLake()) {
            fill(areaOf(feature), feature.tags, true);
        } else if (const std::optional<MapTags::Watercourse> course = feature.tags.watercourse()) {
            for (const Line& line : feature.lines) {
                fill(Shape::ofLine(line).grownBy(course->width / 2), feature.tags, course->isDeep);
            }
        }
    }

    void addSea() {
        std::vector<Line> coasts;
        Shape shore;
        for (const Feature& feature : map_.features) {
            for (const Line& line :
                 feature.tags.isCoast() ? std::span(feature.lines) : std::span<const Line>()) {
                shore = shore | Shape::ofLine(coasts.emplace_back(line));
            }
        }
        if (!shore.meets(land_)) {
            return;
        }
        const auto faces = land_.facesBetween(shore);
        if (faces.size() < 2) {
            survey_.diagnostics.warning(
                {file_.string()},
                "its coastline stops short of the scene's edge, so there is no sea");
            return;
        }
        static const MapTags sea{{{"name", "Sea"}}};
        for (const auto& [face, inner] : faces) {
            if (isSeaward(inner, coasts)) {
                fill(face, sea, true);
            }
        }
    }

    /// A road that crosses deep water is a bridge, or a ford.
    void fill(const Shape& whole, const MapTags& tags, bool isDeep) {
        constexpr Meters verge = 1.5;
        constexpr std::size_t mostCorners = 400;
        const Shape inScene = whole.clippedTo(edges_);
        std::vector<Shape> bridges;
        if (isDeep) {
            for (const std::uint32_t road : roadsThatMeet(inScene)) {
                bridges.push_back(
                    roadLines_[road].grownBy((pieces_.roads[road].width / 2) + verge));
            }
        }
        const Shape water = inScene - Shape::unionOf(bridges);
        for (Line& shore : water.simplified(0.25).polygons(mostCorners)) {
            if (signedAreaOf(shore) >= leastArea) {
                add(pieces_.waters, {&tags, std::move(shore), isDeep});
            }
        }
    }

    const MapData& map_;
    Bounds edges_;
    Shape land_;
    const Path& file_;
    const Survey& survey_;
    std::set<std::pair<Meters, Meters>> gates_;
    MapPieces pieces_;
    std::vector<Shape> roadLines_; ///< Of the pieces' roads.
    SpatialGrid roadGrid_;
    std::size_t count_ = 0;
    std::size_t broken_ = 0;
    std::size_t clipped_ = 0;
};

} // namespace

void requireRoomFor(std::size_t objects, Vec2 size, const Path& file) {
    if (objects > maxSceneObjects) {
        throw SurveyFault(
            file,
            fmt::format("it makes more than the {} objects that a scene can hold", maxSceneObjects),
            fmt::format("give a smaller size than {:.0f} m by {:.0f} m", size.x, size.y));
    }
}

bool isSurelyAnObject(const MapTags& tags, const Line& line) {
    if (tags.isBuilding()) {
        return isClosed(line) && std::abs(signedAreaOf(line)) > ample * leastArea &&
               lengthOf(line) < largestBuilding;
    }
    return tags.roadWidth() && line.size() < maxObjectPoints &&
           glm::distance(line.front(), line.back()) > ample * shortestRoad;
}

MapPieces piecesOf(const MapData& map, Vec2 size, const Path& file, const Survey& survey) {
    return PieceCutter(map, size, file, survey).cut();
}

} // namespace sandtable::geo
