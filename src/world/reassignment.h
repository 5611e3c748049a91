#pragma once

#include "world/event.h"
#include "world/world.h"

/// Moving people, vehicles and subunits from one unit to another during a run.
namespace sandtable {

/// A move that has been made.
struct Reassignment {
    ObjectId member;
    ObjectId from; ///< May be nobody.
    ObjectId to;   ///< May be nobody.
};

/// Why an object cannot become a direct member of a unit, if it cannot.
std::optional<Fault> obstacleToJoining(const Scenario& scenario, const World& world,
                                       ObjectId member, ObjectId unit);

/// Makes each item of a Group value a direct member of the unit. A unit among them moves whole. The
/// dead, and whoever cannot join, stay where they are.
std::vector<Reassignment> detach(const Scenario& scenario, World& world, const Value& group,
                                 ObjectId unit);

/// Returns each item of a Group value to the unit that the scene put it in. For a unit, so do all
/// who are in it or began in it, the dead included.
std::vector<Reassignment> rejoin(const Scenario& scenario, World& world, const Value& group);

} // namespace sandtable
