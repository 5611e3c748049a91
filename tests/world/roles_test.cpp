#include "world/roles.h"

#include <gtest/gtest.h>

namespace sandtable {
namespace {

TEST(Roles, AMemberDropsHisUnitsNameUnlessHeWouldLookLikeAnother) {
    const Scenario scenario{.objects = {{.name = "Alpha"},
                                        {.name = "Alpha/Gunner", .parent = ObjectId(0)},
                                        {.name = "Alpha/Leader", .parent = ObjectId(0)},
                                        {.name = "Gunner"},
                                        {.name = "Leader", .parent = ObjectId(0)}}};
    EXPECT_EQ(roleIn(scenario, "Alpha", "Alpha/Gunner"), "Gunner");
    EXPECT_EQ(roleIn(scenario, "Alpha", "Alpha/Leader"), "Alpha/Leader");
    EXPECT_EQ(roleIn(scenario, "Alpha", "Leader"), "Leader");
    EXPECT_EQ(roleIn(scenario, "Alpha", "Alpha/"), "Alpha/");
}

} // namespace
} // namespace sandtable
