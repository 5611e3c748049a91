#include "compile/refactor/extract_subtree.h"
#include "compile/refactor/inline_subtree.h"
#include "compile/refactor/node_walk.h"
#include "model/tree_query.h"
#include "study/verification.h"
#include "support/random_trees.h"

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Path refactoredFile = Sketch::pathOf("main.tree.json");

std::shared_ptr<const Setup> setupAfter(const Setup& setup, const Refactoring& plan) {
    Diagnostics diagnostics;
    auto after = compileScene(editedProject(setup.project, plan.edit), setup.file, setup.catalog,
                              diagnostics);
    if (!after || !plan.refusal.empty()) {
        throw std::runtime_error(plan.refusal + toString(diagnostics));
    }
    return after;
}

const Tree& mainTreeOf(const Setup& setup) {
    return *setup.project.find<Tree>(refactoredFile);
}

/// Empty if every order, message, log and outcome is the same on every tick.
std::string runDifference(const std::shared_ptr<const Setup>& first,
                          const std::shared_ptr<const Setup>& second, Seed seed = 1) {
    const auto found =
        compareRuns(first, second, seed, sharedTiles(), {}, NameMatching::Ignored).divergence;
    return found ? fmt::format("tick {}: {}; or {}\n{}{}", found->tick, found->first, found->second,
                               formatDocument(mainTreeOf(*first)),
                               formatDocument(mainTreeOf(*second)))
                 : "";
}

/// A node's random numbers go by its place, so these choose by other means.
void takeChanceOut(Node& node) {
    if (node.type == "Chance") {
        node.type = "Scripted";
        node.args = Json::Object{{"returns", "SFS"}};
    } else if (node.type == "WeightedRandom") {
        Json::Array weights(node.children.size(), Json(0));
        weights.back() = "{k + n}";
        node.args = Json::Object{{"weights", weights}};
    }
}

/// The random scene, with a logger beside the tree that shows its variables whenever it ends.
std::shared_ptr<const Setup> observedRandomScene(Seed seed) {
    const auto setup = RandomTrees(seed).sketch().compile();
    Refactoring change;
    for (const char* name : {"sub0.tree.json", "sub1.tree.json", "main.tree.json"}) {
        if (const Document* used = setup->project.find(Sketch::pathOf(name))) {
            change.edit.files.push_back({Sketch::pathOf(name), *used});
            forEachNode(change.edit.files.back().content, takeChanceOut);
        }
    }
    Tree& tree = std::get<Tree>(change.edit.files.back().content);
    const Node log{
        .id = "log", .type = "Log", .args = Json::Object{{"message", "{n} {m} {k} {on} {peer}"}}};
    if (tree.root->type == "Forever" && seed % 2 == 0) {
        const Node tried{.id = "try", .type = "ForceSuccess", .children = tree.root->children};
        tree.root->children = {{.id = "lap", .type = "Sequence", .children = {tried, log}}};
    }
    return setupAfter(*setup, change);
}

Seed refactoringSeeds() {
    const char* wanted = std::getenv("SANDTABLE_REFACTORING_SEEDS");
    return wanted != nullptr ? std::stoull(wanted) : 120;
}

