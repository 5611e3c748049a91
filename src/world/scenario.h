#pragma once

#include "core/geometry.h"
#include "core/id.h"
#include "expr/value.h"
#include "terrain/georeference.h"
#include "terrain/ground.h"
#include "world/equipment.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace sandtable {

enum class ObjectKind : std::uint8_t {
    Person,
    Vehicle,
    Item,
    Building,
    Waypoint,
    Road,
    Route,
    Area,
    Unit,
    Wall,
    PhaseLine,
    Aircraft,
    Ied,
    Weapon,
    Net,
};

enum class Side : std::uint8_t { Neutral, Blue, Red, Civilian };

constexpr bool isBelligerent(Side side) {
    return side == Side::Blue || side == Side::Red;
}

enum class Echelon : std::uint8_t {
    Team,
    Squad,
    Section,
    Platoon,
    Company,
    Battalion,
    Regiment,
    Brigade,
    Division,
};

/// The 3D model that stands for an object in pictures. Nothing in a run reads it.
struct ObjectModel {
    std::string name;   ///< Of its file. Empty for the usual shape.
    std::string holder; ///< The path of the scene or prefab that names it.
    double scale = 1;
    Degrees turn = 0;
};

/// Nobody crosses deep water. Shallow water is only drawn.
enum class Water : std::uint8_t { None, Shallow, Deep };

/// The plan of a building that is no box, to the right of its center and ahead of it.
struct BuildingPlan {
    std::vector<Vec2> corners; ///< Counterclockwise. They fill its size.
    std::vector<Box> boxes;    ///< What stands for them in a run.
};

struct HumanProfile;

/// One object as a run begins, with its prefab and overrides applied.
struct Object {
    std::string name;
    ObjectKind kind = ObjectKind::Waypoint;
    /// Its prefab, that prefab's ancestors, its kind and its tags: what it can be counted as.
    std::vector<std::string> tags;
    Side side = Side::Neutral;
    bool active = true;
    Vec2 position{}; ///< Of an object with points, the first. A unit is where its commander is.
    Degrees heading = 0;
    Vec3 size{1, 1, 1};        ///< Across the heading, along it, and up.
    std::vector<Vec2> points;  ///< Of a road, route or area.
    std::vector<ObjectId> via; ///< For each point, the waypoint that it stands for, or nobody.
    Meters width = 0;          ///< Of a road.
    std::string color;         ///< "#rrggbb", or empty for the usual one.
    ObjectModel model;

    double health = 100;
    MetersPerSecond walkSpeed = 0; ///< A vehicle's cruising speed.
    MetersPerSecond runSpeed = 0;  ///< A vehicle's top speed.
    int seats = 0;
    ObjectId key;     ///< The item that a vehicle's driver must carry, if any.
    ObjectId carrier; ///< Who holds this item, or the vehicle that this person sits in.

    Meters turningRadius = 0; ///< Of a vehicle. Zero stands for its length.
    double offRoadSpeed = 1;  ///< The share of its speed that a vehicle keeps off the roads.
    bool needsDriver = false; ///< Whether a vehicle moves only with somebody aboard.
    Meters altitude = 0;      ///< At which an aircraft flies.
    Degrees turnRate = 0;     ///< Of an aircraft, in a second.
    MetersPerSecond climbRate = 0;

    Stance stance = Stance::Standing;
    Sensor sensor;
    std::vector<WeaponId> weapons; ///< An IED's is its charge.
    FireRules rules = FireRules::Free;
    Seconds recoveryTime = 0; ///< From full suppression to none.
    double woundedBelow = 0;  ///< As a share of `health`.
    double woundedPace = 1;
    std::shared_ptr<const HumanProfile> profile; ///< May be null.
    std::map<std::string, double> attributes;    ///< Levels to start at, in place of the profile's.
    int crew = 0;               ///< The living passengers that a vehicle needs to fire.
    double passengerDamage = 0; ///< The most that a vehicle's destruction does to each of them.
    Vec2 trigger{};             ///< The size of an IED's trigger box.
    Construction construction;
    std::shared_ptr<const BuildingPlan> plan; ///< Null for a box.
    Water water = Water::None;                ///< Of an area.
    std::string disId;                        ///< "site:application:entity", if it came from DIS.
    bool isLabeled = true;
    int floor = 0;              ///< That a person or item starts on.
    Net net;                    ///< Of a net.
    std::vector<ObjectId> nets; ///< Those that its radio is on.
    bool objective = false;     ///< Of an area.

    ObjectId parent; ///< The unit that it is a direct member of.
    Echelon echelon = Echelon::Squad;
    ObjectId commander;            ///< Of a unit: a person in it, at any depth.
    ObjectId second;               ///< Of a unit; may be nobody.
    std::vector<ObjectId> members; ///< Of a unit: those whose parent it is, in order of name.

    [[nodiscard]] bool canThink() const {
        return kind == ObjectKind::Person || kind == ObjectKind::Vehicle ||
               kind == ObjectKind::Aircraft;
    }
};

/// All that a run never changes. The user may give it another, with other figures.
struct Scenario {
    std::string name;
    Seconds tickLength = 0.05;
    Seconds duration = 600;
    std::shared_ptr<const Ground> ground;
    std::optional<Georeference> earth;
    std::string credit; ///< Whose data the terrain was made from.
    Visibility visibility;
    std::vector<Object> objects; ///< Sorted by name, and indexed by ObjectId.
    std::vector<Weapon> weapons; ///< Sorted by name, and indexed by WeaponId.

    const Object& operator[](ObjectId id) const { return objects[id.index()]; }
    const Weapon& operator[](WeaponId id) const { return weapons[id.index()]; }

    /// Blue and red are each other's enemies, and nobody else has any.
    [[nodiscard]] bool areEnemies(ObjectId one, ObjectId other) const;

    /// Nothing if no object has that name.
    [[nodiscard]] ObjectId find(std::string_view objectName) const;
    [[nodiscard]] ObjectRef refTo(ObjectId id) const;

    [[nodiscard]] Seconds timeAt(Tick tick) const;
    /// The fewest ticks that last at least this long.
    [[nodiscard]] Tick ticksIn(Seconds time) const;
};

// As files spell them, in the order of the enumerations.
std::span<const std::string> objectKindNames();
std::span<const std::string> sideNames();
std::span<const std::string> echelonNames();
std::span<const std::string> stanceNames();
std::span<const std::string> facadeNames();
std::span<const std::string> waterNames();
std::span<const std::string> fireRulesNames();

} // namespace sandtable
