#include "tasks/sensing/watch.h"

#include "world/command_chain.h"

namespace sandtable {

Vec2 believedPositionOf(const Scenario& scenario, const World& world, ObjectId entity,
                        const Value& place) {
    const Contact* contact =
        place.isObject() ? world.awareness(entity).findContact(place.object().id) : nullptr;
    return contact != nullptr ? contact->position : positionOf(scenario, world, place);
}

Sector sectorToward(const Performer& self, const Value& place, Degrees width) {
    const Vec2 offset =
        believedPositionOf(self.scenario(), self.world(), self.id(), place) - self.body().position;
    return {offset == Vec2{} ? self.body().heading : headingOf(offset), width};
}

void stopWatching(Performer& self) {
    if (self.order().holdsChannel) {
        self.world().awareness(self.id()).watching.reset();
    }
}

} // namespace sandtable
