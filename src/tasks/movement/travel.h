#pragma once

#include "tasks/task_builder.h"

/// What the tasks that go somewhere have in common.
namespace sandtable {

/// Longer than the diagonal of the largest terrain.
inline constexpr Meters longestRange = 25'000;

/// Sets the performer on its way, on foot or, if it is a vehicle, on its own wheels.
Progress beginTravel(Performer& self, Destination destination, Pace pace);

/// Running until the journey has arrived or failed.
Progress progressOf(const Journey& journey);

/// The point of a route to go to first: where the entity left off, if it is to carry on.
std::uint32_t firstPointOn(const Performer& self, ObjectId entity, ObjectId route, bool resume);

/// Remembers the next point of a route for an entity, or with nothing, forgets the route.
void markRoute(Body& body, ObjectId route, std::optional<std::uint32_t> nextPoint);

/// Why the performer cannot handle things or board vehicles. Empty if it is a person.
std::string whyNotAPerson(const Performer& self);

} // namespace sandtable
