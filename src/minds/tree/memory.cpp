#include "minds/tree/ticker.h"
#include "minds/tree/tree_runtime.h"
#include "tasks/argument_types.h"

#include <algorithm>
#include <unordered_map>

namespace sandtable {
namespace {

auto variablesIn(auto& behavior, const TreeProgram::Scope& scope) {
    return std::span(behavior.variables).subspan(scope.firstVariable, scope.variables.size());
}

std::optional<double> scoreOf(const TreeProgram& program, const Behavior& behavior,
                              std::uint32_t node) {
    const std::uint32_t parent = program.nodes[node].parent;
    const TreeProgram::Node& choice = program.nodes[parent];
    if (node == 0 || choice.control != Control::Choice || behavior.marks[parent] == Status::Idle) {
        return std::nullopt;
    }
    std::size_t rank = 0;
    for (std::uint32_t child = parent + 1; child != node; child = program.nodes[child].end) {
        ++rank;
    }
    const std::optional<std::size_t> variable =
        program.decisions[choice.extra].candidates[rank].score;
    const Value score =
        variable ? variablesIn(behavior, program.scopes[choice.scope])[*variable] : Value();
    return score.isNumber() ? std::optional(score.number()) : std::nullopt;
}

/// Carries node memory across an edit. A node keeps its memory if its address, type, arguments and
/// parent are unchanged, and goes on running if its parent does too.
class Inheritance {
public:
    Inheritance(const TreeProgram& before, const Behavior& old, const TreeProgram& after,
                Behavior& fresh)
        : before_(before), old_(old), after_(after), fresh_(fresh) {
        for (std::size_t node = 0; node < before.calls.size(); ++node) {
            oldNodes_.emplace(before.calls[node].label.address.view(), node);
        }
    }

    std::vector<OrderId> carryNodes() {
        std::vector<OrderId> kept;
        for (std::size_t node = 0; node < after_.nodes.size(); ++node) {
            const auto was = unedited(node);
            if (!was) {
                continue;
            }
            const TreeProgram::Node& now = after_.nodes[node];
            std::copy_n(old_.counters.begin() + before_.nodes[*was].counters, countersOf(now),
                        fresh_.counters.begin() + now.counters);
            if (now.control == Control::SequenceWithMemory) {
                fresh_.counters[now.counters] = newRank(*was, node);
            }
            if (now.control == Control::ForEach) {
                fresh_.variables[now.extra] = old_.variables[before_.nodes[*was].extra];
            }
            const bool parentRuns = node == 0 || fresh_.marks[now.parent] == Status::Running;
            const Status mark = old_.marks[*was];
            if (mark != Status::Running || (parentRuns && mayRunAt(node))) {
                fresh_.marks[node] = mark;
            }
            if (now.lasting && fresh_.marks[node] == Status::Running) {
                kept.emplace_back(static_cast<std::size_t>(fresh_.counters[now.counters]));
            }
        }
        return kept;
    }

private:
    [[nodiscard]] static std::string_view parentAddress(const TreeProgram& program,
                                                        std::size_t node) {
        return node == 0 ? "" : program.calls[program.nodes[node].parent].label.address.view();
    }

    [[nodiscard]] std::optional<std::size_t> unedited(std::size_t node) const {
        const auto found = oldNodes_.find(after_.calls[node].label.address.view());
        const bool same =
            found != oldNodes_.end() &&
            before_.calls[found->second].fingerprint == after_.calls[node].fingerprint &&
            parentAddress(before_, found->second) == parentAddress(after_, node) &&
            itemsStillFit(found->second, node) &&
            // A choice remembers its children by their places.
            (after_.nodes[node].control != Control::Choice ||
             childrenOf(before_, found->second) == childrenOf(after_, node));
        return same ? std::optional(found->second) : std::nullopt;
    }

    /// A ForEach holds items of its variable's type, and so starts over if that has changed.
    [[nodiscard]] bool itemsStillFit(std::size_t was, std::size_t node) const {
        return after_.nodes[node].control != Control::ForEach ||
               before_.calls[was].bindings.front().type == after_.calls[node].bindings.front().type;
    }

    [[nodiscard]] static std::vector<std::string_view> childrenOf(const TreeProgram& program,
                                                                  std::size_t node) {
        std::vector<std::string_view> addresses;
        for (auto child = node + 1; child < program.nodes[node].end;
             child = program.nodes[child].end) {
            addresses.push_back(program.calls[child].label.address.view());
        }
        return addresses;
    }

