#include "compile/checks/fix_finder.h"
#include "compile/checks/tree_review.h"
#include "support/nodes.h"
#include "support/random_trees.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A sketch's project, checked as `sandtable check` would, and fixed one problem at a time.
class Reviewed {
public:
    explicit Reviewed(const Sketch& sketch) {
        Diagnostics diagnostics;
        project_ = sketch.project(diagnostics);
        EXPECT_EQ(toString(diagnostics), "");
    }

    explicit Reviewed(const std::string& root, std::string_view variables = "{}")
        : Reviewed(Sketch()
                       .tree("main", root, variables)
                       .tree("loop", over("Forever", {waitFor(1)}))
                       .soldier("Ann", {0, 0}, "main")) {}

    [[nodiscard]] std::vector<std::string> problems() const {
        std::vector<std::string> messages;
        for (const Diagnostic& problem : check()) {
            messages.push_back(problem.message);
        }
        return messages;
    }

    [[nodiscard]] std::vector<std::string> fixes(std::size_t problem = 0) const {
        std::vector<std::string> names;
        for (const Fix& fix : FixFinder(project_, *testCatalog()).fixesFor(check().at(problem))) {
            names.push_back(fix.edit.description);
        }
        return names;
    }

    /// Makes a fix of the first problem, and proves on the way that it can be undone.
    Reviewed& fix(std::size_t rank = 0) {
        const Fix fix = FixFinder(project_, *testCatalog()).fixesFor(check().at(0)).at(rank);
        Document document = *project_.find(fix.file);
        const EditResult result = applyEdit(fix.edit, document);
        Document undone = document;
        EXPECT_TRUE(result && applyEdit(*result.inverse, undone)) << result.refusal;
        EXPECT_EQ(formatDocument(undone), formatDocument(*project_.find(fix.file)));
        project_.put(fix.file, std::move(document));
        Diagnostics ignored;
        project_.load(fix.file, ignored);
        return *this;
    }

    [[nodiscard]] const Tree& tree() const {
        return *project_.find<Tree>(Sketch::pathOf("main.tree.json"));
    }

private:
    [[nodiscard]] std::vector<Diagnostic> check() const {
        Diagnostics diagnostics;
        checkDocument(project_, Sketch::pathOf("sketch.scene.json"), testCatalog(), diagnostics);
        return diagnostics.all();
    }

    Project project_;
};

TEST(TreeReview, NamesADeadBranchAndItsCause) {
    const std::string late = named("late", say("x"));
    const std::string forever = over("Forever", {waitFor(1)});
    const std::vector<std::pair<std::string, std::string>> cases{
        {inSequence({forever, late}), "Forever, before it, never ends"},
        {inSequence({leaf("Goal"), late}), "ends the behavior"},
        {inSequence({when("False"), late}), "never succeeds"},
        {inSequence({over("Repeat", {goTo(1, 1)}), late}), "never succeeds"},
        {inSequence({over("Parallel", {waitFor(1), forever}), late}), "never succeeds"},
        {inSequence({leaf("Subtree", R"({"file": "loop.tree.json"})"), late}), "never ends"},
        {over("Selector", {inSequence({say("a"), waitFor(1)}), late}), "never fails"},
        {over("ReactiveSelector", {over("ForceSuccess", {goTo(1, 1)}), late}), "never fails"},
        {over("IfThenElse", {when("1 < 2"), say("a"), late}), "never fails"},
        {over("Repeat", {late}, R"({"times": 0})"), "0 times"},
        {over("WeightedRandom", {say("a"), late}, R"({"weights": [1, 0]})"), "weight is 0"}};
    for (const auto& [root, cause] : cases) {
        EXPECT_THAT(
            Reviewed(root).problems(),
            ElementsAre(testing::AllOf(HasSubstr("'late' can never run"), HasSubstr(cause))))
            << root;
    }
    EXPECT_THAT(Reviewed(over("Selector", {over("Timeout", {forever}, R"({"seconds": 1})"),
                                           goTo(1, 1), when("time > 1"), late}))
                    .problems(),
                IsEmpty());
}

