#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

/// Slower than this is shuffling, not going anywhere.
constexpr MetersPerSecond stillSpeed = 0.1;

const Body& bodyIn(const Viewpoint& view, Arguments arguments) {
    return view.world.body(idOf(arguments[0]));
}

Outcome readAlive(const Viewpoint& view, Arguments who) {
    return Value(bodyIn(view, who).health > 0);
}

Outcome readMoving(const Viewpoint& view, Arguments who) {
    return Value(std::ranges::any_of(entitiesOf(view.scenario, view.world, who[0]), [&](auto id) {
        return glm::length(view.world.body(id).velocity) > stillSpeed;
    }));
}

Outcome readDoing(const Viewpoint& view, Arguments arguments) {
    const auto isIt = [&name = arguments[1].text()](const Order& order) {
        return order.status == Status::Running && order.holdsChannel &&
               (order.label.node == name || order.label.task == name);
    };
    return Value(
        std::ranges::any_of(entitiesOf(view.scenario, view.world, arguments[0]), [&](ObjectId id) {
            return std::ranges::any_of(view.world.agent(id).orders, isIt);
        }));
}

template <Status Wanted>
Outcome readBehaviorIs(const Viewpoint& view, Arguments arguments) {
    const Behavior* behavior =
        view.world.agent(idOf(arguments[0])).findBehavior(arguments[1].text().view());
    return Value(behavior != nullptr && behavior->status == Wanted);
}

std::vector<Builtin> entityProperties() {
    return {
        property(entity, "name", text, "Its name in the scene.", never,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(Text(view.scenario[idOf(it[0])].name));
                 }),
        property(entity, "side", text, "blue, red, civilian or neutral.", never,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const Side side = view.scenario[idOf(it[0])].side;
                     return Value(Text(sideNames()[static_cast<std::size_t>(side)]));
                 }),
        property(entity, "position", position, "Where it is.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(bodyIn(view, it).position);
                 }),
        property(entity, "heading", number, "Degrees clockwise from north.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(bodyIn(view, it).heading);
                 }),
        property(entity, "speed", number, "Meters a second.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(glm::length(bodyIn(view, it).velocity));
                 }),
        property(entity, "health", number, "100 when unhurt, and 0 when dead.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(bodyIn(view, it).health);
                 }),
        property(entity, "alive", boolean, "Whether it has health left.", withCommand, readAlive),
        property(entity, "active", boolean, "Whether it is switched on.", {Signal::ObjectSwitched},
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(bodyIn(view, it).active);
                 }),
        property(entity, "mounted", boolean, "Whether it sits in a vehicle.", withCarrying,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const ObjectId carrier = bodyIn(view, it).carrier;
                     return Value(carrier && view.scenario[carrier].kind == ObjectKind::Vehicle);
                 }),
        property(entity, "carrier", entity,
                 "The vehicle that it sits in, or who holds it; None if neither.", withCarrying,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, bodyIn(view, it).carrier);
                 }),
        property(entity, "unit", unit, "The unit that it is a direct member of, or None.",
                 withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, bodyIn(view, it).unit);
                 }),
    };
}

} // namespace

std::vector<Builtin> ofEntities() {
    std::vector<Builtin> table = entityProperties();
    table.insert(
        table.end(),
        {function("alive", {{"who", entity}}, boolean, "Whether it has health left.", withCommand,
                  readAlive),
         function("mounted", {{"who", entity}, {"vehicle", entity}}, boolean,
                  "Whether someone sits in that vehicle.", withCarrying,
                  [](const Viewpoint& view, Arguments arguments) -> Outcome {
                      return Value(bodyIn(view, arguments).carrier == idOf(arguments[1]));
                  }),
         function("carrying", {{"who", entity}, {"item", entity}}, boolean,
                  "Whether someone holds that item.", withCarrying,
                  [](const Viewpoint& view, Arguments arguments) -> Outcome {
                      return Value(view.world.body(idOf(arguments[1])).carrier ==
                                   idOf(arguments[0]));
                  }),
         function("moving", {{"who", group}}, boolean,
                  "Whether anyone in the group is going faster than 0.1 m/s.", anyTick, readMoving),
         function("doing", {{"who", group}, {"node", text}}, boolean,
                  "Whether anyone in the group is carrying out a lasting action of that name or "
                  "type.",
                  anyTick, readDoing),
         function("running", {{"who", entity}, {"behavior", text}}, boolean,
                  "Whether someone is running the behavior of that name.", anyTick,
                  readBehaviorIs<Status::Running>),
         function("completed", {{"who", entity}, {"behavior", text}}, boolean,
                  "Whether someone's behavior of that name has ended in success.", anyTick,
                  readBehaviorIs<Status::Success>)});
    return table;
}

} // namespace sandtable::builtins
