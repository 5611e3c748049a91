#include "geo/map_tags.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sandtable::geo {
namespace {

bool isOneOf(std::string_view value, std::initializer_list<std::string_view> values) {
    return std::ranges::count(values, value) > 0;
}

} // namespace

std::string_view MapTags::operator[](std::string_view key) const {
    const auto found = values.find(key);
    return found != values.end() ? std::string_view(found->second) : std::string_view();
}

bool MapTags::isSet(std::string_view key) const {
    return !isOneOf((*this)[key], {"", "no"});
}

bool MapTags::isUnderground() const {
    return (isSet("tunnel") && (*this)["tunnel"] != "building_passage") ||
           (*this)["location"] == "underground" || isSet("indoor");
}

std::optional<Meters> MapTags::length(std::string_view key, Meters most) const {
    constexpr Meters foot = 0.3048;
    std::string text((*this)[key]);
    std::ranges::replace(text, ',', '.');
    std::erase(text, ' ');
    const char* const end = text.data() + text.size();
    double number = 0;
    const std::string_view unit(std::from_chars(text.data(), end, number).ptr, end);
    if (unit.starts_with('\'') || unit.starts_with('f')) {
        double inches = 0;
        std::from_chars(unit.data() + 1, end, inches);
        number = (number + (inches / 12)) * foot;
    }
    return number > 0 && number <= most ? std::optional(number) : std::nullopt;
}

bool MapTags::isBuilding() const {
    // One can walk under a roof.
    return isSet("building") && !isOneOf((*this)["building"], {"roof", "carport", "bridge"}) &&
           (*this)["location"] != "underground";
}

bool MapTags::isLake() const {
    return ((*this)["natural"] == "water" || isOneOf((*this)["waterway"], {"riverbank", "dock"}) ||
            (*this)["landuse"] == "reservoir") &&
           !isUnderground() && !isSet("covered");
}

bool MapTags::isGate() const {
    return isOneOf((*this)["barrier"], {"gate", "entrance", "lift_gate", "swing_gate",
                                        "sliding_gate", "kissing_gate", "stile", "sally_port"});
}

std::optional<Meters> MapTags::buildingHeight() const {
    constexpr Meters story = 3;
    if (const std::optional<Meters> height = length("height", 1000)) {
        return height;
    }
    const std::optional<double> levels = length("building:levels", 300);
    return levels ? std::optional(*levels * story) : std::nullopt;
}

std::optional<Meters> MapTags::roadWidth() const {
    constexpr Meters lane = 3.25;
    const std::string_view kind = (*this)["highway"];
    if (!isSet("highway") || isSet("area") || isUnderground() ||
        isOneOf(kind, {"proposed", "construction", "abandoned", "razed", "elevator", "corridor",
                       "platform", "rest_area", "services"})) {
        return std::nullopt;
    }
    if (const std::optional<Meters> width = length("width", 100)) {
        return std::max(*width, 0.5);
    }
    if (const std::optional<double> lanes = length("lanes", 20)) {
        return std::max(*lanes, 1.0) * lane;
    }
    if (isOneOf(kind, {"footway", "path", "cycleway", "steps", "bridleway"})) {
        return 2;
    }
    if (isOneOf(kind, {"service", "track", "pedestrian"})) {
        return 4;
    }
    return isOneOf(kind, {"motorway", "trunk", "primary", "secondary"}) ? 10 : 7;
}

std::optional<MapTags::Barrier> MapTags::barrier() const {
    static const std::map<std::string_view, Barrier> usual{{"wall", {"wall", 0.4, 2}},
                                                           {"city_wall", {"wall", 2, 6}},
                                                           {"jersey_barrier", {"wall", 0.6, 0.9}},
                                                           {"fence", {"fence", 0.1, 2}},
                                                           {"hedge", {"fence", 0.8, 1.5}}};
    const auto found = usual.find((*this)["barrier"]);
    if (found == usual.end()) {
        return std::nullopt;
    }
    const Barrier& kind = found->second;
    return Barrier{kind.prefab, std::max(length("width", 20).value_or(kind.thickness), 0.05),
                   std::max(length("height", 100).value_or(kind.height), 0.1)};
}

std::optional<MapTags::Watercourse> MapTags::watercourse() const {
    const std::string_view kind = (*this)["waterway"];
    const bool isDeep = isOneOf(kind, {"river", "canal"});
    if ((!isDeep && !isOneOf(kind, {"stream", "ditch", "drain"})) || isUnderground()) {
        return std::nullopt;
    }
    return Watercourse{length("width", 2000).value_or(isDeep ? 10 : 2),
                       isDeep && !isSet("intermittent")};
}

} // namespace sandtable::geo
