#include "tasks/builtins/declaring.h"
#include "world/combat/arms.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

/// Long enough to span the pause between a rifle's rounds.
constexpr Seconds stillFiringFor = 2;

const Fighter& fighterIn(const Viewpoint& view, Arguments arguments) {
    return view.world.fighter(idOf(arguments[0]));
}

/// When anyone in the group last fired, the dead included.
std::optional<Tick> lastFiredAt(const Viewpoint& view, const Value& who) {
    std::optional<Tick> last;
    for (const ObjectId id : everyoneIn(view.world, who)) {
        last = std::max(last, view.world.fighter(id).firedAt);
    }
    return last;
}

std::vector<Builtin> fighterProperties() {
    return {
        property(entity, "suppression", number, "From 0, when calm, to 1.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(fighterIn(view, it).suppression);
                 }),
        property(entity, "suppressed", boolean, "What IsSuppressed would answer.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(fighterIn(view, it).suppressed);
                 }),
        property(entity, "wounded", boolean,
                 "Whether a living person has less than half the health that they began with.",
                 anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(fighterIn(view, it).wounded && !fighterIn(view, it).diedAt);
                 }),
        property(entity, "ammunition", number, "The rounds left for its direct-fire weapons.",
                 anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(
                         static_cast<double>(directRoundsOf(view.scenario, fighterIn(view, it))));
                 }),
        property(entity, "rules", text, "Its rules of engagement: hold, tight or free.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const FireRules rules = fighterIn(view, it).rules;
                     return Value(Text(fireRulesNames()[static_cast<std::size_t>(rules)]));
                 }),
        property(entity, "target", entity, "The enemy that it is aiming at, or None.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const std::optional<Aim>& aim = fighterIn(view, it).aim;
                     return valueOf(view, aim ? aim->target : ObjectId());
                 }),
    };
}

} // namespace

std::vector<Builtin> ofFighters() {
    std::vector<Builtin> table = fighterProperties();
    table.insert(
        table.end(),
        {function("rounds_left", {{"who", entity}, {"weapon", text}}, number,
                  "What someone has left for that weapon; 0 if they do not carry it.", anyTick,
                  [](const Viewpoint& view, Arguments arguments) -> Outcome {
                      const Arm* arm = findArm(view.scenario, fighterIn(view, arguments),
                                               arguments[1].text().view());
                      return Value(arm != nullptr ? static_cast<double>(roundsIn(*arm)) : 0.0);
                  }),
         function("fired", {{"who", group}}, boolean,
                  "Whether anyone in the group has ever fired, its vehicles and its dead included.",
                  anyTick,
                  [](const Viewpoint& view, Arguments arguments) -> Outcome {
                      return Value(lastFiredAt(view, arguments[0]).has_value());
                  }),
         function("firing", {{"who", group}}, boolean, "Whether one of them has in the last 2 s.",
                  anyTick, [](const Viewpoint& view, Arguments arguments) -> Outcome {
                      const std::optional<Tick> last = lastFiredAt(view, arguments[0]);
                      return Value(last && view.world.tick - *last <=
                                               view.scenario.ticksIn(stillFiringFor));
                  })});
    return table;
}

} // namespace sandtable::builtins
