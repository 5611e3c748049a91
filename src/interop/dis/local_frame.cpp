#include "interop/dis/local_frame.h"

#include <GeographicLib/Geocentric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable::dis {
namespace {

/// `rows` turns east, north and up into geocentric directions.
glm::dmat3 sceneAxesAt(const Georeference& earth, LatLon place, const std::vector<double>& rows) {
    const glm::dmat3 localToWorld{rows[0], rows[3], rows[6], rows[1], rows[4],
                                  rows[7], rows[2], rows[5], rows[8]};
    const Vec2 sceneNorth = directionOf(-earth.northAt(place));
    return localToWorld *
           glm::dmat3{Vec3{rightOf(sceneNorth), 0}, Vec3{sceneNorth, 0}, Vec3{0, 0, 1}};
}

/// Turning steadily about an axis takes `vector` through these three parts.
struct Turning {
    Vec3 along{};
    Vec3 across{};
    Vec3 onward{};

    Turning(Vec3 vector, Vec3 axis)
        : along(axis * glm::dot(vector, axis)),
          across(vector - along),
          onward(glm::cross(axis, vector)) {}

    [[nodiscard]] Vec3 mixed(double ofAlong, double ofAcross, double ofOnward) const {
        return along * ofAlong + across * ofAcross + onward * ofOnward;
    }
};

} // namespace

LatLon latLonOf(Vec3 location) {
    LatLon place;
    Meters height = 0;
    GeographicLib::Geocentric::WGS84().Reverse(location.x, location.y, location.z, place.latitude,
                                               place.longitude, height);
    return place;
}

Spot Spot::atLocation(const Georeference& earth, Vec3 location) {
    LatLon place;
    Meters height = 0;
    std::vector<double> rows(9);
    GeographicLib::Geocentric::WGS84().Reverse(location.x, location.y, location.z, place.latitude,
                                               place.longitude, height, rows);
    return {{earth.toScene(place), height}, location, sceneAxesAt(earth, place, rows)};
}

Spot Spot::atPosition(const Georeference& earth, Vec3 position) {
    const LatLon place = earth.toEarth(Vec2(position));
    Vec3 location{};
    std::vector<double> rows(9);
    GeographicLib::Geocentric::WGS84().Forward(place.latitude, place.longitude, position.z,
                                               location.x, location.y, location.z, rows);
    return {position, location, sceneAxesAt(earth, place, rows)};
}

Vec3 Spot::orientationFor(Degrees heading) const {
    const Vec3 ahead = inWorld({directionOf(heading), 0});
    const Vec3 right = inWorld({rightOf(directionOf(heading)), 0});
    const Vec3 down = inWorld({0, 0, -1});
    // Pointing along the earth's axis, psi is free, and phi must make up for the one chosen.
    const double psi = std::atan2(ahead.y, ahead.x);
    const Vec3 level{-std::sin(psi), std::cos(psi), 0};
    return {psi, -std::asin(std::clamp(ahead.z, -1.0, 1.0)),
            std::atan2(-glm::dot(down, level), glm::dot(right, level))};
}

Fix::Fix(const EntityState& state, const Georeference& earth) {
    const Spot spot = Spot::atLocation(earth, state.location);
    const Vec3 angles = state.orientation;
    position_ = spot.position;
    attitude_ = glm::transpose(spot.sceneToWorld) *
                glm::mat3_cast(glm::dquat(Vec3{angles.z, angles.y, angles.x}));

    const int algorithm = (state.looks.bits & Looks::frozen) != 0 ? 1 : state.reckoning;
    const auto isOneOf = [algorithm](std::initializer_list<int> numbers) {
        return std::ranges::count(numbers, algorithm) > 0;
    };
    inOwnAxes_ = isOneOf({6, 7, 8, 9});
    if (inOwnAxes_ || isOneOf({2, 3, 4, 5})) {
        velocity_ = inOwnAxes_ ? state.velocity : spot.inScene(state.velocity);
    }
    if (isOneOf({4, 5, 8, 9})) {
        acceleration_ = inOwnAxes_ ? state.acceleration : spot.inScene(state.acceleration);
    }
    if (isOneOf({3, 4, 7, 8})) {
        spin_ = state.spin;
    }
}

Fix::Motion Fix::after(Seconds time) const {
    const double rate = glm::length(spin_);
    const double angle = rate * time;
    Vec3 travel = velocity_ * time + acceleration_ * (time * time / 2);
    Vec3 velocity = velocity_ + acceleration_ * time;
    Vec3 ahead{1, 0, 0};
    if (constexpr double slightest = 1e-5; std::abs(angle) > slightest) {
        const Vec3 axis = spin_ / rate;
        const double sine = std::sin(angle);
        const double cosine = std::cos(angle);
        ahead = Turning(ahead, axis).mixed(1, cosine, sine);
        if (inOwnAxes_) {
            // The integral of the velocity as it turns.
            travel = Turning(velocity_, axis).mixed(time, sine / rate, (1 - cosine) / rate) +
                     Turning(acceleration_, axis)
                         .mixed(time * time / 2, (cosine + (angle * sine) - 1) / (rate * rate),
                                (sine - (angle * cosine)) / (rate * rate));
            velocity = Turning(velocity, axis).mixed(1, cosine, sine);
        }
    }
    const glm::dmat3 axes = inOwnAxes_ ? attitude_ : glm::dmat3(1);
    return {position_ + axes * travel, axes * velocity, headingOf(Vec2(attitude_ * ahead))};
}

} // namespace sandtable::dis
