#pragma once

#include "minds/behavior_view.h"
#include "sim/branches.h"
#include "sim/event_log.h"
#include "sim/sight.h"
#include "terrain/nav_mesh.h"
#include "world/awareness.h"
#include "world/body.h"
#include "world/combat_state.h"
#include "world/human_state.h"
#include "world/pilot.h"

#include <functional>

namespace sandtable {

/// A place behind something.
struct CoverMark {
    Vec3 position{};
    Degrees facing = 0; ///< Toward what it protects from.
};

struct ObjectFrame {
    bool active = true;
    Vec3 position{}; ///< Of its feet. A unit's is its commander's.
    Degrees heading = 0;
    MetersPerSecond speed = 0;
    MetersPerSecond walkSpeed = 0;
    MetersPerSecond runSpeed = 0;
    double health = 100;
    ObjectId carrier;
    ObjectId unit; ///< The one that it is a direct member of now.
    Stance stance = Stance::Standing;
    int floor = 0;
    Degrees look = 0;
    std::optional<Sector> sectorOfFire;
    std::optional<CoverMark> cover;   ///< The spot that it has claimed.
    std::optional<Vec2> nextWaypoint; ///< The waypoint, or point of a route, that it makes for.
    Fighter fighter;
    ObjectId commander;       ///< Of a unit.
    std::string activity;     ///< The nodes whose orders it is carrying out, or empty.
    NodeLabel moving;         ///< The node whose order has its legs, if any.
    std::vector<Vec2> path;   ///< Where it is going, from where it is.
    std::vector<Vec2> points; ///< Of a road, route or area.
};

/// All that the IDE shows of one tick. It is immutable.
struct Frame {
    Tick tick = 0;
    Seconds time = 0;
    Seed seed = 1;
    bool finished = false;      ///< The run ends at this tick.
    Tick furthest = 0;          ///< How far this branch has been simulated.
    Tick last = 0;              ///< Where it ends, if that is known, or else the scene's duration.
    std::size_t branch = 0;     ///< The current one's serial. The events change with it.
    std::vector<Tick> commands; ///< When the user stepped in.
    std::vector<BranchView> branches; ///< All of the run's, oldest first.
    std::vector<Bookmark> bookmarks;  ///< Of all branches, by tick. See `bookmarksOn`.

    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const NavMesh> mesh;
    std::vector<ObjectFrame> objects; ///< Indexed by ObjectId.
    std::vector<VariableView> sceneVariables;
    CombatState combat;
    std::vector<Human> humans;
    std::vector<Pilot> pilots;

    ObjectId inspected;                  ///< For a unit, its commander.
    std::vector<BehaviorView> behaviors; ///< The inspected entity's.
    Awareness awareness;                 ///< The inspected entity's.
    Sight sight;                         ///< The inspected entity's.
    std::vector<CoverMark> coverNearby;  ///< Against its foremost contact. The best comes first.

    EventLog events; ///< Through `furthest`.
    /// For questions that the frame cannot answer. Null if the run cannot be simulated again.
    std::shared_ptr<const History> history;
};

struct Setup;
struct World;

/// The part of a frame that one world gives; its run adds the rest.
Frame frameOf(const Setup& setup, const World& world, ObjectId inspected);

/// A world that has only what stops a line of sight, for objects that stand as `stateOf` says.
World solidsOf(const Scenario& scenario,
               const std::function<const ObjectFrame&(ObjectId)>& stateOf);

} // namespace sandtable
