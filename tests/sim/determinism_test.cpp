#include "support/sketch.h"

#include <random>

namespace sandtable {
namespace {

constexpr Tick intoTheSecondBound = 400;

World worldAt(const std::shared_ptr<const Setup>& setup, Tick tick, const RunOptions& options) {
    Simulation simulation(setup, options);
    World world = simulation.begin(1);
    while (world.tick < tick) {
        simulation.step(world);
    }
    return world;
}

TEST(Determinism, ShufflingAScenesObjectsChangesNothing) {
    const auto setup = sample("bounding_overwatch");
    const World expected = worldAt(setup, intoTheSecondBound, sharedTiles());
    ASSERT_NE(firstDifference(expected, worldAt(setup, intoTheSecondBound - 1, sharedTiles())), "");

    for (const unsigned seed : {1U, 2U, 3U}) {
        Project project = setup->project;
        Scene scene = *project.find<Scene>(setup->file);
        std::ranges::shuffle(scene.objects, std::mt19937(seed));
        project.put(setup->file, scene);
        Diagnostics diagnostics;
        const auto shuffled = compileScene(project, setup->file, setup->catalog, diagnostics);
        ASSERT_TRUE(shuffled) << toString(diagnostics);
        EXPECT_EQ(firstDifference(worldAt(shuffled, intoTheSecondBound, sharedTiles()), expected),
                  "");
    }
}

TEST(Determinism, NeitherThreadsNorCachesAffectTheResult) {
    const auto setup = sample("bounding_overwatch");
    EXPECT_EQ(firstDifference(worldAt(setup, intoTheSecondBound, {.threads = 3}),
                              worldAt(setup, intoTheSecondBound, sharedTiles())),
              "");
}

TEST(Determinism, TheHashAndTheDifferenceSeeDeepIntoTheWorld) {
    const World world = worldAt(sample("go_to_store"), 5, sharedTiles());
    World changed = world;
    const auto shopper = std::ranges::find_if(
        changed.agents, [](const Agent& agent) { return !agent.orders.empty(); });
    ASSERT_NE(shopper, changed.agents.end());
    shopper->orders.front().priority = 3;
    EXPECT_NE(hashOf(changed), hashOf(world));
    EXPECT_THAT(firstDifference(world, changed),
                testing::EndsWith("].orders[0].priority: 0 against 3"));
}

} // namespace
} // namespace sandtable
