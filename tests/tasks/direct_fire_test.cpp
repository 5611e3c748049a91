#include "support/firing_range.h"
#include "world/combat/hit_chance.h"
#include "world/notices.h"
#include "world/sight_lines.h"

#include <set>

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;

/// The share of A's rounds that hit in 20 s.
double hitShareOn(const FiringRange& range) {
    Trial trial(range);
    const std::vector<Event> shots = trial.runTo(20).eventsOf(EventKind::Shot, "A");
    EXPECT_GT(shots.size(), 350);
    const auto hits = std::ranges::count_if(
        shots, [](const Event& shot) { return shot.details["hit"].boolean(); });
    return static_cast<double>(hits) / static_cast<double>(shots.size());
}

std::string suppressAt(Vec2 place, Meters spread) {
    return leaf("Suppress", fmt::format(R"({{"target": [{}, {}], "spread": {}, "seconds": 5}})",
                                        place.x, place.y, spread));
}

TEST(DirectFire, KeepsToItsRateReloadsAndRunsDry) {
    Trial trial(FiringRange()
                    .rifle(R"("rate": 60, "magazine": 2, "rounds": 5, "reload_time": 4)")
                    .dummy("R", {0, 50}));
    const std::vector<Event> shots = trial.finish().eventsOf(EventKind::Shot);
    const Tick detected = trial.eventsOf(EventKind::Detected, "A").at(0).tick;
    std::vector<Tick> ticks;
    std::ranges::transform(shots, std::back_inserter(ticks),
                           [detected](const Event& shot) { return shot.tick - detected; });
    EXPECT_THAT(ticks, ElementsAre(20, 40, 120, 140, 220));
    EXPECT_NE(lastNotice(trial.world(), trial.id("A"), Happening::OutOfAmmunition), nullptr);
}

TEST(DirectFire, ReadsTheHitChanceBetweenAndBeyondTheTablesRanges) {
    const Weapon weapon{.hitChance = {{10, 0.8}, {110, 0.3}}};
    EXPECT_DOUBLE_EQ(chanceAtRange(weapon, 0), 0.8);
    EXPECT_DOUBLE_EQ(chanceAtRange(weapon, 30), 0.7);
    EXPECT_DOUBLE_EQ(chanceAtRange(weapon, 900), 0.3);
}

TEST(DirectFire, HitsAsOftenAsStanceAndCoverSay) {
    constexpr double leeway = 0.07;
    EXPECT_NEAR(hitShareOn(FiringRange().rapidRifle(0.8).dummy("R", {0, 50})), 0.8, leeway);
    EXPECT_NEAR(
        hitShareOn(FiringRange().rapidRifle(0.8).dummy("R", {0, 50}, R"("stance": "prone")")),
        0.8 * 0.35, leeway);
    EXPECT_NEAR(hitShareOn(FiringRange().rapidRifle(0.8).dummy("R", {0, 50}).wall({0, 49}, 0.9)),
                0.8 / 2, leeway);
    EXPECT_NEAR(
        hitShareOn(FiringRange().rapidRifle(0.8).dummy("R", {0, 50}).wall({0, 49}, 0.9, true)), 0.8,
        leeway);
}

TEST(DirectFire, IsSpoiledByMovementSuppressionAndWounds) {
    const Trial trial(FiringRange().rapidRifle(0.5).dummy("R", {0, 50}));
    const Scenario& scenario = *trial.setup().scenario;
    World world = trial.world();
    const ObjectId shooter = trial.id("A");
    const auto chance = [&] {
        return chanceInTheOpen(scenario, world, shooter, scenario[scenario[shooter].weapons.at(0)],
                               trial.id("R"));
    };
    EXPECT_DOUBLE_EQ(chance(), 0.5);
    world.body(trial.id("R")).velocity = {1, 0};
    EXPECT_DOUBLE_EQ(chance(), 0.5 * 0.7);
    world.body(shooter).velocity = {1, 0};
    EXPECT_DOUBLE_EQ(chance(), 0.5 * 0.7 * 0.4);
    world.fighter(shooter).suppression = 0.5;
    EXPECT_DOUBLE_EQ(chance(), 0.5 * 0.7 * 0.4 * 0.6);
    world.fighter(shooter).wounded = true;
    EXPECT_DOUBLE_EQ(chance(), 0.5 * 0.7 * 0.4 * 0.6 * 0.7);
}

TEST(DirectFire, StopsAtOnceWhenSomethingSolidComesBetween) {
    Trial trial(FiringRange(leaf("Engage"), R"("sensing_period": 2)")
                    .rapidRifle(1)
                    .dummy("R", {0, 50})
                    .wall({40, 25}, 3));
    const std::size_t before = shotsOf(trial.runTo(3), "A");
    ASSERT_GT(before, 0);
    trial.command(SetProperty{"Wall", "position", Json::Array{0, 25}}).runTo(6);
    EXPECT_EQ(shotsOf(trial, "A"), before);
}

TEST(DirectFire, AThinWallHidesButDoesNotProtect) {
    const auto hitsThrough = [](const std::string& root, bool thin) {
        Trial trial(FiringRange(root).rapidRifle(1).dummy("R", {0, 50}).wall({0, 48}, 3, thin));
        return trial.runTo(5).eventsOf(EventKind::Damaged, "R").size();
    };
    EXPECT_EQ(hitsThrough(leaf("Engage"), true), 0);
    EXPECT_GT(hitsThrough(suppressAt({0, 50}, 1), true), 10);
    EXPECT_EQ(hitsThrough(suppressAt({0, 50}, 1), false), 0);
}

