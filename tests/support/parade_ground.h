#pragma once

#include "terrain/footprint.h"
#include "terrain/nav_mesh.h"
#include "world/command_chain.h"
#include "world/march.h"
#include "world/movement.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sandtable {

/// A scenario put together in code, to try movement without any mind.
class Layout {
public:
    GroundPlan ground{.size = {300, 300}};
    Seconds tickLength = 0.05;

    Object& add(std::string name, ObjectKind kind, Vec2 position, Vec3 size = {1, 1, 1}) {
        return objects_.emplace_back(
            Object{.name = std::move(name), .kind = kind, .position = position, .size = size});
    }

    Object& person(std::string name, Vec2 position) {
        Object& person = add(std::move(name), ObjectKind::Person, position, {0.6, 0.4, 1.8});
        person.walkSpeed = 1.5;
        person.runSpeed = 4;
        return person;
    }

    /// P00, P01 and so on, in rows 2 m apart that extend east and south of `first`.
    std::vector<std::string> people(int count, Vec2 first, int abreast = 4,
                                    const std::string& prefix = "P") {
        std::vector<std::string> names;
        for (int i = 0; i < count; ++i) {
            const int row = i / abreast;
            names.push_back(fmt::format("{}{:02}", prefix, i));
            person(names.back(), first + 2.0 * Vec2(i % abreast, -row));
        }
        return names;
    }

    Object& truck(std::string name, Vec2 position, Degrees heading = 0) {
        Object& truck = add(std::move(name), ObjectKind::Vehicle, position, {2.5, 7.5, 3});
        truck.heading = heading;
        truck.walkSpeed = 8;
        truck.runSpeed = 16;
        return truck;
    }

    Object& building(std::string name, Vec2 position, Vec2 size, Degrees heading = 0) {
        Object& building = add(std::move(name), ObjectKind::Building, position, {size, 4});
        building.heading = heading;
        return building;
    }

    /// A wall from the west edge to the east edge along y = 0, with a gap at x = 0.
    void wallWithGap(Meters gap, Meters thickness = 1) {
        const Meters half = ground.size.x / 2;
        building("West wall", {-(half + gap) / 2, 0}, {half, thickness});
        building("East wall", {(half + gap) / 2, 0}, {half, thickness});
    }

    void route(std::string name, std::vector<Vec2> points) {
        Object& route = add(std::move(name), ObjectKind::Route, points.front());
        route.points = std::move(points);
    }

    [[nodiscard]] std::shared_ptr<const Scenario> scenario() const {
        auto scenario = std::make_shared<Scenario>();
        scenario->tickLength = tickLength;
        scenario->ground = std::make_shared<const Ground>(ground);
        scenario->objects = objects_;
        std::ranges::sort(scenario->objects, {}, &Object::name);
        return scenario;
    }

private:
    std::vector<Object> objects_;
};

/// Runs a Layout, and on every tick checks that nobody overlaps anybody or anything.
class ParadeGround {
public:
    std::shared_ptr<const Scenario> scenario;
    World world;
    std::vector<std::vector<Vec2>> trails; ///< Indexed by ObjectId, then by tick.
    std::vector<Event> events;
    bool overlapAllowed = false;

    explicit ParadeGround(const Layout& layout)
        : scenario(layout.scenario()),
          world(initialWorld(*scenario, 1)),
          trails(world.bodies.size()),
          movement_(scenario, tiles()) {}

    [[nodiscard]] ObjectId id(std::string_view name) const { return scenario->find(name); }
    [[nodiscard]] Value ref(std::string_view name) const { return scenario->refTo(id(name)); }
    Body& body(std::string_view name) { return world.body(id(name)); }
    Vec2 at(std::string_view name) { return body(name).position; }
    Journey& journey(std::string_view name) { return world.journey(id(name)); }
    bool arrived(std::string_view name) { return journey(name).stage == TravelStage::Arrived; }
    std::string failure(std::string_view name) { return journey(name).failure.string(); }
    const std::vector<Vec2>& trail(std::string_view name) { return trails[id(name).index()]; }
    [[nodiscard]] Seconds time() const { return scenario->timeAt(world.tick); }

    void send(std::string_view name, const Value& place, Meters within = 0) {
        setOut(world, id(name), {place, within}, Pace::Walk);
    }

    void march(const std::vector<std::string>& names, Destination destination, Formation formation,
               Meters spacing = 4) {
        March march{.leader = id(names.front()),
                    .destination = std::move(destination),
                    .formation = formation,
                    .spacing = spacing};
        for (const std::string& name : names) {
            march.members.push_back(id(name));
        }
        beginMarch(world, march);
        for (const ObjectId member : march.members) {
            fallIn(world, march, member);
        }
    }

    void step() {
        ++world.tick;
        movement_.step(world, events);
        for (std::size_t i = 0; i < trails.size(); ++i) {
            trails[i].push_back(world.bodies[i].position);
        }
        if (!overlapAllowed) {
            checkOverlap();
        }
    }

    void runFor(Seconds time) {
        for (Tick tick = scenario->ticksIn(time); tick > 0; --tick) {
            step();
        }
    }

    /// Runs until nobody is under way, which must be within `limit`.
    void finish(Seconds limit) {
        do {
            step();
        } while (isAnyoneUnderWay() && time() < limit);
        EXPECT_FALSE(isAnyoneUnderWay()) << "after " << limit << " s";
    }

private:
    static std::shared_ptr<TileCache> tiles() {
        static const std::shared_ptr<TileCache> shared = makeTileCache();
        return shared;
    }

    [[nodiscard]] bool isAnyoneUnderWay() const {
        return std::ranges::any_of(world.journeys, &Journey::inProgress);
    }

    [[nodiscard]] Meters gapBetween(ObjectId mover, ObjectId other) const {
        constexpr Meters radius = 0.3;
        const Vec2 position = world.body(mover).position;
        const bool isPerson = (*scenario)[mover].kind == ObjectKind::Person;
        if ((*scenario)[other].kind == ObjectKind::Person) {
            return isPerson ? glm::distance(position, world.body(other).position) - 2 * radius
                            : endless;
        }
        const Footprint box(boxOf(*scenario, world, other));
        return isPerson ? box.gapTo(position) - radius
                        : box.separationOf(Footprint(boxOf(*scenario, world, mover))).gap;
    }

    void checkOverlap() {
        std::vector<ObjectId> solids;
        for (std::size_t i = 0; i < world.bodies.size(); ++i) {
            const Object& object = scenario->objects[i];
            if (world.bodies[i].active && !world.bodies[i].carrier &&
                (object.canThink() || object.kind == ObjectKind::Building)) {
                solids.emplace_back(i);
            }
        }
        for (const ObjectId mover : solids) {
            if (world.body(mover).velocity == Vec2{}) {
                continue;
            }
            for (const ObjectId other : solids) {
                if (other != mover && gapBetween(mover, other) < -0.011) {
                    ADD_FAILURE() << (*scenario)[mover].name << " overlaps "
                                  << (*scenario)[other].name << " at " << time() << " s";
                    overlapAllowed = true;
                    return;
                }
            }
        }
    }

    Movement movement_;
};

MATCHER_P3(isWithin, meters, x, y, "") {
    *result_listener << "which is [" << arg.x << ", " << arg.y << "]";
    return glm::distance(arg, Vec2(x, y)) <= meters;
}

} // namespace sandtable
