#include "tasks/fire/weapon_choice.h"
#include "tasks/movement/travel.h"
#include "world/combat/targeting.h"
#include "world/command_chain.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Engage {
    std::optional<Meters> range;
    Entity target;
    std::optional<Text> weapon;
    Seconds patience = usualPatience;
    Tick busyAt = 0; ///< When it last had someone to fire at.
    bool hadEnemy = false;
    Entity aimedAt;

    Progress start(Performer& self) {
        if (target.id && !self.scenario().areEnemies(self.id(), target)) {
            return Progress::failed(fmt::format("{} is not an enemy of {}",
                                                self.scenario()[target.id].name,
                                                self.scenario()[self.id()].name));
        }
        busyAt = self.world().tick;
        return advance(self);
    }

    Progress advance(Performer& self) {
        const Scenario& scenario = self.scenario();
        World& world = self.world();
        const WeaponChoice choice = weaponChoiceOf(self, weapon);
        const FireOrder order{range, target, choice.weapon};
        const bool able = choice.hindrance.empty() && isPresent(world, self.id());
        const std::optional<Aim> aim =
            able ? chooseAim(scenario, world, self.id(), order) : std::nullopt;
        takeAim(scenario, world, self.id(), aim);
        if (aim || (able && hasTargets(scenario, world, self.id(), order))) {
            busyAt = world.tick;
            hadEnemy = true;
            aimedAt = {aim ? aim->target : ObjectId()};
            return Progress::running();
        }
        if (hasSeenHimFall(self)) {
            return Progress::done();
        }
        if (world.tick - busyAt < scenario.ticksIn(patience)) {
            return Progress::running();
        }
        if (!choice.hindrance.empty()) {
            return Progress::failed(choice.hindrance);
        }
        return hadEnemy && !target.id ? Progress::done() : Progress::failed(whyNoTarget(self));
    }

    /// Or, of a named target, whether he is dead and no longer thought to be alive.
    [[nodiscard]] bool hasSeenHimFall(const Performer& self) const {
        const ObjectId enemy = target.id ? target.id : aimedAt.id;
        if (!enemy || self.world().body(enemy).health > 0) {
            return false;
        }
        const Contact* contact = self.world().awareness(self.id()).findContact(enemy);
        return contact == nullptr || contact->inSight;
    }

    [[nodiscard]] std::string whyNoTarget(const Performer& self) const {
        const bool seesHim = std::ranges::any_of(
            self.world().awareness(self.id()).contacts, [this](const Contact& contact) {
                return contact.inSight && (!target.id || contact.who == target.id);
            });
        if (target.id) {
            return self.scenario()[target.id].name +
                   (seesHim ? " is out of range, or proof against its weapons"
                            : " is not in sight");
        }
        return seesHim ? "the enemies in sight are out of range, outside its sector of fire, or "
                         "proof against its weapons"
                       : "no enemy is in sight";
    }
};

} // namespace

NodeType declareEngage() {
    return lastingAction<Engage>("Engage")
        .holds(Channel::Weapon)
        .help("Fires at the enemies in sight and in range, as its rules of engagement allow. "
              "Succeeds when they are dead or gone, or when a named target is dead. Fails if it "
              "finds nobody to fire at, loses a named target, or cannot fire.")
        .caption("Engage[ {target}][ within {range}][ with {weapon}]")
        .option(&Engage::range, "range",
                "How near an enemy must be; the weapon's range if left out.",
                meters(0, longestRange))
        .option(&Engage::target, "target", "The one enemy to fire at, even outside its sector.")
        .option(&Engage::weapon, "weapon",
                "The only one to use; the best for each target if left out.")
        .naming(Referent::Weapon)
        .option(&Engage::patience, "patience",
                "How long it waits while it has nobody to fire at, or cannot fire.",
                seconds(0, longestWait))
        .state(&Engage::busyAt)
        .state(&Engage::hadEnemy)
        .state(&Engage::aimedAt);
}

} // namespace sandtable
