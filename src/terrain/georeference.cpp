#include "terrain/georeference.h"

#include <GeographicLib/DMS.hpp>
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/MGRS.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

namespace gl = GeographicLib;

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view hemispheres = "NSEWnsew";

bool isAmong(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

std::optional<LatLon> parseMgrs(std::string_view typed) {
    std::string joined(typed);
    std::erase(joined, ' ');
    int zone = 0;
    bool north = false;
    Vec2 grid{};
    int precision = 0;
    LatLon place;
    try {
        gl::MGRS::Reverse(joined, zone, north, grid.x, grid.y, precision);
        gl::UTMUPS::Reverse(zone, north, grid.x, grid.y, place.latitude, place.longitude);
    } catch (const gl::GeographicErr&) {
        return std::nullopt;
    }
    return precision >= 1 ? std::optional(place) : std::nullopt;
}

/// Where the first of two angles ends.
std::size_t endOfFirstAngle(std::string_view typed) {
    if (const std::size_t comma = typed.find_first_of(",;"); comma != std::string_view::npos) {
        return comma;
    }
    const std::size_t letter = typed.find_first_of(hemispheres);
    if (letter == std::string_view::npos) {
        return typed.find(' ');
    }
    return letter == 0 ? typed.find_first_of(hemispheres, 1) : letter + 1;
}

/// Spaces between two numbers part degrees, minutes and seconds. The others go.
std::string compactAngle(std::string_view typed) {
    std::string angle;
    bool afterSpace = false;
    for (const char letter : typed) {
        if (afterSpace && isAmong(letter, decimalDigits) && !angle.empty() &&
            isAmong(angle.back(), decimalDigits)) {
            angle += ':';
        }
        afterSpace = letter == ' ';
        if (!afterSpace) {
            angle += letter;
        }
    }
    return angle;
}

std::optional<LatLon> parseAngles(std::string_view typed) {
    const std::size_t end = endOfFirstAngle(typed);
    if (end >= typed.size()) {
        return std::nullopt;
    }
    LatLon place;
    try {
        gl::DMS::DecodeLatLon(compactAngle(typed.substr(0, end)),
                              compactAngle(typed.substr(end + (isAmong(typed[end], ",;") ? 1 : 0))),
                              place.latitude, place.longitude);
    } catch (const gl::GeographicErr&) {
        return std::nullopt;
    }
    if (!std::isfinite(place.latitude) || !(std::abs(place.longitude) <= 360)) {
        return std::nullopt;
    }
    return LatLon{place.latitude, gl::Math::AngNormalize(place.longitude)};
}

} // namespace

Vec2 Georeference::toScene(LatLon place) const {
    Meters distance = 0;
    Degrees outward = 0;
    Degrees onward = 0;
    gl::Geodesic::WGS84().Inverse(center.latitude, center.longitude, place.latitude,
                                  place.longitude, distance, outward, onward);
    return directionOf(outward) * distance;
}

LatLon Georeference::toEarth(Vec2 point) const {
    LatLon place;
    gl::Geodesic::WGS84().Direct(center.latitude, center.longitude, headingOf(point),
                                 glm::length(point), place.latitude, place.longitude);
    return place;
}

Degrees Georeference::northAt(LatLon place) const {
    Degrees outward = 0;
    Degrees onward = 0;
    gl::Geodesic::WGS84().Inverse(center.latitude, center.longitude, place.latitude,
                                  place.longitude, outward, onward);
    return turnBetween(onward, outward);
}

std::optional<Vec2> Georeference::locate(std::string_view typed) const {
    const std::optional<LatLon> place = parsePlaceOnEarth(typed);
    // Adding zero turns -0 into 0.
    return place ? std::optional(glm::round(toScene(*place) * 100.0) / 100.0 + 0.0) : std::nullopt;
}

std::optional<LatLon> parsePlaceOnEarth(std::string_view typed) {
    constexpr std::size_t longest = 80;
    if (typed.size() > longest || typed.find_first_of(decimalDigits) == std::string_view::npos) {
        return std::nullopt;
    }
    typed.remove_prefix(typed.find_first_not_of(' '));
    typed = typed.substr(0, typed.find_last_not_of(' ') + 1);
    const std::optional<LatLon> square = parseMgrs(typed);
    return square ? square : parseAngles(typed);
}

std::string formatLatLon(LatLon place, int decimals) {
    return fmt::format("{:.{}f} {} {:.{}f} {}", std::abs(place.latitude), decimals,
                       place.latitude < 0 ? 'S' : 'N', std::abs(place.longitude), decimals,
                       place.longitude < 0 ? 'W' : 'E');
}

std::string formatMgrs(LatLon place) {
    constexpr std::size_t figures = 5;
    int zone = 0;
    bool north = false;
    Vec2 grid{};
    gl::UTMUPS::Forward(place.latitude, place.longitude, zone, north, grid.x, grid.y);
    std::string reference;
    gl::MGRS::Forward(zone, north, grid.x, grid.y, place.latitude, figures, reference);
    const std::size_t size = reference.size();
    for (const std::size_t fromEnd : {figures, 2 * figures, (2 * figures) + 2}) {
        reference.insert(size - fromEnd, 1, ' ');
    }
    return reference;
}

} // namespace sandtable
