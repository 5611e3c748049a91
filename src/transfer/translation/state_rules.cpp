#include "compile/decisions/decision_writer.h"
#include "compile/state_network.h"
#include "transfer/translation/titles.h"
#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable {

/// A network is an HTN that keeps the name of its state in a variable, and has a nested HTN for
/// what each state runs. A walk tries the transitions, walks the state's HTN, tries those that wait
/// for that to end, and waits. After one of the latter it walks again, to start the new state.
class NetworkTranslator {
public:
    NetworkTranslator(TreeTranslator& translator, const CheckedNode& node)
        : translator_(translator),
          maker_(translator.maker_),
          node_(node),
          network_(node),
          interrupts_(std::ranges::any_of(network_.ways,
                                          [](const Way& way) { return way.terms.interrupts; })),
          state_(maker_.addMemory(node, {"state", "text", "The state that “{}” is in."}, "")),
          outcome_(maker_.addMemory(
              node,
              {"outcome", "bool",
               "Whether what the state of “{}” runs succeeded; None until it ends."},
              {})),
          moved_(maker_.addFlag(
              node, {"moved", "bool", "Whether “{}” has changed its state on this tick."})) {
        if (interrupts_) {
            interrupted_ = maker_.addMemory(
                node, {"interrupted", "text", "The state that “{}” is to take up again, if any."},
                "");
            setAside_ = maker_.addMemory(
                node,
                {"set_aside", "bool", "The outcome of the state of “{}” that was interrupted."},
                {});
        }
    }

    /// Nothing, its `again`, and a `wait` for each state.
    [[nodiscard]] std::size_t heldStates() const { return firstWait + network_.states.size(); }

    Fragment translate(const HeldSet& reach) {
        reach_ = reach;
        Fragment bodies = walkBodies();
        Fragment whole = when(Guard(HeldSet::of(HeldSet::nothingHeld)), [&](const HeldSet& at) {
            Json::Object values{{state_, asArgument(*network_.states.front())}, {outcome_, {}}};
            if (interrupts_) {
                values.push_back({interrupted_, ""});
            }
            return FragmentMaker::assignment(node_, std::move(values), at);
        });
        whole.append(when(Guard(reach - HeldSet::of(again)), [&](const HeldSet& at) {
            return FragmentMaker::assignment(node_, {{moved_, false}}, at);
        }));
        whole.append(tryTransitions(true));
        whole.append(std::move(bodies));
        whole.append(afterTheBody());
        for (std::size_t rank = 0; rank < network_.states.size(); ++rank) {
            const bool isLast = rank + 1 == network_.states.size();
            whole.append(when(isLast ? Formula(true) : isIn(*network_.states[rank]),
                              [&](const HeldSet&) { return waitIn(rank); }));
        }
        return whole;
    }

private:
    using Way = StateNetwork::Way;
    static constexpr std::size_t again = HeldSet::nothingHeld + 1;
    static constexpr std::size_t firstWait = again + 1;

    static std::string literalFor(const CheckedNode& state) {
        return asLiteral(state.source->name);
    }
    static Json asArgument(const CheckedNode& state) {
        const std::string& name = state.source->name;
        return name.find_first_of("{}") == std::string::npos ? name : '{' + literalFor(state) + '}';
    }
    [[nodiscard]] Formula isIn(const CheckedNode& state) const {
        return Formula::comparison(state_, "==", literalFor(state));
    }
    [[nodiscard]] Formula isUnmoved() const { return !flag(moved_); }
    [[nodiscard]] Formula goesOn() const { return Formula::comparison(outcome_, "is", "None"); }
    [[nodiscard]] Formula isUndisturbed() const {
        return Formula::comparison(interrupted_, "==", "''");
    }

    Fragment when(const Guard& guard, const FragmentMaker::Body& body,
                  const CheckedNode* owner = nullptr) {
        return maker_.guarded(owner != nullptr ? *owner : node_, guard, reach_,
                              [&](const HeldSet& at) {
                                  Fragment inner = body(at);
                                  inner.success = {};
                                  return inner;
                              });
    }
    Fragment when(const Formula& test, const FragmentMaker::Body& body,
                  const CheckedNode* owner = nullptr) {
        return when(Guard(reach_, test), body, owner);
    }

