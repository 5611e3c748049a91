#include "model/htn_format.h"
#include "transfer/htn_twin.h"

#include <filesystem>

namespace sandtable {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* counterVariable = R"({"n": {"type": "number", "default": 0}})";

std::string over(std::string_view type, const std::vector<std::string>& children,
                 std::string_view more = {}) {
    return fmt::format(R"({{"type": "{}", {}{}"children": [{}]}})", type, more,
                       more.empty() ? "" : ", ", fmt::join(children, ",\n"));
}

std::string called(std::string_view name) {
    return fmt::format(R"("name": "{}")", name);
}

std::string waitNode(std::string_view name, double seconds = 0.1) {
    return fmt::format(R"({{"type": "Wait", "name": "{}", "args": {{"seconds": {}}}}})", name,
                       seconds);
}

std::string testNode(std::string_view test) {
    return fmt::format(R"({{"type": "Condition", "args": {{"test": "{}"}}}})", test);
}

std::string messageNode(std::string_view name) {
    return fmt::format(R"({{"type": "HasMessage", "name": "{0}", "args": {{"message": "{0}"}}}})",
                       name);
}

std::string logNode(std::string_view message) {
    return fmt::format(R"({{"type": "Log", "args": {{"message": "{}"}}}})", message);
}

std::string subtreeNode(std::string_view stem) {
    return fmt::format(R"({{"type": "Subtree", "args": {{"file": "{}.tree.json"}}}})", stem);
}

const std::string countUp = R"({"type": "Set", "args": {"variable": "n", "value": "{n + 1}"}})";

Sketch sketchRunning(const std::string& root) {
    Sketch sketch;
    sketch.setting("tick", "0.1")
        .setting("duration", "2")
        .setting("terrain", R"({"size": [40, 40]})");
    return sketch.tree("main", root, counterVariable).soldier("A", {0, 0}, "main");
}

/// What the HTN logs, once it is shown to do the same as the tree.
std::vector<std::string> logsOfBoth(const Sketch& sketch) {
    const auto setup = sketch.compile();
    const auto twin = htnTwinOf(*setup);
    EXPECT_EQ(differenceIn(compareRuns(setup, twin, 1, sharedTiles())), "");
    return Trial(twin).finish().logs();
}

Translation translationOf(const Sketch& sketch) {
    Diagnostics diagnostics;
    const auto translation = translateTree(
        sketch.project(diagnostics), Sketch::pathOf("main.tree.json"), *testCatalog(), diagnostics);
    if (!translation) {
        throw std::runtime_error(toString(diagnostics));
    }
    return *translation;
}

std::string refusalOf(const Sketch& sketch) {
    Diagnostics diagnostics;
    EXPECT_FALSE(translateTree(sketch.project(diagnostics), Sketch::pathOf("main.tree.json"),
                               *testCatalog(), diagnostics));
    return toString(diagnostics);
}

TEST(Translation, GoToStoreReadsLikeAHandWrittenHtn) {
    const std::string byCar =
        over("Sequence", {messageNode("HasKeys"), waitNode("GetInCar"), waitNode("Drive")},
             called("ByCar"));
    const std::string fromHome =
        over("Sequence", {messageNode("AtHome"), over("Selector", {byCar, waitNode("Walk")})},
             called("FromHome"));
    const std::string choose =
        over("Selector",
             {over("Sequence", {messageNode("AtStore"), R"({"type": "Goal", "name": "Arrive"})"}),
              over("Selector", {fromHome, waitNode("WalkOn")}, called("Travel"))},
             called("Choose"));
    const Htn htn =
        translationOf(sketchRunning(over("Forever", {choose}, called("GoToStore")))).files[0].htn;
    EXPECT_EQ(outlineOf(htn), R"(
GoToStore
  Choose
    [idle and AtStore]
      Arrive
    Travel
      FromHome [in FromHome or (idle and AtHome)]
        ByCar [in ByCar or (idle and HasKeys)]
          [idle or GetInCar running]
            ! GetInCar
          [GetInCar succeeded or Drive running]
            ! Drive
        [not (Drive succeeded or Walk finished)]
          ! Walk
      [idle or Walk failed or WalkOn running]
        ! WalkOn
  ! again
)");
    EXPECT_TRUE(htn.memory.empty());
}

TEST(Translation, AnActionWatchesOnlyWhatCanInterruptIt) {
    const std::string root = over(
        "ReactiveSelector",
        {over("Sequence", {messageNode("UnderFire"), waitNode("TakeCover")}, called("React")),
         over("Repeat", {over("Sequence", {waitNode("GoToA"), waitNode("GoToB")}, called("Lap"))})},
        called("Guard"));
    EXPECT_EQ(outlineOf(translationOf(sketchRunning(root)).files[0].htn), R"(
Guard
  React [TakeCover running or (not in TakeCover and UnderFire)]
    ! TakeCover
  [not TakeCover succeeded]
    Lap
      [GoToA running or not in Lap]
        ! GoToA on changed, inbox_changed
      [GoToA succeeded or GoToB running]
        ! GoToB on changed, inbox_changed
    [GoToB succeeded]
      ! again
  succeed if TakeCover succeeded
)");
}

TEST(Translation, EachBranchOfAParallelIsANestedHtn) {
    const std::string cross =
        over("Parallel", {waitNode("Suppress"), waitNode("Bound")}, called("Cross"));
    const std::string root =
        over("Sequence", {cross, R"({"type": "Goal", "name": "Done"})"}, called("Assault"));
    EXPECT_EQ(outlineOf(translationOf(sketchRunning(root)).files[0].htn), R"(
Assault
  Cross
    [idle]
      suppress_result = None, bound_result = None
    [suppress_result is None]
      suppress_result = addGoal Suppress HTN
    [bound_result is None and not suppress_result == False]
      bound_result = addGoal Bound HTN
    [not (suppress_result == True and bound_result == True) and not (suppress_result == False or bound_result == False)]
      ! wait for add Suppress, add Bound
  [suppress_result == True and bound_result == True]
    Done
  fail
Suppress
  [not Suppress finished]
    ! Suppress
  succeed if Suppress succeeded
Bound
  [not Bound finished]
    ! Bound
  succeed if Bound succeeded
)");
}

TEST(Translation, KeepsNamesCommentsAndAddresses) {
    const Htn htn = translationOf(sketchRunning(R"({"type": "Sequence", "id": "all",
        "name": "Späh/trupp", "comment": "Why", "children": [
        {"type": "Wait", "id": "w", "name": "Rest", "comment": "a\nb", "args": {"seconds": 1}}]})"))
                        .files[0]
                        .htn;
    EXPECT_EQ(htn.source, "main.tree.json");
    EXPECT_EQ(std::tie(htn.root.name, htn.root.comment, htn.root.source),
              std::tuple("Späh/trupp", "Why", "all"));
    const HtnNode& rest = htn.root.children.at(0).children.at(0);
    EXPECT_EQ(std::tie(rest.name, rest.comment, rest.source), std::tuple("Rest", "a\nb", "w"));
}

TEST(Translation, CallsAnUnnamedActionByItsCaption) {
    const std::string root = over("Sequence", {R"({"type": "Wait", "args": {"seconds": 1}})",
                                               R"({"type": "Wait", "args": {"seconds": 2}})"});
    EXPECT_THAT(outlineOf(translationOf(sketchRunning(root)).files[0].htn),
                testing::HasSubstr("Wait 1 s succeeded or Wait 2 s running"));
}

TEST(Translation, LeavesOutWhatCanNeverRun) {
    const std::string root = over("Sequence", {R"({"type": "Goal"})", waitNode("Never")});
    EXPECT_EQ(outlineOf(translationOf(sketchRunning(root)).files[0].htn),
              "\nmain\n  goal reached\n");
}

TEST(Translation, UsesAFlagOnlyWhereAnActionCanFail) {
    const auto memoryFor = [](std::string_view message) {
        return translationOf(sketchRunning(over("Sequence", {logNode(message), waitNode("Rest")})))
            .files[0]
            .htn.memory.size();
    };
    EXPECT_EQ(memoryFor("{n}"), 0U);
    EXPECT_EQ(memoryFor("{1 / n}"), 1U);
}

TEST(TranslationTrap, ATestIsNotAskedAgainAfterItsVariableIsOverwritten) {
    const std::string root =
        over("Selector",
             {over("Sequence", {testNode("n == 0"), countUp, logNode("then")}), logNode("else")});
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("then"));
    EXPECT_THAT(logsOfBoth(sketchRunning(
                    over("IfThenElse", {testNode("n == 0"), countUp, logNode("else")}))),
                ElementsAre());
}

