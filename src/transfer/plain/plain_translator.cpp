#include "transfer/plain/plain_translator.h"

#include "compile/state_network.h"
#include "model/htn_format.h"
#include "model/notes.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Deeper questions become constraints within constraints.
constexpr int deepestPlainTest = 6;
/// A longer tail is not written twice, if that can be helped.
constexpr double longestRepeatedTail = 4;

} // namespace

PlainTranslator::Spot PlainTranslator::Spot::leadingTo(Link* onSuccess, Link* onFailure) const {
    Spot spot = *this;
    spot.success = onSuccess;
    spot.failure = onFailure;
    return spot;
}

PlainTranslator::PlainTranslator(const CheckedTree& tree, const TreeFacts& facts,
                                 FileNamer nameFile)
    : tree_(tree), facts_(facts), nameFile_(std::move(nameFile)), names_(tree.declarations) {}

std::optional<std::vector<Caveat>> PlainTranslator::translateInto(Htn& htn) {
    WrittenChain written;
    htn.root = writeHtn(tree_.root, htn.name, false, written);
    htn.nested = std::move(nested_);
    htn.memory = names_.memory();
    deriveIds(htn);
    return fits_ ? std::optional(std::move(caveats_)) : std::nullopt;
}

HtnNode PlainTranslator::writeHtn(const CheckedNode& root, const std::string& name, bool nested,
                                  WrittenChain& written) {
    const Spot top{.success = finish(true), .failure = finish(false), .nested = nested};
    const Link* first = translate(root, top);
    std::optional<WrittenChain> chain = fits_ ? writeChain(first) : std::nullopt;
    fits_ = chain.has_value();
    written = std::move(chain).value_or(WrittenChain());
    caveats_.insert(caveats_.begin(), written.caveats.begin(), written.caveats.end());

    HtnNode whole;
    whole.name = name;
    whole.source = root.children.empty() ? "" : root.source->id;
    whole.children = std::move(written.nodes);
    return whole;
}

Link* PlainTranslator::finish(bool succeeded) {
    HtnNode goal;
    goal.type = HtnNodeType::Goal;
    goal.action = HtnAction::Finish;
    goal.name = succeeded ? "Done" : "Give up";
    goal.test.kind = succeeded ? HtnTest::Kind::True : HtnTest::Kind::False;
    return chains_.link(std::move(goal));
}

/// An inner node leaves no node of its own, so its words go to the first that is made under it.
Link* PlainTranslator::translate(const CheckedNode& node, const Spot& spot) {
    const std::size_t firstOwn = chains_.count();
    Link* first = translateByType(node, spot);
    HtnNode& head = first->node;
    if (first->serial < firstOwn) {
        return first;
    }
    if (head.type == HtnNodeType::Constraint && head.name.empty() &&
        head.test.kind != HtnTest::Kind::Not) {
        head.name = node.source->name;
    }
    const std::string comment = notesOf(*node.source);
    if (!node.children.empty() && !comment.empty() && head.action != HtnAction::AddGoal) {
        head.comment = head.comment.empty() ? comment : comment + '\n' + head.comment;
    }
    return first;
}

Link* PlainTranslator::translateByType(const CheckedNode& node, const Spot& spot) {
    if (const std::optional<HtnTest> test = asTest(node, deepestPlainTest)) {
        return choose(node, *test, spot);
    }
    const auto childLeadingTo = [&](Link* success, Link* failure) {
        return translate(node.children.front(), spot.leadingTo(success, failure));
    };
    switch (node.call.type->control) {
    case Control::Task: break;
    case Control::Goal: return chains_.link(nodeFor(node, HtnNodeType::Goal));
    case Control::Scripted: return scripted(node, spot);
    case Control::Subtree: return subtree(node, spot);
    case Control::WaitUntil: return waitUntil(node, spot);
    case Control::Sequence:
    case Control::Selector:
    case Control::ReactiveSequence:
    case Control::ReactiveSelector: return inOrder(node, spot);
    case Control::IfThenElse:
    case Control::WhileDoElse: return branch(node, spot);
    case Control::Parallel:
    case Control::ParallelAll: return parallel(node, spot);
    case Control::Precondition: return precondition(node, spot);
    case Control::TryCatch: return tryCatch(node, spot);
    case Control::Forever:
    case Control::KeepRunningUntilFailure: return endlessLoop(node, spot);
    case Control::Repeat:
    case Control::Retry: return loop(node, spot);
    case Control::ForEach: return forEach(node, spot);
    case Control::Inverter: return childLeadingTo(spot.failure, spot.success);
    case Control::ForceSuccess: return childLeadingTo(spot.success, spot.success);
    case Control::ForceFailure: return childLeadingTo(spot.failure, spot.failure);
    case Control::State:
    case Control::Transition:
    case Control::Option: return translate(node.children.front(), spot);
    default: return withoutBookkeeping(node, spot);
    }
    return node.call.type->kind == NodeKind::Lasting ? lastingAction(node, spot)
                                                     : instantAction(node, spot);
}

