#include "model/htn_format.h"
#include "model/tree_format.h"
#include "model/tree_query.h"
#include "study/verifier.h"
#include "support/library_files.h"
#include "support/random_trees.h"
#include "transfer/htn_twin.h"

#include <cstdlib>

namespace sandtable {
namespace {

using testing::HasSubstr;

constexpr TranslationOptions plainForm{.form = HtnForm::Plain};

Translation plainFormOf(const Project& project, const Path& tree) {
    Diagnostics diagnostics;
    auto translation = translateTree(project, tree, *testCatalog(), diagnostics, plainForm);
    if (!translation) {
        throw std::runtime_error(toString(diagnostics));
    }
    return std::move(*translation);
}

std::string shapeOf(const HtnNode& node, std::size_t depth = 0) {
    std::string text = fmt::format("{:{}}{} {}\n", "", 2 * depth, toString(node.type), node.name);
    for (const HtnNode& child : node.children) {
        text += shapeOf(child, depth + 1);
    }
    return text;
}

TEST(PlainForm, OfGoToStoreIsMillersFigure) {
    const auto scene = sample("go_to_store");
    const Htn htn = plainFormOf(scene->project, bundledFolder() / "trees/go_to_store.tree.json")
                        .files.at(0)
                        .htn;
    EXPECT_EQ(shapeOf(htn.root), R"(compound GoToStore
  constraint At store
    goal Arrive at store
  constraint At home
    constraint Has keys
      primitive Get in car
      interrupt_goal Drive to store
    interrupt_goal Walk to store
  interrupt_goal Walk on
)");
    EXPECT_TRUE(htn.memory.empty() && htn.nested.empty());
    for (const HtnNode* node : nodesOf(htn)) {
        EXPECT_TRUE(node->triggers.empty());
        EXPECT_EQ(node->test.kind == HtnTest::Kind::Task, node->type == HtnNodeType::Constraint);
    }
    EXPECT_EQ(differenceIn(compareRuns(scene, htnTwinOf(*scene, {}, plainForm), 1, sharedTiles())),
              "");
}

TEST(PlainForm, OfEveryLibraryTreeIsSoundAndMarksItsCaveats) {
    std::size_t caveats = 0;
    for (const Path& entry : libraryBehaviors()) {
        Diagnostics diagnostics;
        Project project = Project::around(entry);
        const Path file = project.load(entry, diagnostics).value_or(Path());
        const Translation translation = plainFormOf(project, file);
        for (const Translation::File& each : translation.files) {
            project.put(Path("/plain") / (each.stem + ".htn.json"), each.htn);
        }
        const Translation::File& own = translation.files.front();
        checkDocument(project, Path("/plain") / (own.stem + ".htn.json"), testCatalog(),
                      diagnostics);
        EXPECT_EQ(toString(diagnostics), "") << file;
        for (const Caveat& caveat : own.caveats) {
            ++caveats;
            EXPECT_NE(findNode(*project.find<Tree>(file), caveat.node), nullptr);
            EXPECT_THAT(formatDocument(own.htn), HasSubstr("Caveat: " + caveat.text));
        }
    }
    EXPECT_GT(caveats, 0U);
}

struct CaveatCase {
    const char* name;
    const char* root; ///< The node at fault has the id `x`.
    const char* caveat;
};

class PlainCaveat : public testing::TestWithParam<CaveatCase> {};

TEST_P(PlainCaveat, ShowsInARunAndIsBlamed) {
    std::string root = GetParam().root;
    for (const auto& [mark, node] : std::map<std::string, std::string>{
             {"WAIT", R"({"type": "Wait", "args": {"seconds": 1}})"},
             {"LOG", R"({"type": "Log", "args": {"message": "here"}})"},
             {"EARLY", R"({"type": "Condition", "args": {"test": "time < 0.5"}})"},
             {"SOON", R"({"type": "Condition", "args": {"test": "time < 1.5"}})"}}) {
        for (std::size_t at = root.find(mark); at != std::string::npos; at = root.find(mark)) {
            root.replace(at, mark.size(), node);
        }
    }
    Sketch sketch;
    sketch.setting("duration", "4").setting("terrain", R"({"size": [40, 40]})");
    sketch.tree("main", root, R"({"m": {"type": "number"}})").soldier("A", {0, 0}, "main");
    Diagnostics diagnostics;
    const std::vector pairings{
        pairUp(sketch.compile(), {.form = HtnForm::Plain}, diagnostics).value_or(Pairing())};
    ASSERT_FALSE(diagnostics.hasErrors()) << toString(diagnostics);
    const Attempt attempt = verifyAll(pairings, {.tiles = sharedTiles().tiles})
                                .value_or(std::vector<VerifiedRun>())
                                .at(0)
                                .attempts.at(0);
    EXPECT_NE(differenceIn(attempt.comparison), "");
    ASSERT_NE(attempt.atFault, nullptr);
    EXPECT_EQ(attempt.atFault->place.node, "x");
    EXPECT_THAT(attempt.atFault->caveat.text, HasSubstr(GetParam().caveat));
}

INSTANTIATE_TEST_SUITE_P(
    Each, PlainCaveat,
    testing::Values(
        CaveatCase{
            "Failure",
            R"({"type": "Sequence", "children": [{"type": "Timeout", "args": {"seconds": 9}, "children": [WAIT]},
        {"id": "x", "type": "Wait", "args": {"seconds": "{m}"}}, LOG]})",
            "as if it had succeeded"},
        CaveatCase{"NoValue", R"({"type": "Sequence", "children": [
        {"id": "x", "type": "Log", "args": {"message": "{m + 1}"}}, WAIT]})",
                   "has no value"},
        CaveatCase{"AskedAgain", R"({"type": "ReactiveSequence", "children": [SOON,
        {"type": "Sequence", "children": [EARLY, {"id": "x", "type": "Wait", "args": {"seconds": 1}}]}]})",
                   "asks the conditions before it again"},
        CaveatCase{"NotInterrupted", R"({"type": "ReactiveSequence", "children": [SOON,
        {"type": "Sequence", "children": [WAIT, {"id": "x", "type": "Wait", "args": {"seconds": 1}}]}]})",
                   "Nothing interrupts it"},
        CaveatCase{
            "Timeout",
            R"({"id": "x", "type": "Timeout", "args": {"seconds": 0.5}, "children": [WAIT]})",
            "no timer"},
        CaveatCase{"Cooldown", R"({"type": "Forever", "children": [
        {"id": "x", "type": "Cooldown", "args": {"seconds": 1}, "children": [LOG]}]})",
                   "no timer"},
        CaveatCase{"Repeat",
                   R"({"id": "x", "type": "Repeat", "args": {"times": 2}, "children": [WAIT]})",
                   "no count"},
        CaveatCase{"ForEach",
                   R"({"id": "x", "type": "ForEach", "args": {"variable": "m", "items": "{[1, 2]}"},
        "children": [WAIT]})",
                   "first item"},
        CaveatCase{
            "Draw",
            R"({"id": "x", "type": "WeightedRandom", "args": {"weights": [0, 1]}, "children": [LOG, WAIT]})",
            "Nothing is drawn"},
        CaveatCase{"Memory",
                   R"({"id": "x", "type": "SequenceWithMemory", "children": [LOG, WAIT]})",
                   "ordinary Sequence"}),
    [](const auto& info) { return std::string(info.param.name); });

