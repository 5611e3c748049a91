#include "support/parade_ground.h"
#include "world/sight_lines.h"

namespace sandtable {
namespace {

class Skyline : public ParadeGround {
public:
    using ParadeGround::ParadeGround;

    /// The name of what is in the way, "land", or nothing.
    std::string between(Vec3 from, Vec3 to, Passing passing = Passing::Sight) {
        refreshStructures(*scenario, world);
        const auto found = obstructionBetween(*scenario, world, from, to, passing);
        if (!found) {
            return "";
        }
        return found->by ? (*scenario)[found->by].name : "land";
    }
};

TEST(SightLines, AWallBlocksUpToItsTopAndAThinOneLetsFirePass) {
    Layout layout;
    layout.add("Fence", ObjectKind::Wall, {0, 5}, {10, 0.01, 2}).construction.thin = true;
    layout.add("Wall", ObjectKind::Wall, {0, 10}, {10, 0.4, 1});
    Skyline skyline(layout);
    EXPECT_EQ(skyline.between({0, 0, 0.9}, {0, 20, 0.9}), "Fence");
    EXPECT_EQ(skyline.between({0, 20, 0.9}, {0, 0, 0.9}), "Wall");
    EXPECT_EQ(skyline.between({0, 0, 0.9}, {0, 20, 0.9}, Passing::Fire), "Wall");
    EXPECT_EQ(skyline.between({0, 0, 1.1}, {0, 20, 1.1}, Passing::Fire), "");
    EXPECT_EQ(skyline.between({0, 0, 2.1}, {0, 20, 2.1}), "");
}

TEST(SightLines, AVehicleBlocksOnceItIsAWreckAndNothingIsRebuiltWithoutNeed) {
    Layout layout;
    layout.truck("Truck", {0, 10});
    Skyline skyline(layout);
    const auto first = skyline.world.structures;
    skyline.body("Truck").position.y = 11;
    EXPECT_EQ(skyline.between({0, 0, 1}, {0, 20, 1}), "");
    EXPECT_EQ(skyline.world.structures, first);
    skyline.body("Truck").health = 0;
    EXPECT_EQ(skyline.between({0, 0, 1}, {0, 20, 1}), "Truck");
    EXPECT_EQ(skyline.between({0, 11, 1}, {0, 20, 1}), "");
    skyline.body("Truck").active = false;
    EXPECT_EQ(skyline.between({0, 0, 1}, {0, 20, 1}), "");
}

TEST(SightLines, PassThroughDoorsAndWindowsOnly) {
    Layout layout;
    Object& house = layout.building("House", {0, 0}, {12.6, 9});
    house.size.z = 6;
    house.construction = {.enterable = true, .floors = 2, .rooms = {2, 1}, .windowSpacing = 5};
    Skyline skyline(layout);
    const auto fromTheFront = [&](Meters x, Meters z) {
        return skyline.between({x, 20, z}, {x, 2, z});
    };
    EXPECT_EQ(fromTheFront(-3, 0.4), "") << "the door";
    EXPECT_EQ(fromTheFront(3, 1.2), "") << "a window";
    EXPECT_EQ(fromTheFront(3, 0.5), "House") << "its sill";
    EXPECT_EQ(fromTheFront(3, 2.3), "House") << "its lintel";
    EXPECT_EQ(fromTheFront(1.5, 1.2), "House") << "the wall";
    EXPECT_EQ(fromTheFront(-3, 4.2), "") << "the window above the door";
    EXPECT_EQ(fromTheFront(-3, 3.5), "House") << "its sill";
    EXPECT_EQ(skyline.between({3, 2, 1}, {3, 2, 4}), "House") << "the slab";
    EXPECT_EQ(skyline.between({3, 2, 9}, {3, 2, 4}), "House") << "the roof";
    EXPECT_EQ(skyline.between({3, 3, 1}, {-3, 3, 1}), "House") << "the partition";
    EXPECT_EQ(skyline.between({3, 1, 1}, {-3, 1, 1}), "") << "its doorway";
}

TEST(SightLines, AHouseWithoutOpeningsHasNoCracks) {
    Layout layout;
    layout.ground.relief = 10;
    Object& house = layout.building("House", {0, 0}, {12, 9}, 30);
    house.size.z = 6;
    house.construction = {.enterable = true, .floors = 2, .doors = {}, .windowSpacing = 0};
    Skyline skyline(layout);
    const Vec3 middle = skyline.scenario->ground->surfaceAt({0, 0});
    for (const Meters z : {1.0, 2.8, 3.0, 4.5}) {
        for (int heading = 0; heading < 360; heading += 5) {
            for (const Meters rise : {0.0, 5.0, 40.0}) {
                const Vec3 inside = middle + Vec3(0, 0, z);
                ASSERT_EQ(skyline.between(inside, inside + Vec3(directionOf(heading) * 20.0, rise)),
                          "House");
            }
        }
    }
}

TEST(SightLines, AmongManyThingsOnHillsFindWhatSmallStepsFind) {
    const RandomStream random(1, "skyline", "test");
    std::uint64_t draws = 0;
    const auto anywhere = [&] {
        const Meters east = 280 * random.uniform(draws++);
        return Vec2(east, 280 * random.uniform(draws++)) - 140.0;
    };
    Layout layout;
    layout.ground = {.size = {300, 300}, .relief = 8, .hillSpacing = 120};
    for (int i = 0; i < 20; ++i) {
        layout.building(fmt::format("B{}", i), anywhere(), {14, 9}, 37 * i);
    }
    const Skyline skyline(layout);
    const Ground& ground = *skyline.scenario->ground;
    const auto isSolid = [&](Vec3 point) {
        return point.z < ground.heightAt(Vec2(point)) ||
               std::ranges::any_of(
                   skyline.world.structures->solids(),
                   [&](const Solid& solid) {
                       return point.z < solid.top && solid.footprint.gapTo(Vec2(point)) < 0;
                   });
    };
    std::array<int, 3> outcomes{};
    for (int ray = 0; ray < 150; ++ray) {
        const Vec3 from = ground.surfaceAt(anywhere()) + Vec3(0, 0, 1.6);
        const Vec3 to = ground.surfaceAt(anywhere()) + Vec3(0, 0, 1 + ray % 8);
        const auto found =
            obstructionBetween(*skyline.scenario, skyline.world, from, to, Passing::Sight);
        const Vec3 end = found ? found->at : to;
        for (int step = 1; step < 200 && end != from; ++step) {
            ASSERT_FALSE(isSolid(glm::mix(from, end, step / 200.0))) << "ray " << ray;
        }
        if (found) {
            EXPECT_TRUE(isSolid(end + glm::normalize(to - from) * 1e-4)) << "ray " << ray;
        }
        ++outcomes.at(found ? 1 + static_cast<int>(!found->by) : 0);
    }
    EXPECT_THAT(outcomes, testing::Each(testing::Gt(10)));
}

} // namespace
} // namespace sandtable
