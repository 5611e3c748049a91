#include "model/notes.h"
#include "transfer/plain/plain_translator.h"

namespace sandtable {

using Occasion = Caveat::Occasion;

HtnNode PlainTranslator::nodeFor(const CheckedNode& node, HtnNodeType type, HtnAction action) {
    HtnNode made;
    made.type = type;
    made.action = action;
    made.name = node.source->name;
    made.comment = node.children.empty() ? notesOf(*node.source) : "";
    made.source = node.source->id;
    return made;
}

HtnNode PlainTranslator::taskNode(const CheckedNode& node, HtnNodeType type) const {
    HtnNode made = nodeFor(node, type);
    made.task = node.source->type;
    made.args = argumentsNamingHtns(node, nameFile_);
    made.out = node.source->out;
    return made;
}

Link* PlainTranslator::instantAction(const CheckedNode& node, const Spot& spot) {
    const bool answers = node.call.type->mayFail;
    Link* action = byResult(node, taskNode(node, HtnNodeType::Primitive),
                            answers ? spot : spot.leadingTo(spot.success, spot.success));
    if (!answers && spot.success != spot.failure && facts_.mayFail(tree_, node.call)) {
        action->caveats.push_back({node.source->id,
                                   "If an argument has no value, it fails in the tree, but the HTN "
                                   "goes on as if it had succeeded.",
                                   Occasion::Failure});
    }
    return action;
}

Link* PlainTranslator::lastingAction(const CheckedNode& node, const Spot& spot) {
    // A replan would lose its results. And a nested HTN is walked whenever its neighbors are.
    const bool interrupts = spot.success->endsLap && facts_[node].writes.empty() &&
                            (!spot.nested || spot.history == History::None);
    HtnNode made = taskNode(node, interrupts ? HtnNodeType::InterruptGoal : HtnNodeType::Primitive);
    made.stacked = !interrupts;
    Link* action = chains_.link(std::move(made), interrupts ? nullptr : spot.success);

    const bool mayFail = !node.call.type->neverFails || facts_.mayFail(tree_, node.call);
    if (mayFail && spot.success != spot.failure) {
        action->caveats.push_back(
            {node.source->id,
             interrupts ? "If it fails, the tree goes on to what follows a failure, but the HTN "
                          "replans from the top, and may try it again."
                        : "If it fails, the tree goes on to what follows a failure, but the HTN "
                          "goes on as if it had succeeded.",
             Occasion::Failure});
    }
    if (interrupts && spot.history != History::None && spot.watched.empty()) {
        action->caveats.push_back(
            {node.source->id,
             "If a caller or a change of command makes the HTN replan while this runs, the nodes "
             "before it are walked again. The tree would let it go on.",
             Occasion::Replan});
    }
    return holding(action, node, spot);
}

Link* PlainTranslator::holding(Link* link, const CheckedNode& node, const Spot& spot) {
    if (spot.watched.empty()) {
        return link;
    }
    Triggers triggers = spot.watched;
    const auto warn = [&](const char* text) {
        link->caveats.push_back({node.source->id, text, Occasion::Replan});
    };
    if (spot.history == History::Actions) {
        // These fire at once, and it would never get past the actions before it.
        for (const std::string_view eager : {trigger::poll, trigger::changed, trigger::timer}) {
            triggers.erase(eager);
        }
        warn(triggers.empty()
                 ? "Nothing interrupts it, since a replan would repeat the actions before it. The "
                   "tree goes on watching the branches above it."
                 : "It replans on events alone, and then repeats the actions before it. The tree "
                   "watches the branches above it all the time, and resumes here.");
    } else if (spot.history == History::Questions) {
        warn("A replan while it runs asks the conditions before it again, and may turn away. The "
             "tree asked them once.");
    }
    if (spot.lapActs && spot.history == History::None) {
        warn("When it ends or is interrupted, the tree may do a lap's instant actions twice in "
             "that tick, and the HTN once.");
    }
    link->node.triggers.assign(triggers.begin(), triggers.end());
    return link;
}

Link* PlainTranslator::pause(const CheckedNode& node, const Spot& spot, const Triggers& triggers) {
    Link* made = holding(chains_.link(nodeFor(node, HtnNodeType::InterruptGoal, HtnAction::Pause)),
                         node, spot);
    const Triggers all = spot.watched | triggers;
    made->node.triggers.assign(all.begin(), all.end());
    return made;
}

Link* PlainTranslator::subtree(const CheckedNode& node, const Spot& spot) {
    HtnNode call = nodeFor(node, HtnNodeType::Primitive, HtnAction::AddGoal);
    call.args = argumentsNamingHtns(node, nameFile_);
    call.stacked = facts_[node].canRun;
    Link* made = byResult(node, std::move(call), spot);
    return facts_[node].canRun ? holding(made, node, spot) : made;
}

Link* PlainTranslator::waitUntil(const CheckedNode& node, const Spot& spot) {
    if (!spot.isAtTheTop() || spot.inLoop) {
        return nest(node, spot);
    }
    Link* waiting = pause(node, spot, facts_[node].triggers);
    if (facts_.mayFail(tree_, node.call)) {
        waiting->caveats.push_back(
            {node.source->id, "If its test has no value, it fails in the tree, but the HTN waits.",
             Occasion::Failure});
    }
    HtnTest test = simpleTest(HtnTest::Kind::Task, "Condition");
    test.args = node.source->args;
    test.source = node.source->id;
    return chains_.constraint(negated(std::move(test)), waiting, nullptr, spot.success);
}

Link* PlainTranslator::scripted(const CheckedNode& node, const Spot& spot) {
    const std::string letters = constantOf(node, "returns")->text().string();
    const std::size_t answer = letters.find_first_not_of('R');
    if (answer == std::string::npos) {
        return spot.isAtTheTop() ? pause(node, spot, {}) : nest(node, spot);
    }
    Link* next = letters[answer] == 'S' ? spot.success : spot.failure;
    return letters.find_first_not_of(letters.front()) == std::string::npos
               ? next
               : leftOut(node, "It keeps no turn: its first success or failure is its only answer.",
                         next);
}

} // namespace sandtable