    Fragment walkBodies() {
        Fragment whole = Fragment::answering(reach_, false);
        for (const CheckedNode* state : network_.states) {
            if (const CheckedNode* body = bodyOf(*state)) {
                Fragment adding = translator_.addingBranch(*body, isIn(*state) & goesOn(), reach_,
                                                           outcome_, adders_);
                adderOf_[state] = adders_.back();
                whole.append(labeledAs(*state, std::move(adding)));
            }
        }
        return whole;
    }

    /// The constraint that leads into it takes the name, the comment and the address of the node.
    static Fragment labeledAs(const CheckedNode& node, Fragment fragment) {
        if (!fragment.drafts.empty()) {
            Draft whole = FragmentMaker::draftFor(node, HtnNodeType::Compound);
            whole.reach = fragment.drafts.back().reach;
            whole.children = std::exchange(fragment.drafts, {});
            fragment.drafts.push_back(std::move(whole));
        }
        return fragment;
    }

    Fragment tryTransitions(bool anytime) {
        Fragment whole = Fragment::answering(reach_, false);
        for (const Way& way : network_.ways) {
            if ((way.terms.time == TransitionTime::Anytime) != anytime) {
                continue;
            }
            const CheckedNode& transition = *way.transition;
            whole.append(when(
                appliesNow(way),
                [&](const HeldSet& at) {
                    Fragment test =
                        transition.children.empty()
                            ? Fragment::answering(at, true)
                            : translator_.translate(transition.children.front(), {at, {}});
                    test.append(when(
                        test.success, [&](const HeldSet& open) { return take(way, open); },
                        &transition));
                    return test;
                },
                &transition));
        }
        return whole;
    }

    [[nodiscard]] Formula appliesNow(const Way& way) const {
        Formula test = isUnmoved();
        if (way.from != nullptr || way.to != nullptr) {
            test = test & (way.from != nullptr ? isIn(*way.from) : !isIn(*way.to));
        }
        if (way.terms.time == TransitionTime::AfterSuccess ||
            way.terms.time == TransitionTime::AfterFailure) {
            test =
                test & Formula::comparison(
                           outcome_,
                           "==", way.terms.time == TransitionTime::AfterSuccess ? "True" : "False");
        }
        if (way.terms.interrupts) {
            test = test & isUndisturbed();
        }
        const CheckedNode& transition = *way.transition;
        const Value* constant = constantOf(transition, "when");
        return test &
               (constant != nullptr
                    ? Formula(*constant == Value(true))
                    : Formula::expression(withoutBraces(transition.source->args["when"].string()),
                                          translator_.facts_[transition].argumentReads));
    }

    Fragment take(const Way& way, const HeldSet& at) {
        if (way.to == nullptr) {
            return TreeTranslator::finishing(*way.transition,
                                             way.terms.succeeds ? Guard(at) : Guard(), at);
        }
        std::vector<std::string> left;
        for (const CheckedNode* state : network_.states) {
            if (adderOf_.contains(state) &&
                (way.from != nullptr ? state == way.from : state != way.to)) {
                left.push_back(adderOf_.at(state));
            }
        }
        Fragment whole = Fragment::answering(at, false);
        if (!left.empty()) {
            Draft leave = FragmentMaker::bookkeeping(*way.transition, HtnNodeType::Primitive,
                                                     way.terms.interrupts ? HtnAction::Suspend
                                                                          : HtnAction::Drop);
            leave.node.awaited = std::move(left);
            leave.cue = "Going to " + way.to->source->name;
            whole.append(FragmentMaker::primitive(std::move(leave), at, {}));
        }
        whole.append(moving(*way.transition, assignmentsOf(way), at));
        return whole;
    }

