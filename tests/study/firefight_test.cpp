#include "study/verification.h"
#include "support/firing_range.h"

#include <cmath>

namespace sandtable {
namespace {

using namespace nodes;

/// Four against four, who between them use every direct-fire node, and a truck with a gun.
Sketch firefight() {
    const auto guarded = [](const std::string& guard, const std::string& action) {
        return over("ReactiveSequence", {guard, action});
    };
    const std::string stance = leaf("SetStance", R"({"stance": "crouching"})");
    Sketch sketch;
    sketch.tree(
        "fight",
        inSequence(
            {leaf("SetRulesOfEngagement", R"({"rules": "free"})"),
             leaf("SelectWeapon", R"({"weapon": "rifle"})"),
             over("Forever",
                  {over("ReactiveSelector",
                        {guarded(over("Inverter", {leaf("HasAmmunition")}), goTo(0, 90)),
                         guarded(leaf("IsSuppressed"),
                                 inSequence({stance, leaf("Reload"), waitFor(2)})),
                         guarded(leaf("CanSeeEnemy"), leaf("Engage")),
                         guarded(leaf("IsUnderFire"), leaf("Suppress", R"({"target": [0, 0]})")),
                         waitFor(60)})})}));
    sketch.object(R"({"name": "rifle", "prefab": "rifle", "rounds": 7, "magazine": 4})");
    sketch.object(R"({"name": "Truck", "prefab": "truck", "side": "blue", "position": [-20, -40],
        "health": 2, "weapons": ["rifle"], "behaviors": [{"file": "fight.tree.json"}]})");
    sketch.soldier("Gunner", {0, 0}, "fight", R"("carrier": "Truck")");
    for (int i = 0; i < 4; ++i) {
        sketch.soldier(fmt::format("B{}", i), {i * 3, -40}, "fight");
        sketch.object(fmt::format(R"({{"name": "R{}", "prefab": "red_soldier", "position": [{}, 40],
            "heading": 180, "behaviors": [{{"file": "fight.tree.json"}}]}})",
                                  i, i * 3));
    }
    return sketch.setting("duration", "20");
}

TEST(Firefight, RunsTheSameAsHtns) {
    const auto trees = firefight().compile();
    Diagnostics diagnostics;
    const auto htns = withHtns(*trees, diagnostics);
    ASSERT_NE(htns, nullptr) << toString(diagnostics);
    for (const Seed seed : {1, 2}) {
        const Comparison comparison = compareRuns(trees, htns, seed, sharedTiles());
        EXPECT_FALSE(comparison.divergence)
            << comparison.divergence->first << " / " << comparison.divergence->second;
        EXPECT_GT(comparison.events, 100);
    }
}

TEST(Firefight, RewindsToTheSameWorlds) {
    Trial trial(firefight());
    std::vector<std::uint64_t> hashes{trial.hash()};
    while (trial.step()) {
        hashes.push_back(trial.hash());
    }
    ASSERT_FALSE(trial.eventsOf(EventKind::Death).empty());
    for (const Tick tick : {390, 31, 200, 129, 75}) {
        trial.seek(tick);
        EXPECT_EQ(trial.hash(), hashes.at(static_cast<std::size_t>(tick))) << tick;
    }
}

struct DuelTally {
    int blueWins = 0;
    int redWins = 0;
    int bothDie = 0;
};

DuelTally tallyDuels(const std::shared_ptr<const Setup>& setup, const std::string& blue,
                     const std::string& red, Seed seeds) {
    Simulation simulation(setup, sharedTiles());
    const ObjectId blueId = setup->scenario->find(blue);
    const ObjectId redId = setup->scenario->find(red);
    DuelTally tally;
    for (Seed seed = 1; seed <= seeds; ++seed) {
        World world = simulation.begin(seed);
        while (!simulation.isOver(world)) {
            simulation.step(world);
        }
        const bool blueLives = world.body(blueId).health > 0;
        const bool redLives = world.body(redId).health > 0;
        tally.blueWins += blueLives && !redLives ? 1 : 0;
        tally.redWins += redLives && !blueLives ? 1 : 0;
        tally.bothDie += !blueLives && !redLives ? 1 : 0;
    }
    return tally;
}

/// The two-sided test at 1%.
void expectFairDuels(const DuelTally& tally, int duels) {
    testing::Test::RecordProperty("tally", fmt::format("blue {}, red {}, both {}", tally.blueWins,
                                                       tally.redWins, tally.bothDie));
    EXPECT_EQ(tally.blueWins + tally.redWins + tally.bothDie, duels);
    EXPECT_LT(std::abs(tally.blueWins - tally.redWins),
              2.58 * std::sqrt(tally.blueWins + tally.redWins));
    EXPECT_GT(tally.bothDie, 0);
}

/// The bundled duel with other names, and fought at ten times the pace.
std::shared_ptr<const Setup> quickDuel(const std::string& blue, const std::string& red,
                                       bool blueFirst) {
    const auto duelist = [](const std::string& name, const char* side, int x) {
        return fmt::format(
            R"({{"name": "{}", "prefab": "soldier", "side": "{}", "position": [{}, 0],
            "field_of_view": 360, "sensing_period": 0.2, "behaviors": [{{"file": "fire.tree.json"}}]}})",
            name, side, x);
    };
    Sketch sketch;
    sketch.tree("fire", leaf("Engage")).setting("terrain", R"({"size": [60, 60]})");
    sketch.object(blueFirst ? duelist(blue, "blue", -25) : duelist(red, "red", 25));
    sketch.object(blueFirst ? duelist(red, "red", 25) : duelist(blue, "blue", -25));
    return sketch.object(R"({"name": "rifle", "prefab": "rifle", "rate": 400, "aim_time": 0.1})")
        .compile();
}

TEST(Duel, NeitherSideWinsMoreAndBothSometimesDie) {
    expectFairDuels(tallyDuels(sample("duel"), "West", "East", 2000), 2000);
}

TEST(Duel, IsAlsoFairWhenBluesNameComesFirst) {
    expectFairDuels(tallyDuels(quickDuel("Able", "Zulu", true), "Able", "Zulu", 2000), 2000);
}

TEST(Duel, DoesNotDependOnWhoIsListedFirst) {
    const auto blueFirst = quickDuel("Able", "Zulu", true);
    const auto redFirst = quickDuel("Able", "Zulu", false);
    for (Seed seed = 1; seed <= 20; ++seed) {
        EXPECT_EQ(Trial(blueFirst, seed).finish().hash(), Trial(redFirst, seed).finish().hash());
    }
}

} // namespace
} // namespace sandtable
