#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/riding.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Disembark {
    Group who;
    std::vector<Entity> riders;

    Progress start(Performer& self) {
        const Scenario& scenario = self.scenario();
        riders.clear();
        for (const ObjectId entity :
             entitiesOf(scenario, self.world(), groupOrOwnUnit(self, who))) {
            const bool isVehicle = scenario[entity].kind == ObjectKind::Vehicle;
            for (const ObjectId person :
                 isVehicle ? passengersOf(scenario, self.world(), entity) : std::vector{entity}) {
                if (scenario[person].kind == ObjectKind::Person &&
                    self.world().body(person).carrier) {
                    riders.push_back({person});
                    self.enlist(person);
                }
            }
        }
        return advance(self);
    }

    Progress advance(Performer& self) const {
        Progress outcome = Progress::done();
        bool anyComing = false;
        for (const ObjectId person : riders) {
            if (!isPresent(self.world(), person) || !self.world().body(person).carrier) {
                continue;
            }
            const Progress own = bringOut(self, person);
            anyComing = anyComing || own.status == Status::Running;
            if (own.status == Status::Failure && outcome.status != Status::Failure) {
                outcome = Progress::failed(
                    fmt::format("{} stayed aboard: {}", self.scenario()[person].name, own.reason));
            }
        }
        return anyComing ? Progress::running() : outcome;
    }

    static Progress bringOut(Performer& self, ObjectId person) {
        if (!isEnlisted(self, person)) {
            return Progress::failed("took another order");
        }
        if (!self.commands(person)) {
            return Progress::running();
        }
        Journey& journey = self.world().journey(person);
        if (journey.stage != TravelStage::Failed) {
            journey = {.stage = TravelStage::Alighting};
        }
        return progressOf(journey);
    }
};

} // namespace

NodeType declareDisembark() {
    return lastingAction<Disembark>("Disembark")
        .holds(Channel::Legs)
        .help("Has people get out beside their vehicles, as soon as each stands still. Only the "
              "leader runs it. Succeeds when all the living are on foot.")
        .caption("Disembark[ {who}]")
        .option(&Disembark::who, "who",
                "The people or units, or vehicles to empty; the leader's own unit if left out.")
        .state(&Disembark::riders);
}

} // namespace sandtable
