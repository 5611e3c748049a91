#include "world/movement/crowd.h"

#include "world/movement/surroundings.h"
#include "world/places.h"

#include <algorithm>
#include <cmath>

namespace sandtable {

Separation Figure::separationOf(Vec2 point) const {
    if (isVehicle) {
        return outline.separationOf(point);
    }
    const Meters distance = glm::distance(position, point);
    return {distance - radius, distance > 0 ? (point - position) / distance : Vec2{}};
}

bool Figure::isLevelWith(const Figure& other) const {
    constexpr Meters headroom = 1.6;
    return std::abs(elevation - other.elevation) < headroom;
}

Meters Figure::clearance() const {
    // In half meters, so that vehicles of about one size share a mesh.
    return isVehicle ? std::ceil(2 * (radius + 1.25)) / 2 : walkingClearance;
}

Figure figureOf(const Scenario& scenario, const World& world, ObjectId entity) {
    const Object& object = scenario[entity];
    const Body& body = world.body(entity);
    const Journey& journey = world.journey(entity);
    Figure figure{.id = entity,
                  .isVehicle = object.kind == ObjectKind::Vehicle,
                  .position = body.position,
                  .elevation = body.elevation,
                  .velocity = body.velocity,
                  .underWay = journey.inProgress() && body.health > 0,
                  .heldUp = journey.inProgress() && journey.headway.setbacks > 0};
    if (!journey.corners.empty()) {
        const Vec2 ahead = journey.corners.front().point - body.position;
        const Vec2 wish = journey.drift ? ahead + *journey.drift : ahead;
        figure.intent = wish == Vec2{} ? wish : glm::normalize(wish);
    }
    if (!figure.isVehicle) {
        // Any wider, and a person would not fit through the gaps that paths lead through.
        figure.radius = figure.reach = std::clamp(object.size.x / 2, 0.1, 0.4);
        return figure;
    }
    figure.radius = object.size.x / 2;
    figure.reach = object.size.y / 2;
    figure.turningRadius =
        std::max(object.turningRadius > 0 ? object.turningRadius : object.size.y, 2.0);
    figure.outline = Footprint(boxOf(scenario, world, entity));
    if (journey.stage == TravelStage::UnderWay) {
        constexpr Seconds warning = 2.5;
        constexpr Meters least = 2.5;
        const Meters ahead = least + warning * glm::length(body.velocity);
        figure.rightOfWay =
            journey.reversing ? -ahead : std::min(ahead, journey.remainingFrom(body.position));
    }
    return figure;
}

bool takesUpRoom(const Scenario& scenario, const World& world, ObjectId object) {
    const Body& body = world.body(object);
    const ObjectKind kind = scenario[object].kind;
    return body.active && !body.carrier &&
           (kind == ObjectKind::Vehicle || (kind == ObjectKind::Person && body.health > 0));
}

Crowd::Crowd(const Scenario& scenario, const World& world) {
    constexpr Meters cellSize = 8;
    std::vector<Bounds> bounds;
    bounds.reserve(scenario.objects.size());
    figures_.reserve(scenario.objects.size());
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        if (takesUpRoom(scenario, world, ObjectId(i))) {
            const Figure& figure = figures_.emplace_back(figureOf(scenario, world, ObjectId(i)));
            const Vec2 ahead = figure.position + figure.outline.forward() * figure.rightOfWay;
            bounds.push_back(Bounds::around(figure.position, ahead, figure.radius + figure.reach));
        }
    }
    grid_ = SpatialGrid(std::move(bounds), cellSize);
}

std::vector<const Figure*> Crowd::around(Vec2 point, Meters range, ObjectId except) const {
    const auto self = std::ranges::lower_bound(figures_, except, {}, &Figure::id);
    const bool known = self != figures_.end() && self->id == except;
    const std::vector<std::uint32_t> near = grid_.within(Bounds::around(point, range));
    std::vector<const Figure*> found;
    found.reserve(near.size());
    for (const std::uint32_t index : near) {
        if (figures_[index].id != except && (!known || self->isLevelWith(figures_[index]))) {
            found.push_back(&figures_[index]);
        }
    }
    return found;
}

} // namespace sandtable
