#include "tasks/builtin.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace sandtable {
namespace {

TEST(Builtins, AnEventReadWithNoBehaviorIsAFault) {
    const std::vector<Builtin> all = standardBuiltins();
    const auto event = std::ranges::find_if(
        all, [](const Builtin& each) { return each.signature.name == "event"; });
    ASSERT_TRUE(event != all.end());
    const Scenario scenario{};
    const World world{};
    const Value field("sender");
    EXPECT_FALSE(event->read({scenario, world}, {&field, 1}));
}

} // namespace
} // namespace sandtable
