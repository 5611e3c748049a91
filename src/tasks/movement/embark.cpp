#include "tasks/movement/seating.h"
#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/riding.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Embark {
    Group who;
    Group vehicles;
    Pace pace = Pace::Walk;
    std::vector<Entity> fleet;
    std::vector<Entity> people;
    std::vector<Entity> seats; ///< For each of the people, their vehicle or nobody.

    Progress start(Performer& self) {
        const Value group = groupOrOwnUnit(self, who);
        const Value owner = vehicles.value.isNone() ? group : vehicles.value;
        std::vector<ObjectId> found = vehiclesOf(self.scenario(), self.world(), owner);
        if (found.empty() && vehicles.value.isNone()) {
            found = vehiclesOf(self.scenario(), self.world(), groupOrOwnUnit(self, {}));
        }
        if (found.empty()) {
            return Progress::failed("there is no working vehicle to get into");
        }
        fleet.clear();
        people.clear();
        for (const ObjectId vehicle : found) {
            fleet.push_back({vehicle});
        }
        for (const ObjectId person : entitiesOf(self.scenario(), self.world(), group)) {
            if (self.scenario()[person].kind == ObjectKind::Person) {
                people.push_back({person});
                self.enlist(person);
            }
        }
        shareOut(self);
        return supervise(self);
    }

    Progress advance(Performer& self) {
        for (std::size_t i = 0; i < people.size(); ++i) {
            if (isAwaited(self, people[i]) && needsOtherSeat(self, i)) {
                shareOut(self);
                break;
            }
        }
        return supervise(self);
    }

    [[nodiscard]] bool isAboard(const Performer& self, ObjectId person) const {
        const ObjectId carrier = self.world().body(person).carrier;
        return std::ranges::find(fleet, carrier, &Entity::id) != fleet.end();
    }

    [[nodiscard]] bool isAwaited(const Performer& self, ObjectId person) const {
        return isPresent(self.world(), person) && !isAboard(self, person) &&
               isEnlisted(self, person);
    }

    /// Whether the vehicle is lost, or others have filled it, or it has thrown the person out.
    [[nodiscard]] bool needsOtherSeat(const Performer& self, std::size_t index) const {
        const ObjectId seat = seats[index];
        const bool turnedAway = self.world().journey(people[index]).stage == TravelStage::Failed;
        return seat && (!isPresent(self.world(), seat) ||
                        (turnedAway && freeSeatsIn(self.scenario(), self.world(), seat) == 0));
    }

    void shareOut(Performer& self) {
        World& world = self.world();
        std::erase_if(fleet, [&world](Entity vehicle) { return !isPresent(world, vehicle); });
        std::vector<ObjectId> waiting(people.begin(), people.end());
        std::erase_if(waiting, [&](ObjectId person) { return !isAwaited(self, person); });
        const std::vector<ObjectId> given = shareOutSeats(
            self.scenario(), world, waiting, std::vector<ObjectId>(fleet.begin(), fleet.end()));
        seats.clear();
        std::size_t next = 0;
        for (const ObjectId person : people) {
            const bool waits = next < waiting.size() && waiting[next] == person;
            seats.push_back({waits ? given[next++] : world.body(person).carrier});
            if (waits && self.commands(person)) {
                world.journey(person) = {};
            }
        }
    }

    /// Sets going whoever is not yet on the way, and waits for all who can still get aboard.
    Progress supervise(Performer& self) const {
        Progress outcome = Progress::done();
        bool anyComing = false;
        for (std::size_t i = 0; i < people.size(); ++i) {
            const ObjectId person = people[i];
            if (!isPresent(self.world(), person) || isAboard(self, person)) {
                continue;
            }
            const Progress own = bringAboard(self, person, seats[i]);
            anyComing = anyComing || own.status == Status::Running;
            if (own.status == Status::Failure && outcome.status != Status::Failure) {
                outcome = Progress::failed(fmt::format("{} was left behind: {}",
                                                       self.scenario()[person].name, own.reason));
            }
        }
        return anyComing ? Progress::running() : outcome;
    }

    Progress bringAboard(Performer& self, ObjectId person, ObjectId vehicle) const {
        if (!isEnlisted(self, person)) {
            return Progress::failed("took another order");
        }
        if (!vehicle) {
            return Progress::failed("there are too few seats");
        }
        if (!self.commands(person)) {
            return Progress::running();
        }
        Journey& journey = self.world().journey(person);
        if (journey.stage == TravelStage::Idle || journey.stage == TravelStage::Arrived) {
            if (self.world().body(person).carrier) {
                journey = {.stage = TravelStage::Alighting};
            } else {
                goAboard(self.scenario(), self.world(), person, vehicle, pace);
            }
        }
        return progressOf(journey);
    }
};

} // namespace

NodeType declareEmbark() {
    return lastingAction<Embark>("Embark")
        .holds(Channel::Legs)
        .help(
            "Shares people out over the free seats of vehicles, with subunits together, and sends "
            "them all aboard at once. Only the leader runs it. Succeeds when all the living are "
            "aboard; if some cannot be, it fails once the rest are.")
        .caption("Embark[ {who}][ in {vehicles}]")
        .option(&Embark::who, "who", "The people or units; the leader's own unit if left out.")
        .option(&Embark::vehicles, "vehicles",
                "The vehicles, or units whose vehicles they are; if left out, those of `who`, or "
                "else of the leader's own unit.")
        .choice(&Embark::pace, "pace", "How fast they go to the vehicles.", paceNames())
        .state(&Embark::fleet)
        .state(&Embark::people)
        .state(&Embark::seats);
}

} // namespace sandtable
