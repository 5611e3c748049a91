#include "core/geometry.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace sandtable {
namespace {

TEST(Geometry, OurTrigonometryAgreesWithTheLibrarys) {
    for (int step = -1000; step <= 1000; ++step) {
        const Degrees heading = step * 0.73;
        const Vec2 direction = directionOf(heading);
        EXPECT_NEAR(direction.x, std::sin(heading * std::numbers::pi / 180), 1e-14);
        EXPECT_NEAR(direction.y, std::cos(heading * std::numbers::pi / 180), 1e-14);
        EXPECT_NEAR(turnBetween(heading, headingOf(direction * 7.0)), 0, 1e-11);
    }
}

TEST(Geometry, HeadingsRunClockwiseFromNorth) {
    EXPECT_EQ(directionOf(90), Vec2(1, 0));
    EXPECT_EQ(headingOf({-3, 0}), 270);
    EXPECT_EQ(turnBetween(350, 10), 20);
    EXPECT_EQ(normalizedHeading(-1e-20), 0);
}

TEST(Geometry, ATurnedBoxKnowsItsInside) {
    const Box box{{10, 0}, {2, 8}, 90};
    EXPECT_TRUE(box.contains({13.9, 0.9}));
    EXPECT_FALSE(box.contains({10, 1.1}));
    EXPECT_EQ(box.nearestTo({20, 0}), Vec2(14, 0));
    EXPECT_TRUE(polygonContains(box.corners(), {13.9, 0.9}));
    EXPECT_FALSE(polygonContains(box.corners(), {14.1, 0}));
}

TEST(Geometry, APolylineIsMeasuredRoundItsCorners) {
    const std::vector<Vec2> line{{0, 0}, {0, 10}, {0, 10}, {10, 10}};
    EXPECT_EQ(lengthOf(line), 20);
    EXPECT_EQ(pointAlong(line, 15), Vec2(5, 10));
    EXPECT_EQ(directionAlong(line, 99), Vec2(1, 0));
    EXPECT_EQ(projectOnto(line, {6, 12}).along, 16);
    EXPECT_EQ(projectOnto(line, {6, 12}).offset, -2);
    EXPECT_EQ(projectOnto(line, {1, 2}).offset, 1);
}

} // namespace
} // namespace sandtable