TEST(TranslationTrap, ATestIsNotAskedAgainAfterItsMessageIsTaken) {
    const std::string root =
        over("Sequence",
             {R"({"type": "SendMessage", "args": {"to": "A", "message": "go"}})", waitNode("Post"),
              over("Selector", {over("Sequence", {messageNode("go"),
                                                  R"({"type": "ForceSuccess", "children": [
                                     {"type": "TakeMessage", "args": {"message": "go"}}]})"}),
                                logNode("missed")}),
              logNode("done")});
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("done"));
}

TEST(TranslationTrap, ASequenceDoesNotRetestItsConditionWhenResumed) {
    const std::string root =
        over("Sequence", {testNode("time < 0.2"), waitNode("Long", 0.5), logNode("done")});
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("done"));
}

TEST(TranslationTrap, ALoopThatStartsOverDoesNotRunWatchedActionsTwice) {
    const std::string laps = over("Repeat", {waitNode("Lap")}, R"("args": {"times": 3})");
    for (const char* type : {"ReactiveSequence", "WhileDoElse"}) {
        const std::string root = over("Sequence", {over(type, {countUp, laps}), logNode("{n}")});
        EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("4")) << type;
    }
}

TEST(TranslationTrap, ALoopThatStartsOverIsNotStoppedByItsOwnWrite) {
    const std::string laps =
        over("Forever", {over("Sequence", {logNode("lap"), waitNode("Lap"), countUp})});
    const std::string root = over("ReactiveSequence", {testNode("n < 1"), laps});
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("lap", "lap"));
}

