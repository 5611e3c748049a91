#include "tasks/sensing/watch.h"

#include "world/command_chain.h"

namespace sandtable {

Vec2 believedPositionOf(const Scenario& scenario, const World& world, ObjectId entity,
                        const Value& place) {
    const Contact* contact =
        place.isObject() ? world.awareness(entity).findContact(place.object().id) : nullptr;
    return contact != nullptr ? contact->position : positionOf(scenario, world, place);
}

Vec2 keepTrackOf(const Performer& self, const Value& place, std::optional<Vec2>& belief) {
    const Scenario& scenario = self.scenario();
    const ObjectId object = place.isObject() ? place.object().id : ObjectId();
    const bool isLost = object && scenario.areEnemies(self.id(), object) &&
                        self.world().awareness(self.id()).findContact(object) == nullptr;
    if (!belief || !isLost) {
        belief = believedPositionOf(scenario, self.world(), self.id(), place);
    }
    return *belief;
}

Sector sectorToward(const Body& body, Vec2 position, Degrees width) {
    return {position == body.position ? body.heading : headingOf(position - body.position), width};
}

} // namespace sandtable
