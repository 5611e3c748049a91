#pragma once

#include "world/world.h"

/// Who rides in what.
namespace sandtable {

/// The living people in a vehicle, in order of name.
std::vector<ObjectId> passengersOf(const Scenario& scenario, const World& world, ObjectId vehicle);

/// None in a wreck, or in what is no vehicle.
int freeSeatsIn(const Scenario& scenario, const World& world, ObjectId vehicle);

/// The working vehicles that a Group value stands for, and none twice. A person stands for the one
/// they sit in, and a unit for those in it at any depth, or else for those that its people sit in.
std::vector<ObjectId> vehiclesOf(const Scenario& scenario, const World& world, const Value& group);

/// Why nobody can get in. Empty if somebody can.
std::string whyNoSeatIn(const Scenario& scenario, const World& world, ObjectId vehicle);

/// Why a vehicle cannot be driven. Empty if it can.
std::string whyImmobile(const Scenario& scenario, const World& world, ObjectId vehicle);

/// Sends a person on foot to a vehicle. Their Journey arrives when they have taken a seat.
void goAboard(const Scenario& scenario, World& world, ObjectId person, ObjectId vehicle, Pace pace);

/// Stops the vehicle that a person sits in, if he is the one who drives it.
void leaveTheWheel(World& world, ObjectId person);

} // namespace sandtable
