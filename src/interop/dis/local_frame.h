#pragma once

#include "interop/dis/pdu.h"
#include "terrain/georeference.h"

#include <glm/mat3x3.hpp>

namespace sandtable::dis {

LatLon latLonOf(Vec3 location);

/// One place, both in a scene and in DIS's geocentric frame. In the scene, z is the height above
/// the ellipsoid.
struct Spot {
    Vec3 position{};
    Vec3 location{};
    glm::dmat3 sceneToWorld{1}; ///< For directions there.

    static Spot atLocation(const Georeference& earth, Vec3 location);
    static Spot atPosition(const Georeference& earth, Vec3 position);

    [[nodiscard]] Vec3 inScene(Vec3 direction) const { return direction * sceneToWorld; }
    [[nodiscard]] Vec3 inWorld(Vec3 direction) const { return sceneToWorld * direction; }
    /// Psi, theta and phi of something level with that heading.
    [[nodiscard]] Vec3 orientationFor(Degrees heading) const;
};

/// An Entity State in a scene's terms, from which dead reckoning carries on.
class Fix {
public:
    Fix(const EntityState& state, const Georeference& earth);

    struct Motion {
        Vec3 position{};
        Vec3 velocity{};
        Degrees heading = 0;
    };

    /// By the algorithm that the state names, from 1 to 9. An unknown one stands still.
    [[nodiscard]] Motion after(Seconds time) const;

private:
    Vec3 position_{};
    glm::dmat3 attitude_{1}; ///< Its axes in the scene: ahead, right and down.
    bool inOwnAxes_ = false; ///< Whether the next two are in those, and so turn with it.
    Vec3 velocity_{};
    Vec3 acceleration_{};
    Vec3 spin_{};
};

} // namespace sandtable::dis