    [[nodiscard]] Json::Object assignmentsOf(const Way& way) const {
        Json::Object values;
        if (way.terms.interrupts) {
            values = {{interrupted_, '{' + state_ + '}'},
                      {setAside_, '{' + outcome_ + '}'},
                      {outcome_, {}}};
        } else if (interrupts_) {
            const std::string resumes = fmt::format("{} == {}", interrupted_, literalFor(*way.to));
            values = {{outcome_, fmt::format("{{{} if {} else None}}", setAside_, resumes)},
                      {interrupted_, way.from == nullptr ? ""
                                                         : fmt::format("{{'' if {} else {}}}",
                                                                       resumes, interrupted_)}};
        } else {
            values = {{outcome_, {}}};
        }
        values.push_back({state_, asArgument(*way.to)});
        return values;
    }

    [[nodiscard]] Fragment moving(const CheckedNode& owner, Json::Object values,
                                  const HeldSet& at) const {
        values.push_back({moved_, true});
        Fragment move = FragmentMaker::assignment(owner, std::move(values), at);
        Draft& draft = move.drafts.front();
        draft.node.name = &owner == &node_ ? "" : owner.source->name;
        draft.cue = &owner == &node_ ? "Resuming" : titleOf(owner);
        draft.reads = {state_, outcome_, moved_};
        if (interrupts_) {
            draft.reads.insert({interrupted_, setAside_});
        }
        return move;
    }

    Fragment afterTheBody() {
        return when(isUnmoved() & !goesOn(), [&](const HeldSet&) {
            Fragment whole = tryTransitions(false);
            if (interrupts_) {
                whole.append(when(isUnmoved() & !isUndisturbed(), [&](const HeldSet& at) {
                    return moving(node_,
                                  {{state_, '{' + interrupted_ + '}'},
                                   {outcome_, '{' + setAside_ + '}'},
                                   {interrupted_, ""}},
                                  at);
                }));
            }
            whole.append(when(flag(moved_), [&](const HeldSet&) {
                return holding(HtnAction::Again, again, {});
            }));
            Formula isFinal(false);
            for (const CheckedNode* state : network_.states) {
                isFinal = network_.isFinal(*state) && adderOf_.contains(state)
                              ? isFinal | isIn(*state)
                              : isFinal;
            }
            whole.append(when(isFinal, [&](const HeldSet& at) {
                return TreeTranslator::finishing(node_, Guard(at, flag(outcome_)), at);
            }));
            return whole;
        });
    }

    Fragment waitIn(std::size_t rank) {
        const CheckedNode& state = *network_.states[rank];
        Triggers triggers{trigger::changed};
        for (const Way& way : network_.ways) {
            if (way.from == &state || (way.from == nullptr && way.to != &state)) {
                triggers = std::move(triggers) | translator_.facts_[*way.transition].triggers;
            }
        }
        Fragment wait = holding(adders_.empty() ? HtnAction::Pause : HtnAction::Wait,
                                firstWait + rank, triggers);
        wait.drafts.front().node.source = state.source->id;
        wait.drafts.front().cue = "Staying in " + state.source->name;
        return wait;
    }

    /// Every nested HTN is kept, since the transitions drop those that they leave.
    [[nodiscard]] Fragment holding(HtnAction action, std::size_t held,
                                   const Triggers& triggers) const {
        Fragment goal = TreeTranslator::control(node_, action, held, triggers);
        goal.drafts.front().node.awaited = adders_;
        return goal;
    }

    TreeTranslator& translator_;
    FragmentMaker& maker_;
    const CheckedNode& node_;
    StateNetwork network_;
    bool interrupts_;
    std::string state_;
    std::string outcome_;
    std::string moved_;
    std::string interrupted_;
    std::string setAside_;
    HeldSet reach_;
    std::vector<std::string> adders_; ///< The ids of the add_goal nodes.
    std::map<const CheckedNode*, std::string> adderOf_;
};

Fragment TreeTranslator::states(const CheckedNode& node, const Place& place) {
    NetworkTranslator network(*this, node);
    return callingOwnHtn(node, place, network.heldStates(),
                         [&](const HeldSet& reach) { return network.translate(reach); });
}

} // namespace sandtable
