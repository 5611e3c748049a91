#pragma once

#include "world/harm.h"

/// What an aircraft does for a call: it takes up its station, fires into the box, and goes home.
namespace sandtable {

/// Sends an aircraft to the free spot nearest to `station`. One on its way home keeps that home.
void launchSortie(const Scenario& scenario, World& world, const FireMission& mission, Vec2 station,
                  Seconds timeOnStation);

/// Lets go of the aim that an aircraft took for its sortie.
void checkFire(World& world, ObjectId aircraft);

/// One tick of every sortie but for its flight. The aims that it takes are fired on the next.
void conductSorties(Battle& battle);

} // namespace sandtable
