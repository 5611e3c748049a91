#include "world/riding.h"

#include "world/command_chain.h"
#include "world/movement.h"

#include <algorithm>

namespace sandtable {
namespace {

std::vector<ObjectId> vehiclesInUnit(const Scenario& scenario, const World& world, ObjectId unit) {
    std::vector<ObjectId> vehicles = everyoneIn(world, scenario.refTo(unit));
    std::erase_if(vehicles, [&](ObjectId member) {
        return scenario[member].kind != ObjectKind::Vehicle || !isPresent(world, member);
    });
    return vehicles;
}

bool isPassenger(const Scenario& scenario, const World& world, ObjectId one, ObjectId vehicle) {
    return world.body(one).carrier == vehicle && scenario[one].kind == ObjectKind::Person &&
           isPresent(world, one);
}

/// Every moving vehicle asks this on every tick. It looks outward from the vehicle, since a unit's
/// people and vehicles tend to have like names.
bool hasPassengers(const Scenario& scenario, const World& world, ObjectId vehicle) {
    const std::size_t count = world.bodies.size();
    for (std::size_t apart = 1; apart <= count / 2; ++apart) {
        for (const std::size_t index : {vehicle.index() + apart, vehicle.index() + count - apart}) {
            if (isPassenger(scenario, world, ObjectId(index % count), vehicle)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

std::vector<ObjectId> passengersOf(const Scenario& scenario, const World& world, ObjectId vehicle) {
    std::vector<ObjectId> passengers;
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        if (isPassenger(scenario, world, ObjectId(i), vehicle)) {
            passengers.emplace_back(i);
        }
    }
    return passengers;
}

int freeSeatsIn(const Scenario& scenario, const World& world, ObjectId vehicle) {
    if (scenario[vehicle].kind != ObjectKind::Vehicle || !isPresent(world, vehicle)) {
        return 0;
    }
    const auto seated = static_cast<int>(passengersOf(scenario, world, vehicle).size());
    return std::max(0, scenario[vehicle].seats - seated);
}

std::vector<ObjectId> vehiclesOf(const Scenario& scenario, const World& world, const Value& group) {
    std::vector<ObjectId> vehicles;
    for (const Value& item : group.isList() ? group.items() : std::span(&group, 1)) {
        std::vector<ObjectId> entities;
        if (item.isObject() && scenario[item.object().id].kind == ObjectKind::Unit) {
            entities = vehiclesInUnit(scenario, world, item.object().id);
        }
        if (entities.empty()) {
            entities = entitiesOf(scenario, world, item);
        }
        for (const ObjectId entity : entities) {
            const ObjectId vehicle = outermostCarrier(world, entity);
            if (scenario[vehicle].kind == ObjectKind::Vehicle && isPresent(world, vehicle) &&
                std::ranges::find(vehicles, vehicle) == vehicles.end()) {
                vehicles.push_back(vehicle);
            }
        }
    }
    return vehicles;
}

std::string whyNoSeatIn(const Scenario& scenario, const World& world, ObjectId vehicle) {
    const Object& object = scenario[vehicle];
    if (object.kind != ObjectKind::Vehicle) {
        return object.name + " is not a vehicle";
    }
    if (!isPresent(world, vehicle)) {
        return object.name + (world.body(vehicle).active ? " is destroyed" : " is switched off");
    }
    return freeSeatsIn(scenario, world, vehicle) > 0 ? "" : object.name + " has no free seat";
}

std::string whyImmobile(const Scenario& scenario, const World& world, ObjectId vehicle) {
    const Object& object = scenario[vehicle];
    if (world.body(vehicle).health <= 0) {
        return object.name + " is destroyed";
    }
    const bool unmanned = object.needsDriver && !hasPassengers(scenario, world, vehicle);
    return unmanned ? object.name + " has nobody aboard to drive it" : "";
}

void goAboard(const Scenario& scenario, World& world, ObjectId person, ObjectId vehicle,
              Pace pace) {
    constexpr Meters armsLength = 1.2;
    setOut(world, person, {scenario.refTo(vehicle), armsLength}, pace);
    world.journey(person).boards = true;
}

void leaveTheWheel(World& world, ObjectId person) {
    const ObjectId vehicle = world.body(person).carrier;
    if (vehicle && world.journey(vehicle).guide == person) {
        world.journey(vehicle) = {};
    }
}

} // namespace sandtable
