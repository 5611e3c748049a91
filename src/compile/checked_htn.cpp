#include "compile/checked_htn.h"

#include "compile/call_compiler.h"
#include "compile/walk_check.h"
#include "model/htn_format.h"
#include "model/htn_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

/// Finds a node of a list by its id or, failing that, by a name that no other has.
class HtnNodeIndex {
public:
    static constexpr std::size_t ambiguous = SIZE_MAX;

    explicit HtnNodeIndex(const std::vector<const HtnNode*>& nodes = {}) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (const auto [entry, added] = places_.emplace(nodes[i]->name, i); !added) {
                entry->second = ambiguous;
            }
        }
        places_.erase("");
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            places_[nodes[i]->id] = i;
        }
    }

    [[nodiscard]] const std::map<std::string, std::size_t>& places() const { return places_; }

private:
    std::map<std::string, std::size_t> places_;
};

Hint suggestKey(std::string_view typed, const std::map<std::string, std::size_t>& known) {
    std::vector<std::string> keys;
    keys.reserve(known.size());
    for (const auto& entry : known) {
        keys.push_back(entry.first);
    }
    return didYouMean(typed, keys);
}

class HtnChecker {
public:
    HtnChecker(Linker& linker, const Path& file)
        : linker_(linker),
          htn_(*linker.project().find<Htn>(file)),
          file_(file),
          shownFile_(displayPath(file)),
          dataMap_(dataMapOf(htn_)),
          calls_(linker, file, dataMap_) {}

    CheckedHtn check() {
        CheckedHtn checked{file_, &htn_, calls_.variables(), {}, 0};
        for (std::size_t i = 0; i < checked.variables.size(); ++i) {
            if (!variables_.emplace(dataMap_[i].name, i).second) {
                error(dataMap_[i].at,
                      fmt::format("'{}' is both a variable and memory", dataMap_[i].name));
            }
        }
        for (const Variable& variable : htn_.memory) {
            if (variable.input || variable.output) {
                error(variable.at,
                      fmt::format("'{}' is memory, so it is no input or output", variable.name),
                      R"(move it to "variables")");
            }
        }
        for (const HtnNode* node : nodesOf(htn_)) {
            if (node->action == HtnAction::StartTimer) {
                timers_.emplace(node->target, timers_.size());
            }
        }
        std::vector<const HtnNode*> roots;
        roots.reserve(htn_.nested.size());
        for (const HtnNode& root : htn_.nested) {
            roots.push_back(&root);
        }
        nested_ = HtnNodeIndex(roots);
        checked.networks.push_back(checkNetwork(htn_.root));
        for (const HtnNode& root : htn_.nested) {
            checked.networks.push_back(checkNetwork(root));
        }
        checked.timerCount = timers_.size();
        return checked;
    }

private:
    CheckedHtn::Network checkNetwork(const HtnNode& root) {
        network_ = {};
        collected_.clear();
        flatten(root);
        steps_ = HtnNodeIndex(network_.nodes);
        for (std::size_t i = 0; i < network_.steps.size(); ++i) {
            node_ = network_.nodes[i];
            checkStep(network_.steps[i]);
            if (node_->stacked && node_->action == HtnAction::AddGoal) {
                network_.steps[i].awaited = {i};
            }
        }
        for (std::size_t i = 0; i < network_.steps.size(); ++i) {
            node_ = network_.nodes[i];
            const std::vector<Call>& calls = network_.steps[i].calls;
            if (ordersTask(*node_) && !node_->stacked && !calls.empty() &&
                !calls.front().bindings.empty() && !collected_.contains(i)) {
                linker_.diagnostics().warning(
                    {shownFile_, node_->at, node_->id}, "nothing collects this task's results",
                    fmt::format(R"(add a primitive with "do": "collect", "from": "{}")",
                                node_->id));
            }
        }
        return std::move(network_);
    }

    void flatten(const HtnNode& node) {
        const std::size_t place = network_.steps.size();
        network_.nodes.push_back(&node);
        network_.steps.emplace_back();
        for (const HtnNode& child : node.children) {
            flatten(child);
        }
        network_.steps[place].end = network_.steps.size();
    }

    void checkStep(HtnStep& step) {
        const HtnNode& node = *node_;
        step.id = node.id;
        step.type = node.type;
        step.action = node.action;
        step.stacked = node.stacked;
        step.label = labelOf(node);
        step.test = checkTest(node.test);
        step.triggers = checkTriggers();
        if (!node.result.empty()) {
            step.result = findFlag(node.result);
        } else if (node.action == HtnAction::Remember) {
            error(node.at, R"(remember needs a "result": the bool that takes the answer)");
        }
        switch (node.action) {
        case HtnAction::Plain: checkTask(step); break;
        case HtnAction::Set: checkAssignments(step); break;
        case HtnAction::StartTimer:
            if (node.target.empty()) {
                error(node.at, R"(start_timer needs a "timer": any name)");
            }
            step.target = timers_.at(node.target);
            addCall(step, "Timeout", node.args);
            break;
        case HtnAction::Collect:
            if (node.target.empty()) {
                error(node.at, R"(collect needs "from": the interrupt goal that has results)");
                break;
            }
            step.target = findTaskGoal(node.target, node.at);
            collected_.insert(step.target);
            break;
        case HtnAction::AddGoal: checkAddGoal(step); break;
        case HtnAction::Drop:
        case HtnAction::Suspend:
        case HtnAction::Again:
        case HtnAction::Wait: checkAwaited(step); break;
        default: break;
        }
    }

