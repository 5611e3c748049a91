#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view oneNumber = R"({"n": {"type": "number", "default": 0}})";

Sketch alone(const std::string& root, std::string_view variables = oneNumber) {
    return Sketch().tree("main", root, variables).soldier("A", {0, 0}, "main");
}

TEST(TreeRun, AFinishedRootEndsTheBehaviorAndTheRun) {
    Trial trial(alone(inSequence({waitFor(1), when("n > 0")})));
    EXPECT_THAT(trial.finish().story(),
                ElementsAre("started Wait (seconds 1)", "Wait succeeded", "main failed"));
    EXPECT_EQ(trial.tick(), 21);
}

TEST(TreeRun, ALoopOfWaitsDoesNotDrift) {
    Trial trial(alone(over("Forever", {inSequence({waitFor(10), say("{time}")})})));
    EXPECT_THAT(trial.runTo(31).logs(), ElementsAre("10.05", "20.05", "30.05"));
}

TEST(TreeRun, ATimeoutGoesBySimulatedTime) {
    const auto limit = [](double seconds) {
        return over("Timeout", {waitFor(2)}, fmt::format(R"({{"seconds": {}}})", seconds));
    };
    Trial trial(
        alone(inSequence({limit(3), say("in time"), over("Inverter", {limit(1)}), say("{time}")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("in time", "3.05"));
    EXPECT_EQ(trial.story("A", EventKind::ActionCancelled).size(), 1);
    EXPECT_THAT(trial.frame(trial.id("A"))->behaviors.at(0).calls.at(0).nodes,
                testing::Contains(testing::Field(&NodeView::reason, "its time ran out")));
}

TEST(TreeRun, ACooldownStartsWhenItsChildEndsButNotWhenItIsHalted) {
    const std::string cooling =
        over("Cooldown", {inSequence({say("{time}"), waitFor(1)})}, R"({"seconds": 2})");
    Trial steady(alone(over("Forever", {cooling})));
    EXPECT_THAT(steady.runTo(7).logs(), ElementsAre("0.05", "3.05", "6.05"));

    Trial halted(
        alone(over("Forever", {over("ReactiveSequence", {when("time != 0.5"), cooling})})));
    EXPECT_THAT(halted.runTo(1).logs(), ElementsAre("0.05", "0.55"));
}

TEST(TreeRun, AGoalInASubtreeEndsEverything) {
    Sketch sketch = alone(over(
        "Forever", {over("Parallel", {waitFor(9), leaf("Subtree", R"({"file": "inner.tree.json"})"),
                                      over("Forever", {say("tick")})})}));
    sketch.tree("inner",
                inSequence({waitFor(0), say("last"), named("Done", leaf("Goal")), say("never")}));
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().story(),
                ElementsAre("started Wait (seconds 9)", "started Wait (seconds 0)", "tick",
                            "Wait succeeded", "cancelled Wait", "last", "reached the goal Done",
                            "main succeeded"));
}

TEST(TreeRun, EachCallOfASubtreeHasItsOwnVariables) {
    const auto doubling = [](std::string_view value, std::string_view into) {
        return leaf(
            "Subtree",
            fmt::format(
                R"({{"file": "double.tree.json", "inputs": {{"x": {}}}, "outputs": {{"y": "{}"}}}})",
                value, into));
    };
    Sketch sketch =
        alone(inSequence({over("Parallel", {doubling("2", "a"), doubling("5", "b")}),
                          over("Repeat", {doubling(R"("{a}")", "a")}, R"({"times": 2})"),
                          say("{a} {b}")}),
              R"({"a": {"type": "number"}, "b": {"type": "number"}})");
    sketch.tree(
        "double", inSequence({assign("y", "y + x"), waitFor(1), assign("y", "y + x")}),
        R"({"x": {"type": "number", "input": true}, "y": {"type": "number", "default": 0, "output": true}})");
    EXPECT_THAT(Trial(sketch).finish().logs(), ElementsAre("16 10"));
}

TEST(TreeRun, AnExpressionWithNoValueFailsItsNodeWithAReason) {
    Trial trial(
        alone(over("Forever",
                   {over("Selector", {named("divide", assign("n", "1 / n")),
                                      named("wait", leaf("Wait", R"({"seconds": "{gap}"})"))})}),
              R"({"n": {"type": "number", "default": 0}, "gap": {"type": "number"}})"));
    trial.runTo(1);
    EXPECT_THAT(trial.story("A", EventKind::NodeFault),
                ElementsAre(HasSubstr("divide failed: division by zero")));
    EXPECT_EQ(trial.story("A", EventKind::ActionFinished).front(), "wait failed: 'gap' is None");

    const std::vector<NodeView> views =
        trial.frame(trial.id("A"))->behaviors.at(0).calls.at(0).nodes;
    const auto divide = std::ranges::find(views, "divide", &NodeView::id);
    ASSERT_NE(divide, views.end());
    EXPECT_EQ(divide->status, Status::Failure);
    EXPECT_THAT(divide->reason, HasSubstr("division by zero"));
}

TEST(TreeRun, ALastingActionReadsItsArgumentsOnce) {
    Trial trial(alone(
        over("Parallel",
             {inSequence({assign("n", "1"), leaf("Wait", R"({"seconds": "{n}"})"), say("{time}")}),
              assign("n", "30")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("1.05"));
}

} // namespace
} // namespace sandtable
