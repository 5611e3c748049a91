#include "debug/branches/ghosts.h"

#include "world/world.h"

namespace sandtable {

std::vector<Ghost> ghostsOf(const World& other, const Frame& shown) {
    constexpr Meters leastShift = 0.5;
    std::vector<Ghost> ghosts;
    for (std::size_t index = 0; index < shown.objects.size(); ++index) {
        const Object& object = shown.scenario->objects[index];
        const bool hasBody = object.canThink() || object.kind == ObjectKind::Building ||
                             object.kind == ObjectKind::Wall;
        const Body& there = other.bodies[index];
        const ObjectFrame& here = shown.objects[index];
        const bool isDown = there.health <= 0;
        const bool differs = !here.active || isDown != (here.health <= 0) ||
                             glm::distance(Vec2(here.position), there.position) > leastShift;
        if (hasBody && there.active && !there.carrier && differs) {
            const Meters height =
                shown.scenario->ground->heightAt(there.position) + there.elevation;
            ghosts.push_back({ObjectId(index),
                              {there.position, height},
                              there.heading,
                              isDown,
                              object.name,
                              object.side,
                              object.size,
                              object.kind == ObjectKind::Person});
        }
    }
    return ghosts;
}

} // namespace sandtable
