#include "terrain/footprint.h"
#include "terrain/polygon.h"
#include "terrain/rings.h"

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

TEST(Polygon, ItsBoxesLineItsSidesAndHardlyStickOut) {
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
        for (std::size_t side = 0; side < star.size(); ++side) {
            for (const double share : {0.2, 0.35, 0.5, 0.65, 0.8}) {
                const Vec2 point = glm::mix(star[side], star[(side + 1) % star.size()], share);
                const auto isNear = [point](const Box& box) {
                    return glm::distance(box.nearestTo(point), point) <= coverTolerance;
                };
                ASSERT_TRUE(std::ranges::any_of(boxes, isNear)) << seed;
            }
        }
    }
}

TEST(Polygon, ItsBoxesLeaveNoPocketInside) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const std::vector<Vec2> star = randomStar(seed);
        const std::vector<Box> boxes = boxesCovering(star);
        const std::vector<Footprint> cover(boxes.begin(), boxes.end());
        for (int row = -50; row <= 50; ++row) {
            for (int column = -50; column <= 50; ++column) {
                const Vec2 point = Vec2(column, row) / 2.0;
                const auto isNear = [point](const Footprint& box) {
                    return box.gapTo(point) <= coverGap + 0.001;
                };
                ASSERT_TRUE(!polygonContains(star, point) || std::ranges::any_of(cover, isNear))
                    << seed;
            }
        }
    }
}

TEST(Polygon, ItsRingsLeaveOutTheSlitToAHole) {
    std::vector<Vec2> corners{{0, 0}, {9, 0}, {9, 4}, {6, 4}, {3, 4},
                              {3, 6}, {6, 4}, {9, 4}, {9, 9}};
    for (std::size_t start = 0; start < corners.size(); ++start) {
        std::vector<double> areas;
        for (const std::vector<Vec2>& ring : ringsOf(corners)) {
            areas.push_back(signedAreaOf(ring));
        }
        EXPECT_EQ(areas, (std::vector{40.5, -3.0})) << start;
        const std::vector<bool> slits = slitsOf(corners);
        EXPECT_EQ(std::count(slits.begin(), slits.end(), true), 2) << start;
        EXPECT_EQ(cornersJoinedTo(corners, 0).size(), std::ranges::count(corners, corners[0]));
        std::ranges::rotate(corners, corners.begin() + 1);
    }
    EXPECT_EQ(ringsOf(randomStar(1)), std::vector<std::vector<Vec2>>{randomStar(1)});
}

TEST(Polygon, ACornerThatIsOnlyRepeatedIsNoSlit) {
    const std::vector<Vec2> corners{{0, 0}, {9, 0}, {9, 9}, {0, 0}};
    EXPECT_EQ(slitsOf(corners), std::vector(4, false));
    EXPECT_EQ(cornersJoinedTo(corners, 3), std::vector<std::size_t>{3});
    EXPECT_EQ(ringsOf(corners).at(0).size(), 3);
    EXPECT_EQ(ringsOf(std::span(corners).first(2)).at(0).size(), 2);
}

TEST(Polygon, AnLNeedsTwoBoxes) {
    const std::vector<Vec2> corners{{0, 0}, {20, 0}, {20, 5}, {5, 5}, {5, 20}, {0, 20}};
    EXPECT_EQ(boxesCovering(corners).size(), 2);
    EXPECT_FALSE(crossesItself(corners));
    EXPECT_TRUE(crossesItself(std::vector<Vec2>{{0, 0}, {5, 5}, {5, 0}, {0, 5}}));
}

} // namespace
} // namespace sandtable
