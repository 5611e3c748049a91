#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct IsCommander {
    std::optional<Echelon> echelon;

    bool think(Actor& self) const {
        const ObjectId unit = echelon ? unitAt(self.scenario(), self.world(), self.id(), *echelon)
                                      : ownUnit(self.host().view());
        return unit && commanderOf(self.scenario(), self.world(), unit) == self.id();
    }
};

} // namespace

NodeType declareIsCommander() {
    return condition<IsCommander>("IsCommander")
        .help("Succeeds if this entity commands its unit. Give a whole unit one behavior, and let "
              "this pick out the leader's part.")
        .caption("Commander[ of the {echelon}]?")
        .choice(&IsCommander::echelon, "echelon", "Which of its units; its own if left out.",
                echelonNames())
        .changesOn(Signal::UnitChanged);
}

} // namespace sandtable
