#include "world/combat/direct_fire.h"

#include "world/combat/arms.h"
#include "world/combat/bystanders.h"
#include "world/combat/hit_chance.h"
#include "world/combat/suppression.h"
#include "world/combat/targeting.h"
#include "world/command_chain.h"
#include "world/movement.h"
#include "world/notices.h"
#include "world/perception.h"
#include "world/sight_lines.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

/// A shot stays in the world this long, to be heard and drawn.
constexpr Seconds shotLingers = 1;
/// A round that hits nobody flies this far past its mark, unless something stops it.
constexpr Meters overshoot = 10;
/// An aimed round that misses goes this far wide at the least, and as much again at random.
constexpr Meters leastMiss = 1;

/// Only a person whose legs have no other orders turns; anyone else fires to the side.
void turnToTarget(const Scenario& scenario, World& world, ObjectId shooter, const Aim& aim) {
    Body& body = world.body(shooter);
    const Vec2 toward = markOf(world, aim) - body.position;
    const bool legsAreBusy =
        std::ranges::any_of(world.agent(shooter).orders, [](const Order& order) {
            return order.channel == Channel::Legs && order.holdsChannel;
        });
    if (scenario[shooter].kind == ObjectKind::Person && !body.carrier && !legsAreBusy &&
        body.velocity == Vec2{} && toward != Vec2{}) {
        turnToward(body, headingOf(toward), scenario.tickLength);
    }
}

/// The rounds of one tick.
class Volley {
public:
    explicit Volley(Battle& battle)
        : battle_(battle), scenario_(battle.scenario), world_(battle.world) {}

    void fireIfAble(ObjectId shooter, const Aim& aim) {
        Arm* arm = findArm(world_.fighter(shooter), aim.weapon);
        if (arm == nullptr || !isReady(world_, *arm) || world_.tick < aim.steadyAt ||
            world_.fighter(shooter).rules == FireRules::Hold ||
            !whyCannotFire(scenario_, world_, shooter, aim.weapon).empty()) {
            return;
        }
        const Weapon& weapon = scenario_[aim.weapon];
        const Meters range = glm::distance(world_.body(shooter).position, markOf(world_, aim));
        if (range > weapon.range || range < weapon.leastRange) {
            return;
        }
        Shot shot{.at = world_.tick,
                  .shooter = shooter,
                  .target = aim.target,
                  .weapon = aim.weapon,
                  .from = eyesOf(scenario_, world_, shooter)};
        if (!aim.target) {
            fireAtPlace(shot, aim);
        } else if (!fireAtTarget(shot)) {
            return;
        }
        spendRound(scenario_, world_, shooter, *arm);
        record(shot, range);
    }

    /// Only now, so that no round of this tick has spoiled the aim of another.
    void letNearMissesTell() {
        for (const auto& [victim, shot] : nearMisses_) {
            const Vec2 source(shot.from);
            world_.fighter(victim).shotAt = world_.tick;
            if (!world_.body(victim).carrier) {
                suppress(scenario_, world_, victim, scenario_[shot.weapon].suppression);
            }
            notify(world_, victim, Happening::UnderFire, {}, source);
            if (scenario_[victim].sensor.range > 0) {
                learnOf(scenario_, world_, victim,
                        {shot.shooter, source, world_.tick, ContactSource::Heard});
            }
        }
    }

private:
    /// False if there is nothing of the target to fire at.
    bool fireAtTarget(Shot& shot) {
        const ObjectId target = shot.target;
        const bool isThere = isPresent(world_, target) && !world_.body(target).carrier;
        const double exposure = isThere ? exposureOf(scenario_, world_, target, shot.from) : 0;
        if (exposure == 0) {
            return false;
        }
        shot.to = eyesOf(scenario_, world_, target);
        if (!tryToHit(shot, target, exposure)) {
            const double wide = 2 * draw(shot, "miss") - 1;
            const Meters miss = scenario_[target].size.x / 2 + leastMiss * (1 + std::abs(wide));
            const Vec2 across = rightOf(directionOf(headingOf(Vec2(shot.to - shot.from))));
            flyPast(shot, shot.to + Vec3(across * std::copysign(miss, wide), 0));
        }
        // He is under fire even if the round strikes his cover a long way short.
        nearMisses_.emplace_back(target, shot);
        noteNearMisses(shot);
        return true;
    }

