#include "geo/surroundings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::geo {
namespace {

constexpr Meters inADegree = 110'000;

/// Of a small file more can be kept, which finds a lake whose shores are far away.
Meters marginFor(const Path& file) {
    constexpr std::uintmax_t smallFileBytes = 16U << 20U;
    return std::filesystem::file_size(file) <= smallFileBytes ? 100'000 : nearby;
}

} // namespace

Surroundings::Surroundings(const Path& file, const Coverage& scene)
    : file_(file),
      center_(scene.earth.center),
      reach_(scene.size / 2.0 + marginFor(file)),
      surely_(reach_ / Vec2{directionOf(center_.latitude).y, 1} / inADegree * 0.999) {}

Vec2 Surroundings::offsetOf(osmium::Location at) const {
    const double shrinking =
        directionOf(std::max(std::abs(center_.latitude), std::abs(at.lat()))).y;
    return Vec2{std::remainder(at.lon() - center_.longitude, 360) * shrinking,
                at.lat() - center_.latitude} *
           inADegree;
}

bool Surroundings::admit(osmium::Location at) {
    if (!at.valid() || !holds(at)) {
        return false;
    }
    if (++admitted_ > mostNodesNearby) {
        throw SurveyFault(
            file_, fmt::format("it has more than {} nodes in and round the scene", mostNodesNearby),
            fmt::format("with its margin, that is {:.0f} m by {:.0f} m; try a smaller size",
                        2 * reach_.x, 2 * reach_.y));
    }
    return true;
}

bool Surroundings::holds(osmium::Location at) const {
    const Vec2 degrees{at.lon() - center_.longitude, at.lat() - center_.latitude};
    return glm::all(glm::lessThan(glm::abs(degrees), surely_)) ||
           glm::all(glm::lessThanEqual(glm::abs(offsetOf(at)), reach_));
}

} // namespace sandtable::geo
