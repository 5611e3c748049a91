#include "ide/viewport/overlay/trapezoid_cache.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace sandtable::ide {
namespace {

TEST(TrapezoidCache, CutsAnOutlineAgainOnlyWhenItHasChanged) {
    const ObjectId lake{std::size_t{0}};
    std::vector<Vec2> shore{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    TrapezoidCache cache;
    const Trapezoid* kept = cache.of(lake, shore).data();
    EXPECT_EQ(cache.of(lake, shore).data(), kept);

    shore[2] = {20, 30};
    EXPECT_TRUE(std::ranges::equal(cache.of(lake, shore), trapezoidsOf(shore)));
}

} // namespace
} // namespace sandtable::ide
