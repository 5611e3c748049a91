#pragma once

#include "geo/survey.h"

#include <osmium/osm/location.hpp>

namespace sandtable::geo {

inline constexpr std::size_t mostNodesNearby = 5'000'000;
/// Nodes are kept if they are this near the scene, and a way is found if those span some of it.
inline constexpr Meters nearby = 1000;

/// The part of a map whose nodes are kept.
class Surroundings {
public:
    /// The path must outlive it.
    Surroundings(const Path& file, const Coverage& scene);

    /// East and north of the scene's center, roughly, and never more than in truth.
    [[nodiscard]] Vec2 offsetOf(osmium::Location at) const;

    /// Returns whether the node is within them. Throws a SurveyFault if it is one too many.
    bool admit(osmium::Location at);

private:
    [[nodiscard]] bool holds(osmium::Location at) const;

    const Path& file_;
    LatLon center_;
    Vec2 reach_;
    Vec2 surely_; ///< So many degrees are within reach, which spares most nodes the trigonometry.
    std::size_t admitted_ = 0;
};

} // namespace sandtable::geo
