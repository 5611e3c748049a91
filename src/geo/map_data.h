#pragma once

#include "geo/map_tags.h"
#include "geo/survey.h"

#include <osmium/osm/box.hpp>

#include <deque>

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

/// OpenStreetMap data, in XML or PBF. What reads it throws a SurveyFault.
class MapFile {
public:
    MapFile(Path path, const Survey& survey) : path_(std::move(path)), survey_(survey) {}

    [[nodiscard]] const Path& path() const { return path_; }

    /// By the bounds that it states, or else by all its nodes.
    Coverage coverage();

    /// What has a use in a scene, and comes near this one.
    MapData read(const Coverage& scene);

private:
    void measure();

    Path path_;
    const Survey& survey_;
    osmium::Box bounds_;
    std::deque<osmium::Location> measured_; ///< The first nodes that `measure` met, until counted.
};

} // namespace sandtable::geo
