#include "world/reassignment.h"

#include "world/command_chain.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

Reassignment transfer(World& world, ObjectId member, ObjectId unit) {
    const ObjectId former = world.body(member).unit;
    if (former) {
        std::erase(world.command.rosters[former.index()].members, member);
    }
    if (unit) {
        std::vector<ObjectId>& members = world.command.rosters[unit.index()].members;
        members.insert(std::ranges::lower_bound(members, member), member);
    }
    world.body(member).unit = unit;
    world.signalAll(Signal::UnitChanged);
    return {member, former, unit};
}

bool wouldContainItself(const World& world, ObjectId member, ObjectId unit) {
    return unit && (unit == member || belongsTo(world, unit, member));
}

bool beganIn(const Scenario& scenario, ObjectId member, ObjectId unit) {
    ObjectId above = scenario[member].parent;
    while (above && above != unit) {
        above = scenario[above].parent;
    }
    return above == unit;
}

} // namespace

std::optional<Fault> obstacleToJoining(const Scenario& scenario, const World& world,
                                       ObjectId member, ObjectId unit) {
    const std::string& name = scenario[member].name;
    if (!scenario[member].canThink() && scenario[member].kind != ObjectKind::Unit) {
        return Fault{name + " is nothing that a unit can have as a member"};
    }
    if (wouldContainItself(world, member, unit)) {
        return Fault{fmt::format("{} cannot join {}, which is {}", name, scenario[unit].name,
                                 unit == member ? "itself" : "a part of it")};
    }
    if (scenario.areEnemies(member, unit)) {
        return Fault{fmt::format("{} is an enemy of {}", name, scenario[unit].name)};
    }
    return std::nullopt;
}

std::vector<Reassignment> detach(const Scenario& scenario, World& world, const Value& group,
                                 ObjectId unit) {
    std::vector<Reassignment> moves;
    for (const ObjectId member : objectsIn(group)) {
        const Body& body = world.body(member);
        if (body.health > 0 && body.unit != unit &&
            !obstacleToJoining(scenario, world, member, unit)) {
            moves.push_back(transfer(world, member, unit));
        }
    }
    return moves;
}

std::vector<Reassignment> rejoin(const Scenario& scenario, World& world, const Value& group) {
    const std::vector<ObjectId> named = objectsIn(group);
    std::vector<ObjectId> away;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId member(index);
        const auto concerns = [&](ObjectId one) {
            return one == member || belongsTo(world, member, one) || beganIn(scenario, member, one);
        };
        if (world.body(member).unit != scenario[member].parent &&
            std::ranges::any_of(named, concerns)) {
            away.push_back(member);
        }
    }
    // A unit whose home is now inside it must wait until that home has left.
    const auto canReturn = [&](ObjectId member) {
        return !wouldContainItself(world, member, scenario[member].parent);
    };
    std::vector<Reassignment> moves;
    for (auto next = std::ranges::find_if(away, canReturn); next != away.end();
         next = std::ranges::find_if(away, canReturn)) {
        moves.push_back(transfer(world, *next, scenario[*next].parent));
        away.erase(next);
    }
    return moves;
}

} // namespace sandtable