TEST(PlainForm, ThatWouldDoubleAtEveryStepIsRefused) {
    const std::string step = R"({"type": "Selector", "children": [{"type": "CanSeeEnemy"},
        {"type": "Sequence", "children": [{"type": "CanSeeEnemy"}, {"type": "Engage"}]}]})";
    const std::string steps = fmt::format(R"({{"type": "Sequence", "children": [{}]}})",
                                          fmt::join(std::vector(40, step), ", "));
    Sketch sketch;
    sketch.tree("main", fmt::format(R"({{"type": "Selector", "children": [{0}, {0}]}})", steps));
    Diagnostics diagnostics;
    EXPECT_EQ(withHtns(*sketch.soldier("A", {0, 0}, "main").compile(), diagnostics, plainForm),
              nullptr);
    EXPECT_THAT(toString(diagnostics), HasSubstr("or use the exact form"));
}

/// SANDTABLE_PLAIN_TREES asks for more than the usual 100.
Seed plainTreeCount() {
    const char* wanted = std::getenv("SANDTABLE_PLAIN_TREES"); // NOLINT(concurrency-mt-unsafe)
    return wanted != nullptr ? std::stoull(wanted) : 100;
}

/// Replaces one node that has a caveat by something simpler. False if there was none.
bool simplifyACaveat(Project& project, const Path& main) {
    for (const Translation::File& file : plainFormOf(project, main).files) {
        // Nothing calls the main tree or takes its command, so it is held to more.
        const auto caveat = std::ranges::find_if(file.caveats, [&](const Caveat& each) {
            return file.source != main || !each.text.starts_with("If a caller");
        });
        if (caveat == file.caveats.end()) {
            continue;
        }
        Tree tree = *project.find<Tree>(file.source);
        Node& node = *findNode(tree, caveat->node);
        if (node.children.size() > 1 && node.type != "Sequence") {
            node = {.id = node.id, .type = "Sequence", .children = node.children};
        } else if (!node.children.empty()) {
            node = Node(node.children.back());
        } else if (caveat->occasion == Caveat::Occasion::Failure &&
                   testCatalog()->find(node.type)->kind == NodeKind::Lasting) {
            node = {.id = node.id, .type = "Wait", .args = Json::Object{{"seconds", 0.3}}};
        } else {
            node = {.id = node.id, .type = "Log", .args = Json::Object{{"message", node.id}}};
        }
        project.put(file.source, std::move(tree));
        return true;
    }
    return false;
}

