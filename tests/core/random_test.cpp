#include "core/random.h"

#include <gtest/gtest.h>

#include <array>

namespace sandtable {
namespace {

TEST(Random, ADrawDependsOnEachPartOfItsKey) {
    const auto bits = RandomStream(1, "A11", "aim").bits(0);
    EXPECT_EQ(bits, RandomStream(1, "A11", "aim").bits(0));
    EXPECT_NE(bits, RandomStream(2, "A11", "aim").bits(0));
    EXPECT_NE(bits, RandomStream(1, "A12", "aim").bits(0));
    EXPECT_NE(bits, RandomStream(1, "A1", "1aim").bits(0));
    EXPECT_NE(bits, RandomStream(1, "A11", "aim").bits(1));
}

TEST(Random, DrawsAreSpreadEvenly) {
    const RandomStream stream(7, "A11", "aim");
    std::array<int, 10> counts{};
    for (std::uint64_t draw = 0; draw < 10'000; ++draw) {
        ++counts.at(static_cast<std::size_t>(stream.uniform(draw) * 10));
    }
    for (const int count : counts) {
        EXPECT_NEAR(count, 1000, 120); // Four standard deviations.
    }
}

} // namespace
} // namespace sandtable
