#pragma once

#include "terrain/obstacles.h"
#include "world/interior.h"

#include <map>

namespace sandtable {

/// What people must go round in buildings, floor by floor. Each is made when first asked for.
///
/// Outdoors every building is one solid box, so vehicles and passers-by never stray in. Those who
/// are in a building, or on their way into one, see its walls instead.
class IndoorObstacles {
public:
    IndoorObstacles() = default;
    /// `boxes` are what stands on the slopes, as seen from outdoors.
    IndoorObstacles(std::shared_ptr<const Obstacles> slopes, std::vector<Box> boxes)
        : slopes_(std::move(slopes)), boxes_(std::move(boxes)) {}

    /// The ground floors of all buildings are one with the land between them.
    const std::shared_ptr<const Obstacles>& onGround(const Scenario& scenario, const World& world);
    const std::shared_ptr<const Obstacles>& onFloor(const Scenario& scenario, const World& world,
                                                    ObjectId building, int floor);

    /// Null for a vehicle, and for someone who is outdoors and means to stay there.
    const Obstacles* seenBy(const Scenario& scenario, const World& world, ObjectId entity,
                            Meters radius);

private:
    /// Without the dead end of the stairwell, over or under which the stairs lead.
    const std::shared_ptr<const Obstacles>& wallsOn(const World& world, ObjectId building,
                                                    int floor);

    using ByFloor = std::map<std::pair<ObjectId, int>, std::shared_ptr<const Obstacles>>;

    std::shared_ptr<const Obstacles> slopes_;
    std::vector<Box> boxes_;
    std::shared_ptr<const Obstacles> ground_;
    ByFloor walls_;
    ByFloor floors_;
};

} // namespace sandtable
