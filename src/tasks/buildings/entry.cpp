#include "tasks/buildings/entry.h"

#include "tasks/movement/travel.h"
#include "world/floor_plan.h"

#include <fmt/format.h>

namespace sandtable {

std::string whyNoEntry(const Performer& self, ObjectId building, std::optional<int> floor) {
    const Object& object = self.scenario()[building];
    if (object.kind != ObjectKind::Building) {
        return object.name + " is not a building";
    }
    if (!object.construction.enterable) {
        return object.name + " is not enterable";
    }
    if (!self.world().body(building).active) {
        return object.name + " is switched off";
    }
    if (const int top = FloorPlan(object).topFloor(); floor.value_or(0) > top) {
        return fmt::format("{} has no floor {} to go to; its highest is {}", object.name,
                           floor.value_or(0), top);
    }
    return whyNotAPerson(self);
}

std::string nameOfFloor(const Object& building, std::optional<int> floor) {
    if (!floor) {
        return building.name;
    }
    return *floor == building.construction.floors
               ? "the roof of " + building.name
               : fmt::format("floor {} of {}", *floor, building.name);
}

Vec2 landmarkOf(const Performer& self, ObjectId building) {
    const Body& body = self.world().body(building);
    return body.position + directionOf(body.heading);
}

} // namespace sandtable
