#include "world/reserves.h"

#include "world/command_chain.h"

#include <algorithm>

namespace sandtable {

std::vector<ObjectId> switchGroup(const Scenario& scenario, World& world, const Value& group,
                                  bool active) {
    const std::vector<ObjectId> named = everyoneIn(world, group);
    std::vector<ObjectId> switched;
    for (std::size_t index = 0; index < world.bodies.size(); ++index) {
        const ObjectId object(index);
        const Body& body = world.body(object);
        const bool rides = scenario[object].kind == ObjectKind::Person && body.carrier &&
                           std::ranges::binary_search(named, body.carrier);
        if (body.active != active && (rides || std::ranges::binary_search(named, object))) {
            switchObject(scenario, world, object, active);
            switched.push_back(object);
        }
    }
    return switched;
}

void switchObject(const Scenario& scenario, World& world, ObjectId object, bool active) {
    world.body(object).active = active;
    std::vector<ObjectId>& committed = world.command.committed;
    if (active && !scenario[object].active && !std::ranges::binary_search(committed, object)) {
        committed.insert(std::ranges::lower_bound(committed, object), object);
    }
    world.signalAll(Signals(Signal::ObjectSwitched) | Signal::UnitChanged);
}

} // namespace sandtable
