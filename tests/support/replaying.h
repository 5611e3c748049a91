#pragma once

#include "study/verification.h"
#include "support/sketch.h"

namespace sandtable {

/// Checks that the scene's HTNs do what its trees do, and that a run which is wound back to
/// `midway` goes on to the same end with the same events.
inline void expectFaithfulReplays(const Sketch& sketch, Seconds midway) {
    const auto trees = sketch.compile();
    Diagnostics diagnostics;
    const auto htns = withHtns(*trees, diagnostics);
    ASSERT_NE(htns, nullptr) << toString(diagnostics);
    if (const auto divergence = compareRuns(trees, htns, 1, sharedTiles()).divergence) {
        ADD_FAILURE() << "on tick " << divergence->tick << ", " << divergence->entity << ": "
                      << divergence->first << ", against: " << divergence->second;
    }

    Trial trial(trees);
    const std::uint64_t atTheEnd = trial.finish().hash();
    const Tick last = trial.tick();
    const std::vector<Event> events = trial.eventsOf(std::nullopt);
    ASSERT_GT(trial.time(), midway);
    World world = trial.runTo(midway).world();
    std::vector<Event> again = trial.eventsOf(std::nullopt);
    Simulation afresh(trees, sharedTiles());
    while (world.tick < last) {
        std::ranges::copy(afresh.step(world), std::back_inserter(again));
    }
    EXPECT_EQ(hashOf(world), atTheEnd);
    EXPECT_TRUE(again == events);
}

/// The events of one kind, each with its time and entity: "2.5 A: crossed Red".
inline std::vector<std::string> timedStory(const Trial& trial, EventKind kind) {
    const Scenario& scenario = *trial.setup().scenario;
    std::vector<std::string> story;
    for (const Event& event : trial.eventsOf(kind)) {
        story.push_back(fmt::format("{}{}: {}", formatNumber(scenario.timeAt(event.tick)),
                                    event.entity ? " " + scenario[event.entity].name : "",
                                    describe(event)));
    }
    return story;
}

} // namespace sandtable
