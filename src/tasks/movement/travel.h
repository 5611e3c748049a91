#pragma once

#include "tasks/task_builder.h"

/// What the tasks that go somewhere have in common.
namespace sandtable {

/// Longer than the diagonal of the largest terrain.
inline constexpr Meters longestRange = 25'000;

/// Why the performer cannot set out. Empty unless it sits in a vehicle.
std::string whyCannotWalk(const Performer& self);

/// Sets the performer on its way, on foot or, if it is a vehicle, on its own wheels.
Progress beginTravel(Performer& self, Destination destination, Pace pace);

/// Running until the journey has arrived or failed.
Progress progressOf(const Journey& journey);

/// Where a route is picked up: at the first point not yet passed, or at the nearest part of what is
/// left of it.
enum class Join : std::uint8_t { First, Nearest };

std::span<const std::string> joinNames();
/// For `Pace::Walk` and `Pace::Run`.
std::span<const std::string> vehiclePaceNames();

inline constexpr const char* joinHelp =
    "Where to pick the route up: at the first point not yet passed, or at the nearest part of "
    "what is left.";
inline constexpr const char* crossCountryHelp = "Whether to ignore the roads on the way there.";

/// The point of a route where the entity left off, if it did and is to carry on.
std::optional<std::uint32_t> markOn(const Performer& self, ObjectId entity, ObjectId route,
                                    bool resume);

/// The rest of a route, as the entity is to take it up.
Destination restOfRoute(const Performer& self, ObjectId entity, ObjectId route, bool resume,
                        Join join);

/// Remembers the next point of a route for an entity, or with nothing, forgets the route.
void markRoute(Body& body, ObjectId route, std::optional<std::uint32_t> nextPoint);

/// The group itself, or for None the performer's own unit, or else the performer.
Value groupOrOwnUnit(const Performer& self, const Group& group);

/// Whether the order has the member's legs, or will again once a higher priority lets go.
bool isEnlisted(const Performer& self, ObjectId member);

/// Why the performer cannot handle things or board vehicles. Empty if it is a person.
std::string whyNotAPerson(const Performer& self);

} // namespace sandtable
