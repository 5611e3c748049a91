#include "compile/data/profile_reader.h"
#include "support/nodes.h"
#include "support/sketch.h"
#include "world/human_factors.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string profileOf(std::string_view keys) {
    return fmt::format("{{\"format\": \"sandtable-human\", \"version\": 1,\n{}}}", keys);
}

Sketch personWith(std::string_view keys, const std::string& root = waitFor(999)) {
    return Sketch()
        .file("own.human.json", profileOf(keys))
        .tree("main", root)
        .soldier("A", {0, -90}, "main", R"("profile": "own.human.json")");
}

double levelIn(const Trial& trial, std::string_view attribute) {
    return attributeOf(*trial.setupInForce().scenario, trial.world(), trial.id("A"), attribute)
        .value()
        .number();
}

TEST(HumanFactors, AttributesAddedInDataAffectEachOther) {
    Trial trial(personWith(R"("attributes": {"heat": {"per_second": 0.1},
        "thirst": {"per_second": "0.1 * heat"}, "gloom": {"is": "1 - heat"}})"));
    EXPECT_NEAR(levelIn(trial.runTo(5), "heat"), 0.5, 1e-9);
    EXPECT_NEAR(levelIn(trial, "gloom"), 0.5, 1e-9);
    EXPECT_NEAR(levelIn(trial, "thirst"), 0.125, 0.01);
    EXPECT_EQ(levelIn(trial.runTo(30), "heat"), 1);
}

TEST(HumanFactors, ACueReadsTheProfileAsEditedInMidRun) {
    Trial trial(personWith(R"("attributes": {"heat": {"start": 0}})", waitFor(2))
                    .setting("director",
                             R"json([{"name": "a", "when": "attribute('A', 'heat') > 0.5"}])json"));
    const std::string edited =
        profileOf(R"("attributes": {"cold": {"start": 1}, "heat": {"start": 0}})");
    trial.runTo(1).command(ReviseFiles{{{Sketch::pathOf("own.human.json"), edited}}});
    EXPECT_LT(trial.finish().time(), 3);
    EXPECT_EQ(levelIn(trial, "cold"), 1);
}

TEST(HumanFactors, SpeedScalesThePace) {
    const auto covered = [](const char* keys) {
        return Trial(personWith(keys, goTo(0, 90))).runTo(40).positionOf("A").y + 90;
    };
    EXPECT_NEAR(covered(R"("speed": 0.5)") / covered(R"("speed": 1)"), 0.5, 0.02);
}

TEST(HumanFactors, RunningTiresAConscriptMoreThanAVeteranAndRestRestoresHim) {
    const auto running = [](const char* profile) {
        return personWith(fmt::format(R"("extends": "{}.human.json")", profile),
                          inSequence({leaf("MoveTo", R"({"target": [0, 30], "pace": "run"})"),
                                      waitFor(999)}))
            .setting("duration", "200");
    };
    Trial veteran(running("veteran"));
    Trial conscript(running("conscript"));
    EXPECT_GT(veteran.runTo(25).positionOf("A").y, conscript.runTo(25).positionOf("A").y + 3);
    EXPECT_LT(levelIn(conscript, "energy"), 0.55);
    EXPECT_LT(levelIn(conscript, "hydration"), 0.9);
    const double spent = levelIn(conscript.runTo(100), "energy");
    EXPECT_GT(levelIn(conscript.runTo(200), "energy"), spent + 0.1);
}

Sketch shootingAt(std::string_view keys, const std::string& targetDoes = waitFor(999)) {
    return personWith(keys, over("Forever", {leaf("Engage")}))
        .tree("target", targetDoes)
        .object(R"({"name": "B", "prefab": "red_soldier", "position": [0, 0], "health": 100000,
                    "behaviors": [{"file": "target.tree.json"}]})");
}

TEST(HumanFactors, AimScalesTheHits) {
    const auto harm = [](const char* keys) {
        return 100000 - Trial(shootingAt(keys)).finish().body("B").health;
    };
    EXPECT_EQ(harm(R"("aim": 0)"), 0);
    EXPECT_GT(harm(R"("aim": 1)"), 2 * harm(R"("aim": 0.2)"));
}

TEST(HumanFactors, NobodyAimsAtOneWhoHasSurrendered) {
    Trial trial(shootingAt(R"("aim": 0)", inSequence({waitFor(5), leaf("Surrender"), waitFor(0),
                                                      say("{self.surrendered}"), leaf("Engage")})));
    const std::size_t shots = trial.runTo(6).eventsOf(EventKind::Shot).size();
    EXPECT_GT(shots, 0);
    EXPECT_EQ(trial.finish().eventsOf(EventKind::Shot).size(), shots);
    EXPECT_THAT(trial.logs(), ElementsAre("True"));
}

TEST(HumanFactors, EventsFillAReservoirAndCopingFollowsItUpAndDown) {
    Trial trial(personWith(
        R"("stress": {"fright": {"per_second": -0.05, "on": {"bang": 0.95}}})",
        inSequence({waitFor(1), leaf("RaiseEvent", R"({"event": "bang"})"), waitFor(99)})));
    std::vector<std::string> styles;
    for (const Event& event : trial.finish().eventsOf(EventKind::CopingChanged)) {
        styles.push_back(event.details["coping"].string());
    }
    EXPECT_THAT(styles, ElementsAre("panic", "avoidance", "vigilance", "change", "adherence"));
}