TEST(TreeReview, NoBranchThatItCallsDeadEverRuns) {
    const Path file = Sketch::pathOf("main.tree.json");
    int trapped = 0;
    for (Seed seed = 0; seed < 150; ++seed) {
        Diagnostics diagnostics;
        Project project = RandomTrees(seed).sketch().project(diagnostics);
        Document document = *project.find(file);
        Tree& tree = std::get<Tree>(document);
        Linker linker(project, *testCatalog(), diagnostics);
        for (const Remark& remark : reviewTree(linker, file)) {
            if (remark.problem.message.find("can never run") != std::string::npos) {
                const NodeId& id = remark.problem.where.subject;
                *findNode(tree, id) = {
                    .id = id, .type = "Log", .args = Json::Object{{"message", "it ran"}}};
                ++trapped;
            }
        }
        if (document != *project.find(file)) {
            project.put(file, document);
            Trial trial(compileScene(project, Sketch::pathOf("sketch.scene.json"), testCatalog(),
                                     diagnostics),
                        seed);
            ASSERT_THAT(trial.finish().logs(), testing::Not(testing::Contains("it ran"))) << seed;
        }
    }
    EXPECT_GT(trapped, 50);
}

TEST(TreeReview, MovesOrDeletesADeadBranch) {
    const std::string root =
        inSequence({say("a"), over("Forever", {waitFor(1)}), named("b", say("b"))});
    EXPECT_THAT(Reviewed(root).fixes(), ElementsAre("Move before Forever", "Delete 'b'"));
    Reviewed moved(root);
    EXPECT_THAT(moved.fix(0).problems(), IsEmpty());
    EXPECT_EQ(moved.tree().root->children.at(1).id, "b");
    EXPECT_THAT(Reviewed(root).fix(1).problems(), IsEmpty());
}

TEST(TreeReview, FindsVariablesThatAreNeverSetOrNeverUsed) {
    const char* laps = R"({"laps": {"type": "number"}})";
    Reviewed unset(when("laps > 1"), laps);
    EXPECT_THAT(unset.problems(), ElementsAre(HasSubstr("'laps' is read but never set")));
    EXPECT_THAT(unset.fixes(), ElementsAre("Make laps an input", "Give laps a default"));
    EXPECT_THAT(unset.fix(1).problems(), IsEmpty());

    Reviewed unused(say("laps"), laps);
    EXPECT_THAT(unused.problems(), ElementsAre("the variable 'laps' is never used"));
    EXPECT_THAT(unused.fix().tree().variables, IsEmpty());

    EXPECT_THAT(Reviewed(say("x"), R"({"laps": {"type": "number", "output": true}})").problems(),
                ElementsAre(HasSubstr("an output but never set")));
    EXPECT_THAT(Reviewed(assign("laps", "1"), laps).problems(), IsEmpty());
    EXPECT_THAT(Reviewed(say("x") + R"(, "loose": [)" + when("laps > 1") + "]", laps).problems(),
                ElementsAre(HasSubstr("not connected")));
}

TEST(TreeReview, DeclaresAVariableWithTheTypeThatItsUsesImply) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {leaf("MoveTo", R"({"target": "{v}"})"), "Declare v as an input (place)"},
        {leaf("MoveTo", R"({"target": "v"})"), "Declare v as an input (place)"},
        {when("v"), "Declare v as an input (bool)"},
        {when("v > 2"), "Declare v as an input (number)"},
        {when("distance(self, v) > 2"), "Declare v as an input (place)"},
        {assign("v", "v + 1"), "Declare v as number"},
        {assign("v", "'a'"), "Declare v as text"},
        {leaf("Set", R"({"variable": "v", "value": [1, 2]})"), "Declare v as position"},
        {over("ForEach", {say("x")}, R"({"variable": "v", "items": [1, 2]})"),
         "Declare v as number"},
        {inSequence({when("v is None"), leaf("CanSeeEnemy", "{}", R"("out": {"enemy": "v"})")}),
         "Declare v as entity"}};
    for (const auto& [root, name] : cases) {
        Reviewed reviewed(root);
        ASSERT_THAT(reviewed.fixes(), testing::Contains(name)) << root;
        EXPECT_THAT(reviewed.fix().problems(), testing::Each(HasSubstr("needs the input"))) << root;
    }
}

