#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct SetRulesOfEngagement {
    FireRules rules = FireRules::Free;
    Group who;

    void act(Performer& self) const {
        World& world = self.world();
        const Value group = who.value.isNone() ? self.scenario().refTo(self.id()) : who.value;
        for (const ObjectId entity : everyoneIn(world, group)) {
            if (self.scenario()[entity].canThink() && world.fighter(entity).rules != rules) {
                world.fighter(entity).rules = rules;
                world.agent(entity).nextSignals |= Signal::StatusChanged;
            }
        }
    }
};

} // namespace

NodeType declareSetRulesOfEngagement() {
    return instantAction<SetRulesOfEngagement>("SetRulesOfEngagement")
        .help("Says whom to fire at. Hold: nobody. Tight: enemies who have fired in the last "
              "minute, and places that it is told to suppress. Free: any enemy.")
        .caption("Weapons {rules}[, for {who}]")
        .choice(&SetRulesOfEngagement::rules, "rules", "The new rules.", fireRulesNames())
        .option(&SetRulesOfEngagement::who, "who",
                "Whose they are, a unit's vehicles included; this entity's if left out.");
}

} // namespace sandtable