TEST(SubtreeRefactoring, ExtractingWithoutCautionsAndInliningKeepRandomTreesBehavior) {
    int exact = 0;
    int withPorts = 0;
    int cautionedAndDifferent = 0;
    for (Seed seed = 1; seed <= refactoringSeeds(); ++seed) {
        SCOPED_TRACE(seed);
        const auto original = observedRandomScene(seed);
        const std::vector<const Node*> nodes = nodesOf(mainTreeOf(*original));
        const RandomStream random(seed, "selection", "node");
        const Node& chosen = *nodes[random.bits(0) % nodes.size()];
        std::vector<NodeId> selection{chosen.id};
        if (chosen.children.size() > 1 && !chosen.type.starts_with("Async") &&
            (chosen.type.ends_with("Sequence") || chosen.type.ends_with("Selector"))) {
            const std::size_t first = random.bits(1) % (chosen.children.size() - 1);
            selection = {chosen.children[first].id, chosen.children[first + 1].id};
        }
        const Extraction extraction =
            extractSubtree(original->project, *testCatalog(), refactoredFile, selection, "part");
        const auto extracted = setupAfter(*original, extraction);
        const std::string difference = runDifference(original, extracted, seed);
        if (extraction.cautions.empty()) {
            EXPECT_TRUE(difference.empty()) << chosen.id << ": " << difference;
            ++exact;
            withPorts +=
                findNode(mainTreeOf(*extracted), extraction.call)->args.members().size() > 1;
        }
        cautionedAndDifferent += difference.empty() ? 0 : 1;

        for (const Node* call : nodesOf(mainTreeOf(*extracted))) {
            if (call->type == "Subtree") {
                const Inlining inlining =
                    inlineSubtree(extracted->project, *testCatalog(), refactoredFile, call->id);
                const std::string inlined =
                    runDifference(extracted, setupAfter(*extracted, inlining), seed);
                EXPECT_TRUE(inlined.empty()) << call->id << ": " << inlined;
            }
        }
    }
    RecordProperty("exact", exact);
    RecordProperty("with_ports", withPorts);
    RecordProperty("cautioned_and_different", cautionedAndDifferent);
    EXPECT_GT(exact, 60);
    EXPECT_GT(withPorts, 20);
    EXPECT_GT(cautionedAndDifferent, 0) << "the comparison must be able to see a change";
}

class SubtreePorts : public testing::Test {
protected:
    void use(std::string_view root) {
        Sketch sketch;
        sketch.tree("main", root, R"({"a": {"type": "number", "default": 1},
            "b": {"type": "number", "default": 0}, "spare": {"type": "number"}})");
        sketch.tree("leg", R"({"type": "Set", "args": {"variable": "a", "value": "{a + b}"}})",
                    R"({"a": {"type": "number", "default": 5, "output": true},
                        "b": {"type": "number", "input": true}})");
        setup = sketch.setting("duration", "3").soldier("A", {0, 0}, "main").compile();
    }

    [[nodiscard]] Extraction extract(const std::vector<NodeId>& nodes,
                                     const char* stem = "part") const {
        return extractSubtree(setup->project, *testCatalog(), refactoredFile, nodes, stem);
    }

    std::shared_ptr<const sandtable::Setup> setup;
};

TEST_F(SubtreePorts, ReadsBecomeInputsAndWritesOutputsAndInliningGivesTheTreeBack) {
    use(R"({"type": "Sequence", "children": [
        {"id": "x", "type": "Set", "args": {"variable": "spare", "value": "{a * 2}"}},
        {"id": "y", "type": "Set", "args": {"variable": "b", "value": "{spare + 1}"}},
        {"id": "z", "type": "Log", "args": {"message": "{b}"}}]})");
    const Extraction plan = extract({"y", "x"});
    EXPECT_THAT(plan.cautions, IsEmpty());
    const auto extracted = setupAfter(*setup, plan);
    EXPECT_EQ(formatJsonLine(findNode(mainTreeOf(*extracted), plan.call)->args),
              R"({"file":"part.tree.json","inputs":{"a":"{a}"},"outputs":{"b":"b"}})");
    EXPECT_EQ(findVariable(mainTreeOf(*extracted), "spare"), nullptr);
    EXPECT_THAT(Trial(extracted).finish().logs(), ElementsAre("3"));

    const auto back = setupAfter(
        *extracted, inlineSubtree(extracted->project, *testCatalog(), refactoredFile, plan.call));
    EXPECT_EQ(mainTreeOf(*back).variables, mainTreeOf(*setup).variables);
    ASSERT_EQ(mainTreeOf(*back).root->children.size(), 3U);
    for (std::size_t rank = 0; rank < 3; ++rank) {
        EXPECT_EQ(mainTreeOf(*back).root->children[rank].args,
                  mainTreeOf(*setup).root->children[rank].args);
    }

    EXPECT_THAT(extract({"x", "z"}).refusal, HasSubstr("follow one another"));
    EXPECT_THAT(extract({"x"}, "leg").refusal, HasSubstr("already"));
    EXPECT_THAT(extract({}).refusal, HasSubstr("no node"));
}