TEST(TreeReview, PassesOnAVariableForAnInputThatACallLacks) {
    const auto calling = [](std::string_view variables,
                            const std::string& inputs = R"({"rest": 2})") {
        const std::string call = R"({"file": "go.tree.json", "inputs": )" + inputs + '}';
        return Reviewed(Sketch()
                            .tree("main", leaf("Subtree", call), variables)
                            .tree("go",
                                  inSequence({leaf("MoveTo", R"({"target": "{goal}"})"),
                                              leaf("Wait", R"({"seconds": "{rest}"})")}),
                                  R"({"goal": {"type": "place", "input": true},
                          "rest": {"type": "number", "input": true}})")
                            .soldier("Ann", {0, 0}, "main"));
    };
    Reviewed having = calling(R"({"goal": {"type": "position", "default": [0, 9]}})");
    EXPECT_THAT(having.fixes(), ElementsAre("Pass the variable goal"));
    EXPECT_THAT(having.fix().problems(), IsEmpty());
    EXPECT_EQ(formatJsonLine(having.tree().root->args["inputs"]), R"({"rest":2,"goal":"{goal}"})");

    Reviewed lacking = calling("{}");
    EXPECT_THAT(lacking.fixes(), ElementsAre("Declare goal as an input (place), and pass it on"));
    EXPECT_THAT(lacking.fix().problems(), ElementsAre("main.tree.json needs the input 'goal'"));
    EXPECT_THAT(lacking.fixes(), IsEmpty()); // Only the user knows what the scene should give.

    EXPECT_THAT(calling(R"({"goal": {"type": "number", "default": 1}})").fixes(), IsEmpty());
    const Reviewed misspelled = calling("{}", R"({"rest": 2, "gaol": [1, 2]})");
    ASSERT_THAT(misspelled.problems().at(1), HasSubstr("needs the input 'goal'"));
    EXPECT_THAT(misspelled.fixes(1), IsEmpty());
}

TEST(TreeReview, DoesNotOfferToDeclareAConstantOrAFunction) {
    for (const char* test : {"true", "null is None", "distance > 1"}) {
        const Reviewed reviewed(when(test));
        EXPECT_THAT(reviewed.problems(), ElementsAre(HasSubstr("no variable"))) << test;
        EXPECT_THAT(reviewed.fixes(), IsEmpty()) << test;
    }
}

TEST(TreeReview, CorrectsANameOnlyWhereItIsMisspelled) {
    const char* laps = R"({"laps": {"type": "number", "default": 0}})";
    Reviewed text(say("lap {lap}"), laps);
    EXPECT_EQ(text.fix().tree().root->args["message"].string(), "lap {laps}");
    Reviewed quoted(when("str(lap) == 'lap'"), laps);
    EXPECT_EQ(quoted.fix().tree().root->args["test"].string(), "str(laps) == 'lap'");
    Reviewed twice(leaf("SendMessage", R"({"to": "ann", "message": "ann"})"));
    EXPECT_EQ(formatJsonLine(twice.fix().tree().root->args), R"({"to":"Ann","message":"ann"})");

    for (const std::string& root :
         {leaf("Wiat", R"({"seconds": 1})"), leaf("Wait", R"({"second": 1})"),
          when("distnace(self, 'Ann') > 1"), when("self.helth > 1"),
          leaf("Subtree", R"({"file": "Get_Down.tree.json"})")}) {
        EXPECT_THAT(Reviewed(root).fix().problems(), IsEmpty()) << root;
    }
    Sketch scene;
    scene.object(R"({"name": "Hut", "prefab": "Building", "position": [0, 0]})");
    scene.setting("expect", R"([{"always": "'Hat'.x < 1"}])");
    EXPECT_THAT(Reviewed(scene).fix().fix().problems(), IsEmpty());
}

TEST(TreeReview, OffersToCreateATreeOnlyInsideTheProject) {
    EXPECT_THAT(Reviewed(leaf("Subtree", R"({"file": "breach"})")).fixes(),
                ElementsAre("Create breach.tree.json"));
    EXPECT_THAT(Reviewed(leaf("Subtree", R"({"file": "../breach.tree.json"})")).fixes(), IsEmpty());
}

TEST(TreeReview, ANameWithNoBracesMayBeAMisspelledVariable) {
    Reviewed reviewed(R"({"id": "go", "type": "MoveTo", "args": {"target": "shpo"}})",
                      R"({"shop": {"type": "position", "default": [5, 0]}})");
    ASSERT_THAT(reviewed.fixes(), testing::Contains("Use the variable shop"));
    EXPECT_THAT(reviewed.fix().problems(), IsEmpty());
}

} // namespace
} // namespace sandtable
