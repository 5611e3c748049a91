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
        setOut(world, vehicle, {target.value, within}, pace);
        world.journey(vehicle).guide = self.id();
        return Progress::running();
    }

    static Progress advance(Performer& self) {
        const ObjectId vehicle = self.body().carrier;
        if (!vehicle) {
            return Progress::failed("is no longer in the vehicle");
        }
        const std::string& name = self.scenario()[vehicle].name;
        if (!isPresent(self.world(), vehicle)) {
            return Progress::failed(name + " is out of action");
        }
        const Journey& ride = self.world().journey(vehicle);
        return ride.guide == self.id() ? progressOf(ride)
                                       : Progress::failed(name + " took an order of its own");
    }
};

} // namespace

NodeType declareDrive() {
    const std::vector<std::string> paces{"cruise", "full"};
    return lastingAction<Drive>("Drive")
        .holds(Channel::Legs)
        .help("Drives the vehicle that this person sits in to a place. Fails without the vehicle's "
              "key, if it has one, and if no way is wide enough.")
        .caption("Drive to {target}")
        .arg(&Drive::target, "target", "Where to go.")
        .choice(&Drive::pace, "pace", "The vehicle's `walk_speed` to cruise, or its `run_speed`.",
                paces)
        .option(&Drive::within, "within", "Near enough. With 0, it goes as near as there is room.",
                meters(0, longestRange));
}

} // namespace sandtable
