#pragma once

#include "terrain/footprint.h"
#include "world/floor_plan.h"
#include "world/world.h"

namespace sandtable {

/// A building that can be entered, where it stands now. Places are in the scene's terms.
///
/// Whoever crosses the middle of a flight of stairs changes floors: so each floor has the lower
/// half of the flight that leads up, and the upper half of the one that leads down.
class Interior {
public:
    Interior(const Scenario& scenario, const World& world, ObjectId building);

    [[nodiscard]] ObjectId id() const { return id_; }
    [[nodiscard]] const FloorPlan& plan() const { return plan_; }
    [[nodiscard]] const Footprint& outline() const { return outline_; }

    /// The floor that a straight walk ends on.
    [[nodiscard]] int floorAfter(Vec2 from, int floor, Vec2 to) const;
    [[nodiscard]] bool isOnStairs(Vec2 point, int floor) const;
    /// On the lowest and the highest floor, the half of the stairwell that has no flight.
    [[nodiscard]] std::optional<Box> deadEndOn(int floor) const;
    /// Above the ground.
    [[nodiscard]] Meters elevationAt(Vec2 point, int floor) const;

private:
    const Ground& ground_;
    ObjectId id_;
    FloorPlan plan_;
    Footprint outline_;
};

/// The building that can be entered and that the object is in or on, if any.
ObjectId buildingAround(const World& world, ObjectId object);

/// Gives a person or item a floor that there is where it stands, and the elevation of that.
void settleOnFloor(const Scenario& scenario, World& world, ObjectId object);

/// Moves the people and items in a building, and the spots claimed there, before it moves itself.
void shiftOccupants(const Scenario& scenario, World& world, ObjectId building, Vec2 shift);

} // namespace sandtable
