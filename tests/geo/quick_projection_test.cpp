#include "geo/quick_projection.h"

#include <gtest/gtest.h>

#include <random>

namespace sandtable::geo {
namespace {

TEST(QuickProjection, IsWithinHalfAMillimeterAnywhere) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share(-1, 1);
    for (const LatLon center : {LatLon{0, 0}, {36, -121}, {-45, 179.99}, {78, 15}, {89.95, 0}}) {
        const Georeference earth{center};
        const QuickProjection quick(earth);
        for (const Meters reach : {0.0, 100.0, 15'000.0, 100'000.0, 14'000'000.0}) {
            for (int i = 0; i < 200; ++i) {
                const LatLon place = earth.toEarth(Vec2{share(random), share(random)} * reach);
                ASSERT_LT(glm::distance(quick.toScene(place), earth.toScene(place)), 0.0005)
                    << formatLatLon(place) << " from " << formatLatLon(center);
            }
        }
    }
}

TEST(QuickProjection, DoesNotTakeTheOtherSideOfTheEarthForThisOne) {
    EXPECT_GT(glm::length(QuickProjection(Georeference()).toScene({0, 180})), 20'000'000);
}

} // namespace
} // namespace sandtable::geo