    void fireAtPlace(Shot& shot, const Aim& aim) {
        const Vec2 direction = directionOf(360 * draw(shot, "spread"));
        const Meters stray = aim.spread * std::sqrt(draw(shot, "spread"));
        const Vec2 mark = aim.point + direction * stray;
        const Meters rise =
            scenario_.ground->heightAt(mark) - scenario_.ground->heightAt(aim.point);
        flyPast(shot, {mark, markAbove(scenario_, world_, shot.shooter, aim.point).z + rise});
        for (const Bystander& each : bystanders().passedBy(shot)) {
            if (each.inTheWay &&
                tryToHit(shot, each.id, exposureOf(scenario_, world_, each.id, shot.from))) {
                shot.to = shot.from + (shot.to - shot.from) * each.along;
                break;
            }
        }
        noteNearMisses(shot);
    }

    /// A round that explodes does its harm by its blast.
    bool tryToHit(Shot& shot, ObjectId victim, double exposure) {
        const Weapon& weapon = scenario_[shot.weapon];
        shot.hit = draw(shot, "hit") <
                   exposure * chanceInTheOpen(scenario_, world_, shot.shooter, weapon, victim);
        if (shot.hit && weapon.blastRadius == 0) {
            battle_.harms.push_back({victim, shot.shooter, shot.weapon,
                                     damageTo(scenario_, shot.weapon, victim), Vec2(shot.from)});
        }
        return shot.hit;
    }

    /// One that explodes and is fired at a place goes no farther than its mark.
    void flyPast(Shot& shot, Vec3 mark) const {
        const Meters distance = glm::distance(shot.from, mark);
        const bool stops =
            distance == 0 || (!shot.target && scenario_[shot.weapon].blastRadius > 0);
        const Vec3 end = stops ? mark : mark + (mark - shot.from) * (overshoot / distance);
        const auto obstruction =
            obstructionBetween(scenario_, world_, shot.from, end, Passing::Fire);
        shot.to = obstruction ? obstruction->at : end;
    }

    void noteNearMisses(const Shot& shot) {
        for (const Bystander& each : bystanders().passedBy(shot)) {
            if (each.id != shot.target) {
                nearMisses_.emplace_back(each.id, shot);
            }
        }
    }

    void record(const Shot& shot, Meters range) {
        const Weapon& weapon = scenario_[shot.weapon];
        world_.combat.shots.push_back(shot);
        if (weapon.blastRadius > 0 || weapon.smokeRadius > 0) {
            world_.combat.munitions.push_back({.by = shot.shooter,
                                               .weapon = shot.weapon,
                                               .from = shot.from,
                                               .to = shot.to,
                                               .launchedAt = world_.tick,
                                               .burstsAt = world_.tick});
        }
        Json details = Json::Object{{"weapon", weapon.name}};
        if (shot.target) {
            details.set("target", scenario_[shot.target].name);
        }
        details.set("position", Json::Array{shot.to.x, shot.to.y});
        details.set("range", std::round(range));
        details.set("hit", shot.hit);
        battle_.log(EventKind::Shot, shot.shooter, std::move(details));
    }

    double draw(const Shot& shot, std::string_view purpose) {
        return drawFor(scenario_, world_, shot.shooter, purpose);
    }

    const Bystanders& bystanders() {
        return bystanders_ ? *bystanders_ : bystanders_.emplace(scenario_, world_);
    }

    Battle& battle_;
    const Scenario& scenario_;
    World& world_;
    std::optional<Bystanders> bystanders_; ///< Made only on a tick with a shot.
    std::vector<std::pair<ObjectId, Shot>> nearMisses_;
};

} // namespace

Vec3 markAbove(const Scenario& scenario, const World& world, ObjectId shooter, Vec2 place) {
    constexpr Meters headHeight = 1.65;
    const std::vector<Contact>& contacts = world.awareness(shooter).contacts;
    const auto there = std::ranges::find(contacts, place, &Contact::position);
    const Meters floor = there != contacts.end() ? world.body(there->who).elevation : 0;
    return {place, scenario.ground->heightAt(place) + floor + headHeight};
}

void fireDirectly(Battle& battle) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    const Tick oldest = world.tick - scenario.ticksIn(shotLingers);
    std::erase_if(world.combat.shots, [oldest](const Shot& shot) { return shot.at < oldest; });

    Volley volley(battle);
    for (std::size_t index = 0; index < world.fighters.size(); ++index) {
        const ObjectId entity(index);
        Fighter& fighter = world.fighter(entity);
        recoverFromSuppression(scenario, world, entity);
        for (Arm& arm : fighter.arms) {
            finishReload(scenario, world, arm);
        }
        if (fighter.aim && isPresent(world, entity)) {
            turnToTarget(scenario, world, entity, *fighter.aim);
            volley.fireIfAble(entity, *fighter.aim);
        }
    }
    volley.letNearMissesTell();
}

} // namespace sandtable
