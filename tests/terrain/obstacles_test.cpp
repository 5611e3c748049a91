#include "core/random.h"
#include "terrain/obstacles.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace sandtable {
namespace {

TEST(SpatialGrid, FindsWhatLookingAtEverythingWould) {
    const RandomStream random(3, "grid", "bounds");
    auto next = [&random, draw = std::uint64_t{0}]() mutable { return random.uniform(draw++); };
    const auto anyBounds = [&] {
        const Vec2 center{next() * 200 - 100, next() * 200 - 100};
        return Bounds::around(center, next() * 20);
    };
    std::vector<Bounds> things(200);
    std::ranges::generate(things, anyBounds);
    const SpatialGrid grid(things, 8);
    for (int query = 0; query < 50; ++query) {
        const Bounds area = anyBounds();
        std::vector<std::uint32_t> expected;
        for (std::uint32_t i = 0; i < things.size(); ++i) {
            if (things[i].overlaps(area)) {
                expected.push_back(i);
            }
        }
        EXPECT_EQ(grid.within(area), expected);
    }
}

TEST(Footprint, TurnsWithItsHeading) {
    const Footprint hut({{10, 0}, {2, 8}, 90});
    EXPECT_NEAR(hut.gapTo({15, 0}), 1, 1e-9);
    EXPECT_NEAR(hut.gapTo({10, 3}), 2, 1e-9);
    EXPECT_NEAR(hut.gapTo({10, 0}), -1, 1e-9);
    EXPECT_NEAR(hut.separationOf(Footprint({{10, -4}, {2, 2}})).gap, 2, 1e-9);
    EXPECT_NEAR(hut.separationOf(Footprint({{10, -4}, {2, 2}})).away.y, -1, 1e-9);
}

TEST(Obstacles, AStraightWayKeepsItsClearance) {
    const Obstacles obstacles({100, 100}, std::array{Box{{0, 0}, {10, 10}}});
    EXPECT_FALSE(obstacles.isClear({-20, 0}, {20, 0}, 0));
    EXPECT_FALSE(obstacles.isClear({-20, 5.4}, {20, 5.4}, 0.5));
    EXPECT_TRUE(obstacles.isClear({-20, 5.6}, {20, 5.6}, 0.5));
    EXPECT_TRUE(obstacles.isClear({0, 5.2}, {0, 20}, 0.5)) << "leaving a wall is always possible";
}

TEST(Obstacles, RoomEndsAtAWallOrTheEdge) {
    const Obstacles obstacles({100, 100}, std::array{Box{{0, 0}, {10, 10}}});
    EXPECT_NEAR(obstacles.room({-20, 0}, {1, 0}, 99, 1), 14, 0.01);
    EXPECT_NEAR(obstacles.room({-20, 0}, {-1, 0}, 99, 1), 30, 0.01);
    EXPECT_EQ(obstacles.room({-20, 0}, {0, 1}, 7, 1), 7);
}

TEST(Obstacles, TheNearestFreeGroundIsNotInTheNextBuilding) {
    const Obstacles obstacles({100, 100},
                              std::array{Box{{0, 0}, {10, 10}}, Box{{10, 0}, {10, 10}}});
    const Vec2 free = obstacles.nearestFree({4, 1}, 0.5).value_or(Vec2{});
    EXPECT_LT(glm::distance(free, {4, 5.5}), 0.05);
    EXPECT_FALSE(Obstacles({20, 20}, std::array{Box{{0, 0}, {30, 30}}}).nearestFree({0, 0}, 0.5));
}

} // namespace
} // namespace sandtable
