#include "world/command_chain.h"

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

/// Lower is senior: the highest echelon that a person leads, then commanders before seconds.
using Rank = std::pair<int, int>;

Rank rankOf(const Scenario& scenario, ObjectId person) {
    Rank best{1, 0};
    for (ObjectId id = scenario[person].parent; id; id = scenario[id].parent) {
        const Object& unit = scenario[id];
        if (unit.commander == person || unit.second == person) {
            best = std::min(best, {-static_cast<int>(unit.echelon), unit.commander != person});
        }
    }
    return best;
}

/// The senior person of a unit who is present, other than `passedOver`.
ObjectId seniorIn(const Scenario& scenario, const World& world, ObjectId unit,
                  ObjectId passedOver) {
    ObjectId senior;
    for (const ObjectId member : scenario[unit].members) {
        const ObjectId candidate = scenario[member].kind == ObjectKind::Unit
                                       ? seniorIn(scenario, world, member, passedOver)
                                       : member;
        if (!candidate || candidate == passedOver || !isPresent(world, candidate) ||
            scenario[candidate].kind != ObjectKind::Person) {
            continue;
        }
        if (!senior || std::pair(rankOf(scenario, candidate), candidate) <
                           std::pair(rankOf(scenario, senior), senior)) {
            senior = candidate;
        }
    }
    return senior;
}

ObjectId nextInCommand(const Scenario& scenario, const World& world, ObjectId unit,
                       ObjectId passedOver) {
    for (const ObjectId named : {scenario[unit].commander, scenario[unit].second}) {
        if (named != passedOver && isPresent(world, named)) {
            return named;
        }
    }
    return seniorIn(scenario, world, unit, passedOver);
}

} // namespace

bool isPresent(const World& world, ObjectId object) {
    return object && world.body(object).active && world.body(object).health > 0;
}

ObjectId commanderOf(const Scenario& scenario, const World& world, ObjectId unit) {
    return unit ? nextInCommand(scenario, world, unit, {}) : ObjectId{};
}

ObjectId secondOf(const Scenario& scenario, const World& world, ObjectId unit) {
    const ObjectId commander = commanderOf(scenario, world, unit);
    return commander ? nextInCommand(scenario, world, unit, commander) : ObjectId{};
}

std::vector<ObjectId> peopleOf(const Scenario& scenario, const World& world, ObjectId unit) {
    const ObjectId commander = commanderOf(scenario, world, unit);
    if (!commander) {
        return {};
    }
    std::vector<ObjectId> people{commander};
    for (const ObjectId member : scenario[unit].members) {
        if (scenario[member].kind == ObjectKind::Unit) {
            std::vector<ObjectId> subunit = peopleOf(scenario, world, member);
            const bool commandersOwn = std::erase(subunit, commander) > 0;
            people.insert(commandersOwn ? people.begin() + 1 : people.end(), subunit.begin(),
                          subunit.end());
        } else if (scenario[member].kind == ObjectKind::Person && member != commander &&
                   isPresent(world, member)) {
            people.push_back(member);
        }
    }
    return people;
}

std::vector<ObjectId> entitiesOf(const Scenario& scenario, const World& world, const Value& group) {
    std::vector<ObjectId> entities;
    std::set<ObjectId> seen;
    const auto add = [&](ObjectId entity) {
        if (isPresent(world, entity) && seen.insert(entity).second) {
            entities.push_back(entity);
        }
    };
    for (const Value& item : group.isList() ? group.items() : std::span(&group, 1)) {
        if (!item.isObject()) {
            continue;
        }
        const ObjectId id = item.object().id;
        if (scenario[id].kind == ObjectKind::Unit) {
            std::ranges::for_each(peopleOf(scenario, world, id), add);
        } else {
            add(id);
        }
    }
    return entities;
}

ObjectId unitAt(const Scenario& scenario, ObjectId object, Echelon echelon) {
    for (ObjectId id = object; id; id = scenario[id].parent) {
        if (scenario[id].kind == ObjectKind::Unit && scenario[id].echelon == echelon) {
            return id;
        }
    }
    return {};
}

Vec2 positionOf(const Scenario& scenario, const World& world, ObjectId object) {
    const Object& described = scenario[object];
    if (described.kind == ObjectKind::Unit) {
        const ObjectId commander = commanderOf(scenario, world, object);
        if (const ObjectId marker = commander ? commander : described.commander) {
            return world.body(marker).position;
        }
    }
    if (!described.via.empty() && described.via.front()) {
        return world.body(described.via.front()).position;
    }
    return world.body(object).position;
}

Vec2 positionOf(const Scenario& scenario, const World& world, const Value& place) {
    return place.isObject() ? positionOf(scenario, world, place.object().id) : place.position();
}

std::vector<ObjectId> bySeniority(const Scenario& scenario) {
    std::vector<ObjectId> thinkers;
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        if (scenario.objects[i].canThink()) {
            thinkers.emplace_back(i);
        }
    }
    std::ranges::stable_sort(thinkers, {}, [&](ObjectId id) { return rankOf(scenario, id); });
    return thinkers;
}

} // namespace sandtable
