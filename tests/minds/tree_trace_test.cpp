#include "minds/tracer.h"
#include "minds/tree/tree_runtime.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;

/// Ticks a tree of Scripted leaves with no world around it, and restarts its root when it finishes.
class ScriptedTree final : public Tracer {
public:
    explicit ScriptedTree(const std::string& root)
        : setup_(Sketch().tree("t", root).soldier("A", {0, 0}, "t").compile()),
          world_(Simulation(setup_).begin(1)) {}

    /// As `{"status": "R", "ticked": ["a:S"], "halted": []}`.
    Json tick() {
        ticked_ = halted_ = Json::Array{};
        Agent& agent = world_.agents.front();
        Outbox outbox;
        Mind mind(*setup_->catalog, *setup_->scenario, world_, ObjectId(0), agent,
                  agent.behaviors.front(), outbox);
        mind.traceTo(*this);
        const Status status = think(*std::get<0>(setup_->programs->all.front().body), mind);
        return Json::Object{{"status", letterOf(status)}, {"ticked", ticked_}, {"halted", halted_}};
    }

    /// As "a:S b:R !c >R | …", where `!` is a halt.
    std::string ticks(int count) {
        std::vector<std::string> lines;
        for (int i = 0; i < count; ++i) {
            const Json line = tick();
            std::string& text = lines.emplace_back();
            for (const Json& leaf : line["ticked"].items()) {
                text += leaf.string() + ' ';
            }
            for (const Json& leaf : line["halted"].items()) {
                text += '!' + leaf.string() + ' ';
            }
            text += '>' + line["status"].string();
        }
        return fmt::format("{}", fmt::join(lines, " | "));
    }

    void answered(const TracedNode& node, Status answer) override {
        if (node.call->type->control == Control::Scripted) {
            ticked_.push(node.label.node.string() + ':' + letterOf(answer));
        }
    }

    void halted(const TracedNode& node) override {
        if (node.call->type->control == Control::Scripted) {
            halted_.push(node.label.node.view());
        }
    }

private:
    static std::string letterOf(Status status) { return {"-RSF"[static_cast<int>(status)]}; }

    std::shared_ptr<const Setup> setup_;
    World world_;
    Json ticked_;
    Json halted_;
};

std::string mock(std::string_view name, std::string_view letters) {
    return named(name, leaf("Scripted", fmt::format(R"({{"returns": "{}"}})", letters)));
}

TEST(TreeTick, ASequenceResumesAtItsRunningChild) {
    EXPECT_EQ(ScriptedTree(inSequence({mock("a", "S"), mock("b", "RF")})).ticks(3),
              "a:S b:R >R | b:F >F | a:S b:R >R");
}

TEST(TreeTick, AReactiveNodeHaltsTheChildThatItDisplaces) {
    EXPECT_EQ(ScriptedTree(over("ReactiveSelector", {mock("a", "FRS"), mock("b", "R")})).ticks(3),
              "a:F b:R >R | a:R !b >R | a:S >S");
}

TEST(TreeTick, EveryRunningDescendantIsHaltedExactlyOnce) {
    const std::string deep = over(
        "Inverter", {over("Parallel", {mock("a", "R"), over("ForceSuccess", {mock("b", "R")})})});
    EXPECT_EQ(ScriptedTree(over("ReactiveSequence", {mock("g", "SFF"), deep})).ticks(3),
              "g:S a:R b:R >R | g:F !a !b >F | g:F >F");
}

TEST(TreeTick, AParallelDecidesAfterEachChild) {
    const std::vector children{mock("a", "RS"), mock("b", "F"), mock("c", "R")};
    EXPECT_EQ(
        ScriptedTree(over("Parallel", children, R"({"successes": 1, "failures": 2})")).ticks(2),
        "a:R b:F c:R >R | a:S !c >S");
    EXPECT_EQ(ScriptedTree(over("Parallel", children, R"({"failures": 3})")).ticks(1),
              "a:R b:F !a >F");
}

TEST(TreeTick, ALoopsCountStartsOverAfterAHaltAndAfterItEnds) {
    const std::string twice = over("Repeat", {mock("a", "S")}, R"({"times": 2})");
    EXPECT_EQ(ScriptedTree(over("ReactiveSequence", {mock("g", "SFSSSS"), twice})).ticks(6),
              "g:S a:S >R | g:F >F | g:S a:S >R | g:S a:S >S | g:S a:S >R | g:S a:S >S");
}

TEST(TreeTick, AnEndlessLoopCannotSpinWithinATick) {
    EXPECT_EQ(ScriptedTree(over("Retry", {mock("a", "F")})).ticks(2), "a:F >R | a:F >R");
    EXPECT_EQ(ScriptedTree(over("Forever", {mock("a", "RFS")})).ticks(3),
              "a:R >R | a:F a:S >R | a:R >R");
}

TEST(TreeTick, ASequenceWithMemoryKeepsItsPlaceThroughAHalt) {
    const std::string steps = over("SequenceWithMemory", {mock("a", "RS"), mock("b", "R")});
    EXPECT_EQ(ScriptedTree(over("ReactiveSequence", {mock("g", "SSFS"), steps})).ticks(4),
              "g:S a:R >R | g:S a:S b:R >R | g:F !b >F | g:S b:R >R");
}

TEST(TreeTick, TheTwoBranchingNodesDifferInWhenTheyAsk) {
    const std::vector children{mock("c", "SF"), mock("a", "R"), mock("b", "R")};
    EXPECT_EQ(ScriptedTree(over("IfThenElse", children)).ticks(2), "c:S a:R >R | a:R >R");
    EXPECT_EQ(ScriptedTree(over("WhileDoElse", children)).ticks(2), "c:S a:R >R | c:F b:R !a >R");
}

TEST(TreeTick, AParallelAllWaitsForEveryChild) {
    EXPECT_EQ(ScriptedTree(over("ParallelAll", {mock("a", "F"), mock("b", "RS")})).ticks(2),
              "a:F b:R >R | b:S >F");
}

TEST(TreeTick, ATryCatchRunsItsLastChildOnlyAfterAFailure) {
    EXPECT_EQ(ScriptedTree(over("TryCatch", {mock("a", "SF"), mock("c", "RS")})).ticks(3),
              "a:S >S | a:F c:R >R | c:S >F");
}

TEST(TreeTick, AnAsyncSequenceYieldsBetweenChildrenThatFinishAtOnce) {
    EXPECT_EQ(ScriptedTree(over("AsyncSequence", {mock("a", "S"), mock("b", "S")})).ticks(2),
              "a:S >R | b:S >S");
}

} // namespace
} // namespace sandtable
