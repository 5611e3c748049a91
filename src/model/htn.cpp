#include "model/htn.h"

#include "core/json_text.h"
#include "model/htn_format.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// An argument without the braces of an expression or the quotes of a text.
std::string spellArgument(const Json& value) {
    if (value.isNull()) {
        return "None";
    }
    if (!value.isString()) {
        return formatJsonLine(value);
    }
    const std::string& text = value.string();
    const bool braced = text.ends_with('}') && text.rfind('{') == 0;
    return braced ? text.substr(1, text.size() - 2) : text;
}

std::string spellAssignments(const Json& args) {
    std::vector<std::string> parts;
    parts.reserve(args.members().size());
    for (const Json::Member& member : args.members()) {
        parts.push_back(fmt::format("{} = {}", member.key, spellArgument(member.value)));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string spellTask(const std::string& type, const Json& args, const TaskCaption& taskCaption) {
    if (taskCaption) {
        return taskCaption(type, args);
    }
    return args.members().empty() ? type : fmt::format("{}({})", type, spellAssignments(args));
}

bool hasLooseOperator(std::string_view caption) {
    return caption.find(" or ") != std::string::npos || caption.find(" and ") != std::string::npos;
}

/// In brackets where an `and` or `or` of its own could be misread.
std::string spellOperand(const HtnTest& operand, const TaskCaption& taskCaption) {
    const std::string caption = captionOf(operand, taskCaption);
    const bool loose = operand.kind != HtnTest::Kind::Not && hasLooseOperator(caption);
    return loose ? fmt::format("({})", caption) : caption;
}

std::string spellOperands(const HtnTest& test, std::string_view separator,
                          const TaskCaption& taskCaption) {
    std::vector<std::string> parts;
    parts.reserve(test.operands.size());
    for (const HtnTest& operand : test.operands) {
        parts.push_back(spellOperand(operand, taskCaption));
    }
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string spellAction(const HtnNode& node, const TaskCaption& taskCaption) {
    switch (node.action) {
    case HtnAction::Plain:
        return node.type == HtnNodeType::Goal ? "goal reached"
                                              : spellTask(node.task, node.args, taskCaption);
    case HtnAction::Set: return spellAssignments(node.args);
    case HtnAction::Remember: return captionOf(node.test, taskCaption);
    case HtnAction::StartTimer:
        return fmt::format("start timer {} for {} s", node.target,
                           spellArgument(node.args["seconds"]));
    case HtnAction::Collect: return "collect the results of " + node.target;
    case HtnAction::AddGoal:
        return "addGoal " + (node.target.empty() ? node.args["file"].string() : node.target);
    case HtnAction::Finish:
        if (node.test.kind == HtnTest::Kind::True || node.test.kind == HtnTest::Kind::False) {
            return node.test.kind == HtnTest::Kind::True ? "succeed" : "fail";
        }
        return "succeed if " + captionOf(node.test, taskCaption);
    case HtnAction::Wait: return fmt::format("wait for {}", fmt::join(node.awaited, ", "));
    case HtnAction::Drop:
    case HtnAction::Suspend:
        return fmt::format("{} {}", node.action == HtnAction::Drop ? "drop" : "suspend",
                           fmt::join(node.awaited, ", "));
    case HtnAction::Stop:
    case HtnAction::Pause:
    case HtnAction::Again: break;
    }
    return std::string(toString(node.action));
}

} // namespace

std::string captionOf(const HtnTest& test, const TaskCaption& taskCaption) {
    using enum HtnTest::Kind;
    switch (test.kind) {
    case True: return "always";
    case False: return "never";
    case All: return spellOperands(test, " and ", taskCaption);
    case Any: return spellOperands(test, " or ", taskCaption);
    case Not: return "not " + spellOperands(test, "", taskCaption);
    case AtLeast:
        return fmt::format("at least {} of ({})", test.count,
                           spellOperands(test, ", ", taskCaption));
    case Idle: return "idle";
    case In: return "in " + test.subject;
    case Expression: return spellArgument(test.subject);
    case Task:
        return test.name.empty() ? spellTask(test.subject, test.args, taskCaption) : test.name;
    case Running:
    case Succeeded:
    case Failed:
    case Finished:
    case Expired: break;
    }
    return fmt::format("{} {}", test.subject, toString(test.kind));
}

std::string captionOf(const HtnNode& node, const TaskCaption& taskCaption) {
    if (node.type == HtnNodeType::Compound) {
        return {};
    }
    if (node.type == HtnNodeType::Constraint) {
        return captionOf(node.test, taskCaption);
    }
    const std::string action = spellAction(node, taskCaption);
    return node.result.empty() ? action : fmt::format("{} = {}", node.result, action);
}

} // namespace sandtable
