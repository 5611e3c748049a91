#include "world/sight_lines.h"

#include "terrain/footprint.h"
#include "world/places.h"

#include <algorithm>

namespace sandtable {

/// The solids of a world, ready for many queries.
class Structures {
public:
    struct Solid {
        ObjectId object;
        Footprint footprint;
        Meters top = 0;
        bool thin = false;
    };
    std::vector<Solid> solids;
};

namespace {

/// How far along the line it first lies inside the solid.
std::optional<double> entryInto(const Structures::Solid& solid, Vec3 from, Vec3 to) {
    constexpr Meters graze = -0.01;
    const std::optional inside = solid.footprint.crossing(Vec2(from), Vec2(to - from), graze);
    if (!inside || inside->enters >= 1) {
        return std::nullopt;
    }
    const double lowest = to.z > from.z ? inside->enters : std::min(inside->leaves, 1.0);
    return from.z + (to.z - from.z) * lowest < solid.top ? std::optional(inside->enters)
                                                         : std::nullopt;
}

} // namespace

void refreshStructures(const Scenario& scenario, World& world) {
    auto structures = std::make_shared<Structures>();
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        const ObjectId id(i);
        const Object& object = scenario[id];
        if ((object.kind == ObjectKind::Building || object.kind == ObjectKind::Wall) &&
            world.body(id).active) {
            const Box box = boxOf(scenario, world, id);
            structures->solids.push_back({id, Footprint(box),
                                          scenario.ground->heightAt(box.center) + object.size.z,
                                          object.construction.thin});
        }
    }
    world.structures = std::move(structures);
}

Vec3 footOf(const Scenario& scenario, const World& world, ObjectId object) {
    const Body& body = world.body(object);
    return {body.position, scenario.ground->heightAt(body.position) + body.elevation};
}

Meters heightOf(const Scenario& scenario, const World& world, ObjectId object) {
    constexpr std::array shareOfHeight{1.0, 0.65, 0.28, 0.28};
    return scenario[object].size.z *
           shareOfHeight.at(static_cast<std::size_t>(world.body(object).stance));
}

Vec3 eyesOf(const Scenario& scenario, const World& world, ObjectId entity) {
    constexpr double eyeLevel = 0.92;
    const ObjectId frame = outermostCarrier(world, entity);
    return footOf(scenario, world, frame) + Vec3(0, 0, eyeLevel * heightOf(scenario, world, frame));
}

std::optional<Obstruction> obstructionBetween(const Scenario& scenario, const World& world,
                                              Vec3 from, Vec3 to, Passing passing,
                                              ObjectId ignored) {
    std::optional<Obstruction> first;
    double nearest = endless;
    for (const Structures::Solid& solid : world.structures->solids) {
        if (solid.object == ignored || (solid.thin && passing == Passing::Fire)) {
            continue;
        }
        if (const auto share = entryInto(solid, from, to); share && *share < nearest) {
            nearest = *share;
            first = {solid.object, from + (to - from) * nearest};
        }
    }
    const Vec3 end = first ? first->at : to;
    if (scenario.ground->hides(from, end)) {
        return Obstruction{{}, scenario.ground->intersect(from, end - from).value_or(end)};
    }
    return first;
}

} // namespace sandtable