    static NodeLabel labelOf(const HtnNode& node) {
        std::string task = node.task;
        if (task.empty()) {
            const bool plain = node.action == HtnAction::Plain;
            task = plain ? toString(node.type) : toString(node.action);
            task = plain && node.type == HtnNodeType::Goal ? "Goal" : task;
        }
        return {task,
                node.name.empty() ? task : node.name,
                node.source.empty() ? node.id : node.source,
                {}};
    }

    void checkTask(HtnStep& step) {
        const HtnNode& node = *node_;
        if (node.task.empty()) {
            return;
        }
        const bool fits = ordersTask(node)
                              ? isOfKind(node.task, {NodeKind::Lasting}, node.at)
                              : isOfKind(node.task, {NodeKind::Query, NodeKind::Instant}, node.at);
        if (fits) {
            addCall(step, node.task, node.args);
        }
    }

    /// Reports a known type of another kind. An unknown one is for the call's compiler to report.
    bool isOfKind(const std::string& task, std::initializer_list<NodeKind> kinds, TextPosition at) {
        const NodeType* type = linker_.catalog().find(task);
        if (type == nullptr || std::ranges::find(kinds, type->kind) != kinds.end()) {
            return true;
        }
        std::string hint = "draw it in a tree, and export that to see what it becomes";
        if (type->kind == NodeKind::Condition) {
            hint = "it is a condition, so it goes in a constraint's test";
        } else if (type->kind == NodeKind::Lasting) {
            hint = "it takes time, so it goes in an interrupt goal, or a stacked primitive";
        } else if (type->kind == NodeKind::Query || type->kind == NodeKind::Instant) {
            hint = "it acts at once, so it goes in a primitive that is not stacked";
        }
        error(at, fmt::format("an HTN cannot run {} here", task), std::move(hint));
        return false;
    }

    void checkAssignments(HtnStep& step) {
        for (const Json::Member& assignment : node_->args.members()) {
            Json name = assignment.key;
            name.at = assignment.at;
            addCall(step, "Set",
                    Json::Object{{"variable", name, assignment.at},
                                 {"value", assignment.value, assignment.at}});
        }
    }

    void checkAddGoal(HtnStep& step) {
        const HtnNode& node = *node_;
        if (node.target.empty() == node.args.members().empty()) {
            error(node.at, R"(add_goal takes either "htn", or "args" with a "file")");
        } else if (node.target.empty()) {
            addCall(step, "Subtree", node.args);
        } else {
            step.target = 1 + find(nested_, node.target, "nested HTN", node.at).value_or(0);
        }
    }

    void checkAwaited(HtnStep& step) {
        if (node_->awaited.empty() && step.action != HtnAction::Again) {
            error(node_->at,
                  fmt::format(R"({0} needs "for": the add_goal nodes whose HTNs it {1}s)",
                              toString(step.action),
                              step.action == HtnAction::Wait ? "keep" : toString(step.action)));
        }
        for (const std::string& name : node_->awaited) {
            const std::optional<std::size_t> place = findStep(name, node_->at);
            if (place && network_.nodes[*place]->action != HtnAction::AddGoal) {
                error(node_->at, fmt::format("'{}' is no add_goal, so nothing waits for it", name));
            }
            step.awaited.push_back(place.value_or(0));
        }
        std::ranges::sort(step.awaited);
    }

    HtnTriggers checkTriggers() {
        HtnTriggers triggers;
        for (const std::string& name : node_->triggers) {
            if (const std::optional<Signal> signal = parseSignal(name)) {
                triggers.signals |= *signal;
            } else if (name == trigger::poll) {
                triggers.poll = true;
            } else if (name == trigger::nextTick) {
                triggers.nextTick = true;
            } else if (name == trigger::timer) {
                triggers.timer = true;
            } else if (name == trigger::changed) {
                triggers.changed = true;
            } else {
                error(node_->at, fmt::format("no replan trigger '{}'", name), listTriggers());
            }
        }
        return triggers;
    }

    static std::string listTriggers() {
        std::vector<std::string_view> names{trigger::poll, trigger::nextTick, trigger::timer,
                                            trigger::changed};
        for (const Signal signal : Signals::all().list()) {
            if (signal != Signal::Intervention) {
                names.push_back(toString(signal));
            }
        }
        return fmt::format("use one of: {}", fmt::join(names, ", "));
    }

