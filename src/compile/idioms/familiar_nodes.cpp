#include "compile/idioms/familiar_nodes.h"

namespace sandtable {
namespace {

Node nodeWith(const char* type, Json::Object args = {}) {
    Node node{.type = type};
    if (!args.empty()) {
        node.args = std::move(args);
    }
    return node;
}

Node nodeOver(const char* type, const char* name, std::vector<Node> children) {
    return {.type = type, .name = name, .children = std::move(children)};
}

class FamiliarList {
public:
    void from(const char* tool) { tool_ = tool; }

    void leaf(const char* name, Node branch, const char* help, const char* keywords = "") {
        nodes.push_back({tool_, name, keywords, help, std::move(branch)});
    }

    void parent(const char* name, Node branch, const char* help, const char* keywords = "") {
        nodes.push_back({tool_, name, keywords, help, std::move(branch), true});
    }

    std::vector<FamiliarNode> nodes;

private:
    const char* tool_ = "";
};

void addAborts(FamiliarList& list) {
    const char* keywords = "conditional aborts, abort type, observer aborts";
    const Node test = nodeWith("Condition");
    const Node then = nodeOver("Sequence", "then", {});
    const Node otherwise = nodeOver("Selector", "otherwise", {});
    list.leaf("AbortSelf", nodeOver("ReactiveSequence", "", {test, then}),
              "Here a ReactiveSequence: the actions under “then” stop as soon as the condition "
              "fails. Or set Abort type on a Sequence that you have.",
              keywords);
    list.leaf("AbortLowerPriority",
              nodeOver("ReactiveSelector", "", {nodeOver("Sequence", "", {test}), otherwise}),
              "Here a ReactiveSelector: what is under “otherwise” stops as soon as the condition "
              "holds. Put the actions after the condition.",
              keywords);
    list.leaf("AbortBoth",
              nodeOver("ReactiveSelector", "",
                       {nodeOver("ReactiveSequence", "", {test, then}), otherwise}),
              "Here a ReactiveSequence in a ReactiveSelector: “then” runs while the condition "
              "holds, and “otherwise” while it does not.",
              keywords);
}

void addInterrupts(FamiliarList& list) {
    const Node signal = nodeWith("HappenedWithin", {{"event", "interrupt"}, {"seconds", 0}});
    list.parent("Interrupt",
                nodeOver("ReactiveSequence", "Interrupt", {nodeOver("Inverter", "", {signal})}),
                "Here a ReactiveSequence that stops its branch and fails when the event "
                "“interrupt” is raised. Add one branch, as its last child.");
    list.parent("InterruptWithSuccess", nodeOver("ReactiveSelector", "Interrupt", {signal}),
                "Here a ReactiveSelector that stops its branch and succeeds when the event "
                "“interrupt” is raised. Add one branch, as its last child.");
    list.leaf("PerformInterruption",
              nodeWith("RaiseEvent", {{"event", "interrupt"}, {"to", "{self}"}}),
              "Here a RaiseEvent: on the next tick it stops each of this entity's Interrupts that "
              "names the same event.");
    list.leaf("StartBehaviorTree", nodeWith("GiveBehavior", {{"to", "{self}"}}),
              "Here GiveBehavior: starts a tree on this entity or others, and goes on. "
              "GiveBehaviorAndWait waits for completion.",
              "restart behavior tree");
    list.leaf("StopBehaviorTree", nodeWith("StopBehavior", {{"who", "{self}"}}),
              "Here StopBehavior: ends the behavior of that name on this entity or others. It "
              "cannot pause one.");
}

void addDesignerParents(FamiliarList& list) {
    list.parent("SelectorEvaluator", nodeWith("ReactiveSelector"),
                "Here a ReactiveSelector: it tries its earlier children again on every tick.");
    list.parent("RandomSelector", nodeWith("WeightedRandom"),
                "Here WeightedRandom, with all weights alike: it tries its children in a random "
                "order until one succeeds.");
    list.parent("ParallelSelector", nodeWith("Parallel", {{"successes", 1}, {"failures", -1}}),
                "Here a Parallel that succeeds with its first child to succeed, and fails once "
                "all have failed.");
    list.parent("ParallelComplete", nodeWith("Parallel", {{"successes", 1}}),
                "Here a Parallel that ends as the first of its children to end does.");
    list.parent("Repeater", nodeWith("Forever"),
                "Here Forever, which goes on after a failure too. Repeat takes a count, and ends "
                "on a failure.");
    list.parent("UntilSuccess", nodeWith("Retry"), "Here Retry, with no limit on the attempts.");
    list.parent("UntilFailure", nodeWith("Repeat"),
                "Here Repeat, with no count: it fails when its child does.");
    list.parent("ReturnSuccess", nodeWith("ForceSuccess"), "Here ForceSuccess.");
    list.parent("ReturnFailure", nodeWith("ForceFailure"), "Here ForceFailure.");
    list.parent("ConditionalEvaluator", nodeOver("ReactiveSequence", "", {nodeWith("Condition")}),
                "Here a ReactiveSequence: its last child runs for as long as the condition holds.");
}

void addDesignerLeaves(FamiliarList& list) {
    list.leaf("BehaviorTreeReference", nodeWith("Subtree"),
              "Here a Subtree: runs another tree in this node's place.", "external behavior tree");
    list.leaf("Idle", nodeWith("WaitUntil", {{"test", "False"}}),
              "Here a WaitUntil whose test never holds: it runs until it is interrupted.");
    list.leaf("SendEvent", nodeWith("RaiseEvent"),
              "Here RaiseEvent. To send values with it, use SendMessage.");
    list.leaf("HasReceivedEvent", nodeWith("HappenedWithin", {{"seconds", 1}}),
              "Here HappenedWithin, which remembers an event for as many seconds as you say.");
    list.leaf("RandomProbability", nodeWith("Chance", {{"probability", 0.5}}),
              "Here Chance, which draws from the run's seed.");
    list.leaf("SetSharedVariable", nodeWith("Set"),
              "Here Set, for a variable of any type. SetUnitVariable sets one that a unit shares.",
              "set bool, set int, set float, set string, global variable");
    list.leaf("CompareSharedVariable", nodeWith("Condition"),
              "Here a Condition, with a test such as laps < 3.",
              "bool comparison, int comparison, float comparison");
    list.leaf("Seek", nodeWith("MoveTo"), "Here MoveTo, which follows a target that moves.",
              "pursue, move towards");
    list.leaf("WithinDistance", nodeWith("IsNear"), "Here IsNear.");
}

void addGrootNodes(FamiliarList& list) {
    list.parent("Fallback", nodeWith("Selector"), "Here a Selector.");
    list.parent("ReactiveFallback", nodeWith("ReactiveSelector"), "Here a ReactiveSelector.");
    list.parent("SequenceStar", nodeWith("SequenceWithMemory"), "Here SequenceWithMemory.");
    list.parent("RetryUntilSuccessful", nodeWith("Retry"), "Here Retry; num_attempts is times.");
    list.parent("AsyncFallback", nodeWith("AsyncSelector"), "Here an AsyncSelector.");
    list.leaf("Sleep", nodeWith("Wait"), "Here Wait, in seconds of simulated time.");
    list.leaf("AlwaysSuccess", nodeWith("Condition", {{"test", "True"}}),
              "Here a Condition whose test is True.");
    list.leaf("AlwaysFailure", nodeWith("Condition", {{"test", "False"}}),
              "Here a Condition whose test is False.");
    list.leaf("SetBlackboard", nodeWith("Set"), "Here Set. A tree's variables are its blackboard.",
              "script");
    list.leaf("ScriptCondition", nodeWith("Condition"),
              "Here a Condition. Its test is written as in Python: and, or, not.");
}

} // namespace

const std::vector<FamiliarNode>& familiarNodes() {
    static const std::vector<FamiliarNode> nodes = [] {
        FamiliarList list;
        list.from("Behavior Designer");
        addAborts(list);
        addInterrupts(list);
        addDesignerParents(list);
        addDesignerLeaves(list);
        list.from("Groot2");
        addGrootNodes(list);
        return list.nodes;
    }();
    return nodes;
}

} // namespace sandtable
