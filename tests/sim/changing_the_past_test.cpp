#include "compile/figures.h"
#include "study/verification.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string refusalOf(Trial& trial, const Command& command) {
    Diagnostics diagnostics;
    EXPECT_FALSE(trial.give(command, diagnostics));
    return toString(diagnostics);
}

/// A says "yes" or "no" once a second.
Sketch asking(std::vector<std::string> before = {}) {
    before.push_back(
        over("Selector", {inSequence({named("ask", when("1 > 2")), say("yes")}), say("no")}));
    before.push_back(named("pause", waitFor(1)));
    Sketch sketch;
    sketch.tree("t", named("loop", over("Forever", {named("all", inSequence(before))})));
    return sketch.soldier("A", {0, 0}, "t");
}

TEST(ForcingANode, LastsOnceOrUntilItIsReleased) {
    Trial trial(asking());
    trial.runTo(0.5).command(ForceNode{"A", "t", "", "ask", true, true}).runTo(2.5);
    EXPECT_THAT(trial.logs(), ElementsAre("no", "yes", "no"));
    trial.command(ForceNode{"A", "t", "", "ask", true}).runTo(4.5);
    EXPECT_THAT(trial.frame(trial.id("A"))->behaviors.front().forced,
                ElementsAre(ForcedNode{"", "ask"}));
    trial.command(ForceNode{"A", "t", "", "ask"}).runTo(5.5);
    EXPECT_THAT(trial.logs(), ElementsAre("no", "yes", "no", "yes", "yes", "no"));
    EXPECT_THAT(trial.story("A", EventKind::Command).front(),
                HasSubstr("force 'ask' of A to succeed once"));
    EXPECT_THAT(refusalOf(trial, ForceNode{"A", "t", "", "ask"}), HasSubstr("not forced"));
    EXPECT_THAT(refusalOf(trial, ForceNode{"A", "t", "", "gone", true}),
                HasSubstr("no node 'gone'"));
}

TEST(ForcingANode, FollowsItThroughAnEdit) {
    Trial trial(asking());
    trial.runTo(0.5).command(ForceNode{"A", "t", "", "ask", true});
    Diagnostics diagnostics;
    trial.command(
        trial.revisionTo(asking({named("new", when("2 > 1"))}).project(diagnostics)).value());
    EXPECT_EQ(trial.runTo(2.5).logs().back(), "yes");
}

Sketch walkingOrGivingUp() {
    Sketch sketch;
    sketch.tree(
        "t", over("Selector", {inSequence({named("walk", goTo(0, 90)), say("there"), waitFor(30)}),
                               inSequence({say("gave up"), waitFor(30)})}));
    return sketch.soldier("A", {0, 0}, "t");
}

TEST(ForcingANode, StopsARunningActionInATreeAndInItsHtns) {
    const auto trees = walkingOrGivingUp().compile();
    Diagnostics diagnostics;
    for (const auto& setup : {trees, withHtns(*trees, diagnostics, {.form = HtnForm::Exact}),
                              withHtns(*trees, diagnostics, {.form = HtnForm::Plain})}) {
        for (const bool succeeds : {true, false}) {
            // A plain HTN goes on after a failed action as it does after a success.
            const bool goesOn = succeeds || setup->translation.form == HtnForm::Plain;
            Trial trial(setup);
            const BehaviorView view = trial.runTo(2).frame(trial.id("A"))->behaviors.front();
            const LiveNode walk = view.lastWalk ? view.lastWalk->held.back() : LiveNode{0, "walk"};
            trial.command(
                ForceNode{"A", "t", view.calls[walk.call].prefix, walk.id, succeeds, true});
            EXPECT_THAT(trial.runTo(10).logs(), ElementsAre(goesOn ? "there" : "gave up"));
            EXPECT_LT(trial.positionOf("A").y, 5);
            EXPECT_THAT(trial.frame(trial.id("A"))->behaviors.front().forced, IsEmpty());
        }
    }
}

TEST(ForcingANode, TurnsAnHtnsConstraint) {
    Sketch sketch;
    sketch.file("h.htn.json", R"({"format": "sandtable-htn", "version": 1, "name": "h", "root":
        {"id": "root", "type": "compound", "children": [
          {"id": "ask", "type": "constraint", "test": "1 > 2", "children": [{"id": "won", "type": "goal"}]},
          {"id": "idle", "type": "interrupt_goal", "do": "pause"}]}})");
    Trial trial(sketch.soldier("A", {0, 0}, "", R"("behaviors": [{"file": "h.htn.json"}])"));
    EXPECT_THAT(trial.runTo(1).eventsOf(EventKind::GoalReached), IsEmpty());
    EXPECT_THAT(refusalOf(trial, ForceNode{"A", "h", "", "idle", true}), HasSubstr("no result"));
    trial.command(ForceNode{"A", "h", "", "ask", true}).runTo(2);
    EXPECT_EQ(trial.eventsOf(EventKind::GoalReached).size(), 1U);
}

