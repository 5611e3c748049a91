#include "terrain/ground.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace sandtable {
namespace {

const GroundPlan rollingPlan{.size = {400, 300}, .relief = 12, .hillSpacing = 150, .seed = 5};

TEST(Ground, FlatGroundIsOneCellAtHeightZero) {
    const Ground ground({.size = {600, 400}});
    EXPECT_EQ(ground.columns() * ground.rows(), 1);
    EXPECT_EQ(ground.vertex(1, 1), Vec3(300, 200, 0));
    EXPECT_EQ(ground.heightAt({17, -3}), 0);
    EXPECT_TRUE(ground.contains({300, -200}));
    EXPECT_FALSE(ground.contains({0, 201}));
}

TEST(Ground, HillsSpanTheReliefAndFollowTheSeed) {
    const Ground ground(rollingPlan);
    std::vector<Meters> heights;
    for (int row = 0; row <= ground.rows(); ++row) {
        for (int column = 0; column <= ground.columns(); ++column) {
            heights.push_back(ground.vertex(column, row).z);
        }
    }
    EXPECT_EQ(std::ranges::min(heights), 0);
    EXPECT_EQ(std::ranges::max(heights), 12);

    GroundPlan other = rollingPlan;
    EXPECT_EQ(Ground(other).heightAt({10, 20}), ground.heightAt({10, 20}));
    other.seed = 6;
    EXPECT_NE(Ground(other).heightAt({10, 20}), ground.heightAt({10, 20}));
}

TEST(Ground, HeightsLieOnTheTrianglesOfTheGrid) {
    const Ground ground(rollingPlan);
    for (int cell = 0; cell < ground.rows(); ++cell) {
        const Vec3 diagonal = ground.vertex(cell, cell) + ground.vertex(cell + 1, cell + 1);
        for (const Vec3 third : {ground.vertex(cell + 1, cell), ground.vertex(cell, cell + 1)}) {
            const Vec3 middle = (diagonal + third) / 3.0;
            EXPECT_NEAR(ground.heightAt(Vec2(middle)), middle.z, 1e-9);
        }
    }
    EXPECT_EQ(ground.heightAt({900, 10}), ground.heightAt({200, 10}));
}

TEST(Ground, ARayStopsAtItsFirstContact) {
    const Ground ground(rollingPlan);
    const RandomStream random(1, "rays", "aim");
    const Vec3 eye{-250, -90, 30};
    for (std::uint64_t i = 0; i < 100; i += 2) {
        const Vec3 aim =
            ground.surfaceAt({random.uniform(i) * 380 - 190, random.uniform(i + 1) * 280 - 140});
        const Vec3 hit = ground.intersect(eye, aim - eye).value_or(eye);
        EXPECT_NEAR(hit.z, ground.heightAt(Vec2(hit)), 1e-6);
        EXPECT_LE(glm::distance(eye, hit), glm::distance(eye, aim) + 1e-6);
    }
}

TEST(Ground, ARayHitsAlongAGridLineAndMissesTheSky) {
    const Ground flat({});
    EXPECT_EQ(flat.intersect({0, -10, 10}, {0, 1, -1}), Vec3(0, 0, 0));
    EXPECT_EQ(flat.intersect({5, 5, 10}, {0, 0, -1}), Vec3(5, 5, 0));
    EXPECT_FALSE(flat.intersect({0, 0, 10}, {0, 1, 0.1}));
    EXPECT_FALSE(flat.intersect({0, 0, 10}, {0, 1, -0.001}));
}

TEST(Ground, HillsHideWhatLiesBehindThem) {
    const Ground ground(rollingPlan);
    const Vec3 west = ground.surfaceAt({-190, 0});
    const Vec3 east = ground.surfaceAt({190, 0});
    EXPECT_TRUE(ground.hides(west + Vec3(0, 0, 0.1), east + Vec3(0, 0, 0.1)));
    EXPECT_FALSE(ground.hides(west + Vec3(0, 0, 12), east + Vec3(0, 0, 12)));
}

TEST(Ground, OnlyHighHillsHaveSteepPatches) {
    EXPECT_TRUE(Ground(rollingPlan).steepPatches().empty());
    GroundPlan mountains = rollingPlan;
    mountains.relief = 80;
    EXPECT_FALSE(Ground(mountains).steepPatches().empty());
}

} // namespace
} // namespace sandtable
