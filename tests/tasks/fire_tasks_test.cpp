#include "support/firing_range.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* twoGuns = R"("weapons": ["rifle", "machine_gun"])";

std::vector<std::string> outcomesOn(const Sketch& sketch) {
    return Trial(sketch).runTo(10).story("A", EventKind::ActionFinished);
}

std::vector<std::string> shotStoryOn(const Sketch& sketch) {
    std::vector<std::string> story = Trial(sketch).runTo(4).story("A", EventKind::Shot);
    EXPECT_FALSE(story.empty());
    return story;
}

TEST(Engage, SucceedsOnTheTickThatTheLastEnemyFalls) {
    Trial trial(FiringRange().red("R1", {0, 10}).red("R2", {3, 10}));
    const std::vector<Event> deaths = trial.finish().eventsOf(EventKind::Death);
    ASSERT_EQ(deaths.size(), 2);
    EXPECT_THAT(trial.story("A", EventKind::ActionFinished), ElementsAre("Engage succeeded"));
    EXPECT_EQ(trial.eventsOf(EventKind::ActionFinished).at(0).tick, deaths[1].tick);
    EXPECT_FALSE(fighterOf(trial, "A").aim);
}

TEST(Engage, TakesAnEnemyWhoIsGoneForSuccessUnlessHeWasNamed) {
    const auto outcomeOf = [](const std::string& args) {
        Trial trial(FiringRange(leaf("Engage", args)).dummy("R", {0, 50}).wall({50, 40}, 3));
        trial.runTo(2).command(SetProperty{"R", "position", Json::Array{60, 50}});
        EXPECT_THAT(trial.runTo(4.9).story("A", EventKind::ActionFinished), IsEmpty());
        return trial.runTo(6).story("A", EventKind::ActionFinished);
    };
    EXPECT_THAT(outcomeOf("{}"), ElementsAre("Engage succeeded"));
    EXPECT_THAT(outcomeOf(R"({"target": "R"})"), ElementsAre("Engage failed: R is not in sight"));
}

TEST(Engage, SaysWhyItCannot) {
    EXPECT_THAT(outcomesOn(FiringRange()), ElementsAre("Engage failed: no enemy is in sight"));
    EXPECT_THAT(outcomesOn(FiringRange(leaf("Engage", R"({"range": 40})")).dummy("R", {0, 50})),
                ElementsAre(HasSubstr("out of range")));
    EXPECT_THAT(outcomesOn(FiringRange().rifle(R"("rounds": 1)").dummy("R", {0, 50})),
                ElementsAre("Engage failed: out of ammunition"));
    EXPECT_THAT(outcomesOn(FiringRange(leaf("Engage"), R"("weapons": [])")),
                ElementsAre("Engage failed: A has no direct-fire weapon"));
    EXPECT_THAT(outcomesOn(FiringRange(leaf("Engage", R"({"weapon": "longbow"})"))),
                ElementsAre("Engage failed: A has no longbow"));
    EXPECT_THAT(outcomesOn(FiringRange(leaf("Engage", R"({"target": "B"})")).soldier("B", {0, 9})),
                ElementsAre("Engage failed: B is not an enemy of A"));
}

TEST(Engage, IsNotRestartedOnEveryTickWhenItMayNotOrCannotFire) {
    const std::string sentry = over(
        "Forever",
        {over("ReactiveSelector",
              {over("ReactiveSequence", {leaf("CanSeeEnemy"), leaf("Engage")}), waitFor(99)})});
    const auto startsOn = [](const Sketch& sketch) {
        Trial trial(sketch);
        EXPECT_EQ(shotsOf(trial.runTo(10), "A"), 0);
        return std::ranges::count(trial.story("A"), "started Engage");
    };
    EXPECT_EQ(startsOn(FiringRange(sentry, R"("rules_of_engagement": "hold")").dummy("R", {0, 50})),
              1);
    EXPECT_EQ(startsOn(FiringRange(sentry).rifle(R"("rounds": 0)").dummy("R", {0, 50})), 4);
}

