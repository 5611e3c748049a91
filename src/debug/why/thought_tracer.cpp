#include "debug/why/thought_tracer.h"

#include "debug/why/explanation.h"
#include "debug/why/value_parts.h"
#include "minds/htn/htn_counters.h"
#include "tasks/actor.h"
#include "tasks/argument_types.h"
#include "world/command_chain.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Lets a task explain itself. Whatever it would change goes nowhere.
class SilentActor final : public Actor {
public:
    explicit SilentActor(const WorldHost& host) : host_(host) {}

    [[nodiscard]] const WorldHost& host() const override { return host_; }
    void setResult(std::string_view /*name*/, const Value& /*value*/) override {}
    void blame(Fault /*fault*/) override {}
    [[nodiscard]] OrderId order() const override { return {}; }
    bool takeMessage(std::size_t /*index*/) override { return false; }
    double draw(std::string_view /*purpose*/) override { return 0; }

private:
    const WorldHost& host_;
};

std::string joinedClauses(const std::string& one, const std::string& other) {
    return one.empty() || other.empty() ? one + other : one + "; " + other;
}

/// What a timer of the node's own has to do with its answer, if anything.
std::string timerFacts(const OutlineNode& node, const Visit& visit, bool reachedChild,
                       const Viewpoint& view) {
    const Control control = node.call->type->control;
    const bool refuses = control == Control::Cooldown && !reachedChild;
    const bool holds = control == Control::Hold && visit.answer == Status::Success;
    const bool waits = control == Control::Delay && !reachedChild;
    const Tick until = refuses || holds || waits ? view.behavior->counters[node.counters] : 0;
    if (until <= view.world.tick) {
        return {};
    }
    const char* doing = waits ? "it waits until " : "it stays true until ";
    return (refuses ? "it is cooling down until " : doing) +
           spokenTime(view.scenario.timeAt(until));
}

void listStateTerms(const OutlineNode& node, const HtnCheck& check, const HtnProgram& htn,
                    const Behavior& behavior, std::vector<std::string>& clauses) {
    const Status answer = behavior.marks[markOf(htn, check)];
    if (answer == Status::Idle || check.call) {
        return;
    }
    for (const HtnCheck& operand : check.operands) {
        listStateTerms(node, operand, htn, behavior, clauses);
    }
    const auto term = std::ranges::find(node.terms, &check, &OutlineNode::TestTerm::check);
    if (term != node.terms.end() && node.terms.size() > 1) {
        clauses.push_back(fmt::format("“{}” is {}", term->caption, answer == Status::Success));
    }
}

} // namespace

bool ThoughtTracer::begin(const Program& /*program*/, const WorldHost& host) {
    const Viewpoint& view = host.view();
    const Behavior& behavior = *view.behavior;
    if (view.self != entity_ && !(behavior.unit && belongsTo(view.world, entity_, behavior.unit))) {
        return false;
    }
    host_ = &host;
    thoughts_.push_back({.thinker = {entity_, behavior.unit, behavior.name},
                         .outline = outlines_(behavior.program),
                         .tick = view.world.tick,
                         .runner = view.self,
                         .position = view.world.body(view.self).position,
                         .givenBy = behavior.givenBy,
                         .givenAt = behavior.givenAt});
    return true;
}

std::size_t ThoughtTracer::add(Visit visit) {
    Thought& thought = thoughts_.back();
    visit.end = static_cast<std::uint32_t>(thought.visits.size() + 1);
    thought.visits.push_back(visit);
    if (closely_) {
        thought.notes.emplace_back();
    }
    return thought.visits.size() - 1;
}

void ThoughtTracer::entered(const TracedNode& node, bool fresh) {
    open_.push_back(
        {add({.node = static_cast<std::uint32_t>(node.index), .fresh = fresh}), node.variables});
    if (closely_ && node.call != nullptr) {
        Evidence& own = thoughts_.back().notes.back().calls.emplace_back(
            evidenceOf(*node.call, node.variables));
        // Other nodes read their arguments only as they start.
        const bool asksAgain = node.call->type->kind == NodeKind::Watch ||
                               (node.call->type->control == Control::Precondition &&
                                node.call->argument("every_tick").value.constant()->boolean());
        if (!fresh && !asksAgain) {
            own.facts.clear();
        }
    }
}