    HtnCheck checkTest(const HtnTest& test) {
        using enum HtnTest::Kind;
        HtnCheck check;
        check.kind = test.kind;
        check.operands.reserve(test.operands.size());
        for (const HtnTest& operand : test.operands) {
            check.operands.push_back(checkTest(operand));
        }
        switch (test.kind) {
        case AtLeast: check.subject = static_cast<std::size_t>(test.count); break;
        case In: check.subject = findStep(test.subject, test.at).value_or(0); break;
        case Running:
        case Succeeded:
        case Failed:
        case Finished: check.subject = findTaskGoal(test.subject, test.at); break;
        case Expired: check.subject = findTimer(test); break;
        case Expression:
        case Task: check.call = checkCondition(test); break;
        default: break;
        }
        return check;
    }

    std::optional<Call> checkCondition(const HtnTest& test) {
        std::string type = test.subject;
        Json args = test.args;
        if (test.kind == HtnTest::Kind::Expression) {
            Json expression = test.subject;
            expression.at = test.at;
            type = "Condition";
            args.set("test", std::move(expression));
        }
        if (!isOfKind(type, {NodeKind::Condition, NodeKind::Query}, test.at)) {
            return std::nullopt;
        }
        std::optional<Call> call = compile(type, std::move(args), {}, test.at);
        if (call) {
            call->label = {type,
                           test.name.empty() ? type : test.name,
                           test.source.empty() ? node_->id : test.source,
                           {}};
        }
        return call;
    }

    void addCall(HtnStep& step, const std::string& type, Json args) {
        if (std::optional<Call> call = compile(type, std::move(args), node_->out, node_->at)) {
            call->label = step.label;
            step.calls.push_back(std::move(*call));
        }
    }

    std::optional<Call> compile(const std::string& type, Json args, Json out, TextPosition at) {
        Node node;
        node.id = node_->id;
        node.type = type;
        node.args = std::move(args);
        node.out = std::move(out);
        node.at = at;
        return calls_.compile(node);
    }

    std::optional<std::size_t> find(const HtnNodeIndex& index, const std::string& name,
                                    std::string_view what, TextPosition at) {
        const auto entry = index.places().find(name);
        if (entry == index.places().end()) {
            error(at, fmt::format("no {} '{}' in this HTN", what, name),
                  suggestKey(name, index.places()));
            return std::nullopt;
        }
        if (entry->second == HtnNodeIndex::ambiguous) {
            error(at, fmt::format("more than one {} is named '{}'", what, name),
                  R"(give the one that is meant an "id", and use that)");
            return std::nullopt;
        }
        return entry->second;
    }

    std::optional<std::size_t> findStep(const std::string& name, TextPosition at) {
        return find(steps_, name, "node", at);
    }

    std::size_t findTaskGoal(const std::string& name, TextPosition at) {
        const std::optional<std::size_t> place = findStep(name, at);
        if (place && !ordersTask(*network_.nodes[*place])) {
            error(at, fmt::format("'{}' is no interrupt goal with a task", name),
                  R"("in" asks about any node)");
        }
        return place.value_or(0);
    }

    std::size_t findTimer(const HtnTest& test) {
        const auto timer = timers_.find(test.subject);
        if (timer == timers_.end()) {
            error(test.at, fmt::format("nothing starts a timer '{}'", test.subject),
                  suggestKey(test.subject, timers_));
            return 0;
        }
        return timer->second;
    }

    std::optional<std::size_t> findFlag(const std::string& name) {
        const auto variable = variables_.find(name);
        if (variable == variables_.end()) {
            error(node_->at, fmt::format("no variable '{}'", name), suggestKey(name, variables_));
            return std::nullopt;
        }
        if (!calls_.variables()[variable->second].shared.empty()) {
            error(node_->at, fmt::format("the variable '{}' is shared", name),
                  "only SetUnitVariable can write it");
        }
        if (const Type type = calls_.variables()[variable->second].type;
            type != Type{TypeKind::Bool}) {
            error(node_->at, fmt::format("a result is a bool, but the type of '{}' is {}", name,
                                         toString(type)));
        }
        return variable->second;
    }

    void error(TextPosition at, std::string message, Hint hint = {}) {
        linker_.diagnostics().error({shownFile_, at, node_ != nullptr ? node_->id : ""},
                                    std::move(message), std::move(hint));
    }

    Linker& linker_;
    const Htn& htn_;
    Path file_;
    std::string shownFile_;
    std::vector<Variable> dataMap_;
    CallCompiler calls_;
    std::map<std::string, std::size_t> variables_;
    std::map<std::string, std::size_t> timers_;
    HtnNodeIndex nested_;

    // The network and the node being checked.
    CheckedHtn::Network network_;
    HtnNodeIndex steps_;
    std::set<std::size_t> collected_;
    const HtnNode* node_ = nullptr;
};

} // namespace

std::optional<CheckedHtn> checkHtn(Linker& linker, const Path& file) {
    const std::size_t errors = linker.diagnostics().errorCount();
    CheckedHtn checked = HtnChecker(linker, file).check();
    if (linker.diagnostics().errorCount() > errors) {
        return std::nullopt;
    }
    // A translation's triggers are derived from its tree, which tells more than its tests do.
    if (checked.source->source.empty()) {
        checkReplanTriggers(checked, linker.catalog(), linker.diagnostics());
        checkReach(checked, linker.diagnostics());
    }
    return checked;
}

} // namespace sandtable