TEST(HumanFactors, ADialIsACommandThatRewinds) {
    Trial trial(personWith(R"("attributes": {"energy": 1}, "speed": "energy")", goTo(0, 90)));
    trial.runTo(5).command(SetAttributes{"A", {{"energy", 0.25}}});
    const std::uint64_t later = trial.runTo(10).hash();
    EXPECT_EQ(levelIn(trial.runTo(4), "energy"), 1);
    EXPECT_EQ(trial.runTo(10).hash(), later);
    EXPECT_EQ(levelIn(trial, "energy"), 0.25);

    Diagnostics diagnostics;
    EXPECT_FALSE(trial.give(SetAttributes{"A", {{"enregy", 1}}}, diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("enregy"));
}

TEST(HumanFactors, ABehaviorChangesAnAttribute) {
    Trial trial(
        personWith(R"("attributes": {"water": 0.5})",
                   inSequence({leaf("ChangeAttribute", R"({"attribute": "water", "by": 0.25})"),
                               waitFor(1), say("{attribute('water')}")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("0.75"));
}

TEST(HumanFactors, PeopleDifferWithinTheSpreadAndBySeed) {
    const auto setup =
        personWith(R"("attributes": {"wit": {"start": 0.5, "spread": 0.2}})").compile();
    std::set<double> levels;
    for (Seed seed = 1; seed <= 20; ++seed) {
        levels.insert(levelIn(Trial(setup, seed), "wit"));
    }
    EXPECT_EQ(levels.size(), 20);
    EXPECT_GE(*levels.begin(), 0.3);
    EXPECT_LE(*levels.rbegin(), 0.7);
}

TEST(HumanFactors, SavedLevelsKeepTheRestOfTheFile) {
    const Sketch sketch = personWith(R"("extends": "regular.human.json", // Ours.
        "attributes": {"wit": {"start": 0.5, "help": "Quickness."}})");
    const auto setup = sketch.compile();
    const std::string saved =
        withStartingLevels(setup->project.find<DataFile>(Sketch::pathOf("own.human.json"))->text,
                           *(*setup->scenario)[setup->scenario->find("A")].profile,
                           {{"wit", 0.9}, {"energy", 0.1}, {"boldness", 0.9}});
    EXPECT_THAT(saved, testing::AllOf(HasSubstr("// Ours."), HasSubstr("Quickness.")));
    const Trial again(Sketch(sketch).file("own.human.json", saved));
    EXPECT_EQ(levelIn(again, "wit"), 0.9);
    EXPECT_EQ(levelIn(again, "energy"), 0.1);
    EXPECT_EQ(levelIn(again, "boldness"), 0.9);
}

TEST(HumanFactors, MistakesInAProfileAreLocated) {
    for (const auto& [keys, cause] : std::map<std::string, std::string>{
             {R"("attributes": {"wit": 70})", "wit"},
             {R"("attributes": {"wit": {"strat": 1}})", "strat"},
             {R"("attributes": {"wit": {"per_second": "wti"}})", "wti"},
             {R"("attributes": {"wit": {"is": 1, "per_second": 1}})", "nothing else can change"},
             {R"("attributes": {"a": {"is": "b"}, "b": {"is": 1}})", "does not come before it"},
             {R"("attributes": {"my wit": 1})", "cannot be an attribute's name"},
             {R"("attributes": {"wit": 1}, "goals": {"wit": 1})", "under 'attributes' already"},
             {R"("coping": {"panic": {"from": 0.2}})", "begins at less stress"},
             {R"("extends": "own.human.json")", "would extend itself"},
             {R"("extends": "lost.human.json")", "lost.human.json"},
             {R"("speed": "'fast'")", "number"}}) {
        EXPECT_THAT(personWith(keys).problems(),
                    ContainsRegex("own.human.json:2:[0-9]+: error: .*" + cause));
    }
    EXPECT_THAT(personWith(R"("extends": "regular.human.json")", when("attribute('enregy') > 0"))
                    .problems(),
                HasSubstr("did you mean 'energy'"));
}

TEST(HumanFactors, StepsAreHeardThroughWallsOnlyByWhoListensAndOnlyNear) {
    const auto heardAt = [](const char* range) {
        return Trial(Sketch()
                         .tree("listen",
                               inSequence({leaf("WaitForEvent", R"({"event": "steps_heard"})"),
                                           say("{round(distance(self, 'B') / 10)}")}))
                         .tree("come", goTo(0, 8))
                         .soldier("A", {0, 0}, "listen",
                                  fmt::format(R"("heading": 180, "steps_heard_within": {})", range))
                         .object(R"({"name": "B", "prefab": "red_soldier", "position": [0, 60],
                                     "behaviors": [{"file": "come.tree.json"}]})"))
            .finish()
            .logs();
    };
    EXPECT_THAT(heardAt("0"), IsEmpty());
    EXPECT_THAT(heardAt("30"), ElementsAre("3"));
}

} // namespace
} // namespace sandtable