TEST(DirectFire, NeverHarmsItsOwnSideButAreaFireHarmsCivilians) {
    for (const bool aimed : {true, false}) {
        FiringRange range(aimed ? leaf("Engage") : suppressAt({0, 50}, 0));
        range.rapidRifle(0.5).dummy("R", {0, 50}).soldier("B", {0, 20});
        range.object(R"({"name": "C", "prefab": "civilian", "position": [0, 30]})");
        Trial trial(range);
        trial.runTo(3);
        EXPECT_LT(trial.body("R").health, 100'000);
        EXPECT_EQ(trial.body("B").health, 100);
        EXPECT_EQ(fighterOf(trial, "B").suppression, 0);
        EXPECT_EQ(trial.body("C").health == 100, aimed);
    }
}

TEST(DirectFire, NearMissesSuppressGiveTheShooterAwayAndWearOff) {
    FiringRange range(inSequence({suppressAt({0, 50}, 0), waitFor(30)}));
    Trial trial(range.rapidRifle(0).dummy("Near", {2, 50}).dummy("Far", {9, 50}));
    trial.runTo(0.05);
    EXPECT_DOUBLE_EQ(fighterOf(trial, "Near").suppression, 0.15);
    const Contact* shooter = trial.world().awareness(trial.id("Near")).findContact(trial.id("A"));
    ASSERT_NE(shooter, nullptr);
    EXPECT_EQ(shooter->source, ContactSource::Heard);

    trial.runTo(5);
    EXPECT_EQ(fighterOf(trial, "Near").suppression, 1);
    EXPECT_EQ(fighterOf(trial, "Far").suppression, 0);
    EXPECT_NE(lastNotice(trial.world(), trial.id("Near"), Happening::UnderFire), nullptr);
    EXPECT_EQ(lastNotice(trial.world(), trial.id("Far"), Happening::UnderFire), nullptr);
    EXPECT_TRUE(fighterOf(trial.runTo(13.5), "Near").suppressed);
    EXPECT_FALSE(fighterOf(trial.runTo(14.5), "Near").suppressed);
    EXPECT_EQ(fighterOf(trial.runTo(18), "Near").suppression, 0);
}

TEST(DirectFire, ASquadSpreadsItsFireButTurnsOnWhoeverIsMuchNearer) {
    FiringRange range;
    for (int i = 1; i < 8; ++i) {
        range.soldier(fmt::format("A{}", i), {i * 2, 0}, "drill");
        range.dummy(fmt::format("R{}", i), {i * 4, 80 + i});
    }
    Trial trial(range);
    const auto targets = [&trial] {
        std::set<ObjectId> aimedAt;
        for (const Fighter& fighter : trial.world().fighters) {
            if (fighter.aim) {
                aimedAt.insert(fighter.aim->target);
            }
        }
        return aimedAt;
    };
    trial.runTo(2);
    EXPECT_GE(targets().size(), 4);
    trial.command(SetProperty{"R7", "position", Json::Array{7, 20}}).runTo(3);
    EXPECT_THAT(targets(), ElementsAre(trial.id("R7")));
}

TEST(DirectFire, AShooterTurnsOnceTowardHisTargetUnlessHeIsWalking) {
    Trial trial(FiringRange().dummy("R", {50, 0}));
    Degrees heading = 0;
    while (trial.time() < 5 && trial.step()) {
        ASSERT_GE(trial.body("A").heading, heading);
        heading = trial.body("A").heading;
    }
    EXPECT_NEAR(heading, 90, 1e-9);

    Trial walking(
        FiringRange(over("Parallel", {goTo(0, 50), leaf("Engage")})).dummy("R", {50, 20}));
    EXPECT_GT(shotsOf(walking.runTo(5), "A"), 0);
    EXPECT_NEAR(turnBetween(0, walking.body("A").heading), 0, 1);
}

TEST(DirectFire, AVehicleFiresOnlyWhileItsCrewLivesAndAPassengerNever) {
    FiringRange range(leaf("Engage"), R"("carrier": "Truck")");
    range.dummy("R", {0, 50}).object(R"({"name": "Truck", "prefab": "truck", "side": "blue",
        "weapons": ["heavy_machine_gun"], "behaviors": [{"file": "drill.tree.json"}]})");
    Trial trial(range);
    const std::size_t crewed = shotsOf(trial.runTo(5), "Truck");
    EXPECT_GT(crewed, 0);
    EXPECT_THAT(trial.story("A", EventKind::ActionFinished),
                ElementsAre("Engage failed: cannot fire from inside Truck"));
    trial.command(SetProperty{"A", "health", 0}).finish();
    EXPECT_EQ(shotsOf(trial, "Truck"), crewed);
    EXPECT_EQ(shotsOf(trial, "A"), 0);
    EXPECT_THAT(trial.story("Truck", EventKind::ActionFinished),
                ElementsAre("Engage failed: Truck needs a crew of 1 to fire"));
}

TEST(DirectFire, AVehicleTakesTheRoundsMeantForItsPassengers) {
    FiringRange range;
    range.rapidRifle(1).red("R", {0, 50}, R"("carrier": "Truck")");
    range.object(R"({"name": "Truck", "prefab": "truck", "side": "red", "position": [0, 50]})");
    Trial trial(range);
    trial.runTo(3);
    EXPECT_NEAR(trial.body("Truck").health, 100 - 0.02 * static_cast<double>(shotsOf(trial, "A")),
                1e-9);
    EXPECT_EQ(trial.body("R").health, 100);
    EXPECT_EQ(fighterOf(trial, "R").suppression, 0);
    EXPECT_TRUE(fighterOf(trial, "R").shotAt);
}

} // namespace
} // namespace sandtable