TEST_F(SubtreePorts, FramesAndCommentsGoWithTheirNodesBothWays) {
    use(R"({"type": "Sequence", "children": [{"id": "top", "type": "Selector", "children": [
        {"id": "x", "type": "Log", "args": {"message": "x"}}]}]})");
    Tree annotated = mainTreeOf(*setup);
    annotated.markup.annotations = {
        {.kind = Annotation::Kind::Frame, .text = "Phase", .nodes = {"top"}},
        {.text = "Why", .nodes = {"x"}}};
    Project project = setup->project;
    project.put(refactoredFile, annotated);
    const auto notesOf = [](const Document& document) {
        const Tree& tree = std::get<Tree>(document);
        std::vector<std::string> notes;
        notes.reserve(tree.markup.annotations.size());
        for (const Annotation& each : tree.markup.annotations) {
            notes.push_back(each.text + " on " + findNode(tree, each.nodes.at(0))->type);
        }
        return notes;
    };

    const Extraction plan =
        extractSubtree(project, *testCatalog(), refactoredFile, {"top"}, "part");
    EXPECT_THAT(notesOf(plan.edit.files.at(0).content), ElementsAre("Phase on Subtree"));
    EXPECT_THAT(notesOf(plan.edit.files.at(1).content), ElementsAre("Why on Log"));
    const auto back =
        inlineSubtree(editedProject(project, plan.edit), *testCatalog(), refactoredFile, plan.call);
    EXPECT_THAT(notesOf(back.edit.files.at(0).content),
                ElementsAre("Phase on Selector", "Why on Log"));
}

TEST_F(SubtreePorts, AVariableThatChangesWhileItRunsGetsACaution) {
    use(R"({"type": "Parallel", "children": [
        {"id": "waits", "type": "WaitUntil", "args": {"test": "a > 1"}},
        {"id": "sets", "type": "Sequence", "children": [
          {"type": "Set", "args": {"variable": "a", "value": 2}},
          {"type": "Wait", "args": {"seconds": 1}}]}]})");
    EXPECT_THAT(extract({"waits"}).cautions, ElementsAre(HasSubstr("'a' can change while")));
    EXPECT_NE(runDifference(setup, setupAfter(*setup, extract({"waits"}))), "");
    EXPECT_THAT(extract({"sets"}).cautions, ElementsAre(HasSubstr("'a' is read while")));
    EXPECT_THAT(extract({"waits", "sets"}).refusal, HasSubstr("Parallel"));
}

TEST_F(SubtreePorts, ARandomNodeThatMovesIsRemarkedOn) {
    use(R"({"type": "Sequence", "children": [{"id": "sure", "type": "Goal"},
        {"id": "luck", "type": "Chance", "args": {"probability": 0.5}}]})");
    EXPECT_THAT(extract({"luck"}).remarks, ElementsAre(HasSubstr("keep their odds")));
    EXPECT_THAT(extract({"sure"}).remarks, IsEmpty());
}

TEST_F(SubtreePorts, InliningNumbersAClashingNameAndStartsItAfreshEachTime) {
    use(R"({"type": "Repeat", "args": {"times": 2}, "children": [{"type": "Sequence", "children": [
        {"id": "call", "type": "Subtree",
         "args": {"file": "leg.tree.json", "inputs": {"b": "{a}"}, "outputs": {"a": "b"}}},
        {"type": "Log", "args": {"message": "{a} {b}"}}]}]})");
    const Inlining plan = inlineSubtree(setup->project, *testCatalog(), refactoredFile, "call");
    EXPECT_THAT(plan.remarks, ElementsAre("The subtree's 'a' is now 'a_2'."));
    EXPECT_THAT(Trial(setupAfter(*setup, plan)).finish().logs(), ElementsAre("1 6", "1 6"));
}

} // namespace
} // namespace sandtable
