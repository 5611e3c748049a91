#include "terrain/polygon.h"

#include <gtest/gtest.h>

#include <random>

namespace sandtable {
namespace {

/// Its corners lie at random distances round the origin, so it never crosses itself.
std::vector<Vec2> randomStar(unsigned seed) {
    std::mt19937 dice(seed);
    std::vector<Vec2> corners(4 + (dice() % 9));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Degrees around =
            -360.0 * static_cast<double>(i) / static_cast<double>(corners.size());
        corners[i] = directionOf(around + 7) * (6.0 + static_cast<double>(dice() % 20));
    }
    return corners;
}

TEST(Polygon, ItsTrapezoidsHaveItsArea) {
    for (unsigned seed = 1; seed <= 200; ++seed) {
        const std::vector<Vec2> star = randomStar(seed);
        double area = 0;
        for (const Trapezoid& piece : trapezoidsOf(star)) {
            area += signedAreaOf(piece);
        }
        EXPECT_NEAR(area, signedAreaOf(star), 1e-6) << seed;
    }
}

TEST(Polygon, ItsBoxesCoverItAndHardlyStickOut) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const std::vector<Vec2> star = randomStar(seed);
        const std::vector<Box> boxes = boxesCovering(star);
        for (const Box& box : boxes) {
            for (const Vec2 corner : box.corners()) {
                ASSERT_LE(glm::distance(nearestPartOfPolygon(star, corner), corner),
                          coverTolerance * 1.5)
                    << seed;
            }
        }
        for (int cell = 0; cell < 2500; ++cell) {
            const std::div_t place = std::div(cell, 50);
            const Vec2 point{place.quot - 25, place.rem - 25};
            const auto isNear = [point](const Box& box) {
                return glm::distance(box.nearestTo(point), point) <= 2 * coverTolerance;
            };
            ASSERT_TRUE(nearestPartOfPolygon(star, point) != point ||
                        std::ranges::any_of(boxes, isNear))
                << seed;
        }
    }
}

TEST(Polygon, AnLNeedsTwoBoxes) {
    const std::vector<Vec2> corners{{0, 0}, {20, 0}, {20, 5}, {5, 5}, {5, 20}, {0, 20}};
    EXPECT_EQ(boxesCovering(corners).size(), 2);
    EXPECT_FALSE(crossesItself(corners));
    EXPECT_TRUE(crossesItself(std::vector<Vec2>{{0, 0}, {5, 5}, {5, 0}, {0, 5}}));
}

} // namespace
} // namespace sandtable
