#pragma once

#include "geo/map_tags.h"
#include "geo/survey.h"

namespace sandtable::geo {

using Line = std::vector<Vec2>;

/// A way or a multipolygon of OpenStreetMap's, in the scene's coordinates.
struct Feature {
    MapTags tags;
    /// A way, in as many pieces as missing nodes leave. Of a multipolygon, its rings.
    std::vector<Line> lines;
    bool isWhole = true;
};

struct MapData {
    std::vector<Feature> features; ///< In the order of their ids.
    std::vector<Vec2> gates;
};

// Each throws a SurveyFault.

/// By the bounds that it states, or else by its nodes.
Coverage coverageOfMap(const Path& file, const Survey& survey);

/// What has a use in a scene, and comes near this one.
MapData readMap(const Path& file, const Coverage& scene, const Survey& survey);

} // namespace sandtable::geo
