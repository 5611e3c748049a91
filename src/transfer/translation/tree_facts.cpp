#include "transfer/translation/tree_facts.h"

#include "compile/decisions/decision.h"
#include "transfer/translation/held_set.h"

#include <algorithm>

namespace sandtable {
namespace {

void listWritingCalls(const CheckedNode& node, std::vector<const Call*>& calls) {
    if (!node.call.bindings.empty()) {
        calls.push_back(&node.call);
    }
    if (node.decision) {
        std::ranges::copy(node.decision->calls(), std::back_inserter(calls));
    }
    for (const CheckedNode& child : node.children) {
        listWritingCalls(child, calls);
    }
}

bool mayWriteNone(const Call& call, const std::vector<bool>& mayBeNone) {
    const Parameter* assigned = call.type->findParameter(Parameter::Form::Assigned);
    return assigned == nullptr || call.argument(assigned->name).value.mayGiveNone(mayBeNone);
}

std::vector<bool> findVariablesThatMayBeNone(const CheckedTree& tree,
                                             const std::vector<const Call*>& writers) {
    const std::vector<bool> any(tree.variables.size(), true);
    std::vector<bool> mayBeNone;
    mayBeNone.reserve(tree.variables.size());
    for (const DeclaredVariable& variable : tree.variables) {
        mayBeNone.push_back(variable.input || variable.initial.mayGiveNone(any));
    }
    for (std::vector<bool> before; before != mayBeNone;) {
        before = mayBeNone;
        for (const Call* call : writers) {
            for (const Binding& binding : call->bindings) {
                if (!mayBeNone[binding.variable] && mayWriteNone(*call, mayBeNone)) {
                    mayBeNone[binding.variable] = true;
                }
            }
        }
    }
    return mayBeNone;
}

void addWorldTriggers(Signals signals, bool polled, Triggers& triggers, Footprint& reads) {
    for (const Signal signal : signals.list()) {
        if (signal != Signal::Intervention) {
            triggers.insert(toString(signal));
        }
    }
    if (polled) {
        triggers.insert(trigger::poll);
    }
    if (signals.overlaps(Signal::InboxChanged)) {
        reads.insert(inboxFootprint);
    }
}

/// Whether the node's answer depends on nothing but its children's.
bool isPlainControl(Control control) {
    using enum Control;
    return control == Sequence || control == Selector || control == ReactiveSequence ||
           control == ReactiveSelector || control == IfThenElse || control == WhileDoElse ||
           control == Inverter || control == ForceSuccess || control == ForceFailure;
}

/// Whether the node has a state of its own after each child.
bool pausesAfterChildren(Control control) {
    using enum Control;
    return control == SequenceWithMemory || control == AsyncSequence || control == AsyncSelector ||
           control == WeightedRandom || control == Choice;
}

/// How many states the node has of its own, after those of its children.
std::size_t ownStateCount(const CheckedNode& node) {
    switch (node.call.type->control) {
    case Control::Task:
        return node.call.type->kind == NodeKind::Lasting ? HeldSet::statesOfATask : 0;
    case Control::Forever:
    case Control::Repeat:
    case Control::Retry: return 3; // Its `again`, and two pauses.
    case Control::ForEach: return 2;
    case Control::KeepRunningUntilFailure:
    case Control::ParallelAll:
    case Control::Parallel:
    case Control::Subtree:
    case Control::WeightedRandom:
    case Control::Choice:
    case Control::States:
    case Control::WaitUntil:
    case Control::Scripted: return 1;
    default: return 0;
    }
}

bool canRunWith(const CheckedNode& node, bool aChildCanRun) {
    switch (node.call.type->control) {
    case Control::Task: return node.call.type->kind == NodeKind::Lasting;
    case Control::Forever:
    case Control::States:
    case Control::State:
    case Control::ForEach:
    case Control::Delay:
    case Control::WaitUntil:
    case Control::KeepRunningUntilFailure: return true;
    case Control::Repeat:
    case Control::Retry: {
        const Value* times = constantOf(node, "times");
        return times == nullptr || (*times != Value(0.0) && (*times != Value(1.0) || aChildCanRun));
    }
    case Control::AsyncSequence:
    case Control::AsyncSelector:
    case Control::SequenceWithMemory: return aChildCanRun || node.children.size() > 1;
    case Control::Scripted:
        return constantOf(node, "returns")->text().view().find('R') != std::string_view::npos;
    default: return aChildCanRun;
    }
}

} // namespace

std::size_t thresholdOf(const CheckedNode& parallel, std::string_view parameter) {
    const Value& given = *constantOf(parallel, parameter);
    const auto all = static_cast<double>(parallel.children.size());
    const double count = given.isNone() ? all : given.number();
    return static_cast<std::size_t>(count < 0 ? std::max(0.0, all + 1 + count) : count);
}

void TreeFacts::study(const CheckedTree& tree) {
    if (trees_.contains(&tree)) {
        return;
    }
    std::vector<const Call*> writers;
    listWritingCalls(tree.root, writers);
    Variables& variables = trees_[&tree];
    variables = {&tree, findVariablesThatMayBeNone(tree, writers), {inboxFootprint}};
    for (const Call* call : writers) {
        for (const Binding& binding : call->bindings) {
            variables.written.insert(tree.variables[binding.variable].name);
        }
    }
    study(variables, tree.root, HeldSet::nothingHeld + 1);
}

bool TreeFacts::mayFail(const CheckedTree& tree, const Call& call) const {
    return call.type->mayFail || call.mayFault(trees_.at(&tree).mayBeNone);
}

const NodeFacts& TreeFacts::study(const Variables& variables, const CheckedNode& node,
                                  std::size_t first) {
    const NodeType& type = *node.call.type;
    NodeFacts facts;
    facts.first = facts.end = first;
    facts.onlyAsks = isPlainControl(type.control) || node.call.changesNothing();
    facts.leavesNoTrace = facts.onlyAsks || type.kind == NodeKind::Lasting ||
                          type.kind == NodeKind::Goal || type.kind == NodeKind::Watch;
    Triggers ofArguments = studyCall(variables, node.call, facts);
    for (const Call* step : node.decision ? node.decision->calls() : std::vector<const Call*>()) {
        NodeFacts own;
        studyCall(variables, *step, own);
        facts.triggers.merge(own.triggers);
        facts.writes.merge(own.writes);
    }
    const bool nests = nestsChildren(type.control);

    const bool punctuates = pausesAfterChildren(type.control);
    // States are numbered in the order of the walk, and a Delay pauses before its child.
    const std::size_t leading = type.control == Control::Delay ? 1 : 0;
    std::size_t next = nests ? HeldSet::nothingHeld + 1 : first + leading;
    for (const CheckedNode& child : node.children) {
        const NodeFacts& below = study(variables, child, next);
        if (!partsChildren(type.control)) {
            next = below.end + (punctuates ? 1 : 0);
        }
        facts.end = nests ? first : next;
        facts.triggers.insert(below.triggers.begin(), below.triggers.end());
        facts.reads.insert(below.reads.begin(), below.reads.end());
        facts.writes.insert(below.writes.begin(), below.writes.end());
        facts.canRun = facts.canRun || below.canRun;
        facts.onlyAsks = facts.onlyAsks && below.onlyAsks;
        facts.leavesNoTrace = facts.leavesNoTrace && below.leavesNoTrace;
    }
    if (node.subtree != nullptr) {
        studySubtree(*node.subtree, ofArguments, facts);
    }
    facts.end += ownStateCount(node);
    facts.canRun = canRunWith(node, facts.canRun);
    if (!facts.onlyAsks || overlap(facts.reads, variables.written)) {
        facts.triggers.insert(trigger::changed);
    }
    if (type.control == Control::Cooldown || type.control == Control::Hold) {
        facts.triggers.insert(trigger::timer);
    }
    studyEndings(*variables.tree, node, ofArguments, facts);
    return nodes_[&node] = std::move(facts);
}

Triggers TreeFacts::studyCall(const Variables& variables, const Call& call,
                              NodeFacts& facts) const {
    const NodeType& type = *call.type;
    Triggers ofArguments;
    Footprint reads;
    // A lasting action runs once it is reached, whatever its arguments are.
    if (type.kind != NodeKind::Lasting) {
        for (const Argument& argument : call.arguments) {
            studyExpression(variables, argument.value, ofArguments, reads);
            for (const Argument::Entry& entry : argument.entries) {
                studyExpression(variables, entry.value, ofArguments, reads);
            }
        }
        facts.argumentReads = reads;
        facts.argumentTriggers = facts.triggers = ofArguments;
        addWorldTriggers(type.signals, type.polled, facts.triggers, reads);
    }
    for (const Binding& binding : call.bindings) {
        facts.writes.insert(variables.tree->variables[binding.variable].name);
    }
    if (call.changesNothing() || type.kind == NodeKind::Watch) {
        facts.reads = std::move(reads);
    } else if (type.readsMessages()) {
        facts.writes.insert(inboxFootprint);
    }
    return ofArguments;
}

void TreeFacts::studyExpression(const Variables& variables, const Expression& expression,
                                Triggers& triggers, Footprint& reads) const {
    const ExpressionUses& uses = expression.uses();
    for (const std::size_t variable : uses.variables) {
        reads.insert(variables.tree->variables[variable].name);
    }
    for (const std::size_t index : uses.builtins) {
        const Builtin& builtin = catalog_.builtins()[index];
        addWorldTriggers(builtin.signals, builtin.polled, triggers, reads);
    }
    addWorldTriggers({}, uses.positions, triggers, reads);
}

void TreeFacts::studySubtree(const CheckedTree& subtree, Triggers& ofArguments, NodeFacts& facts) {
    study(subtree);
    const NodeFacts& body = (*this)[subtree.root];
    facts.canRun = body.canRun;
    if (body.writes.contains(inboxFootprint)) {
        facts.writes.insert(inboxFootprint);
    }
    Footprint unseen;
    for (const DeclaredVariable& variable : subtree.variables) {
        studyExpression(trees_.at(&subtree), variable.initial, ofArguments, unseen);
    }
    facts.triggers = ofArguments | body.triggers;
}

} // namespace sandtable
