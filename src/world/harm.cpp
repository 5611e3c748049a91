#include "world/harm.h"

#include "world/combat/arms.h"
#include "world/command_chain.h"
#include "world/movement.h"
#include "world/notices.h"
#include "world/riding.h"
#include "world/sight_lines.h"

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

Json causeOfHarm(const Scenario& scenario, const Harm& harm) {
    Json details = Json::Object{};
    if (harm.by) {
        details.set("by", scenario[harm.by].name);
    }
    if (harm.weapon) {
        details.set("weapon", scenario[harm.weapon].name);
    }
    return details;
}

ObjectId topmostUnitOf(const World& world, ObjectId member) {
    ObjectId unit = world.body(member).unit;
    while (unit && world.body(unit).unit) {
        unit = world.body(unit).unit;
    }
    return unit;
}

/// A free spot beside a vehicle, on this side of any wall: in rows along both sides, nearest first.
Vec2 spotToFallOut(const Scenario& scenario, const World& world, ObjectId vehicle) {
    constexpr Meters gap = 1.2;
    constexpr int mostRows = 40;
    const Box box = boxOf(scenario, world, vehicle);
    const Vec2 forward = directionOf(box.heading);
    const int perRow = static_cast<int>(box.size.y / gap) + 1;
    const Vec3 seat = footOf(scenario, world, vehicle) + Vec3(0, 0, 1);
    const auto isFree = [&](Vec2 spot) {
        for (std::size_t index = 0; index < world.bodies.size(); ++index) {
            const Body& other = world.bodies[index];
            if (other.active && !other.carrier && scenario.objects[index].canThink() &&
                glm::distance(boxOf(scenario, world, ObjectId(index)).nearestTo(spot), spot) <
                    gap / 2) {
                return false;
            }
        }
        return scenario.ground->contains(spot) &&
               !obstructionBetween(scenario, world, seat,
                                   {spot, scenario.ground->heightAt(spot) + 1}, Passing::Sight,
                                   vehicle);
    };
    for (int row = 1; row <= mostRows; ++row) {
        for (int place = 0; place < perRow; ++place) {
            for (const double side : {1.0, -1.0}) {
                const Vec2 spot = box.center + forward * (box.size.y / 2 - gap * place) +
                                  rightOf(forward) * side * (box.size.x / 2 + gap * row);
                if (isFree(spot)) {
                    return spot;
                }
            }
        }
    }
    return box.center;
}

/// The harm of one tick, and what follows from it.
class Reckoning {
public:
    explicit Reckoning(Battle& battle)
        : battle_(battle), scenario_(battle.scenario), world_(battle.world) {}

    std::vector<ObjectId> take() {
        for (const Harm& harm : battle_.harms) {
            suffer(harm);
        }
        battle_.harms.clear();
        // Vehicles come first, since their passengers may die with them.
        for (const bool people : {false, true}) {
            for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
                const Object& object = scenario_.objects[index];
                if (object.canThink() && (object.kind == ObjectKind::Person) == people) {
                    review(ObjectId(index));
                }
            }
        }
        if (!dead_.empty()) {
            tellComrades();
            world_.signalAll(Signal::UnitChanged);
        }
        return dead_;
    }

