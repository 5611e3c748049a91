#include "geo/survey.h"

#include "compile/terrain_survey.h"
#include "core/json_text.h"
#include "geo/elevation.h"
#include "geo/height_grid.h"
#include "geo/map_data.h"
#include "geo/map_objects.h"
#include "terrain/footprint.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace sandtable::geo {
namespace {

constexpr Meters sizeOfACrop = 4000;
constexpr int centerDecimals = 7;
/// A map is read to well beyond the scene, which may then grow by this much.
constexpr Meters growthAlreadyRead = 200;

/// What the user asked for, and otherwise what the data cover, which may take long to find.
Coverage chooseCoverage(const Survey& survey, const std::function<Coverage()>& ofData,
                        const Path& file) {
    const SurveyRequest& request = survey.request;
    const Coverage data =
        request.center && request.size ? Coverage{{*request.center}, *request.size} : ofData();
    // As the scene's file will have it, so that it places everything as this program did.
    const LatLon center =
        parsePlaceOnEarth(formatLatLon(request.center.value_or(data.earth.center), centerDecimals))
            .value_or(LatLon());
    Vec2 size =
        glm::max(glm::round(request.size.value_or(data.size)), Vec2{GroundPlan::smallestSize});
    if (std::max(size.x, size.y) > GroundPlan::largestSize) {
        size = glm::min(size, Vec2{sizeOfACrop});
        survey.diagnostics.warning(
            {file.string()},
            fmt::format("it covers more than a scene can, so this is a piece {} m by {} m", size.x,
                        size.y),
            fmt::format("give {}a size of up to {} m", request.center ? "" : "a center, and ",
                        GroundPlan::largestSize));
    }
    return {{center}, size};
}

Coverage coverageOfAll(std::span<const std::unique_ptr<Elevation>> elevations) {
    std::vector<LatLon> corners;
    for (const auto& elevation : elevations) {
        if (elevations.size() == 1 || !elevation->isGeoreferenced()) {
            return elevations.front()->coverage();
        }
        const Coverage own = elevation->coverage();
        for (const Vec2 corner : Box{{}, own.size}.corners()) {
            corners.push_back(own.earth.toEarth(corner));
        }
    }
    return coverageOf(corners);
}

/// An extract has whole each building that reaches into its bounds, and so should the scene.
Vec2 sizeToHoldBuildings(const MapData& map, Vec2 size) {
    constexpr Meters room = 3;
    Vec2 half = size / 2.0;
    const auto isInside = [edge = half](Vec2 point) {
        return glm::all(glm::lessThanEqual(glm::abs(point), edge));
    };
    for (const Feature& feature : map.features) {
        for (const Line& line : feature.lines) {
            if (feature.tags.isBuilding() && std::ranges::any_of(line, isInside)) {
                std::ranges::for_each(
                    line, [&half](Vec2 point) { half = glm::max(half, glm::abs(point) + room); });
            }
        }
    }
    return glm::min(glm::ceil(half * 2.0), Vec2{GroundPlan::largestSize});
}

} // namespace

std::string Coverage::text() const {
    return fmt::format("{:.0f} m by {:.0f} m round {}", size.x, size.y, formatLatLon(earth.center));
}

Coverage coverageOf(std::span<const LatLon> places) {
    Coverage coverage{{places.front()}};
    for (int round = 0; round < 3; ++round) { // Each time from a better center.
        Vec2 low{endless};
        Vec2 high{-endless};
        for (const LatLon place : places) {
            low = glm::min(low, coverage.earth.toScene(place));
            high = glm::max(high, coverage.earth.toScene(place));
        }
        coverage = {{coverage.earth.toEarth((low + high) / 2.0)}, high - low};
    }
    return coverage;
}

Scene sceneOf(const Survey& survey) {
    const SurveyRequest& request = survey.request;
    std::optional<MapFile> mapFile;
    std::vector<std::unique_ptr<Elevation>> elevations;
    for (const Path& file : request.files) {
        constexpr std::size_t enoughToTell = 65'536;
        if (std::filesystem::file_size(file) > maxSurveyFileBytes) {
            throw SurveyFault(file,
                              fmt::format("it is larger than {} MB", maxSurveyFileBytes >> 20U),
                              "cut out the part that you need");
        }
        if (isMapData(readStartOf(file, enoughToTell, survey.diagnostics).value_or("")) ||
            file.extension() == ".osm") {
            if (mapFile) {
                throw SurveyFault(file, "a scene is made from one map",
                                  "merge them first, as 'osmium merge' does");
            }
            mapFile.emplace(file, survey);
        } else {
            elevations.push_back(std::make_unique<Elevation>(file, survey));
        }
    }
    const auto data = [&] { return mapFile ? mapFile->coverage() : coverageOfAll(elevations); };
    Coverage wanted =
        chooseCoverage(survey, data, mapFile ? mapFile->path() : request.files.front());
    MapData map = mapFile ? mapFile->read(wanted) : MapData();
    if (mapFile && !request.size) {
        const Vec2 before = std::exchange(wanted.size, sizeToHoldBuildings(map, wanted.size));
        if (glm::distance(wanted.size, before) > growthAlreadyRead) {
            map = mapFile->read(wanted);
        }
    }

    Scene scene;
    Json terrain = Json::Object{{"size", Json::Array{wanted.size.x, wanted.size.y}}};
    if (mapFile || request.center || elevations.front()->isGeoreferenced()) {
        terrain.set("center", formatLatLon(wanted.earth.center, centerDecimals));
    }
    std::vector<std::string> credits;
    const auto credit = [&credits](const std::string& text) {
        if (!text.empty() && std::ranges::count(credits, text) == 0) {
            credits.push_back(text);
        }
    };
    credit(request.credit);
    if (mapFile) {
        credit("© OpenStreetMap contributors, ODbL");
        const Path& file = mapFile->path();
        scene.objects = objectsOf(piecesOf(map, wanted.size, file, survey), file, survey);
        if (scene.objects.empty()) {
            throw SurveyFault(file,
                              "it has no building, road, wall or water within " + wanted.text(),
                              "it covers " + data().text());
        }
    }
    for (const auto& elevation : elevations) {
        credit(elevation->credit());
    }
    terrain.set("credit", fmt::format("{}", fmt::join(credits, " · ")));
    if (!elevations.empty()) {
        terrain.set("heights", toJson(heightsOf(elevations, wanted, survey)));
    }
    scene.settings.set("terrain", std::move(terrain));
    return scene;
}

} // namespace sandtable::geo