void ThoughtTracer::halted(const TracedNode& node) {
    add({.node = static_cast<std::uint32_t>(node.index), .halt = true});
}

void ThoughtTracer::forced(const TracedNode& node, Status /*result*/) {
    // The outcome of an HTN's task is forced before the walk, and so in no visit to its node.
    if (!closely_ || open_.empty() ||
        thoughts_.back().visits[open_.back().index].node != node.index) {
        return;
    }
    VisitNotes& notes = thoughts_.back().notes[open_.back().index];
    (notes.calls.empty() ? notes.terms : notes.calls.front().facts) = "you forced that result";
}

void ThoughtTracer::ran(const Call& call, std::span<const Value> arguments, bool succeeded) {
    Thought& thought = thoughts_.back();
    const OpenVisit& open = open_.back();
    thought.visits[open.index].asked = true;
    if (!closely_) {
        return;
    }
    std::vector<Evidence>& calls = thought.notes[open.index].calls;
    if (thought.outline->htn() != nullptr) {
        calls.push_back(evidenceOf(call, open.variables));
    }
    Evidence& evidence = calls.back();
    evidence.succeeded = succeeded;
    // An action that succeeded has already changed what it would speak of.
    const bool canExplain = call.type->code.explain && arguments.size() == call.arguments.size() &&
                            (!succeeded || call.type->kind != NodeKind::Instant);
    if (canExplain) {
        SilentActor actor(*host_);
        evidence.facts = joinedClauses(call.type->code.explain(actor, arguments), evidence.facts);
    }
}

void ThoughtTracer::decided(const Decision& decision, const Decision::Case* held) {
    if (closely_) {
        thoughts_.back().notes[open_.back().index].scores =
            scoreCardOf(decision, held, open_.back().variables, *host_);
    }
}

void ThoughtTracer::answered(const TracedNode& /*node*/, Status answer) {
    Thought& thought = thoughts_.back();
    const std::size_t index = open_.back().index;
    open_.pop_back();
    Visit& visit = thought.visits[index];
    visit.answer = answer;
    visit.end = static_cast<std::uint32_t>(thought.visits.size());
    if (closely_) {
        finishNotes({&thought, index}, thought.notes[index]);
    }
}

Evidence ThoughtTracer::evidenceOf(const Call& call, std::span<const Value> variables) const {
    Evidence evidence{.call = &call,
                      .facts = partsOfArguments(call, variables, *host_, !call.type->code.explain)};
    if (const Parameter* parameter = newsParameterOf(*call.type)) {
        const Outcome name = call.argument(parameter->name).value.evaluate(variables, *host_);
        evidence.news = name && name.value().isText() ? name.value().text() : Text();
    }
    return evidence;
}

void ThoughtTracer::finishNotes(Occasion occasion, VisitNotes& notes) const {
    const OutlineNode& node = occasion.node();
    const Behavior& behavior = *host_->view().behavior;
    if (node.step == nullptr) {
        Evidence& own = notes.calls.front();
        own.succeeded = occasion.answer() != Status::Failure;
        own.facts = joinedClauses(
            timerFacts(node, occasion.visit(), !occasion.inner().empty(), host_->view()),
            own.facts);
    } else if (node.step->hasTest() && notes.terms.empty()) {
        std::vector<std::string> clauses;
        listStateTerms(node, node.step->test, *occasion.outline().htn(), behavior, clauses);
        notes.terms = fmt::format("{}", fmt::join(clauses, ", "));
    }
    for (Evidence& evidence : notes.calls) {
        const Value* reason = findField(behavior.failures, evidence.call->label.address.view());
        if (!evidence.succeeded && reason != nullptr) {
            std::string unquoted = reason->text().string();
            std::erase(unquoted, '\'');
            evidence.facts = joinedClauses(reason->text().string(),
                                           evidence.facts == unquoted ? "" : evidence.facts);
        }
    }
}

} // namespace sandtable
