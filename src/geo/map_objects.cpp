#include "geo/map_objects.h"

#include "compile/object_properties.h"
#include "geo/shapes.h"
#include "model/motion.h"
#include "terrain/footprint.h"
#include "terrain/polygon.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::geo {
namespace {

constexpr Meters largestBuilding = 1000;
constexpr Meters longestWall = 500;
constexpr Meters shortestRoad = 0.5;
constexpr double leastArea = 1;

double toCentimeters(double number) {
    return (std::round(number * 100) / 100) + 0.0;
}

Json pairOf(Vec2 point) {
    return Json::Array{toCentimeters(point.x), toCentimeters(point.y)};
}

Json listOf(const Line& line) {
    Json list;
    for (const Vec2 point : line) {
        if (list.isNull() || list.items().back() != pairOf(point)) {
            list.push(pairOf(point));
        }
    }
    return list;
}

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

class Mapmaker {
public:
    Mapmaker(const MapData& map, Vec2 size, const Path& file, const Survey& survey)
        : map_(map),
          half_(size / 2.0),
          land_(Shape::ofRectangle(-half_, half_)),
          file_(file),
          survey_(survey) {}

    std::vector<SceneObject> make() {
        const auto each = [this](const char* doing, void (Mapmaker::*add)(const Feature&)) {
            for (std::size_t i = 0; i < map_.features.size(); ++i) {
                survey_.report(doing,
                               static_cast<double>(i) / static_cast<double>(map_.features.size()));
                (this->*add)(map_.features[i]);
            }
        };
        each("Raising buildings", &Mapmaker::addBuilding);
        each("Laying roads", &Mapmaker::addRoad);
        each("Raising walls", &Mapmaker::addWall);
        each("Filling water", &Mapmaker::addWater);
        addSea();
        warn(withoutHeight_, fmt::format("of the {} buildings had no height in the map, and got {} "
                                         "m and the tag default_height",
                                         buildings_, survey_.request.buildingHeight));
        warn(broken_, "buildings or waters are left out, since the file lacks some of their nodes "
                      "or they are too large");
        warn(clipped_, "ways run on beyond the file's nodes, and end where those do");
        return std::move(objects_);
    }

private:
    struct Way {
        Shape line;
        Meters width = 0;
    };

    void warn(std::size_t count, const std::string& what) const {
        if (count > 0) {
            survey_.diagnostics.warning({file_.string()}, fmt::format("{} {}", count, what));
        }
    }

    [[nodiscard]] bool isOnLand(Vec2 point) const {
        return std::abs(point.x) <= half_.x && std::abs(point.y) <= half_.y;
    }

    [[nodiscard]] bool reachesLand(const Feature& feature) const {
        return std::ranges::any_of(
            feature.lines, [this](const Line& line) { return Shape::ofLine(line).meets(land_); });
    }

    Json& add(const MapTags& tags, const char* prefab, const char* usualName) {
        requireRoomFor(objects_.size() + 1, file_);
        std::string wanted = fmt::format("{:.60}", tags["name"]);
        if (wanted.empty() && !tags["addr:housenumber"].empty() && !tags["addr:street"].empty()) {
            wanted = fmt::format("{:.10} {:.50}", tags["addr:housenumber"], tags["addr:street"]);
        }
        const bool isNamed = !wanted.empty() && CPLIsUTF8(wanted.c_str(), -1) != 0;
        wanted = isNamed ? wanted : usualName;
        std::string name;
        do {
            const int number = ++uses_[wanted];
            name = number == 1 && isNamed ? wanted : fmt::format("{} {}", wanted, number);
        } while (!names_.insert(name).second);
        Json& properties =
            objects_.emplace_back(SceneObject{.name = name, .prefab = prefab}).properties;
        if (!isNamed || name != wanted) {
            properties.set("label", false);
        }
        return properties;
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
        constexpr Meters tolerance = 0.05;
        if (!feature.tags.isBuilding()) {
            return;
        }
        for (Line& corners : areaOf(feature).simplified(tolerance).polygons(maxPolygonCorners)) {
            const Box box = boxAround(corners);
            if (signedAreaOf(corners) < leastArea || !isOnLand(box.center)) {
                continue;
            }
            if (std::max(box.size.x, box.size.y) > largestBuilding) {
                ++broken_;
                continue;
            }
            const std::optional<Meters> height = feature.tags.buildingHeight();
            Json& building = add(feature.tags, "building", "Building");
            building.set("position", pairOf(box.center));
            building.set("heading", headingAt(box.heading));
            building.set("size", Json::Array{toCentimeters(box.size.x), toCentimeters(box.size.y),
                                             std::max(0.1, toCentimeters(height.value_or(
                                                               survey_.request.buildingHeight)))});
            const Footprint frame(box);
            std::ranges::transform(corners, corners.begin(),
                                   [&frame](Vec2 corner) { return frame.toLocal(corner); });
            const auto isCornerOfBox = [&box](Vec2 corner) {
                return glm::distance(glm::abs(corner), box.size / 2.0) < 2 * tolerance;
            };
            if (corners.size() != 4 || !std::ranges::all_of(corners, isCornerOfBox)) {
                building.set("outline", listOf(corners));
            }
            if (!height) {
                building.set("tags", Json::Array(1, "default_height"));
            }
            ++buildings_;
            withoutHeight_ += height ? 0 : 1;
        }
    }

