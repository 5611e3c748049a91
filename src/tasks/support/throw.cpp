#include "tasks/sensing/watch.h"
#include "world/combat/arms.h"
#include "world/combat/missions.h"
#include "world/combat/throwing.h"
#include "world/places.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Throw {
    Place target;
    Text weapon = "grenade";
    bool toward = false;
    int ticks = 0;

    Progress start(Performer& self) {
        ticks = 0;
        return check(self);
    }

    Progress advance(Performer& self) {
        const Scenario& scenario = self.scenario();
        const Arm* arm = armOf(self);
        if (arm != nullptr && roundsIn(*arm) > 0 &&
            (++ticks < scenario.ticksIn(scenario[arm->weapon].aimTime) ||
             !isReady(self.world(), *arm))) {
            return Progress::running();
        }
        if (Progress progress = check(self); progress.status == Status::Failure) {
            return progress;
        }
        throwAt(scenario, self.world(), self.id(),
                *findArm(self.world().fighter(self.id()), arm->weapon),
                markFor(self, scenario[arm->weapon]));
        return Progress::done();
    }

    [[nodiscard]] const Arm* armOf(const Performer& self) const {
        return findArm(self.scenario(), self.world().fighter(self.id()), weapon.view());
    }

    [[nodiscard]] Vec3 markFor(const Performer& self, const Weapon& thrown) const {
        const Scenario& scenario = self.scenario();
        const Vec2 here = self.body().position;
        const Vec2 there = believedPositionOf(scenario, self.world(), self.id(), target.value);
        if (const Meters distance = glm::distance(here, there); toward && distance > thrown.range) {
            constexpr double justShort = 0.999;
            return scenario.ground->surfaceAt(here + (there - here) *
                                                         (justShort * thrown.range / distance));
        }
        const Meters elevation =
            target.value.isObject() ? self.world().body(target.value.object().id).elevation : 0;
        return scenario.ground->surfaceAt(there) + Vec3(0, 0, elevation);
    }

    [[nodiscard]] Progress check(const Performer& self) const {
        const Scenario& scenario = self.scenario();
        const Arm* arm = armOf(self);
        if (arm == nullptr) {
            return Progress::failed(
                fmt::format("{} carries no {}", scenario[self.id()].name, weapon.view()));
        }
        const Weapon& thrown = scenario[arm->weapon];
        if (thrown.delivery != Delivery::Thrown) {
            return Progress::failed(thrown.name + " is not a weapon to throw");
        }
        if (roundsIn(*arm) == 0) {
            return Progress::failed(fmt::format("no {} is left", thrown.name));
        }
        if (const ObjectId vehicle = self.body().carrier) {
            return Progress::failed("cannot throw while in " + scenario[vehicle].name);
        }
        const Vec3 mark = markFor(self, thrown);
        if (std::string reason =
                whyOutOfReach(scenario, self.world(), self.id(), arm->weapon, Vec2(mark));
            !reason.empty()) {
            return Progress::failed(std::move(reason));
        }
        const Vec2 end(endOfThrow(scenario, self.world(), self.id(), mark));
        if (glm::distance(end, self.body().position) < glm::distance(end, Vec2(mark))) {
            return Progress::failed(fmt::format("something too high is in the way to {}",
                                                nameOfPlace(scenario, target.value)));
        }
        return Progress::running();
    }
};

} // namespace

NodeType declareThrow() {
    return lastingAction<Throw>("Throw")
        .holds(Channel::Weapon)
        .help("Throws a grenade, and succeeds as it leaves the hand. Fails if none is left, or the "
              "place is out of range or behind something too high.")
        .caption("Throw {weapon} at {target}")
        .arg(&Throw::target, "target", "Where it is to land.")
        .option(&Throw::weapon, "weapon", "What to throw, such as grenade or smoke_grenade.")
        .naming(Referent::Weapon)
        .option(&Throw::toward, "toward",
                "Whether to throw as far as it can toward a place that is out of range.")
        .state(&Throw::ticks);
}

} // namespace sandtable
