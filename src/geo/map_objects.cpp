#include "geo/map_objects.h"

#include "model/motion.h"
#include "terrain/footprint.h"

#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::geo {
namespace {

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

class Mapmaker {
public:
    explicit Mapmaker(Meters usualHeight) : usualHeight_(usualHeight) {}

    std::vector<SceneObject> make(const MapPieces& pieces) {
        const auto addOne = [this](const auto& piece) { this->add(piece); };
        std::ranges::for_each(pieces.buildings, addOne);
        std::ranges::for_each(pieces.roads, addOne);
        std::ranges::for_each(pieces.walls, addOne);
        std::ranges::for_each(pieces.waters, addOne);
        return std::move(objects_);
    }

private:
    /// Returns its properties.
    Json& addNamed(const MapTags& tags, const char* prefab, const char* usualName) {
        std::string wanted = fmt::format("{:.60}", tags["name"]);
        if (wanted.empty() && !tags["addr:housenumber"].empty() && !tags["addr:street"].empty()) {
            wanted = fmt::format("{:.10} {:.50}", tags["addr:housenumber"], tags["addr:street"]);
        }
        // An argument would take a name in braces for an expression.
        std::ranges::replace(wanted, '{', '(');
        std::ranges::replace(wanted, '}', ')');
        std::ranges::replace_if(wanted, [](unsigned char letter) { return letter < ' '; }, ' ');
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

    void add(const MapPieces::Building& piece) {
        const Box& box = piece.box;
        const std::optional<Meters> height = piece.tags->buildingHeight();
        Json& building = addNamed(*piece.tags, "building", "Building");
        building.set("position", pairOf(box.center));
        building.set("heading", headingAt(box.heading));
        building.set("size",
                     Json::Array{toCentimeters(box.size.x), toCentimeters(box.size.y),
                                 std::max(0.1, toCentimeters(height.value_or(usualHeight_)))});
        const Footprint frame(box);
        Line corners = piece.corners;
        std::ranges::transform(corners, corners.begin(),
                               [&frame](Vec2 corner) { return frame.toLocal(corner); });
        const auto isCornerOfBox = [&box](Vec2 corner) {
            return glm::distance(glm::abs(corner), box.size / 2.0) < 2 * footprintTolerance;
        };
        if (corners.size() != 4 || !std::ranges::all_of(corners, isCornerOfBox)) {
            building.set("outline", listOf(corners));
        }
        if (!height) {
            building.set("tags", Json::Array(1, "default_height"));
        }
    }

    void add(const MapPieces::Road& piece) {
        Json& road = addNamed(*piece.tags, "road", piece.width < 3 ? "Path" : "Road");
        road.set("width", toCentimeters(piece.width));
        road.set("points", listOf(piece.points));
    }

    void add(const MapPieces::Wall& piece) {
        const auto& [barrier, from, to] = piece;
        Json& wall = addNamed({}, barrier.prefab,
                              barrier.prefab == std::string_view("wall") ? "Wall" : "Fence");
        wall.set("position", pairOf((from + to) / 2.0));
        wall.set("heading", headingAt(headingOf(to - from) - 90));
        wall.set("size",
                 Json::Array{toCentimeters(glm::distance(from, to)),
                             toCentimeters(barrier.thickness), toCentimeters(barrier.height)});
    }

    void add(const MapPieces::Water& piece) {
        Json& water = addNamed(*piece.tags, "water", "Water");
        if (!piece.isDeep) {
            water.set("water", "shallow");
        }
        water.set("points", listOf(piece.shore));
    }

    Meters usualHeight_;
    std::vector<SceneObject> objects_;
    std::map<std::string, int> uses_;
    std::set<std::string> names_;
};

} // namespace

std::vector<SceneObject> objectsOf(const MapPieces& pieces, const Path& file,
                                   const Survey& survey) {
    const auto lacksHeight = [](const auto& building) { return !building.tags->buildingHeight(); };
    if (const auto count = std::ranges::count_if(pieces.buildings, lacksHeight); count > 0) {
        survey.diagnostics.warning(
            {file.string()},
            fmt::format("{} of the {} buildings had no height in the map, and got {} m and the tag "
                        "default_height",
                        count, pieces.buildings.size(), survey.request.buildingHeight));
    }
    return Mapmaker(survey.request.buildingHeight).make(pieces);
}

} // namespace sandtable::geo
