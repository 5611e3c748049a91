#pragma once

#include "terrain/georeference.h"

#include <GeographicLib/LocalCartesian.hpp>

namespace sandtable::geo {

/// `Georeference::toScene` to within half a millimeter, and several times as fast near the center.
class QuickProjection {
public:
    explicit QuickProjection(const Georeference& earth)
        : earth_(earth), plane_(earth.center.latitude, earth.center.longitude) {}

    [[nodiscard]] Vec2 toScene(LatLon place) const {
        constexpr Meters reach = 15'000;
        constexpr Meters radius = 6'371'000;
        Vec3 at{};
        plane_.Forward(place.latitude, place.longitude, 0, at.x, at.y, at.z);
        if (glm::length(at) > reach) {
            return earth_.toScene(place);
        }
        // An arc is longer than its shadow on the plane: these are the arcsine's first two terms.
        const Vec2 shadow(at);
        return shadow * (1 + (glm::dot(shadow, shadow) / (6 * radius * radius)));
    }

private:
    Georeference earth_;
    GeographicLib::LocalCartesian plane_; ///< It touches the earth at the center.
};

} // namespace sandtable::geo
