#pragma once

#include "world/movement/traffic.h"

namespace sandtable {

/// What a person keeps between their center and any wall when planning a way indoors.
inline constexpr Meters indoorClearance = 0.42;

/// The ways through one building, from doorway to doorway and up and down its stairs. It does not
/// use the navigation mesh, whose cells can be wider than a door.
class DoorGraph {
public:
    /// `standing` are bodies to go round on `crowdedFloor`.
    DoorGraph(const Traffic& traffic, ObjectId building, std::span<const Box> standing,
              int crowdedFloor);

    [[nodiscard]] const Interior& interior() const { return interior_; }
    /// Just outside each door.
    [[nodiscard]] const std::vector<Corner>& doorsteps() const { return doorsteps_; }

    /// The corners of the shortest way, without its start. Empty if there is none.
    [[nodiscard]] std::vector<Corner> find(const Corner& from, const Corner& to) const;
    [[nodiscard]] bool isDirect(const Corner& from, const Corner& to) const;
    /// The point itself if there is room to stand on it.
    [[nodiscard]] std::optional<Corner> nearestFree(Vec2 point, int floor) const;

private:
    void addDoorways(int floor);
    void addStairs(int floor);
    void add(Vec2 local, int floor);
    [[nodiscard]] const Obstacles& obstaclesOn(int floor) const;

    Interior interior_;
    std::vector<std::shared_ptr<const Obstacles>> floors_;
    std::vector<Corner> nodes_;
    std::vector<Corner> doorsteps_;
};

} // namespace sandtable
