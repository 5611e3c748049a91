#include "study/expectations.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

constexpr const char* patrolScene = "platoon_security_patrol";

std::pair<long, long> sidesOf(const std::string& variant) {
    const auto setup = sample(patrolScene, {variant});
    const auto count = [&setup](Side side) {
        return std::ranges::count_if(setup->scenario->objects, [side](const Object& object) {
            return object.canThink() && object.side == side;
        });
    };
    return {count(Side::Blue), count(Side::Red)};
}

/// On how many of the seeds from 1 up every expectation holds, and what went wrong on the others.
std::pair<Seed, std::string> seedsThatHold(const SceneChanges& changes, Seed seeds) {
    const auto setup = sample(patrolScene, changes);
    std::pair<Seed, std::string> outcome;
    for (Seed seed = 1; seed <= seeds; ++seed) {
        bool holds = true;
        for (const Verdict& verdict : checkExpectations(setup, seed, sharedTiles())) {
            if (!verdict.passed || !verdict.warning.empty()) {
                holds = false;
                outcome.second += fmt::format("seed {}: {}\n", seed, explain(verdict));
            }
        }
        outcome.first += holds ? 1 : 0;
    }
    return outcome;
}

TEST(PlatoonPatrol, HasMillersNumbersOnEachSide) {
    EXPECT_EQ(sidesOf(""), std::pair(60L, 77L));
    EXPECT_EQ(sidesOf("reduced"), std::pair(33L, 30L));
}

class PlatoonPatrolVariant : public testing::TestWithParam<const char*> {};

TEST_P(PlatoonPatrolVariant, UnfoldsOnAtLeast18Of20Seeds) {
    const auto [held, failures] = seedsThatHold({GetParam()}, 20);
    EXPECT_GE(held, 18U) << failures;
}

INSTANTIATE_TEST_SUITE_P(Sizes, PlatoonPatrolVariant, testing::Values("", "reduced"));

TEST(PlatoonPatrol, UnfoldsWhereverTheIedLies) {
    for (const int north : {-150, -60, 60, 200}) {
        const auto [held, failures] =
            seedsThatHold({"", {fmt::format("IED.position.1={}", north)}}, 1);
        EXPECT_EQ(held, 1U) << north << ": " << failures;
    }
}

TEST(PlatoonPatrol, UnfoldsWheneverItsLeaderIsKilled) {
    for (const char* moment :
         {"doing('Platoon', 'Mount up')", "doing('Platoon', 'Patrol the main route')",
          "detonated('IED')", "doing('Platoon', 'WaitForMessage')", "rounds_in_air() > 0",
          "doing('Platoon', 'WaitForMessage') and 'Truck 1'.x < 0",
          "detonated('IED') and afoot('Squad 1')", "doing('Platoon', 'Dash')"}) {
        const SceneChanges changes{
            "",
            {fmt::format(
                R"(scene.director.Sniper={{"when": "{}", "do": [{{"kill": "Lieutenant"}}]}})",
                moment)}};
        const auto [held, failures] = seedsThatHold(changes, 1);
        EXPECT_EQ(held, 1U) << moment << ": " << failures;
        EXPECT_EQ(Trial(sample(patrolScene, changes)).finish().eventsOf(EventKind::Cue).size(), 1U)
            << moment;
    }
}

TEST(PlatoonPatrol, WithNoIedNobodyFiresAndThePatrolIsCompleted) {
    Trial trial(sample(patrolScene, {"reduced", {"IED.active=false"}}));
    EXPECT_THAT(trial.finish().story({}, EventKind::GoalReached),
                testing::ElementsAre("reached the goal Patrol complete"));
    EXPECT_THAT(trial.eventsOf(EventKind::Shot), testing::IsEmpty());
}

TEST(PlatoonPatrol, RewindsFromTheAssaultToTheBlast) {
    Trial trial(sample(patrolScene, {"reduced"}));
    const World shelled = trial.runTo(85).world();
    const std::uint64_t assault = trial.runTo(220).hash();
    EXPECT_EQ(firstDifference(trial.runTo(85).world(), shelled), "");
    EXPECT_EQ(trial.runTo(220).hash(), assault);
}

} // namespace
} // namespace sandtable
