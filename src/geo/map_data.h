#pragma once

#include "geo/map_source.h"
#include "geo/map_tags.h"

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
    MapFile(Path path, const Survey& survey) : source_(std::move(path), survey) {}

    [[nodiscard]] const Path& path() const { return source_.path(); }

    /// By the bounds that it states, or else by all its nodes.
    Coverage coverage();

    /// What has a use in a scene, and comes near this one.
    MapData read(const Coverage& scene);

private:
    void measure();

    MapSource source_;
    osmium::Box bounds_;
    std::deque<osmium::Location> measured_; ///< The first nodes that `measure` met, until counted.
};

} // namespace sandtable::geo
