#pragma once

#include "world/movement/planning.h"

/// Plans that keep to a line: a route, a convoy's track or the roads.
namespace sandtable {

/// Within this distance of a line, a traveler counts as being on it.
inline constexpr Meters besideLine = 12;

/// Who plans, and among what.
struct Wayfarer {
    const Traffic& traffic;
    const Figure& figure;
    PathFinder& finder;
    const std::vector<Box>& standing; ///< The bodies that the finder goes round.
};

/// For a destination that has a `nextPoint`. A point that a building covers is passed as closely as
/// can be.
Plan planAlongRoute(const Wayfarer& wayfarer, const Destination& destination);

/// A way by road to where the direct plan ends, unless that is a long detour.
Plan preferringRoads(const Wayfarer& wayfarer, Plan direct);

/// The point that ends the leg of a line that is nearest to any of the travelers, of the legs that
/// end at `first` or later. Where the line comes by more than once, it is the first time.
std::uint32_t endOfNearestLeg(std::span<const Vec2> line, std::uint32_t first,
                              std::span<const Vec2> travelers);

} // namespace sandtable