/// The project with one property of a prefab changed.
Project withPrefabValue(Project project, const char* prefab, const char* property,
                        const Json& value) {
    const Path file = project.resolvePrefab(prefab, project.root() / "any.scene.json").value();
    Prefab changed = *project.find<Prefab>(file);
    changed.properties.set(property, value);
    project.put(file, changed);
    return project;
}

TEST(ChangingAFigure, TakesEffectFromThatTickAndRewinds) {
    Trial trial(sample("duel"));
    const std::uint64_t original = trial.finish().hash();
    const Tick end = trial.tick();
    trial.runTo(0.1).command(SetProperty{"rifle", "damage", 0}).runTo(30);
    EXPECT_THAT(trial.eventsOf(EventKind::Death), IsEmpty());
    EXPECT_GT(trial.eventsOf(EventKind::Shot).size(), 10U);

    trial.switchTo(0);
    trial.seek(end);
    EXPECT_EQ(trial.hash(), original);
    trial.runTo(0).command(SetProperty{"West", "sight_range", 0}).runTo(10);
    EXPECT_THAT(trial.eventsOf(EventKind::Shot, "West"), IsEmpty());
}

TEST(ChangingAFigure, ComesFromAnEditedPrefabToo) {
    Trial trial(walkingOrGivingUp());
    const Project project = trial.setup().project;
    const double before = trial.runTo(5).positionOf("A").y;
    trial.command(trial.revisionTo(withPrefabValue(project, "soldier", "walk_speed", 0.1)).value());
    EXPECT_NEAR(trial.runTo(15).positionOf("A").y, before + 1, 0.5);
    trial.command(trial.revisionTo(project).value()).runTo(16);
    EXPECT_EQ(&trial.setupInForce(), &trial.setup());
    EXPECT_EQ(trial.body("A").walkSpeed, (*trial.setup().scenario)[trial.id("A")].walkSpeed);
}

TEST(ChangingAFigure, LeavesTheWoundedSlow) {
    Trial trial(walkingOrGivingUp());
    trial.runTo(1).command(SetProperty{"A", "health", 10}).runTo(2);
    const Project edited = withPrefabValue(trial.setup().project, "soldier", "walk_speed", 2);
    trial.command(trial.revisionTo(edited).value()).runTo(3);
    EXPECT_DOUBLE_EQ(trial.body("A").walkSpeed, 2 * 0.6);
}

TEST(ChangingAFigure, HowRunsAreJudgedIsNoObstacle) {
    const auto setup = sample("duel");
    const auto judgedOn = [&](int seeds) {
        Scene scene = *setup->project.find<Scene>(setup->file);
        const Json judging = Json::Object{{"seeds", seeds}, {"on_seeds", seeds}};
        scene.settings.set("variants", Json::Object{{"other", judging}});
        scene.settings.set("on_seeds", seeds);
        Project project = setup->project;
        project.put(setup->file, std::move(scene));
        return project;
    };
    EXPECT_EQ(compareFigures(judgedOn(2), judgedOn(3), setup->file).obstacle, "");
}

TEST(ChangingAFigure, SaysWhatCannotChange) {
    Trial trial(sample("duel"));
    trial.runTo(0.5);
    EXPECT_THAT(refusalOf(trial, SetProperty{"rifle", "range", -1}), HasSubstr("must be from 0"));
    EXPECT_THAT(refusalOf(trial, SetProperty{"rifel", "range", 1}), HasSubstr("no object 'rifel'"));
    const Project resized =
        withPrefabValue(trial.setup().project, "soldier", "size", Json::Array{1, 1, 3});
    EXPECT_EQ(compareFigures(trial.setup().project, resized, trial.setup().file).obstacle,
              "'size' of soldier.prefab.json");
    EXPECT_FALSE(trial.revisionTo(resized));
}