private:
    void suffer(const Harm& harm) {
        if (!isPresent(world_, harm.victim) || harm.damage <= 0) {
            return;
        }
        Body& body = world_.body(harm.victim);
        body.health = std::max(0.0, body.health - harm.damage);
        Json details = causeOfHarm(scenario_, harm);
        details.set("damage", harm.damage);
        details.set("health", body.health);
        battle_.log(EventKind::Damaged, harm.victim, std::move(details));
        if (body.health > 0) {
            notify(world_, harm.victim, Happening::Wounded, {}, harm.from);
        } else {
            fatal_.push_back(harm);
        }
    }

    /// Health can also be set from outside the battle, in either direction.
    void review(ObjectId entity) {
        Body& body = world_.body(entity);
        Fighter& fighter = world_.fighter(entity);
        if (body.health <= 0) {
            if (!fighter.diedAt && body.active) {
                die(entity);
            }
            return;
        }
        const Object& object = scenario_[entity];
        if (fighter.diedAt) {
            fighter.diedAt.reset();
            body.stance = object.stance;
        }
        const bool wounded =
            object.kind == ObjectKind::Person && body.health < object.woundedBelow * object.health;
        if (wounded != fighter.wounded) {
            fighter.wounded = wounded;
            const double factor = wounded ? object.woundedPace : 1 / object.woundedPace;
            body.walkSpeed *= factor;
            body.runSpeed *= factor;
            world_.agent(entity).nextSignals |= Signal::StatusChanged;
        }
    }

    void die(ObjectId entity) {
        const auto found = std::ranges::find(fatal_, entity, &Harm::victim);
        const Harm cause = found != fatal_.end() ? *found : Harm{};
        Body& body = world_.body(entity);
        Fighter& fighter = world_.fighter(entity);
        if (body.carrier) {
            throwOut(entity);
        }
        fighter.diedAt = world_.tick;
        fighter.aim.reset();
        body.cover.reset();
        body.velocity = {};
        if (scenario_[entity].kind == ObjectKind::Person) {
            body.stance = Stance::Prone;
        } else if (scenario_[entity].kind == ObjectKind::Aircraft) {
            body.elevation = 0;
        }
        dead_.push_back(entity);
        Json details = causeOfHarm(scenario_, cause);
        details.set("position", Json::Array{body.position.x, body.position.y});
        battle_.log(EventKind::Death, entity, std::move(details));
        unload(entity, cause);
    }

    /// Items stay where their bearer fell, and passengers share in what struck their vehicle.
    void unload(ObjectId carrier, const Harm& cause) {
        for (std::size_t index = 0; index < world_.bodies.size(); ++index) {
            const ObjectId load(index);
            if (world_.body(load).carrier != carrier) {
                continue;
            }
            if (scenario_[load].kind != ObjectKind::Person) {
                world_.body(load).carrier = {};
                world_.body(load).position = world_.body(carrier).position;
                world_.signalAll(Signal::CarryingChanged);
                continue;
            }
            const double damage =
                scenario_[carrier].passengerDamage * drawFor(scenario_, world_, load, "wreck");
            suffer({load, cause.by, cause.weapon, damage, world_.body(carrier).position});
            throwOut(load);
            if (isPresent(world_, load)) {
                battle_.log(EventKind::Dismounted, load,
                            Json::Object{{"vehicle", scenario_[carrier].name},
                                         {"reason", "it was destroyed"}});
            }
        }
    }

    void throwOut(ObjectId passenger) {
        Body& body = world_.body(passenger);
        leaveTheWheel(world_, passenger);
        body.position = spotToFallOut(scenario_, world_, body.carrier);
        body.velocity = {};
        body.carrier = {};
        world_.signalAll(Signal::CarryingChanged);
    }

    void tellComrades() {
        std::map<ObjectId, std::vector<ObjectId>> deadByForce;
        for (const ObjectId dead : dead_) {
            if (const ObjectId force = topmostUnitOf(world_, dead)) {
                deadByForce[force].push_back(dead);
            }
        }
        for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
            const ObjectId comrade(index);
            const auto losses = deadByForce.find(topmostUnitOf(world_, comrade));
            if (losses == deadByForce.end() || !scenario_[comrade].canThink() ||
                !isPresent(world_, comrade)) {
                continue;
            }
            for (const ObjectId dead : losses->second) {
                const bool isPerson = scenario_[dead].kind == ObjectKind::Person;
                notify(world_, comrade, isPerson ? Happening::Casualty : Happening::VehicleLost,
                       dead, world_.body(dead).position);
            }
        }
    }

    Battle& battle_;
    const Scenario& scenario_;
    World& world_;
    std::vector<Harm> fatal_; ///< For each who has run out of health, the harm that did it.
    std::vector<ObjectId> dead_;
};

} // namespace

double damageTo(const Scenario& scenario, WeaponId weapon, ObjectId victim) {
    const bool isPerson = scenario[victim].kind == ObjectKind::Person;
    return scenario[weapon].damage * (isPerson ? 1 : scenario[weapon].vehicleFactor);
}

std::vector<ObjectId> takeHarm(Battle& battle) {
    return Reckoning(battle).take();
}

} // namespace sandtable
