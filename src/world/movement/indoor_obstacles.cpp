#include "world/movement/indoor_obstacles.h"

#include "world/structures.h"

namespace sandtable {
namespace {

void addWallsOn(const World& world, ObjectId building, int floor, std::vector<Box>& boxes) {
    for (const Solid& solid :
         std::ranges::equal_range(world.structures->solids(), building, {}, &Solid::object)) {
        if (solid.floor == floor && solid.barsTheWay()) {
            boxes.push_back(solid.footprint.box());
        }
    }
}

} // namespace

const std::shared_ptr<const Obstacles>& IndoorObstacles::onGround(const Scenario& scenario,
                                                                  const World& world) {
    if (ground_) {
        return ground_;
    }
    std::vector<Box> boxes = boxes_;
    for (const auto& [building, outline] : world.structures->enterable()) {
        std::erase(boxes, outline.box());
        addWallsOn(world, building, 0, boxes);
        if (const auto deadEnd = Interior(scenario, world, building).deadEndOn(0)) {
            boxes.push_back(*deadEnd);
        }
    }
    ground_ = std::make_shared<const Obstacles>(slopes_, boxes);
    return ground_;
}

const std::shared_ptr<const Obstacles>& IndoorObstacles::wallsOn(const World& world,
                                                                 ObjectId building, int floor) {
    std::shared_ptr<const Obstacles>& walls = walls_[{building, floor}];
    if (!walls) {
        std::vector<Box> boxes;
        addWallsOn(world, building, floor, boxes);
        walls = std::make_shared<const Obstacles>(slopes_->groundSize(), boxes);
    }
    return walls;
}

const std::shared_ptr<const Obstacles>& IndoorObstacles::onFloor(const Scenario& scenario,
                                                                 const World& world,
                                                                 ObjectId building, int floor) {
    if (floor == 0) {
        return onGround(scenario, world);
    }
    std::shared_ptr<const Obstacles>& all = floors_[{building, floor}];
    if (!all) {
        all = wallsOn(world, building, floor);
        if (const auto deadEnd = Interior(scenario, world, building).deadEndOn(floor)) {
            all = std::make_shared<const Obstacles>(all, std::array{*deadEnd});
        }
    }
    return all;
}

const Obstacles* IndoorObstacles::seenBy(const Scenario& scenario, const World& world,
                                         ObjectId entity, Meters radius) {
    if (world.structures->enterable().empty() || scenario[entity].kind != ObjectKind::Person) {
        return nullptr;
    }
    constexpr Meters brush = 0.005;
    const Body& body = world.body(entity);
    const ObjectId building = world.structures->buildingAt(body.position, radius - brush);
    if (!building) {
        return std::ranges::any_of(world.journey(entity).corners, &Corner::indoors)
                   ? onGround(scenario, world).get()
                   : nullptr;
    }
    return Interior(scenario, world, building).isOnStairs(body.position, body.floor)
               ? wallsOn(world, building, body.floor).get()
               : onFloor(scenario, world, building, body.floor).get();
}

} // namespace sandtable
