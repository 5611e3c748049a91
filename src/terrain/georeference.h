#pragma once

#include "core/geometry.h"

#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

/// A place on the WGS 84 ellipsoid.
struct LatLon {
    Degrees latitude = 0;
    Degrees longitude = 0;

    bool operator==(const LatLon&) const = default;
};

/// Where on earth a scene lies. Distances and bearings from its center are true, and north is true
/// north there: the azimuthal equidistant projection.
struct Georeference {
    LatLon center;

    [[nodiscard]] Vec2 toScene(LatLon place) const;
    [[nodiscard]] LatLon toEarth(Vec2 point) const;
    /// The heading, in the scene, of true north at a place.
    [[nodiscard]] Degrees northAt(LatLon place) const;

    /// Where a typed place is. It is rounded to a centimeter, so that machines whose trigonometry
    /// differs in the last digit agree.
    [[nodiscard]] std::optional<Vec2> locate(std::string_view typed) const;

    bool operator==(const Georeference&) const = default;
};

inline constexpr const char* placeOnEarthHint =
    "write it as 37.8067 N 122.2997 W, or as 10S EG 61645 84599";

/// Reads a latitude and a longitude, in degrees with or without minutes and seconds, and with signs
/// or hemispheres; or an MGRS reference, which stands for the middle of its square.
std::optional<LatLon> parsePlaceOnEarth(std::string_view typed);

/// "37.80670 N 122.29970 W"
std::string formatLatLon(LatLon place, int decimals = 5);
/// "10S EG 61644 84595"
std::string formatMgrs(LatLon place);

} // namespace sandtable
