#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"
#include "world/interior.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

ObjectId buildingOfBody(const Viewpoint& view, ObjectId object) {
    const ObjectKind kind = view.scenario[object].kind;
    return kind == ObjectKind::Person || kind == ObjectKind::Item
               ? buildingAround(view.world, object)
               : ObjectId{};
}

Outcome readInside(const Viewpoint& view, Arguments pair) {
    const std::vector<ObjectId> all = entitiesOf(view.scenario, view.world, pair[0]);
    return Value(!all.empty() && std::ranges::all_of(all, [&](ObjectId each) {
        return buildingOfBody(view, each) == idOf(pair[1]);
    }));
}

Outcome readTopFloor(const Viewpoint& view, Arguments it) {
    const Object& object = view.scenario[idOf(it[0])];
    return object.construction.enterable ? Value(static_cast<double>(FloorPlan(object).topFloor()))
                                         : Value();
}

} // namespace

std::vector<Builtin> ofBuildings() {
    return {
        property(entity, "floor", number, "The floor that it is on. The ground is 0.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(static_cast<double>(view.world.body(idOf(it[0])).floor));
                 }),
        property(entity, "building", entity, "The building that it is in or on, or None.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, buildingOfBody(view, idOf(it[0])));
                 }),
        property(entity, "top_floor", number,
                 "A building's highest floor, or its roof if stairs lead there. It has no value "
                 "unless the building is enterable.",
                 never, readTopFloor),
        function("in_building", {{"who", group}, {"building", entity}}, boolean,
                 "Whether someone is left in the group, and all are in or on the building.",
                 anyTick, readInside),
    };
}

} // namespace sandtable::builtins
