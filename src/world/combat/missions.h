#pragma once

#include "world/harm.h"

/// Fire that has been called for, from the call until the last round has landed.
namespace sandtable {

/// The one for which the firer still has rounds to fire, or null.
const FireMission* openMissionOf(const World& world, ObjectId firer);

/// Whether the firer has a mission, if only one whose last rounds are in the air.
bool hasMission(const World& world, ObjectId firer);

/// Why that weapon of the firer's cannot reach the place. Empty if it can.
std::string whyOutOfReach(const Scenario& scenario, const World& world, ObjectId firer,
                          WeaponId weapon, Vec2 place);

/// Gives a mission its number, and puts it in the world.
const FireMission& openMission(World& world, FireMission mission);

/// The details of a FireMission event.
Json missionReport(const Scenario& scenario, const FireMission& mission, std::string_view stage,
                   const std::string& reason = {});

/// Says that a mission's fire begins.
void beginFiring(Battle& battle, FireMission& mission);

/// Closes a mission before its time.
void abandonMission(Battle& battle, FireMission& mission, const std::string& reason);

/// Fires the indirect rounds that are due.
void fireMissionRounds(Battle& battle);

/// Removes the closed missions that have nothing left in the air.
void completeMissions(Battle& battle);

} // namespace sandtable
