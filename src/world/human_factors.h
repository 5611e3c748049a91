#pragma once

#include "world/event.h"
#include "world/world.h"

namespace sandtable {

/// How people with profiles tire, take fright and recover, and what that does to them.

/// Gives everyone the profile that the scenario names. If they had one in `before`, they keep each
/// level whose start is as it was.
void takeProfiles(const Scenario& scenario, World& world, const Scenario* before = nullptr);

/// Lets time and what people have noticed work on them. It does so four times a second.
void advanceHumans(const Scenario& scenario, World& world, std::vector<Event>& events);

/// The level, or why there is none.
Outcome attributeOf(const Scenario& scenario, const World& world, ObjectId who,
                    std::string_view name);

/// The attribute must exist. Stress, speed and aim follow at once.
void setAttribute(const Scenario& scenario, World& world, ObjectId who, std::string_view name,
                  double level, std::vector<Event>& events);

/// A person lays down every weapon and kneels. Enemies no longer count him as one.
void surrender(const Scenario& scenario, World& world, ObjectId who, std::vector<Event>& events);

/// Why `setAttribute` may not be called, if so.
std::optional<Fault> objectionToSetting(const Scenario& scenario, const World& world, ObjectId who,
                                        std::string_view name);

} // namespace sandtable
