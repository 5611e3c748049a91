#pragma once

#include "world/world.h"

/// The chain of command as it stands, which leaves out whoever is switched off or dead.
namespace sandtable {

/// Switched on and alive.
bool isPresent(const World& world, ObjectId object);

/// The named commander, else the second, else the senior person left. Nobody if none is left.
ObjectId commanderOf(const Scenario& scenario, const World& world, ObjectId unit);

/// Who would take over from the commander.
ObjectId secondOf(const Scenario& scenario, const World& world, ObjectId unit);

/// The people in a unit at any depth: the commander first, and each subunit's people together.
std::vector<ObjectId> peopleOf(const Scenario& scenario, const World& world, ObjectId unit);

/// The entities in a Group value, with each unit replaced by its people, and nobody twice.
std::vector<ObjectId> entitiesOf(const Scenario& scenario, const World& world, const Value& group);

/// The unit of that echelon that the object belongs to, at any depth.
ObjectId unitAt(const Scenario& scenario, ObjectId object, Echelon echelon);

/// Where any object is. A unit is where its commander is.
Vec2 positionOf(const Scenario& scenario, const World& world, ObjectId object);

/// Where a Place value is now.
Vec2 positionOf(const Scenario& scenario, const World& world, const Value& place);

/// Those who can think, in the order that their effects apply: by the highest echelon that they
/// command, seconds after commanders, then by name.
std::vector<ObjectId> bySeniority(const Scenario& scenario);

} // namespace sandtable
