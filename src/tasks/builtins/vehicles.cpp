#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"
#include "world/riding.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

/// With who is alive, switched on, in which unit and in which vehicle.
const Changes withRiders{Signals(Signal::CarryingChanged) | Signal::UnitChanged |
                         Signal::ObjectSwitched};

template <bool Mounted>
Outcome readAllRide(const Viewpoint& view, Arguments who) {
    std::vector<ObjectId> people = entitiesOf(view.scenario, view.world, who[0]);
    std::erase_if(people,
                  [&](ObjectId id) { return view.scenario[id].kind != ObjectKind::Person; });
    return Value(!people.empty() && std::ranges::all_of(people, [&](ObjectId person) {
        return static_cast<bool>(view.world.body(person).carrier) == Mounted;
    }));
}

} // namespace

std::vector<Builtin> ofVehicles() {
    return {
        property(entity, "passengers", {TypeKind::Entity, true},
                 "The living people in a vehicle, in order of name.", withRiders,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return listOf(view, passengersOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(entity, "free_seats", number,
                 "How many more can get into a vehicle; 0 in a wreck.", withRiders,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(
                         static_cast<double>(freeSeatsIn(view.scenario, view.world, idOf(it[0]))));
                 }),
        function("aboard", {{"who", group}}, boolean,
                 "Whether the group has living people, and they all sit in vehicles.", withRiders,
                 readAllRide<true>),
        function("afoot", {{"who", group}}, boolean,
                 "Whether the group has living people, and they are all on foot.", withRiders,
                 readAllRide<false>),
        function("destroyed", {{"what", entity}}, boolean, "Whether it has no health left.",
                 withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(view.world.body(idOf(it[0])).health <= 0);
                 }),
    };
}

} // namespace sandtable::builtins