TEST(PlainForm, WithNoCaveatRunsExactlyAsItsTree) {
    const Path main = Sketch::pathOf("main.tree.json");
    std::map<std::string, Seed> treesWith;
    for (Seed seed = 0; seed < plainTreeCount(); ++seed) {
        Diagnostics diagnostics;
        Project project = RandomTrees(seed).sketch().project(diagnostics);
        while (simplifyACaveat(project, main)) {
        }
        const auto setup =
            compileScene(project, Sketch::pathOf("sketch.scene.json"), testCatalog(), diagnostics);
        ASSERT_NE(setup, nullptr) << toString(diagnostics);
        const auto twin = htnTwinOf(*setup, {}, plainForm);
        const Htn& htn = *twin->project.find<Htn>(twin->substitutes.at(main));
        ASSERT_EQ(differenceIn(compareRuns(setup, twin, seed, sharedTiles())), "")
            << "seed " << seed << '\n'
            << formatJsonLine(toJson(*project.find<Tree>(main))["root"]) << outlineOf(htn);
        std::set<std::string> features;
        for (const HtnNode* node : nodesOf(htn)) {
            features.emplace(node->stacked ? "stacked" : toString(node->action));
            features.emplace(node->stacked && !node->triggers.empty() ? "watched" : "");
        }
        for (const std::string& feature : features) {
            ++treesWith[feature];
        }
    }
    for (const char* feature : {"stacked", "watched", "pause", "again", "wait"}) {
        EXPECT_GT(treesWith[feature], 0U) << feature;
        RecordProperty(feature, static_cast<int>(treesWith[feature]));
    }
}

TEST(PlainForm, OfARandomTreeDiffersOnlyWithACaveatToBlame) {
    int differing = 0;
    for (Seed seed = 0; seed < plainTreeCount() / 5; ++seed) {
        Diagnostics diagnostics;
        const std::vector pairings{
            pairUp(RandomTrees(seed).sketch().compile(), {.form = HtnForm::Plain}, diagnostics)
                .value_or(Pairing())};
        ASSERT_FALSE(diagnostics.hasErrors()) << toString(diagnostics);
        const Attempt attempt =
            verifyAll(pairings, {.firstSeed = seed, .tiles = sharedTiles().tiles})
                .value_or(std::vector<VerifiedRun>())
                .at(0)
                .attempts.at(0);
        differing += attempt.comparison.divergence ? 1 : 0;
        EXPECT_EQ(attempt.atFault != nullptr, attempt.comparison.divergence.has_value())
            << "seed " << seed << ": " << differenceIn(attempt.comparison);
    }
    EXPECT_GT(differing, 0);
    RecordProperty("differing", differing);
}

} // namespace
} // namespace sandtable
