// Why a node of a tree answered as it did.

#include "debug/why/inquest.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class TreeReasons {
public:
    explicit TreeReasons(Inquest& inquest) : inquest_(inquest) {}

    Statements of(Occasion at) {
        const std::vector<Occasion> inner = at.inner();
        if (inner.empty()) {
            return at.notes().scores ? ofChoice(at) : ofLeaf(at);
        }
        const Occasion last = inner.back();
        switch (at.node().call->type->control) {
        case Control::Sequence:
        case Control::ReactiveSequence:
        case Control::AsyncSequence:
        case Control::SequenceWithMemory: return inOrder(at, last, Status::Success);
        case Control::Selector:
        case Control::AsyncSelector:
        case Control::ReactiveSelector: return inOrder(at, last, Status::Failure);
        case Control::IfThenElse:
        case Control::WhileDoElse: return withEarlier(last, std::span(at.node().children).first(1));
        case Control::Parallel: return at.answer() == Status::Running ? ofRunning(inner) : of(last);
        case Control::ParallelAll: return ofRunning(inner);
        case Control::TryCatch: return ofAttempt(at, last);
        case Control::Precondition:
            return after(inquest_.say(at, at.node().title() + " let its child run."), last);
        case Control::WeightedRandom:
            return after(inquest_.say(last, last.node().title() + " was drawn at random."), last);
        case Control::Choice: return ofChoice(at);
        case Control::States: return ofNetwork(at);
        case Control::State: return ofBranch(last);
        case Control::Hold:
        case Control::ForceFailure:
            return at.answer() != last.answer() ? after(plainly(at), last) : of(last);
        default: return at.answer() == Status::Running ? ofBranch(last) : of(last);
        }
    }

    Statement verdictOn(Occasion at, std::string_view lead) {
        Statements reasons = of(at);
        Statement verdict =
            at.inner().empty() ? plainly(at) : inquest_.say(at, outcomeOf(at) + '.');
        if (!reasons.empty() && reasons.front().about == verdict.about) {
            verdict = reasons.front();
            reasons.erase(reasons.begin());
        }
        verdict.text.insert(0, lead);
        append(verdict.details, std::move(reasons));
        return verdict;
    }

