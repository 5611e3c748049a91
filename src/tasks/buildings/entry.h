#pragma once

#include "tasks/task_builder.h"

/// What the tasks that go into a building have in common.
namespace sandtable {

inline constexpr Range floorNumbers = wholeNumbers(0, 10);

/// Why the performer cannot go to that floor of the building. Empty if it can.
std::string whyNoEntry(const Performer& self, ObjectId building, std::optional<int> floor);

/// "floor 1 of Farm", "the roof of Farm", or without a floor, "Farm".
std::string nameOfFloor(const Object& building, std::optional<int> floor);

/// Changes when the building is dragged or turned, and with it every place inside.
Vec2 landmarkOf(const Performer& self, ObjectId building);

} // namespace sandtable