TEST(Engage, UnderWeaponsTightFiresOnlyAtThoseWhoHaveFired) {
    FiringRange range(leaf("Engage"), R"("rules_of_engagement": "tight")");
    range.tree("late", inSequence({waitFor(4), leaf("Suppress", R"({"target": [50, 50]})")}));
    range.dummy("Quiet", {0, 20})
        .dummy("Loud", {5, 50}, R"("behaviors": [{"file": "late.tree.json"}])");
    Trial trial(range);
    EXPECT_EQ(shotsOf(trial.runTo(5), "A"), 0);
    EXPECT_GT(shotsOf(trial.runTo(10), "A"), 0);
    EXPECT_THAT(trial.story("A", EventKind::Shot), Each(HasSubstr("at Loud")));
}

TEST(Engage, KeepsToItsSectorUnlessATargetIsNamed) {
    const auto inSector = [](const std::string& args) {
        FiringRange range(inSequence(
            {leaf("SetSector", R"({"toward": [50, 50], "width": 30})"), leaf("Engage", args)}));
        return shotStoryOn(range.dummy("Inside", {60, 60}).dummy("Outside", {0, 20}));
    };
    EXPECT_THAT(inSector("{}"), Each(HasSubstr("at Inside")));
    EXPECT_THAT(inSector(R"({"target": "Outside"})"), Each(HasSubstr("at Outside")));
}

TEST(Engage, UsesTheNamedWeaponOrTheSelectedOneOrTheBest) {
    const auto firedBy = [](const std::string& root, const std::string& rifle = R"("range": 500)") {
        return shotStoryOn(FiringRange(root, twoGuns).rifle(rifle).dummy("R", {0, 50}));
    };
    const std::string selected =
        inSequence({leaf("SelectWeapon", R"({"weapon": "rifle"})"), leaf("Engage")});
    EXPECT_THAT(firedBy(leaf("Engage")), Each(HasSubstr("fired machine_gun")));
    EXPECT_THAT(firedBy(leaf("Engage"), R"("rate": 600)"), Each(HasSubstr("fired rifle")));
    EXPECT_THAT(firedBy(leaf("Engage", R"({"weapon": "rifle"})")), Each(HasSubstr("fired rifle")));
    EXPECT_THAT(firedBy(selected), Each(HasSubstr("fired rifle")));
    EXPECT_THAT(firedBy(selected, R"("range": 40)"), Each(HasSubstr("fired machine_gun")));
}

TEST(Engage, HoldsItsFireWhileSuspendedAndThenResumes) {
    FiringRange range;
    range.rapidRifle(0).dummy("R", {0, 50});
    range.tree("urgent",
               inSequence({waitFor(2), leaf("Engage", R"({"range": 1, "patience": 2})")}));
    range.object(R"({"name": "B", "prefab": "soldier", "position": [3, 0], "behaviors": [
        {"file": "drill.tree.json"}, {"file": "urgent.tree.json", "priority": 5}]})");
    Trial trial(range);
    const std::size_t before = shotsOf(trial.runTo(2), "B");
    EXPECT_GT(before, 0);
    EXPECT_EQ(shotsOf(trial.runTo(4), "B"), before);
    EXPECT_GT(shotsOf(trial.runTo(5), "B"), before);
}

TEST(Suppress, FiresWithinItsSpreadForItsTime) {
    Trial trial(FiringRange(leaf("Suppress", R"({"target": [0, 50], "spread": 4, "seconds": 3})"))
                    .rapidRifle(1));
    const std::vector<Event> shots = trial.finish().eventsOf(EventKind::Shot);
    ASSERT_EQ(shots.size(), 60);
    std::vector<Meters> across;
    std::ranges::transform(shots, std::back_inserter(across), [](const Event& shot) {
        const Json::Array& end = shot.details["position"].items();
        return end[0].number() * 50 / end[1].number();
    });
    EXPECT_NEAR(std::ranges::min(across), -3.5, 0.6);
    EXPECT_NEAR(std::ranges::max(across), 3.5, 0.6);
    EXPECT_THAT(trial.story("A"), Contains("Suppress succeeded"));
}

TEST(Suppress, AimsAtTheFloorThatAKnownEnemyIsOn) {
    FiringRange range(
        inSequence({waitFor(1), leaf("Suppress", R"({"target": "R", "spread": 0})")}));
    range.object(R"({"name": "House", "prefab": "two_story_house", "position": [0, 76]})");
    Trial trial(range.rapidRifle(0).dummy("R", {0, 77}, R"("floor": 2)"));
    ASSERT_GT(shotsOf(trial.runTo(2), "A"), 0);
    ASSERT_GT(trial.body("R").elevation, 4);
    EXPECT_GT(trial.world().combat.shots.back().to.z, trial.body("R").elevation);
}