private:
    static std::string outcomeOf(Occasion at) {
        return fmt::format("{} {}", at.node().title(), verbFor(at.answer()));
    }

    Statement plainly(Occasion at) {
        const Evidence& own = at.notes().calls.front();
        Statement statement = inquest_.say(at, outcomeOf(at) + endWith(own.facts));
        if (at.answer() == Status::Success) {
            statement.details = inquest_.sourceOfNews(*at.thought, own);
        }
        return statement;
    }

    Statements ofLeaf(Occasion at) {
        const OutlineNode& node = at.node();
        const NodeType& type = *node.call->type;
        const Evidence& own = at.notes().calls.front();
        if (type.onlyAsks()) {
            return {inquest_.sayEvidence(at, own, node.fullTitle())};
        }
        if (type.kind == NodeKind::Goal) {
            return {inquest_.say(at, fmt::format("It reached the goal {}.", node.title()))};
        }
        const bool isWatch = type.kind == NodeKind::Watch || type.control == Control::Transition ||
                             type.control == Control::Delay;
        const bool matters = at.answer() == Status::Failure || isWatch ||
                             (at.answer() == Status::Success && node.decides);
        return matters ? Statements{plainly(at)} : Statements();
    }

    /// A choice runs other nodes only as it decides, so its last decision is its last visit that
    /// did.
    Statements ofChoice(Occasion at) {
        const auto decision =
            at.visit().asked
                ? at
                : inquest_.recall().lastVisitBefore(at, at.visit().node,
                                                    [](const Visit& visit) { return visit.asked; });
        Statements reasons;
        if (decision && decision->notes().scores) {
            const ScoreCard& card = *decision->notes().scores;
            Statement chosen =
                inquest_.say(*decision, fmt::format("{} {}.", at.node().title(), card.summary));
            for (std::size_t rank = 0; rank < card.lines.size(); ++rank) {
                Statement line{card.lines[rank].text, chosen.about};
                line.about.tick.reset();
                line.about.address = decision->outline()[decision->node().children[rank]].address;
                for (const std::string& part : card.lines[rank].parts) {
                    line.details.push_back({part});
                }
                chosen.details.push_back(std::move(line));
            }
            reasons.push_back(std::move(chosen));
        }
        if (const std::vector<Occasion> inner = at.inner(); !inner.empty()) {
            append(reasons, ofBranch(inner.back()));
        }
        return reasons;
    }

    /// How the network came to its state, why it stays, and what the state does.
    Statements ofNetwork(Occasion at) {
        const std::vector<Occasion> inner = at.inner();
        const auto isState = [](Occasion each) {
            return each.node().call->type->control == Control::State;
        };
        const Occasion last = inner.back();
        if (!isState(last) && last.answer() == Status::Success) {
            return after(inquest_.say(last, last.node().title() + " ended the network."), last);
        }
        const auto state = std::find_if(inner.rbegin(), inner.rend(), isState);
        if (state == inner.rend()) {
            return of(last);
        }
        Statement current =
            inquest_.say(*state, fmt::format("It is in the state {}.", state->node().title()));
        if (const std::optional<Occasion> way = lastTransitionIn(at, *state)) {
            const bool ledHere = *way->node().call->argument("to").value.constant() ==
                                 Value(Text(state->node().name));
            current.details.push_back(verdictOn(
                *way, ledHere
                          ? "The last transition: "
                          : "It was taken up again after an interruption. The last transition: "));
        }
        for (const Occasion each : inner) {
            if (!isState(each) && each.answer() == Status::Failure && inquest_.mayLookFurther()) {
                current.details.push_back(verdictOn(each, "It stays, since "));
            }
        }
        return after(std::move(current), *state);
    }

    /// Since the network began.
    std::optional<Occasion> lastTransitionIn(Occasion network, Occasion state) {
        const Outline& outline = network.outline();
        const auto isFresh = [](const Visit& visit) { return visit.fresh; };
        const auto isTaken = [](const Visit& visit) { return visit.answer == Status::Success; };
        const auto began = inquest_.recall().lastVisitBefore(state, network.visit().node, isFresh);
        std::vector<std::size_t> nodes = network.node().children;
        for (const std::size_t child : network.node().children) {
            std::ranges::copy(outline[child].children, std::back_inserter(nodes));
        }
        std::optional<Occasion> latest;
        for (const std::size_t node : nodes) {
            if (outline[node].call->type->control != Control::Transition) {
                continue;
            }
            const Tick since = latest  ? latest->thought->tick + 1
                               : began ? began->thought->tick
                                       : 0;
            const auto taken = inquest_.recall().lastVisit(
                network.thought->thinker, outline[node].key, isTaken, since, network.thought->tick);
            latest = taken ? taken : latest;
        }
        return latest;
    }

    /// A branch that has ended goes by its name, if it has one.
    Statements ofBranch(Occasion at) {
        Statements reasons = of(at);
        if (at.answer() == Status::Running || at.node().name.empty() || at.inner().empty() ||
            reasons.empty()) {
            return reasons;
        }
        const std::string outcome = outcomeOf(at) + '.';
        if (reasons.size() == 1) {
            reasons.front().text.insert(0, outcome + ' ');
            return reasons;
        }
        Statement whole = inquest_.say(at, outcome);
        whole.details = std::move(reasons);
        return {whole};
    }

    Statements after(Statement first, Occasion child) {
        Statements reasons{std::move(first)};
        append(reasons, of(child));
        return reasons;
    }

    Statements ofRunning(std::span<const Occasion> children) {
        Statements reasons;
        for (const Occasion child : children) {
            if (inquest_.mayLookFurther()) {
                append(reasons, ofBranch(child));
            }
        }
        return reasons;
    }

    /// The last child runs because an earlier one failed.
    Statements ofAttempt(Occasion at, Occasion last) {
        const std::span<const std::size_t> children = at.node().children;
        if (last.visit().node != children.back()) {
            return inOrder(at, last, Status::Success);
        }
        std::optional<Occasion> failed;
        for (const std::size_t child : children.first(children.size() - 1)) {
            const auto ended = inquest_.recall().lastVisitBefore(last, child, isEnding);
            if (!failed && ended && ended->answer() == Status::Failure) {
                failed = ended;
            }
        }
        return failed ? after(verdictOn(*failed, "It cleans up, since "), last) : of(last);
    }

    /// One child can end it alone. To get past a child, it needs each to answer `onward`.
    Statements inOrder(Occasion at, Occasion last, Status onward) {
        if (at.answer() != Status::Running && at.answer() != onward) {
            return of(last);
        }
        std::vector<std::size_t> earlier;
        std::ranges::copy_if(at.node().children, std::back_inserter(earlier),
                             [&](std::size_t child) {
                                 return child < last.visit().node &&
                                        (onward == Status::Failure || at.outline()[child].decides);
                             });
        return withEarlier(last, earlier);
    }

    Statements withEarlier(Occasion last, std::span<const std::size_t> siblings) {
        Statements reasons;
        for (const std::size_t sibling : siblings) {
            if (sibling == last.visit().node || !inquest_.mayLookFurther()) {
                continue;
            }
            if (const auto ended = inquest_.recall().lastVisitBefore(last, sibling, isEnding)) {
                Statements more = ofBranch(*ended);
                const bool isMute = more.empty() && ended->answer() == Status::Failure;
                append(reasons, isMute ? Statements{plainly(*ended)} : std::move(more));
            }
        }
        append(reasons, ofBranch(last));
        return reasons;
    }

    Inquest& inquest_;
};

} // namespace

Statements treeReasonsFor(Inquest& inquest, Occasion occasion) {
    return TreeReasons(inquest).of(occasion);
}

Statement treeVerdictOn(Inquest& inquest, Occasion occasion, std::string_view lead) {
    return TreeReasons(inquest).verdictOn(occasion, lead);
}

} // namespace sandtable
