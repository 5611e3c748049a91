#include "transfer/export/node_code.h"

#include "model/htn_format.h"
#include "transfer/export/htn_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

using PythonLevel = PythonCode::Level;

std::string pythonList(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string awaitedBy(const HtnStep& step, const NodeNames& names) {
    std::vector<std::string> awaited;
    awaited.reserve(step.awaited.size());
    for (const std::size_t added : step.awaited) {
        awaited.push_back(pythonText(names.referenceTo(added)));
    }
    return pythonList(awaited);
}

std::string pythonBound(double bound) {
    return std::isfinite(bound) ? pythonNumber(bound) : "None";
}

/// Wraps the code in a check of what the parameter allows.
std::string restrictedTo(const Parameter& parameter, std::string code) {
    const Range& range = parameter.range;
    if (range.whole) {
        code = fmt::format("st.whole({})", code);
    }
    if (std::isfinite(range.least) || std::isfinite(range.most)) {
        code = fmt::format("st.within({}, {}, {})", code, pythonBound(range.least),
                           pythonBound(range.most));
    }
    if (parameter.choices.empty()) {
        return code;
    }
    std::vector<std::string> choices(parameter.choices.size());
    std::ranges::transform(parameter.choices, choices.begin(), pythonText);
    return fmt::format("st.one_of({}, {})", code, pythonList(choices));
}

/// Code that cannot answer failure by itself. If `guarded`, it gives whether it had no fault.
std::string attempted(const std::string& code, bool guarded) {
    return guarded ? fmt::format("st.attempt(lambda: {})", code) : code;
}

PythonCode joinedTests(const std::vector<PythonCode>& operands, bool all) {
    if (operands.size() < 2) {
        return operands.empty() ? PythonCode{all ? "True" : "False"} : operands.front();
    }
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const PythonCode& operand : operands) {
        // An `and` inside an `or` needs no parentheses, but reads better with them.
        const bool alike = operand.level == (all ? PythonLevel::And : PythonLevel::Or);
        parts.push_back(alike ? operand.text : operand.within(PythonLevel::Not));
    }
    return {fmt::format("{}", fmt::join(parts, all ? " and " : " or ")),
            all ? PythonLevel::And : PythonLevel::Or};
}

} // namespace

NodeCode::NodeCode(const CheckedHtn& htn, const Catalog& catalog)
    : catalog_(catalog),
      mayBeNone_(variablesThatMayBeNone(htn)),
      networkNames_(networkNamesOf(htn)) {
    variables_.reserve(htn.variables.size());
    for (const DeclaredVariable& variable : htn.variables) {
        variables_.push_back({variable.name, variable.type});
    }
}

std::string NodeCode::ofNode(const HtnNode& node, const HtnStep& step,
                             const NodeNames& names) const {
    switch (step.type) {
    case HtnNodeType::Compound: break;
    case HtnNodeType::Constraint: return test(node.test, step.test, names).text;
    case HtnNodeType::InterruptGoal: return interruptGoal(step, names);
    case HtnNodeType::Goal:
        return step.action == HtnAction::Finish
                   ? fmt::format("goal.finish({})", test(node.test, step.test, names).text)
                   : "goal.achieve()";
    case HtnNodeType::Primitive:
        return (step.result ? pythonVariable(variables_[*step.result].name) + " = " : "") +
               primitive(node, step, names);
    }
    return {};
}

std::string NodeCode::ofExpression(const Expression& expression) const {
    return python(expression).text;
}

PythonCode NodeCode::python(const Expression& expression) const {
    return toPython(expression, {variables_, catalog_.signatures()}, mayBeNone_);
}

PythonCode NodeCode::test(const HtnTest& source, const HtnCheck& check,
                          const NodeNames& names) const {
    using enum HtnTest::Kind;
    std::vector<PythonCode> operands;
    operands.reserve(check.operands.size());
    for (std::size_t i = 0; i < check.operands.size(); ++i) {
        operands.push_back(test(source.operands[i], check.operands[i], names));
    }
    switch (check.kind) {
    case True: return {"True"};
    case False: return {"False"};
    case All:
    case Any: return joinedTests(operands, check.kind == All);
    case Not: return joinedTests(operands, false).negated(PythonLevel::Atom);
    case AtLeast: {
        std::vector<std::string> texts(operands.size());
        std::ranges::transform(operands, texts.begin(), &PythonCode::text);
        return {fmt::format("sum({}) >= {}", pythonList(texts), check.subject),
                PythonLevel::Comparison};
    }
    case Idle: return {"goal.idle()"};
    case Expired: return {fmt::format("goal.expired({})", pythonText(source.subject))};
    case Expression:
    case Task: return check.call ? answer(*check.call) : PythonCode{"False"};
    default:
        return {fmt::format("goal.{}({})", check.kind == In ? "inside" : toString(check.kind),
                            pythonText(names.referenceTo(check.subject)))};
    }
}

PythonCode NodeCode::answer(const Call& call) const {
    const PythonCode code = isBareTest(*call.type) ? python(call.argument("test").value)
                                                   : PythonCode{adapterCall(call)};
    return call.mayFault(mayBeNone_) ? PythonCode{fmt::format("st.holds(lambda: {})", code.text)}
                                     : code;
}

