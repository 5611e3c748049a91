#include "tasks/support/request.h"
#include "terrain/footprint.h"
#include "world/combat/arms.h"
#include "world/combat/missions.h"
#include "world/combat/munitions.h"
#include "world/perception.h"
#include "world/sight_lines.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct CallForFire {
    Place target;
    Entity firer;
    std::optional<Entity> observer;
    Meters size = 50;
    std::optional<Meters> width;
    std::optional<Meters> length;
    Degrees heading = 0;
    int rounds = 6;
    std::optional<Seconds> interval;
    std::optional<Text> weapon;
    bool needsSight = false;

    Progress start(Performer& self) const {
        const Scenario& scenario = self.scenario();
        FireMission mission = missionOn(self, target.value, size);
        mission.firer = firer;
        mission.observer = observer ? observer->id : self.id();
        mission.size = {width.value_or(mission.size.x), length.value_or(mission.size.y)};
        mission.heading = heading;
        const Arm* arm = armOfFirer(self);
        mission.weapon = arm != nullptr ? arm->weapon : WeaponId{};
        for (const std::string& reason :
             {whyNotOnCall(self, mission.observer), whyNotFree(self, firer),
              whyNotFired(self, mission, arm), whyNotObserved(self, mission)}) {
            if (!reason.empty()) {
                return refuseMission(self, mission, reason);
            }
        }
        const Weapon& figures = scenario[mission.weapon];
        mission.roundsLeft = std::min(rounds, roundsIn(*arm));
        mission.interval = interval.value_or(figures.interval);
        mission.nextAt = self.world().tick + scenario.ticksIn(figures.delay) -
                         scenario.ticksIn(figures.flightTime);
        acceptMission(self, mission);
        return Progress::done();
    }

    /// The one that is named, or else its first for indirect fire.
    [[nodiscard]] const Arm* armOfFirer(const Performer& self) const {
        const std::vector<Arm>& arms = self.world().fighter(firer).arms;
        const auto found = std::ranges::find_if(arms, [&](const Arm& arm) {
            const Weapon& figures = self.scenario()[arm.weapon];
            return figures.delivery == Delivery::Indirect &&
                   (!weapon || figures.name == weapon->view());
        });
        return found != arms.end() ? &*found : nullptr;
    }

    [[nodiscard]] std::string whyNotFired(const Performer& self, const FireMission& mission,
                                          const Arm* arm) const {
        const Scenario& scenario = self.scenario();
        const std::string& name = scenario[firer.id].name;
        if (arm == nullptr) {
            return fmt::format("{} has no {} for indirect fire", name,
                               weapon ? weapon->view() : "weapon");
        }
        if (roundsIn(*arm) == 0) {
            return fmt::format("{} has no rounds left for {}", name, scenario[arm->weapon].name);
        }
        if (!scenario.ground->contains(mission.center)) {
            return "the target is off the terrain";
        }
        return whyOutOfReach(scenario, self.world(), firer, arm->weapon, mission.center);
    }

    [[nodiscard]] std::string whyNotObserved(const Performer& self,
                                             const FireMission& mission) const {
        if (!needsSight) {
            return {};
        }
        constexpr Vec3 heightOfBursts{0, 0, 2};
        const Scenario& scenario = self.scenario();
        const World& world = self.world();
        const Object& watcher = scenario[mission.observer];
        const Vec3 eyes = eyesOf(scenario, world, mission.observer);
        const Vec3 bursts =
            surfaceBelow(scenario, world, {mission.center, endless}) + heightOfBursts;
        const bool sees = glm::distance(Vec2(eyes), mission.center) <=
                              sightRangeOf(watcher.sensor, scenario.visibility) &&
                          !smokeHides(scenario, world, eyes, bursts) &&
                          !obstructionBetween(scenario, world, eyes, bursts, Passing::Sight);
        return sees ? "" : watcher.name + " cannot see the target";
    }
};

} // namespace

NodeType declareCallForFire() {
    return lastingAction<CallForFire>("CallForFire")
        .help("Asks for indirect fire on a box, and succeeds as soon as the call is accepted. The "
              "mission then goes on by itself. Fails if the observer or the firer is out of "
              "action, or the firer is busy, out of range or out of rounds.")
        .caption("Call for fire on {target} from {firer}")
        .arg(&CallForFire::target, "target", "The middle of the box, or an area for it to cover.")
        .arg(&CallForFire::firer, "firer", "Who has the mortar.")
        .option(&CallForFire::observer, "observer",
                "Whom the call goes through; this entity if left out.")
        .option(&CallForFire::size, "size", "The side of the box, unless the target is an area.",
                impactBoxSides)
        .option(&CallForFire::width, "width", "Its side across the heading, if that differs.",
                impactBoxSides)
        .option(&CallForFire::length, "length", "Its side along the heading, if that differs.",
                impactBoxSides)
        .option(&CallForFire::heading, "heading", "How the box is turned.", degrees(-360, 360))
        .option(&CallForFire::rounds, "rounds", "How many, or as many as the firer has left.",
                wholeNumbers(1, 10'000))
        .option(&CallForFire::interval, "interval",
                "From one round to the next. The weapon's rate is the fastest, and the default.",
                seconds(0, 3600))
        .option(&CallForFire::weapon, "weapon",
                "Which of the firer's, such as mortar_smoke; its first indirect one if left out.")
        .naming(Referent::Weapon)
        .option(&CallForFire::needsSight, "needs_sight",
                "Whether the call is refused unless the observer can see the middle of the box.");
}

} // namespace sandtable
