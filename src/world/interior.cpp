#include "world/interior.h"

#include "world/places.h"
#include "world/structures.h"

namespace sandtable {
namespace {

bool restsOnFloors(const Object& object) {
    return object.kind == ObjectKind::Person || object.kind == ObjectKind::Item;
}

} // namespace

Interior::Interior(const Scenario& scenario, const World& world, ObjectId building)
    : ground_(*scenario.ground),
      id_(building),
      plan_(scenario[building]),
      outline_(boxOf(scenario, world, building)) {}

int Interior::floorAfter(Vec2 from, int floor, Vec2 to) const {
    const std::optional<Bounds> well = plan_.stairs();
    const Vec2 start = outline_.toLocal(from);
    const Vec2 end = outline_.toLocal(to);
    if (!well || (start.x < 0) == (end.x < 0)) {
        return floor;
    }
    const Meters ahead = start.y + (end.y - start.y) * start.x / (start.x - end.x);
    if (ahead < well->low.y || ahead > well->high.y) {
        return floor;
    }
    return start.x < 0 ? floor + 1 : floor - 1;
}

bool Interior::isOnStairs(Vec2 point, int floor) const {
    const std::optional<Bounds> well = plan_.stairs();
    const Vec2 local = outline_.toLocal(point);
    return well && well->overlaps({local, local}) &&
           (local.x < 0 ? floor < plan_.topFloor() : floor > 0);
}

std::optional<Box> Interior::deadEndOn(int floor) const {
    std::optional<Bounds> half = plan_.stairs();
    if (!half || (floor > 0 && floor < plan_.topFloor())) {
        return std::nullopt;
    }
    (floor == 0 ? half->low : half->high).x = 0;
    return boxWithin(outline_, *half);
}

Meters Interior::elevationAt(Vec2 point, int floor) const {
    const Meters slope = ground_.heightAt(outline_.box().center) - ground_.heightAt(point);
    const auto levelOf = [&](int each) {
        return each == 0 ? 0 : slope + each * plan_.storyHeight();
    };
    const std::optional<Bounds> well = plan_.stairs();
    if (!well || !isOnStairs(point, floor)) {
        return levelOf(floor);
    }
    const Meters right = outline_.toLocal(point).x;
    const int below = right < 0 ? floor : floor - 1;
    const double climbed = (right - well->low.x) / (well->high.x - well->low.x);
    return levelOf(below) + (levelOf(below + 1) - levelOf(below)) * climbed;
}

ObjectId buildingAround(const World& world, ObjectId object) {
    return world.structures->buildingAt(world.body(object).position);
}

void settleOnFloor(const Scenario& scenario, World& world, ObjectId object) {
    if (!restsOnFloors(scenario[object])) {
        return;
    }
    Body& body = world.body(object);
    if (const ObjectId building = buildingAround(world, object)) {
        const Interior interior(scenario, world, building);
        body.floor = std::clamp(body.floor, 0, interior.plan().topFloor());
        body.elevation = interior.elevationAt(body.position, body.floor);
    } else {
        body.floor = 0;
        body.elevation = 0;
    }
}

void shiftOccupants(const Scenario& scenario, World& world, ObjectId building, Vec2 shift) {
    if (!scenario[building].construction.enterable || !world.body(building).active) {
        return;
    }
    const Footprint outline(boxOf(scenario, world, building));
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        Body& body = world.bodies[i];
        if (restsOnFloors(scenario.objects[i]) && outline.gapTo(body.position) < 0) {
            body.position = scenario.ground->nearestTo(body.position + shift);
        }
        if (body.cover && outline.gapTo(body.cover->position) < 0) {
            body.cover->position += shift;
        }
    }
}

} // namespace sandtable