TEST(Suppress, SaysWhyItCannotAndWastesNoRound) {
    const std::string root = leaf("Suppress", R"({"target": [0, 80]})");
    EXPECT_THAT(
        Trial(FiringRange(root).wall({0, 9}, 3)).runTo(5).story("A"),
        ElementsAre(HasSubstr("started"), "Suppress failed: Wall is in the way", "drill failed"));
    EXPECT_THAT(outcomesOn(FiringRange(root).rifle(R"("range": 50)")),
                ElementsAre("Suppress failed: [0, 80] is out of range, at 80 m"));
    EXPECT_THAT(Trial(FiringRange(root, R"("rules_of_engagement": "hold")")).runTo(5).story("A"),
                ElementsAre(HasSubstr("started")));
}

TEST(Reload, TopsUpAMagazineAndLosesNoRound) {
    Trial trial(
        FiringRange(inSequence({leaf("Suppress", R"({"target": [0, 50], "seconds": 3})"),
                                leaf("Reload"), say("{self.ammunition} at {round(time)}")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("208 at 6"));
    EXPECT_EQ(fighterOf(trial, "A").arms.at(0).loaded, 30);
    EXPECT_THAT(outcomesOn(FiringRange(leaf("Reload")).rifle(R"("rounds": 0)")),
                ElementsAre("Reload failed: out of ammunition"));
}

TEST(SetRulesOfEngagement, ReachesAUnitsPeopleAndVehiclesAndNobodyElse) {
    FiringRange range(
        inSequence({leaf("SetRulesOfEngagement", R"({"rules": "hold", "who": "Squad"})"),
                    waitFor(1), say("{self.rules} {'B'.rules} {'Truck'.rules}")}));
    range.object(R"({"name": "Squad", "prefab": "squad"})")
        .object(R"({"name": "Team", "prefab": "team", "parent": "Squad"})")
        .object(R"({"name": "Truck", "prefab": "truck", "position": [9, 9], "parent": "Squad"})")
        .soldier("B", {3, 0}, "", R"("parent": "Team")");
    EXPECT_THAT(Trial(range).finish().logs(), ElementsAre("free hold hold"));
}

TEST(FireConditions, FollowABurstAndItsPassing) {
    const auto await = [](const std::string& test, std::string_view word) {
        return inSequence({over("Retry", {test}), say(fmt::format("{} {{round(time)}}", word))});
    };
    const auto lapsed = [](const std::string& test) { return over("Inverter", {test}); };
    FiringRange range(
        inSequence({waitFor(1), leaf("Suppress", R"({"target": "R", "spread": 0})")}));
    range.rifle(R"("rate": 60, "rounds": 4, "suppression": 0.4, "damage": 0)");
    range.tree("feel", inSequence({await(leaf("IsUnderFire"), "under fire"),
                                   await(leaf("IsSuppressed"), "suppressed"),
                                   await(when("fired('A') and not firing('A')"), "lull"),
                                   await(lapsed(leaf("IsUnderFire")), "quiet"),
                                   await(lapsed(leaf("IsSuppressed")), "recovered")}));
    range.dummy("R", {0, 50}, R"("behaviors": [{"file": "feel.tree.json"}])");
    EXPECT_THAT(Trial(range).runTo(16).logs(),
                ElementsAre("under fire 2", "suppressed 3", "lull 7", "quiet 10", "recovered 14"));
}

TEST(HasAmmunition, CountsOneWeaponOrAll) {
    const auto holds = [](const std::string& args) {
        Trial trial(FiringRange(inSequence({leaf("HasAmmunition", args), say("yes")}), twoGuns));
        return !trial.finish().logs().empty();
    };
    EXPECT_TRUE(holds(R"({"at_least": 1010})"));
    EXPECT_FALSE(holds(R"({"at_least": 1011})"));
    EXPECT_TRUE(holds(R"({"weapon": "rifle", "at_least": 210})"));
    EXPECT_FALSE(holds(R"({"weapon": "rifle", "at_least": 211})"));
    EXPECT_FALSE(holds(R"({"weapon": "longbow"})"));
}

} // namespace
} // namespace sandtable
