#include "world/movement/boarding.h"

#include "world/movement/goal_slots.h"
#include "world/places.h"
#include "world/riding.h"
#include "world/stance.h"

namespace sandtable {
namespace {

void reportRide(const Traffic& traffic, std::vector<Event>& events, EventKind kind, ObjectId person,
                ObjectId vehicle) {
    events.push_back({.tick = traffic.world.tick,
                      .kind = kind,
                      .entity = person,
                      .details = Json::Object{{"vehicle", traffic.scenario[vehicle].name}}});
    traffic.world.signalAll(Signal::CarryingChanged);
}

} // namespace

bool letPassengersOut(const Traffic& traffic, std::vector<Event>& events) {
    World& world = traffic.world;
    std::vector<Vec2> taken;
    for (std::size_t i = 0; i < world.journeys.size(); ++i) {
        Journey& journey = world.journeys[i];
        Body& body = world.bodies[i];
        if (journey.stage != TravelStage::Alighting) {
            continue;
        }
        if (!body.carrier) {
            journey.stage = TravelStage::Arrived;
            continue;
        }
        const Figure vehicle = figureOf(traffic.scenario, world, body.carrier);
        if (vehicle.velocity != Vec2{}) {
            continue;
        }
        if (const std::optional<Vec2> spot = spotBeside(traffic, vehicle, taken)) {
            taken.push_back(*spot);
            body.carrier = {};
            body.position = *spot;
            journey.stage = TravelStage::Arrived;
            reportRide(traffic, events, EventKind::Dismounted, ObjectId(i), vehicle.id);
        } else {
            journey.stage = TravelStage::Failed;
            journey.failure = "there is no room to get out of " + traffic.scenario[vehicle.id].name;
        }
    }
    return !taken.empty();
}

void letPassengersIn(const Traffic& traffic, std::vector<Event>& events) {
    // Others who stand round the vehicle may keep a person this far from it.
    constexpr Meters throughCrowd = 5;
    World& world = traffic.world;
    for (const Figure& person : traffic.crowd.figures()) {
        Journey& journey = world.journey(person.id);
        if (!journey.boards || journey.stage != TravelStage::Arrived) {
            continue;
        }
        Body& body = world.body(person.id);
        const Value& place = journey.destination.place;
        const ObjectId vehicle = place.object().id;
        if (std::string reason = whyNoSeatIn(traffic.scenario, world, vehicle); !reason.empty()) {
            journey.stage = TravelStage::Failed;
            journey.failure = std::move(reason);
        } else if (world.body(vehicle).velocity != Vec2{} ||
                   distanceTo(traffic.scenario, world, place, body.position) > throughCrowd) {
            journey.stage = TravelStage::Planning;
        } else {
            takeStance(traffic.scenario, world, person.id, Stance::Standing);
            body.cover.reset();
            body.carrier = vehicle;
            journey.boards = false;
            reportRide(traffic, events, EventKind::Mounted, person.id, vehicle);
        }
    }
}

} // namespace sandtable