    void addRoad(const Feature& feature) {
        const std::optional<Meters> width = feature.tags.roadWidth();
        if (!width) {
            return;
        }
        clipped_ += !feature.isWhole && reachesLand(feature) ? 1 : 0;
        for (const Line& line : feature.lines) {
            for (const Line& piece : (Shape::ofLine(line) & land_).lines()) {
                if (lengthOf(piece) > shortestRoad && piece.size() <= maxObjectPoints) {
                    ways_.push_back({Shape::ofLine(piece), *width});
                    Json& road = add(feature.tags, "road", *width < 3 ? "Path" : "Road");
                    road.set("width", toCentimeters(*width));
                    road.set("points", listOf(piece));
                }
            }
        }
    }

    /// With a gap at each gate, and wherever a road crosses it.
    [[nodiscard]] Shape withGaps(const Line& line) const {
        constexpr Meters halfGate = 1.5;
        const Shape whole = Shape::ofLine(line) & land_;
        Shape wall = whole;
        for (const Way& way : ways_) {
            if (whole.meets(way.line)) {
                wall = wall - (whole & way.line).grownBy(std::max(halfGate, way.width / 2));
            }
        }
        for (const Vec2 gate : map_.gates) {
            if (std::ranges::count(line, gate) > 0) {
                wall = wall - Shape::ofPoint(gate).grownBy(halfGate);
            }
        }
        return wall;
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
            Json& wall = add({}, barrier.prefab,
                             barrier.prefab == std::string_view("wall") ? "Wall" : "Fence");
            wall.set("position", pairOf((from + to) / 2.0));
            wall.set("heading", headingAt(headingOf(to - from) - 90));
            wall.set("size", Json::Array{toCentimeters(length), toCentimeters(barrier.thickness),
                                         toCentimeters(barrier.height)});
        }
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
        for (const auto& [face, inner] : faces) {
            if (isSeaward(inner, coasts)) {
                fill(face, {{{"name", "Sea"}}}, true);
            }
        }
    }

    /// A road that crosses deep water is a bridge, or a ford.
    void fill(const Shape& whole, const MapTags& tags, bool isDeep) {
        constexpr Meters verge = 1.5;
        constexpr std::size_t mostCorners = 400;
        Shape water = whole & land_;
        for (const Way& way : ways_) {
            if (isDeep && water.meets(way.line)) {
                water = water - way.line.grownBy((way.width / 2) + verge);
            }
        }
        for (const Line& shore : water.simplified(0.25).polygons(mostCorners)) {
            if (signedAreaOf(shore) >= leastArea) {
                Json& area = add(tags, "water", "Water");
                if (!isDeep) {
                    area.set("water", "shallow");
                }
                area.set("points", listOf(shore));
            }
        }
    }

    const MapData& map_;
    Vec2 half_;
    Shape land_;
    const Path& file_;
    const Survey& survey_;
    std::vector<SceneObject> objects_;
    std::vector<Way> ways_;
    std::map<std::string, int> uses_;
    std::set<std::string> names_;
    std::size_t buildings_ = 0;
    std::size_t withoutHeight_ = 0;
    std::size_t broken_ = 0;
    std::size_t clipped_ = 0;
};

} // namespace

void requireRoomFor(std::size_t objects, const Path& file) {
    if (objects > maxSceneObjects) {
        throw SurveyFault(
            file, fmt::format("it has more than the {} objects that a scene can", maxSceneObjects),
            "try a smaller size");
    }
}

bool isSurelyAnObject(const MapTags& tags, const Line& line) {
    constexpr double ample = 4;
    if (tags.isBuilding()) {
        return isClosed(line) && std::abs(signedAreaOf(line)) > ample * leastArea &&
               lengthOf(line) < largestBuilding;
    }
    return tags.roadWidth() && line.size() < maxObjectPoints &&
           glm::distance(line.front(), line.back()) > ample * shortestRoad;
}

std::vector<SceneObject> objectsOf(const MapData& map, Vec2 size, const Path& file,
                                   const Survey& survey) {
    return Mapmaker(map, size, file, survey).make();
}

} // namespace sandtable::geo