TEST(TranslationTrap, ALoopCountsFromZeroOnEachFreshEntry) {
    const auto twice = [](const std::string& child) {
        return over("Repeat", {child}, R"("args": {"times": 2})");
    };
    EXPECT_EQ(logsOfBoth(sketchRunning(twice(twice(logNode("x"))))).size(), 4U);
}

TEST(TranslationTrap, AParallelEndsBeforeItsLaterBranchesAreWalked) {
    const std::string root =
        over("Parallel", {logNode("first"), logNode("second")}, R"("args": {"successes": 1})");
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("first"));
}

TEST(TranslationTrap, AMessageStaysIfItsWaiterIsPreemptedAsItSucceeds) {
    const std::string waiter =
        over("Timeout", {R"({"type": "WaitForMessage", "args": {"message": "go"}})"},
             R"("args": {"seconds": 0.1})");
    const std::string root =
        over("Sequence", {R"({"type": "SendMessage", "args": {"to": "A", "message": "go"}})",
                          waitNode("Post"), over("Inverter", {waiter}),
                          over("Retry", {messageNode("go")}), logNode("still there")});
    EXPECT_THAT(logsOfBoth(sketchRunning(root)), ElementsAre("still there"));
}

TEST(TranslationTrap, EachCallOfASubtreeHasItsOwnVariablesAndItsOwnMemory) {
    Sketch sketch =
        sketchRunning(over("Repeat", {over("Parallel", {subtreeNode("sub"), subtreeNode("sub")})},
                           R"("args": {"times": 2})"));
    const std::string once = over("Cooldown", {logNode("once")}, R"("args": {"seconds": 9})");
    sketch.tree(
        "sub",
        over("Sequence", {countUp, waitNode("Rest"), over("ForceSuccess", {once}), logNode("{n}")}),
        counterVariable);
    EXPECT_THAT(logsOfBoth(sketch), ElementsAre("once", "1", "once", "1", "1", "1"));
    EXPECT_EQ(translationOf(sketch).files.size(), 2U);
}

TEST(TranslationTrap, AGoalInASubtreeEndsEverything) {
    Sketch sketch =
        sketchRunning(over("Sequence", {over("Parallel", {waitNode("Long", 9), subtreeNode("sub")}),
                                        logNode("after")}));
    sketch.tree("sub",
                over("Sequence", {waitNode("Short"), logNode("before"), R"({"type": "Goal"})"}));
    EXPECT_THAT(logsOfBoth(sketch), ElementsAre("before"));
}

TEST(Translation, AFlippedTestIsCaught) {
    const auto setup =
        sketchRunning(over("Sequence", {testNode("n == 0"), waitNode("Rest")})).compile();
    const auto flip = [](Htn& htn) {
        HtnTest& test = htn.root.children.at(0).test;
        test = HtnTest{.kind = HtnTest::Kind::Not, .operands = {test}};
    };
    EXPECT_THAT(differenceIn(compareRuns(setup, htnTwinOf(*setup, flip), 1, sharedTiles())),
                AllOf(HasSubstr("tick 1, A"), HasSubstr("Rest")));
}