TEST(TakingBackACommand, GivesTheRunWithoutItAndKeepsTheOneWithIt) {
    Trial trial(walkingOrGivingUp());
    const std::uint64_t untouched = Trial(walkingOrGivingUp()).runTo(4).hash();
    const SetProperty drag{"A", "position", Json::Array{9, 9}};
    trial.runTo(1).command(drag).arrange(TakeBackCommand{});
    EXPECT_EQ(trial.branchCount(), 1U);
    const std::uint64_t dragged = trial.runTo(2).command(drag).runTo(4).hash();
    trial.arrange(TakeBackCommand{});
    EXPECT_EQ(trial.time(), 2);
    EXPECT_EQ(trial.runTo(4).hash(), untouched);
    trial.switchTo(0);
    EXPECT_EQ(trial.hash(), dragged);
}

Sketch skirmish(int step) {
    Sketch sketch;
    sketch.tree(
        "fight",
        named(
            "both",
            over("Parallel",
                 {named("count",
                        over("Forever",
                             {named("lap",
                                    inSequence({named("add", assign("laps", fmt::format("laps + {}",
                                                                                        step))),
                                                named("pause", waitFor(0.5))}))})),
                  named("advance", goTo(0, 80)),
                  named("fire",
                        leaf("Subtree", R"({"file": "engage_until_dead_or_gone.tree.json"})"))})),
        R"({"laps": {"type": "number", "default": 0}})");
    sketch.setting("variables", R"({"alarm": 0})");
    sketch.soldier("A", {0, -40}, "fight", R"("health": 900)").soldier("B", {9, -40}, "fight");
    sketch.object(R"({"name": "Hut", "prefab": "building", "position": [30, 0]})");
    return sketch.object(
        R"({"name": "R", "prefab": "red_soldier", "position": [5, 10], "heading": 180,
        "health": 900, "behaviors": [{"file": "engage_until_dead_or_gone.tree.json"}]})");
}

TEST(ChangingThePast, RewindsToEveryTickOfAFightWithEveryKindOfEditInIt) {
    Trial trial(skirmish(1).compile(), 3, {.keyframeInterval = 16});
    Diagnostics diagnostics;
    const Project edited = skirmish(100).project(diagnostics);
    const Project reloaded = withPrefabValue(edited, "rifle", "rate", 200);
    const std::map<Tick, std::function<Command()>> edits{
        {10, [] { return SetVariable{"A", "fight", "", "laps", 1000}; }},
        {20, [] { return SetProperty{"B", "position", Json::Array{15, -30}}; }},
        {31, [] { return SetProperty{"Hut", "active", false}; }},
        {32, [] { return SetProperty{"rifle", "damage", 7}; }},
        {45, [&] { return trial.revisionTo(edited).value(); }},
        {50, [] { return ForceNode{"A", "fight", "", "pause", true}; }},
        {55, [] { return ForceNode{"A", "fight", "", "pause"}; }},
        {64, [&] { return trial.revisionTo(reloaded).value(); }},
        {70, [] { return SetSceneVariable{"alarm", 1}; }},
        {80, [] { return SetProperty{"R", "sight_range", 20}; }},
        {90, [] { return ForceNode{"B", "fight", "", "advance", true, true}; }}};
    trial.seek(120); // The old future.
    const std::uint64_t original = trial.hash();
    std::vector<std::uint64_t> hashes;
    for (trial.seek(0); trial.tick() < 120; trial.step()) {
        ASSERT_FALSE(trial.finished());
        hashes.push_back(trial.hash());
        if (const auto edit = edits.find(trial.tick()); edit != edits.end()) {
            const Command command = edit->second();
            EXPECT_EQ(commandFromJson(toJson(command)), command);
            trial.command(command);
        }
    }
    EXPECT_EQ(trial.eventsOf(EventKind::Command).size(), edits.size());
    EXPECT_THAT(trial.eventsOf(EventKind::Damaged), testing::Not(IsEmpty()));
    // The edit took effect, and neither restarted the walk beside it nor reset the count.
    EXPECT_GT(std::stod(trial.variable("A", "laps")), 1500);
    EXPECT_EQ(std::ranges::count(trial.eventsOf(EventKind::ActionStarted, "A"), Text("advance"),
                                 [](const Event& event) { return event.label.node; }),
              1);

    for (Tick tick = 119; tick >= 0; --tick) {
        trial.seek(tick);
        ASSERT_EQ(trial.hash(), hashes[static_cast<std::size_t>(tick)]) << "back to " << tick;
        trial.switchTo(1); // From a keyframe, and not from the worlds that stepping back keeps.
        ASSERT_EQ(trial.hash(), hashes[static_cast<std::size_t>(tick)]) << "again to " << tick;
    }
    trial.switchTo(0);
    trial.seek(120);
    EXPECT_EQ(trial.hash(), original);
}

} // namespace
} // namespace sandtable
