#include "world/movement/surroundings.h"

#include "core/hash.h"
#include "terrain/polygon.h"
#include "world/building_plan.h"
#include "world/places.h"

#include <algorithm>

namespace sandtable {

Surroundings::Surroundings(const Scenario& scenario, std::shared_ptr<TileCache> tiles)
    : scenario_(scenario),
      tiles_(tiles ? std::move(tiles) : makeTileCache()),
      slopes_(std::make_shared<const Obstacles>(scenario.ground->plan().size,
                                                scenario.ground->steepPatches())) {
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        const ObjectKind kind = scenario.objects[i].kind;
        if (kind == ObjectKind::Building || kind == ObjectKind::Wall ||
            scenario.objects[i].water == Water::Deep) {
            barriers_.emplace_back(i);
        }
    }
}

std::vector<Box> Surroundings::boxesIn(const World& world) const {
    std::vector<Box> boxes;
    for (const ObjectId id : barriers_) {
        if (world.body(id).active) {
            const std::vector<Box> own = scenario_[id].water == Water::Deep
                                             ? boxesCovering(pointsOf(scenario_, world, id))
                                             : boxesOf(scenario_[id], boxOf(scenario_, world, id));
            boxes.insert(boxes.end(), own.begin(), own.end());
        }
    }
    return boxes;
}

void Surroundings::update(const World& world) {
    Scratch<double> state;
    for (const ObjectId id : barriers_) {
        const Body& body = world.body(id);
        state.insert(state.end(),
                     {body.active ? 1.0 : 0.0, body.position.x, body.position.y, body.heading});
        for (const ObjectId waypoint : scenario_[id].via) {
            if (waypoint) {
                state.insert(state.end(),
                             {world.body(waypoint).position.x, world.body(waypoint).position.y});
            }
        }
    }
    if (obstacles_ && state == madeFor_) {
        return;
    }
    madeFor_ = state;
    boxes_ = boxesIn(world);
    obstacles_ = std::make_shared<const Obstacles>(slopes_, boxes_);
    indoors_ = IndoorObstacles(slopes_, boxes_);
    finders_.clear();

    std::string spelled;
    for (const auto& [center, size, heading] : boxes_) {
        // Adding zero turns -0 into 0, so that boxes that compare equal also hash alike.
        for (const double number : {center.x, center.y, size.x, size.y, heading}) {
            const double plain = number + 0.0;
            spelled.append(reinterpret_cast<const char*>(&plain), sizeof plain);
        }
    }
    layout_ = hashOf(spelled);
}

PathFinder& Surroundings::finder(Meters clearance, const std::vector<Box>& standing) {
    constexpr std::size_t mostFinders = 6;
    const auto found = std::ranges::find_if(finders_, [&](const KeptFinder& kept) {
        return kept.finder.clearance() == clearance && kept.standing == standing;
    });
    if (found != finders_.end()) {
        finders_.splice(finders_.begin(), finders_, found);
    } else {
        finders_.emplace_front(standing, std::make_shared<const Obstacles>(obstacles_, standing),
                               clearance, tiles_);
        if (finders_.size() > mostFinders) {
            finders_.pop_back();
        }
    }
    return finders_.front().finder;
}

} // namespace sandtable
