#pragma once

#include "tasks/task_builder.h"

/// What the tasks that call for fire, stop it and wait for it have in common.
namespace sandtable {

inline constexpr Range impactBoxSides = meters(0, 5000);

/// A mission on a square around a place, or on the rectangle that holds an area.
FireMission missionOn(const Performer& self, const Value& target, Meters side);

/// Why an entity cannot work for the performer: it is dead, switched off, or of another side.
std::string whyNotOnCall(const Performer& self, ObjectId entity);

/// Why a firer can take no mission now: the same, or it has one.
std::string whyNotFree(const Performer& self, ObjectId firer);

// Both give the mission its number, and log it.
void acceptMission(Performer& self, const FireMission& mission);
Progress refuseMission(Performer& self, const FireMission& mission, const std::string& reason);

/// Whether a Group value names an entity or a unit above it, even if the entity has fallen.
bool isWithinGroup(const World& world, ObjectId entity, const Value& group);

/// Whether a mission is of the performer's side, and of one of `firers` unless that is None.
bool isMissionOf(const Performer& self, const FireMission& mission, const Value& firers);

} // namespace sandtable