std::string NodeCode::primitive(const HtnNode& node, const HtnStep& step,
                                const NodeNames& names) const {
    const bool guarded = step.result || std::ranges::any_of(step.calls, [&](const Call& call) {
                             return call.mayFault(mayBeNone_);
                         });
    switch (step.action) {
    case HtnAction::Remember: return test(node.test, step.test, names).text;
    case HtnAction::AddGoal: return addGoal(step);
    case HtnAction::Stop: return attempted("goal.stop()", guarded);
    case HtnAction::Drop: return fmt::format("goal.drop_added({})", awaitedBy(step, names));
    case HtnAction::Suspend: return fmt::format("goal.suspend_added({})", awaitedBy(step, names));
    case HtnAction::Collect:
        return attempted(
            fmt::format("goal.collect({})", pythonText(names.referenceTo(step.target))), guarded);
    case HtnAction::StartTimer: {
        const Call& call = step.calls.front();
        return attempted(
            fmt::format("goal.start_timer({}, {})", pythonText(node.target),
                        argument(*call.type->findParameter("seconds"), call.argument("seconds"))),
            guarded);
    }
    default: break;
    }
    if (step.calls.empty()) {
        return "True";
    }
    const Call& call = step.calls.front();
    if (step.stacked) {
        return fmt::format("goal.work_on(lambda: {}{})", adapterCall(call),
                           call.type->code.collect ? ", collect=True" : "");
    }
    if (isAssignment(*call.type)) {
        return assignments(step, guarded);
    }
    return call.type->mayFail ? answer(call).text : attempted(adapterCall(call), guarded);
}

std::string NodeCode::interruptGoal(const HtnStep& step, const NodeNames& names) const {
    if (step.action == HtnAction::Plain) {
        return fmt::format("goal.order(lambda: {})", adapterCall(step.calls.front()));
    }
    return fmt::format("goal.{}({})",
                       step.action == HtnAction::Wait ? "wait_for" : toString(step.action),
                       step.awaited.empty() ? "" : awaitedBy(step, names));
}

/// If `guarded`, one expression that stops at the first fault and gives whether there was none.
std::string NodeCode::assignments(const HtnStep& step, bool guarded) const {
    std::vector<std::string> parts;
    parts.reserve(step.calls.size());
    for (const Call& call : step.calls) {
        const std::string& variable = variables_[call.bindings.front().variable].name;
        const std::string value = ofExpression(call.argument("value").value);
        parts.push_back(
            guarded ? fmt::format("st.assign(data, {}, lambda: {})", pythonText(variable), value)
                    : fmt::format("{} = {}", pythonVariable(variable), value));
    }
    return fmt::format("{}", fmt::join(parts, guarded ? " and " : "; "));
}

std::string NodeCode::addGoal(const HtnStep& step) const {
    if (step.calls.empty()) {
        return fmt::format("goal.addGoal({})", pythonText(networkNames_[step.target]));
    }
    const Call& call = step.calls.front();
    std::string code = "goal.addGoal(file=" + pythonText(xmlFileNameOf(call.argument("file").file));
    if (const Argument& inputs = call.argument("inputs"); !inputs.entries.empty()) {
        code += ", inputs=lambda: " + dictionary(inputs);
    }
    if (!call.bindings.empty()) {
        code += ", outputs=" + bindings(call, false);
    }
    return code + ")";
}

std::string NodeCode::adapterCall(const Call& call) const {
    std::string code = fmt::format("adapter.{}(goal", pythonName(call.type->type));
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const Parameter& parameter = call.type->parameters[i];
        if (call.arguments[i].given && parameter.form != Parameter::Form::Variable) {
            code += fmt::format(", {}={}", pythonName(parameter.name),
                                argument(parameter, call.arguments[i]));
        }
    }
    if (!call.bindings.empty()) {
        code += fmt::format(", out=st.Out(data, {})", bindings(call, true));
    }
    return code + ")";
}

std::string NodeCode::argument(const Parameter& parameter, const Argument& given) const {
    switch (parameter.form) {
    case Parameter::Form::File: return pythonText(xmlFileNameOf(given.file));
    case Parameter::Form::Fields:
    case Parameter::Form::Inputs:
    case Parameter::Form::InputLists: return dictionary(given);
    default: break;
    }
    std::string code = ofExpression(given.value);
    if (given.value.constant() != nullptr) {
        return code;
    }
    if (!parameter.takesNone() && given.value.mayGiveNone(mayBeNone_)) {
        code = fmt::format("st.need({})", code);
    }
    return restrictedTo(parameter, std::move(code));
}

std::string NodeCode::dictionary(const Argument& given) const {
    std::vector<std::string> entries;
    entries.reserve(given.entries.size());
    for (const Argument::Entry& entry : given.entries) {
        entries.push_back(pythonText(entry.name.view()) + ": " + ofExpression(entry.value));
    }
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

std::string NodeCode::bindings(const Call& call, bool withTypes) const {
    std::vector<std::string> tuples;
    tuples.reserve(call.bindings.size());
    for (const Binding& binding : call.bindings) {
        tuples.push_back(fmt::format("({}, {}{})", pythonText(binding.result.view()),
                                     pythonText(variables_[binding.variable].name),
                                     withTypes ? ", " + pythonText(toString(binding.type)) : ""));
    }
    return pythonList(tuples);
}

} // namespace sandtable
