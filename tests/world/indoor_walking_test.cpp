#include "support/parade_ground.h"
#include "world/interior.h"
#include "world/sight_lines.h"

#include <ranges>

namespace sandtable {
namespace {

using testing::HasSubstr;

Object& addHouse(Layout& layout, std::string name, Vec2 position, Degrees heading = 0,
                 int floors = 2) {
    Object& house = layout.building(std::move(name), position, {12, 9}, heading);
    house.size.z = 3 * floors;
    house.construction = {.enterable = true, .floors = floors, .rooms = {2, 1}, .roofAccess = true};
    return house;
}

/// Checks on every tick that nobody is in a wall or in someone else, and that nobody jumps.
class HouseParty : public ParadeGround {
public:
    explicit HouseParty(const Layout& layout) : ParadeGround(layout) { overlapAllowed = true; }

    void sendTo(std::string_view name, Vec2 position, int floor, Pace pace = Pace::Walk) {
        setOut(world, id(name), {.place = position, .floor = floor}, pace);
    }

    void finishCleanly(Seconds limit) {
        const Seconds end = time() + limit;
        do {
            const std::vector<Body> before = world.bodies;
            step();
            for (std::size_t i = 0; i < before.size(); ++i) {
                if (world.bodies[i].position != before[i].position) {
                    ASSERT_EQ(faultOf(ObjectId(i), before[i]), "")
                        << scenario->objects[i].name << " at " << time() << " s";
                }
            }
        } while (std::ranges::any_of(world.journeys, &Journey::inProgress) && time() < end);
    }

private:
    std::string faultOf(ObjectId mover, const Body& before) {
        const Body& body = world.body(mover);
        const Meters stride = glm::distance(body.position, before.position);
        if (stride > 5 * scenario->tickLength ||
            std::abs(body.elevation - before.elevation) > 1.3 * stride) {
            return "jumps";
        }
        for (const Solid* solid : world.structures->near(body.position, 0.5)) {
            if (solid->floor == body.floor && solid->barsTheWay() &&
                solid->footprint.gapTo(body.position) < 0.28) {
                return "is in a wall";
            }
        }
        for (std::size_t i = 0; i < world.bodies.size(); ++i) {
            const Body& other = world.bodies[i];
            if (i != mover.index() && scenario->objects[i].kind == ObjectKind::Person &&
                std::abs(other.elevation - body.elevation) < 1 &&
                glm::distance(other.position, body.position) < 0.58) {
                return "overlaps " + scenario->objects[i].name;
            }
        }
        return "";
    }
};

TEST(IndoorWalking, ClimbsToTheRoofAndComesDownAgainWhateverTheTick) {
    for (const Seconds tick : {0.02, 0.1, 1.0}) {
        Layout layout;
        layout.tickLength = tick;
        addHouse(layout, "House", {0, 0});
        layout.person("A", {0, -12});
        HouseParty party(layout);
        party.sendTo("A", {-3, 2}, 2, Pace::Run);
        party.finishCleanly(40);
        ASSERT_TRUE(party.arrived("A")) << party.failure("A");
        EXPECT_THAT(party.at("A"), isWithin(0.03, -3, 2));
        EXPECT_EQ(party.body("A").floor, 2);
        EXPECT_DOUBLE_EQ(party.body("A").elevation, 6);

        party.send("A", party.ref("House"));
        party.finishCleanly(50);
        ASSERT_TRUE(party.arrived("A")) << party.failure("A");
        EXPECT_NEAR(party.at("A").y, 5.4, 0.05);
        EXPECT_EQ(party.body("A").elevation, 0);
    }
}

TEST(IndoorWalking, DoorsAreFoundOnATerrainWhoseMeshIsCoarserThanThey) {
    Layout layout;
    layout.ground.size = {9000, 9000};
    addHouse(layout, "House", {0, 0});
    layout.person("A", {0, 12});
    HouseParty party(layout);
    party.sendTo("A", {3, 2}, 1, Pace::Run);
    party.finishCleanly(20);
    EXPECT_TRUE(party.arrived("A")) << party.failure("A");
}

TEST(IndoorWalking, ASquadGoesUpWhileAnotherComesDown) {
    Layout layout;
    addHouse(layout, "House", {0, 0});
    const auto entering = layout.people(6, {-4, 12}, 3);
    for (int i = 0; i < 4; ++i) {
        layout.person(fmt::format("Q{}", i), {1.5 + i, 2}).floor = 1;
    }
    HouseParty party(layout);
    for (const std::string& name : entering) {
        party.sendTo(name, {-3, 2}, 1);
    }
    for (int i = 0; i < 4; ++i) {
        party.send(fmt::format("Q{}", i), Vec2{8, 10});
    }
    party.finishCleanly(70);
    for (const Object& object : party.scenario->objects | std::views::drop(1)) {
        EXPECT_TRUE(party.arrived(object.name)) << object.name << party.failure(object.name);
        EXPECT_EQ(party.body(object.name).floor, object.name.starts_with("P") ? 1 : 0);
    }
}

TEST(IndoorWalking, SomeoneWhoStandsInADoorMakesRoom) {
    Layout layout;
    addHouse(layout, "House", {0, 0});
    layout.person("A", {-2.85, 9});
    layout.person("Loiterer", {-2.85, 4.35});
    HouseParty party(layout);
    party.sendTo("A", {3, 2}, 0);
    party.finishCleanly(25);
    EXPECT_TRUE(party.arrived("A")) << party.failure("A");
}

TEST(IndoorWalking, ThoseOnAnotherFloorAreNeitherInTheWayNorNear) {
    Layout layout;
    addHouse(layout, "House", {0, 0});
    layout.person("A", {-4, 0});
    layout.person("B", {-3, 2}).floor = 1;
    HouseParty party(layout);
    party.sendTo("A", {-3, 2}, 0);
    party.finishCleanly(5);
    EXPECT_THAT(party.at("A"), isWithin(0.03, -3, 2));
    EXPECT_EQ(party.at("B"), Vec2(-3, 2));

    party.send("A", party.ref("B"), 2);
    party.finishCleanly(25);
    EXPECT_TRUE(party.arrived("A"));
    EXPECT_EQ(party.body("A").floor, 1);
}

TEST(IndoorWalking, AFormationLeavesByTheDoor) {
    Layout layout;
    addHouse(layout, "House", {0, 0});
    const std::vector<std::string> names{"A", "B", "C"};
    for (int i = 0; i < 3; ++i) {
        layout.person(names[i], {1.5 + i, 2}).floor = i;
    }
    HouseParty party(layout);
    party.march(names, {Vec2{0, -30}}, Formation::Wedge);
    party.finishCleanly(90);
    for (const std::string& name : names) {
        EXPECT_TRUE(party.arrived(name)) << party.failure(name);
        EXPECT_THAT(party.at(name), isWithin(8, 0, -30));
    }
}

TEST(IndoorWalking, VehiclesStayOutAndABlockedDoorIsNamed) {
    Layout layout;
    addHouse(layout, "House", {0, 0});
    layout.add("Barricade", ObjectKind::Wall, {-2.85, 5}, {5, 1, 1});
    layout.person("A", {0, 12});
    layout.truck("Truck", {20, 20});
    HouseParty party(layout);
    party.send("A", Vec2{0, 1});
    party.send("Truck", Vec2{0, 1});
    party.finishCleanly(1);
    EXPECT_EQ(party.failure("A"), "no path to [0, 1] through the doors of House");
    EXPECT_THAT(party.failure("Truck"), HasSubstr("is inside House"));
}

class RandomTrips : public testing::TestWithParam<Seed> {};

TEST_P(RandomTrips, AllArriveAndNobodyCrossesAWall) {
    const RandomStream random(GetParam(), "trips", "test");
    std::uint64_t draws = 0;
    const auto between = [&](double low, double high) {
        return low + (high - low) * random.uniform(draws++);
    };
    const auto below = [&](int count) { return static_cast<int>(between(0, count)); };

    Layout layout;
    layout.ground = {.size = {80, 80}, .relief = 2.0 * below(2), .hillSpacing = 80};
    const std::array<std::string, 2> houses{"East", "West"};
    for (const std::string& name : houses) {
        Object& house =
            addHouse(layout, name, {name == "East" ? 11 : -11, 0}, between(0, 360), 1 + below(3));
        house.construction.rooms = {1 + below(3), 1 + below(2)};
        house.construction.doors.at(below(4)) = true;
        house.size = FloorPlan::leastSizeOf(house.construction) +
                     Vec3(between(0, 5), between(0, 5), between(0, 0.5));
    }
    const auto names = layout.people(5, {-4, 16}, 5);
    HouseParty party(layout);
    for (int round = 0; round < 2; ++round) {
        std::vector<int> floors;
        for (const std::string& name : names) {
            const Interior house(*party.scenario, party.world, party.id(houses.at(below(2))));
            const Vec2 half = house.outline().box().size / 2.0;
            const Vec2 local{between(-half.x, half.x), between(3 - half.y, half.y + 2)};
            floors.push_back(local.y < half.y ? below(house.plan().topFloor() + 1) : 0);
            party.sendTo(name, house.outline().toWorld(local), floors.back(),
                         below(4) == 0 ? Pace::Walk : Pace::Run);
        }
        ASSERT_NO_FATAL_FAILURE(party.finishCleanly(150));
        for (std::size_t i = 0; i < names.size(); ++i) {
            ASSERT_TRUE(party.arrived(names[i])) << names[i] << ": " << party.failure(names[i]);
            EXPECT_EQ(party.body(names[i]).floor, floors[i]);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(IndoorWalking, RandomTrips, testing::Range<Seed>(1, 9));

} // namespace
} // namespace sandtable
