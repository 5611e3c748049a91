#include "compile/building_check.h"

#include "terrain/polygon.h"
#include "world/floor_plan.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkPlanOf(const Object& building, const Location& where, Diagnostics& diagnostics) {
    constexpr Meters rounding = 1e-9;
    const Vec3 least = FloorPlan::leastSizeOf(building.construction);
    const Vec3 spare = building.size - least;
    if (std::min({spare.x, spare.y, spare.z}) < -rounding) {
        diagnostics.error(where, "it is too small for its rooms, floors and stairs",
                          fmt::format("make 'size' at least [{:g}, {:g}, {:g}], or have fewer",
                                      least.x, least.y, least.z));
    }
    if (std::max(building.size.x, building.size.y) > FloorPlan::longestSide) {
        diagnostics.error(where,
                          fmt::format("an enterable building is at most {:g} m wide and long",
                                      FloorPlan::longestSide));
    }
    if (std::ranges::count(building.construction.doors, true) == 0) {
        diagnostics.warning(where, "it has no 'doors', so nobody can go in or out");
    }
}

void checkWater(const Object& water, const Location& where, Diagnostics& diagnostics) {
    if (water.points.size() > maxPolygonCorners) {
        diagnostics.error(where,
                          fmt::format("deep water may have at most {} points", maxPolygonCorners),
                          "cut it into several");
    } else if (crossesItself(water.points)) {
        diagnostics.error(where, "the shore crosses itself",
                          "list the points in their order round the water");
    }
}

bool hasFloorFor(const Object& building, const Object& occupant) {
    return Box{building.position, Vec2(building.size), building.heading}.contains(
               occupant.position) &&
           occupant.floor <= FloorPlan(building).topFloor();
}

} // namespace

void checkBuildings(const Scenario& scenario, std::span<const ObjectDraft> drafts,
                    Diagnostics& diagnostics) {
    std::vector<const Object*> enterable;
    for (const Object& object : scenario.objects) {
        if (object.construction.enterable) {
            enterable.push_back(&object);
        }
    }
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const Object& object = scenario.objects[i];
        if (object.water == Water::Deep) {
            checkWater(object, drafts[i].where, diagnostics);
        }
        if (object.construction.enterable && object.plan) {
            diagnostics.error(drafts[i].where, "a building with an 'outline' cannot be entered",
                              "remove the outline, and it is a box with rooms");
        } else if (object.construction.enterable) {
            checkPlanOf(object, drafts[i].where, diagnostics);
        }
        if (object.floor > 0 && std::ranges::none_of(enterable, [&](const Object* building) {
                return hasFloorFor(*building, object);
            })) {
            diagnostics.warning(
                drafts[i].where,
                fmt::format("no building at its position has a floor {}, so it starts lower",
                            object.floor));
        }
    }
}

} // namespace sandtable
