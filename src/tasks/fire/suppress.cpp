#include "tasks/fire/weapon_choice.h"
#include "tasks/sensing/watch.h"
#include "world/combat/direct_fire.h"
#include "world/combat/targeting.h"
#include "world/places.h"
#include "world/sight_lines.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {
namespace {

struct Suppress {
    Place target;
    Meters spread = 5;
    std::optional<Seconds> time;
    std::optional<Text> weapon;
    Tick spent = 0;
    Tick ableAt = 0;
    std::optional<Vec2> belief;

    Progress start(Performer& self) {
        ableAt = self.world().tick;
        aim(self);
        return Progress::running();
    }

    Progress advance(Performer& self) {
        const Scenario& scenario = self.scenario();
        const std::string hindrance = aim(self);
        const bool timeIsUp = time && ++spent >= scenario.ticksIn(*time);
        if (hindrance.empty()) {
            ableAt = self.world().tick;
            return timeIsUp ? Progress::done() : Progress::running();
        }
        return timeIsUp || self.world().tick - ableAt >= scenario.ticksIn(usualPatience)
                   ? Progress::failed(hindrance)
                   : Progress::running();
    }

    /// Returns why it cannot, or nothing.
    std::string aim(Performer& self) {
        const Scenario& scenario = self.scenario();
        World& world = self.world();
        const Vec2 point = middleOfTarget(self);
        const Meters distance = glm::distance(self.body().position, point);
        auto [chosen, hindrance] = weaponChoiceOf(self, weapon);
        if (hindrance.empty()) {
            chosen = chooseWeapon(scenario, world, self.id(), distance, {}, chosen);
            hindrance = chosen ? whatIsInTheWay(self, point)
                               : fmt::format("{} is out of range, at {:.0f} m",
                                             nameOfPlace(scenario, target.value), distance);
        }
        takeAim(scenario, world, self.id(),
                hindrance.empty() ? std::optional(Aim{chosen, {}, point, spread}) : std::nullopt);
        return hindrance;
    }

    Vec2 middleOfTarget(const Performer& self) {
        if (target.value.isObject() &&
            self.scenario()[target.value.object().id].kind == ObjectKind::Area) {
            const std::vector<Vec2> corners =
                pointsOf(self.scenario(), self.world(), target.value.object().id);
            return std::accumulate(corners.begin(), corners.end(), Vec2{}) /
                   static_cast<double>(corners.size());
        }
        return keepTrackOf(self, target.value, belief);
    }

    /// Rounds that strike cover near the place still keep heads down, so only what stops them well
    /// short of it is in the way.
    [[nodiscard]] std::string whatIsInTheWay(const Performer& self, Vec2 point) const {
        constexpr Meters nearEnough = 10;
        const Scenario& scenario = self.scenario();
        const auto obstruction =
            obstructionBetween(scenario, self.world(), eyesOf(scenario, self.world(), self.id()),
                               markAbove(scenario, self.world(), self.id(), point), Passing::Fire);
        if (!obstruction || glm::distance(Vec2(obstruction->at), point) <= spread + nearEnough ||
            (target.value.isObject() && obstruction->by == target.value.object().id)) {
            return {};
        }
        return (obstruction->by ? scenario[obstruction->by].name : "the ground") + " is in the way";
    }
};

} // namespace

NodeType declareSuppress() {
    constexpr Meters widestSpread = 500;
    return lastingAction<Suppress>("Suppress")
        .holds(Channel::Weapon)
        .help("Fires at a place, seen or not, to keep heads down there. It holds its fire under "
              "weapons hold. Fails after 3 s of being unable to fire there.")
        .caption("Suppress {target}[ for {seconds}][ with {weapon}]")
        .arg(&Suppress::target, "target", "The place. An enemy is where he was last known to be.")
        .option(&Suppress::spread, "spread", "How far from it the rounds are spread.",
                meters(0, widestSpread))
        .option(&Suppress::time, "seconds", "How long; until it is halted if left out.",
                seconds(0, longestWait))
        .option(&Suppress::weapon, "weapon", "The one to use; the most suppressive if left out.")
        .naming(Referent::Weapon)
        .state(&Suppress::spent)
        .state(&Suppress::ableAt)
        .state(&Suppress::belief);
}

} // namespace sandtable