std::string giveNode(std::string_view file, std::string_view to) {
    return fmt::format(R"({{"type": "GiveBehavior", "args": {{"file": "{}", "to": "{}"}}}})", file,
                       to);
}

TEST(Translation, TakesAlongWhatIsGivenEvenRecursively) {
    Sketch sketch = sketchRunning(over(
        "Sequence", {logNode("main"), giveNode("other/Main.tree.json", "B"), waitNode("Stay", 9)}));
    sketch.soldier("B", {5, 0});
    sketch.tree("other/Main",
                over("Sequence", {logNode("other"), giveNode("../hand.htn.json", "B")}));
    sketch.file("hand.htn.json", R"({"format": "sandtable-htn", "version": 1, "root":
        {"type": "compound", "children": [
          {"type": "constraint", "test": {"idle": true}, "children": [
            {"type": "interrupt_goal", "task": "Wait", "args": {"seconds": 1}}]},
          {"type": "primitive", "task": "GiveBehavior", "args": {"file": "main.tree.json", "to": "A"}}]}})");
    EXPECT_THAT(logsOfBoth(sketch), ElementsAre("main", "other", "main", "other"));

    const Translation translation = translationOf(sketch);
    std::vector<std::string> links;
    links.reserve(translation.files.size());
    for (const Translation::File& file : translation.files) {
        links.push_back(
            fmt::format("{} gives {}", file.stem, fmt::join(referencesOf(file.htn), ", ")));
    }
    EXPECT_THAT(links, ElementsAre("main gives Main_2.htn.json", "Main_2 gives hand.htn.json",
                                   "hand gives main.htn.json"));
}

TEST(Translation, RefusesAWhileDoElseWhoseConditionTakesTime) {
    EXPECT_THAT(refusalOf(sketchRunning(over("WhileDoElse", {waitNode("Slow"), logNode("x")}))),
                HasSubstr("main.tree.json:3:9: error: a WhileDoElse whose condition takes time"));
}

TEST(Translation, RefusesATreeWithErrors) {
    EXPECT_THAT(refusalOf(sketchRunning(subtreeNode("main"))), HasSubstr("subtree cycle"));
}

TEST(Translation, RefusesWhatWouldBeTooLarge) {
    EXPECT_THAT(refusalOf(sketchRunning(over("Parallel", std::vector(201, waitNode("One"))))),
                HasSubstr("more than 200 children"));
    const std::string many = over("Sequence", std::vector(700, waitNode("One")));
    EXPECT_THAT(refusalOf(sketchRunning(over("Sequence", {many, many, many}))),
                HasSubstr("2000 lasting actions"));
}

TEST(Translation, LongAndDeepTreesStayWithinTheFormatsLimits) {
    std::vector<std::string> steps;
    for (int i = 0; i < 100; ++i) {
        steps.insert(steps.end(), {testNode("n >= 0"), countUp});
    }
    std::string question = testNode("n == 100");
    for (int i = 0; i < 40; ++i) {
        question =
            over("Selector", {testNode("n < 0"), over("Sequence", {testNode("n > 0"), question})});
    }
    steps.insert(steps.end(), {question, logNode("done")});
    EXPECT_THAT(logsOfBoth(sketchRunning(over("Sequence", steps))), ElementsAre("done"));
}

TEST(Translation, EveryBundledSceneRunsTheSameInEveryVariant) {
    std::size_t runs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(bundledFolder() / "scenes")) {
        if (!entry.path().filename().string().ends_with(".scene.json")) {
            continue;
        }
        const std::string stem = stemOf(entry.path());
        const auto base = sample(stem);
        std::vector<std::string> variants = variantsOf(*base->project.find<Scene>(base->file));
        variants.emplace_back();
        for (const std::string& variant : variants) {
            const auto setup = sample(stem, {variant});
            const Comparison comparison = compareRuns(setup, htnTwinOf(*setup), 1, sharedTiles());
            EXPECT_EQ(differenceIn(comparison), "") << stem << ", " << variant;
            EXPECT_TRUE(comparison.replans > 0 || setup->behaviors.empty())
                << stem << ", " << variant;
            ++runs;
        }
    }
    EXPECT_GT(runs, 5U);
}

} // namespace
} // namespace sandtable
