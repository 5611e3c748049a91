#pragma once

#include "core/files.h"
#include "core/json.h"
#include "terrain/georeference.h"

namespace sandtable {

inline constexpr std::uintmax_t maxSurveyFileBytes = std::uintmax_t{2} << 30U;
inline constexpr std::size_t maxSurveyFiles = 64;

/// What `sandtable-geo` is asked to make a scene of.
struct SurveyRequest {
    static constexpr Meters lowestBuilding = 1;
    static constexpr Meters highestBuilding = 500;
    static constexpr Meters finestPixel = 0.01;
    static constexpr Meters coarsestPixel = 10'000;

    /// Where elevation files overlap, the earlier counts.
    std::vector<Path> files;
    std::optional<LatLon> center{};
    std::optional<Vec2> size{};
    Meters buildingHeight = 6; ///< Of those that the map gives none for.
    std::string credit{};      ///< Besides what the files say.

    // Of a heightmap image.
    std::optional<Meters> pixelSize{};
    std::optional<Vec2> blackAndWhite{}; ///< The heights that they stand for.
};

/// Two numbers, as in "400,300", "400 x 300" or "400 300", or one for both.
std::optional<Vec2> parsePair(const std::string& text);

Json toJson(const SurveyRequest& request);
SurveyRequest surveyRequestFrom(const Json& json);

std::string lowerExtensionOf(const Path& file);

/// The name of the first element of XML that may be cut off. Empty if it is no XML.
std::string firstElementIn(std::string_view start);

/// Whether these first bytes are those of OpenStreetMap data, as XML or PBF.
bool isMapData(std::string_view start);

// The files through which the two programs talk, in a folder that is the helper's one argument.
inline constexpr const char* surveyRequestFile = "request.json";
inline constexpr const char* surveyProgressFile =
    "progress"; ///< A share, a space, and what it is doing.
inline constexpr const char* surveyReportFile = "report.json"; ///< Its "problems", written last.
inline constexpr const char* surveySceneFile = "made.scene.json";

} // namespace sandtable
