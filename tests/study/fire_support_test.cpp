#include "study/verification.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;

/// Shells, a sortie, a grenade, smoke and an IED, with guards that wait on them.
Sketch everyKindOfSupport() {
    const auto until = [](std::string_view test) {
        return over("ReactiveSelector", {when(test), waitFor(50)});
    };
    Sketch sketch;
    sketch.setting("terrain", R"({"size": [400, 400]})").setting("tick", "0.2");
    sketch.tree(
        "lead",
        inSequence(
            {leaf("CallForFire", R"({"target": "Red", "firer": "Mortar", "rounds": 30})"),
             leaf("CallAirSupport", R"({"target": "Red", "aircraft": "Air", "standoff": 200})"),
             until("detonated('IED')"), until("rounds_in_air() > 1"),
             leaf("Throw", R"({"target": [0, -70], "weapon": "smoke_grenade"})"),
             leaf("Throw", R"({"target": [30, -100]})"), until("in_smoke([0, -70])"),
             leaf("CeaseFire"), leaf("WaitForRoundsComplete"), say("done")}));
    sketch.tree("walk", goTo(-100, 10)).soldier("Point", {-100, -10}, "walk");
    sketch.object(R"({"name": "IED", "prefab": "ied", "position": [-100, 0]})");
    sketch.object(
        R"({"name": "Red", "prefab": "red_soldier", "position": [0, 150], "health": 5000})");
    sketch.object(R"({"name": "Mortar", "prefab": "mortar_team", "position": [0, -150]})");
    sketch.object(R"({"name": "Air", "prefab": "attack_helicopter", "position": [100, -150]})");
    return sketch.soldier("Lead", {0, -100}, "lead");
}

TEST(FireSupportInARun, IsTheSameAfterARewind) {
    Trial trial(everyKindOfSupport().compile(), 1);
    const Tick midway = trial.runTo(21).tick();
    const CombatState combat = trial.world().combat;
    ASSERT_FALSE(combat.munitions.empty() || combat.missions.empty() || combat.sorties.empty());
    const World then = trial.world();
    const World end = trial.finish().world();
    EXPECT_THAT(trial.logs(), testing::ElementsAre("done"));

    trial.seek(midway);
    EXPECT_EQ(firstDifference(trial.world(), then), "");
    Simulation fresh(everyKindOfSupport().compile(), sharedTiles());
    World resumed = then;
    while (!fresh.isOver(resumed)) {
        fresh.step(resumed);
    }
    EXPECT_EQ(firstDifference(resumed, end), "");
}

TEST(FireSupportInARun, IsTheSameForTreesAndTheirHtns) {
    const auto trees = everyKindOfSupport().compile();
    Diagnostics diagnostics;
    const auto htns = withHtns(*trees, diagnostics);
    ASSERT_TRUE(htns) << toString(diagnostics);
    const Comparison comparison = compareRuns(trees, htns, 1, sharedTiles());
    EXPECT_FALSE(comparison.divergence);
    EXPECT_GT(comparison.ticks, 150);
}

} // namespace
} // namespace sandtable