/// The nodes whose whole point is something that they remember.
Link* PlainTranslator::withoutBookkeeping(const CheckedNode& node, const Spot& spot) {
    const auto child = [&] { return translate(node.children.front(), spot); };
    switch (node.call.type->control) {
    case Control::SequenceWithMemory:
        return leftOut(node,
                       "It is an ordinary Sequence here: it starts over after an interruption or a "
                       "failure, and spends no tick between children.",
                       inOrder(node, spot));
    case Control::WeightedRandom:
        return leftOut(node, "Nothing is drawn: the children are tried in order.",
                       inOrder(node, spot));
    case Control::Choice:
        return leftOut(node, "Nothing is weighed: the children are tried in order.",
                       inOrder(node, spot));
    case Control::States: {
        const CheckedNode* first = bodyOf(*StateNetwork(node).states.front());
        return leftOut(node, "There are no states: only the first one runs, once.",
                       first != nullptr ? translate(*first, spot) : spot.success);
    }
    case Control::Timeout:
        return leftOut(node, "There is no timer: its child runs for as long as it takes.", child());
    case Control::Cooldown:
        return leftOut(node, "There is no timer: its child may run again at once.", child());
    case Control::AsyncSequence:
    case Control::AsyncSelector:
        return leftOut(node, "It spends no tick between children.", inOrder(node, spot));
    case Control::Delay:
        return leftOut(node, "There is no timer: its child runs at once.", child());
    case Control::RunOnce:
        return leftOut(node, "Nothing is remembered: its child runs every time.", child());
    default:
        return leftOut(node, "There is no timer: it fails as soon as its child does.", child());
    }
}

std::optional<HtnTest> PlainTranslator::asTest(const CheckedNode& node, int depth) const {
    if (!facts_[node].onlyAsks || depth == 0) {
        return std::nullopt;
    }
    HtnTest test;
    switch (node.call.type->control) {
    case Control::Task:
        test = simpleTest(HtnTest::Kind::Task, node.source->type);
        test.args = node.source->args;
        test.name = node.source->name;
        test.comment = notesOf(*node.source);
        test.source = node.source->id;
        return test;
    case Control::Sequence:
    case Control::ReactiveSequence: test.kind = HtnTest::Kind::All; break;
    case Control::Selector:
    case Control::ReactiveSelector: test.kind = HtnTest::Kind::Any; break;
    case Control::Inverter: test.kind = HtnTest::Kind::Not; break;
    default: return std::nullopt;
    }
    for (const CheckedNode& child : node.children) {
        std::optional<HtnTest> operand = asTest(child, depth - 1);
        if (!operand) {
            return std::nullopt;
        }
        test.operands.push_back(std::move(*operand));
    }
    return test;
}

/// What the two ways have in common is written once, after the constraint.
Link* PlainTranslator::choose(const CheckedNode& node, const HtnTest& test, const Spot& spot) {
    Link* const yes = spot.success;
    Link* const no = spot.failure;
    if (yes == no) {
        return yes;
    }
    const auto guard = [&](const HtnTest& asked, bool answer, Link* end, Link* next) {
        Link* made =
            chains_.constraint(answer ? asked : negated(asked), answer ? yes : no, end, next);
        made->node.source = node.source->id;
        return made;
    };
    Link* const tail = sharedTail(yes, no);
    if (tail == nullptr) {
        // Other children of a Selector lead to its success too, which is best left last for them.
        Link* const shared = spot.sharedSuccess;
        const bool failFirst = shared != nullptr && sharedTail(yes, shared) == shared &&
                               shared->size > no->size + longestRepeatedTail;
        return guard(test, !failFirst, nullptr, failFirst ? yes : no);
    }
    if (tail == yes || tail == no) {
        return guard(test, tail == no, tail, tail);
    }
    const bool staysPut =
        test.kind == HtnTest::Kind::Expression; // A result: nothing else writes it.
    for (const bool first : {true, false}) {
        if (staysPut || !disturbsBefore(first ? yes : no, tail)) {
            return guard(test, first, tail, guard(test, !first, tail, tail));
        }
    }
    if (tail->size <= longestRepeatedTail) {
        return guard(test, true, nullptr, no);
    }
    HtnNode remember = nodeFor(node, HtnNodeType::Primitive, HtnAction::Remember);
    remember.test = test;
    return byResult(node, std::move(remember), spot);
}

Link* PlainTranslator::byResult(const CheckedNode& node, HtnNode primitive, const Spot& spot) {
    Link* next = spot.success;
    if (spot.success != spot.failure) {
        primitive.result = names_.addFlag(node, purpose::succeeded);
        next = choose(node, simpleTest(HtnTest::Kind::Expression, primitive.result), spot);
    }
    Link* made = chains_.link(std::move(primitive), next);
    made->disturbs = made->disturbs || !facts_[node].writes.empty();
    return made;
}

} // namespace sandtable
