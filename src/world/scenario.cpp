#include "world/scenario.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {

ObjectId Scenario::find(std::string_view objectName) const {
    const auto found = std::ranges::lower_bound(
        objects, objectName, {}, [](const Object& each) { return std::string_view(each.name); });
    if (found == objects.end() || found->name != objectName) {
        return {};
    }
    return ObjectId(static_cast<std::size_t>(found - objects.begin()));
}

bool Scenario::areEnemies(ObjectId one, ObjectId other) const {
    const Side ours = (*this)[one].side;
    const Side theirs = (*this)[other].side;
    return ours != theirs && isBelligerent(ours) && isBelligerent(theirs);
}

ObjectRef Scenario::refTo(ObjectId id) const {
    switch ((*this)[id].kind) {
    case ObjectKind::Unit: return {id, TypeKind::Unit};
    case ObjectKind::Road:
    case ObjectKind::PhaseLine:
    case ObjectKind::Route: return {id, TypeKind::Route};
    case ObjectKind::Area: return {id, TypeKind::Area};
    default: return {id, TypeKind::Entity};
    }
}

Seconds Scenario::timeAt(Tick tick) const {
    // Rounded to a nanosecond, so that three ticks of 0.05 s last 0.15 s and not a hair more.
    constexpr double nanoseconds = 1e9;
    return std::round(static_cast<double>(tick) * tickLength * nanoseconds) / nanoseconds;
}

Tick Scenario::ticksIn(Seconds time) const {
    constexpr double roundingError = 1e-6;
    constexpr double mostTicks = 1e15;
    const double ticks = std::min(time / tickLength - roundingError, mostTicks);
    const Tick whole = ticks > 0 ? static_cast<Tick>(ticks) : 0;
    return static_cast<double>(whole) < ticks ? whole + 1 : whole;
}

std::span<const std::string> objectKindNames() {
    static const std::array<std::string, 15> names{
        "person", "vehicle", "item",       "building", "waypoint", "road",   "route", "area",
        "unit",   "wall",    "phase_line", "aircraft", "ied",      "weapon", "net"};
    return names;
}

std::span<const std::string> waterNames() {
    static const std::array<std::string, 3> names{"none", "shallow", "deep"};
    return names;
}

std::span<const std::string> sideNames() {
    static const std::array<std::string, 4> names{"neutral", "blue", "red", "civilian"};
    return names;
}

std::span<const std::string> echelonNames() {
    static const std::array<std::string, 9> names{"team",     "squad",   "section",
                                                  "platoon",  "company", "battalion",
                                                  "regiment", "brigade", "division"};
    return names;
}

std::span<const std::string> facadeNames() {
    static const std::vector<std::string> names{"front", "right", "back", "left"};
    return names;
}

std::span<const std::string> stanceNames() {
    static const std::array<std::string, 4> names{"standing", "crouching", "prone", "hidden"};
    return names;
}

std::span<const std::string> fireRulesNames() {
    static const std::array<std::string, 3> names{"hold", "tight", "free"};
    return names;
}

} // namespace sandtable
