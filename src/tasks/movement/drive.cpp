#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/movement.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Drive {
    Place target;
    Pace pace = Pace::Walk;
    Meters within = 0;
    Route route;
    bool resume = true;
    Join join = Join::First;
    bool crossCountry = false;

    Progress start(Performer& self) const {
        World& world = self.world();
        const ObjectId vehicle = self.body().carrier;
        if (!vehicle) {
            return Progress::failed("is not in a vehicle; mount one first");
        }
        const Object& object = self.scenario()[vehicle];
        if (const ObjectId key = object.key;
            key && (!world.body(key).active || world.body(key).carrier != self.id())) {
            return Progress::failed(
                fmt::format("needs {} to drive {}", self.scenario()[key].name, object.name));
        }
        if (const Journey& ride = world.journey(vehicle); ride.stage != TravelStage::Idle) {
            return Progress::failed(ride.guide
                                        ? fmt::format("{} is already driving {}",
                                                      self.scenario()[ride.guide].name, object.name)
                                        : object.name + " is following an order of its own");
        }
        if (!route.id && target.value.isNone()) {
            return Progress::failed("has neither a target nor a route");
        }
        Destination destination = route.id ? restOfRoute(self, vehicle, route, resume, join)
                                           : Destination{target.value, within};
        destination.crossCountry = crossCountry;
        setOut(world, vehicle, std::move(destination), pace);
        world.journey(vehicle).guide = self.id();
        return Progress::running();
    }

    Progress advance(Performer& self) const {
        const ObjectId vehicle = self.body().carrier;
        if (!vehicle) {
            return Progress::failed("is no longer in the vehicle");
        }
        const std::string& name = self.scenario()[vehicle].name;
        if (!isPresent(self.world(), vehicle)) {
            return Progress::failed(name + " is out of action");
        }
        const Journey& ride = self.world().journey(vehicle);
        if (ride.guide != self.id()) {
            return Progress::failed(name + " took an order of its own");
        }
        if (route.id) {
            const bool finished = ride.stage == TravelStage::Arrived;
            markRoute(self.world().body(vehicle), route,
                      finished ? std::nullopt : ride.destination.nextPoint);
        }
        return progressOf(ride);
    }
};

} // namespace

NodeType declareDrive() {
    return lastingAction<Drive>("Drive")
        .holds(Channel::Legs)
        .help("Drives the vehicle that this person sits in to a place, by road where that is no "
              "long detour, or along a route. Fails without the vehicle's key, if it has one, and "
              "if no way is wide enough.")
        .caption("Drive[ to {target}][ along {route}]")
        .option(&Drive::target, "target", "Where to go.")
        .choice(&Drive::pace, "pace", "The vehicle's `walk_speed` to cruise, or its `run_speed`.",
                vehiclePaceNames())
        .option(&Drive::within, "within",
                "Near enough to the target. With 0, it goes as near as there is room.",
                meters(0, longestRange))
        .option(&Drive::route, "route", "The route or road to follow, instead of a target.")
        .insteadOf("target")
        .option(&Drive::resume, "resume",
                "Whether to carry on from where the vehicle last left the route unfinished.")
        .choice(&Drive::join, "join", joinHelp, joinNames())
        .option(&Drive::crossCountry, "cross_country", crossCountryHelp);
}

} // namespace sandtable