    /// Where a SequenceWithMemory's current child has moved to; its old place if it has gone.
    [[nodiscard]] std::int64_t newRank(std::size_t was, std::size_t node) const {
        const std::int64_t rank = old_.counters[before_.nodes[was].counters];
        const auto oldChildren = childrenOf(before_, was);
        const auto children = childrenOf(after_, node);
        const auto moved = rank < std::ssize(oldChildren)
                               ? std::ranges::find(children, *(oldChildren.begin() + rank))
                               : children.end();
        return moved != children.end() ? moved - children.begin()
                                       : std::min<std::int64_t>(rank, std::ssize(children));
    }

    /// A branch that has been moved into a condition's place, or out of it, must start over.
    [[nodiscard]] bool mayRunAt(std::size_t node) const {
        const std::size_t parent = after_.nodes[node].parent;
        if (node == 0 || after_.nodes[parent].control != Control::IfThenElse) {
            return true;
        }
        const std::size_t was = *unedited(node);
        return (node == parent + 1) == (was == before_.nodes[was].parent + 1);
    }

    const TreeProgram& before_;
    const Behavior& old_;
    const TreeProgram& after_;
    Behavior& fresh_;
    std::unordered_map<std::string_view, std::size_t> oldNodes_;
};

} // namespace

void prepare(const TreeProgram& program, Behavior& behavior, const Host& host) {
    behavior.variables.assign(program.variableCount, {});
    behavior.counters.assign(program.counterCount, 0);
    behavior.marks.assign(program.nodes.size(), Status::Idle);
    for (const TreeProgram::Scope& scope : program.scopes) {
        resetVariables(scope.variables, variablesIn(behavior, scope), host);
    }
}

void inheritVariables(std::span<const DeclaredVariable> before, std::span<const Value> old,
                      std::span<const DeclaredVariable> after, std::span<Value> fresh,
                      const Host& host) {
    std::vector<Value> oldDefaults(before.size());
    resetVariables(before, oldDefaults, host);
    for (std::size_t was = 0; was < before.size(); ++was) {
        const auto now = std::ranges::find(after, before[was].name, &DeclaredVariable::name);
        if (now == after.end() || now->type != before[was].type) {
            continue;
        }
        Value& variable = fresh[static_cast<std::size_t>(now - after.begin())];
        if (old[was] != oldDefaults[was]) {
            variable = old[was];
        }
    }
}

std::vector<OrderId> inherit(const TreeProgram& before, const Behavior& old,
                             const TreeProgram& after, Behavior& fresh, const Host& host) {
    for (const TreeProgram::Scope& scope : after.scopes) {
        const auto was =
            std::ranges::find(before.scopes, scope.prefix, &TreeProgram::Scope::prefix);
        if (was != before.scopes.end()) {
            inheritVariables(was->variables, variablesIn(old, *was), scope.variables,
                             variablesIn(fresh, scope), host);
        }
    }
    return Inheritance(before, old, after, fresh).carryNodes();
}

std::vector<CallView> inspect(const TreeProgram& program, const Behavior& behavior,
                              const Host& host) {
    std::vector<CallView> calls;
    for (const TreeProgram::Scope& scope : program.scopes) {
        CallView& call = calls.emplace_back(CallView{
            .file = scope.file, .prefix = scope.prefix, .firstVariable = scope.firstVariable});
        call.running =
            behavior.status == Status::Running && behavior.marks[scope.root] == Status::Running;
        for (std::size_t i = 0; i < scope.variables.size(); ++i) {
            call.variables.push_back(
                viewOf(scope.variables[i], variablesIn(behavior, scope)[i], host));
        }
    }
    std::size_t interruptedUntil = 0;
    for (std::uint32_t node = 0; node < program.nodes.size(); ++node) {
        CallView& call = calls[program.nodes[node].scope];
        const std::string_view address = program.calls[node].label.address.view();
        NodeView view{std::string(address.substr(call.prefix.size())), behavior.marks[node]};
        if (view.status == Status::Running && behavior.status != Status::Running) {
            view.status = Status::Idle; // The behavior was stopped from outside.
        }
        if (isInterruptedState(program, behavior, node)) {
            interruptedUntil = std::max<std::size_t>(interruptedUntil, program.nodes[node].end);
        }
        if (node < interruptedUntil && view.status == Status::Running) {
            view.status = Status::Idle;
            view.interrupted = true;
        }
        view.score = scoreOf(program, behavior, node);
        const Value* reason = findField(behavior.failures, address);
        if (view.status == Status::Failure && reason != nullptr) {
            view.reason = reason->text().view();
        }
        call.nodes.push_back(std::move(view));
    }
    return calls;
}

} // namespace sandtable
