#include "share/brief/steps.h"

#include "compile/disabled_branches.h"
#include "core/json_text.h"
#include "expr/parser.h"
#include "share/tree_outline.h"
#include "tasks/catalog.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::string spacedName(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string ruleOfParallel(const Json& args) {
    const auto count = [&args](const char* key, const char* usual, const std::string& verb) {
        const double number = args[key].number();
        if (number == 0) {
            return std::string(usual);
        }
        if (number < 0) {
            return number == -1 ? "all " + verb : fmt::format("all but {} {}", -number - 1, verb);
        }
        return number == 1 ? "one " + verb + 's' : fmt::format("{} {}", number, verb);
    };
    return fmt::format("Do these at the same time, until {} or {}.",
                       count("successes", "all succeed", "succeed"),
                       count("failures", "one fails", "fail"));
}

/// What a node does with its children. `prefix` and a rank name one of them.
std::string ruleOf(const NodeType& type, const Node& node, const std::string& prefix) {
    const auto branches = [&](std::string_view opening) {
        return fmt::format("{1} {0}1 succeeds, do {0}2{2}.", prefix, opening,
                           node.children.size() > 2 ? fmt::format("; otherwise do {}3", prefix)
                                                    : "");
    };
    switch (type.control) {
    case Control::AsyncSequence:
    case Control::Sequence: return "Do these in order, and stop if one fails.";
    case Control::SequenceWithMemory:
        return "Do these in order, and after an interruption go on from the same one.";
    case Control::AsyncSelector:
    case Control::Selector: return "Try these in order, until one succeeds.";
    case Control::ReactiveSequence:
        return "Do these in order, and break off as soon as an earlier one no longer holds.";
    case Control::ReactiveSelector:
        return "Do the first of these that applies, and switch as soon as an earlier one does.";
    case Control::Parallel: return ruleOfParallel(node.args);
    case Control::ParallelAll: return "Do these at the same time, until all have ended.";
    case Control::TryCatch:
        return fmt::format("Do these in order, but {}{} only if another fails.", prefix,
                           node.children.size());
    case Control::WeightedRandom:
        return node.args.members().empty()
                   ? "Try these in random order, until one succeeds."
                   : fmt::format("Try these in random order ({}), until one succeeds.",
                                 plainWordsOf(node.args));
    case Control::Choice: return captionOf(type, node.args) + ", among these:";
    case Control::States: return "Be in one of these states at a time, and begin in the first.";
    case Control::State: return "In this state:";
    case Control::IfThenElse: return branches("If");
    case Control::WhileDoElse: return branches("For as long as");
    case Control::Forever: return "Over and over:";
    case Control::KeepRunningUntilFailure: return "Repeat until this fails:";
    case Control::Inverter: return "Succeed only if this fails:";
    case Control::Retry:
        return node.args.members().empty() ? "Keep trying until this succeeds:"
                                           : captionOf(type, node.args) + ':';
    case Control::ForceSuccess: return "Go on even if this fails:";
    case Control::ForceFailure: return "Count this as a failure, however it ends:";
    default: return captionOf(type, node.args) + ':';
    }
}

/// With the arguments that the caption leaves out, and where the results go.
std::string deedOf(const NodeType& type, const Node& node, const SectionFinder& sectionOf) {
    if (type.control == Control::Goal) {
        return "The goal is reached, and the behavior ends.";
    }
    std::string text = captionOf(type, node.args);
    const bool isQuestion = type.kind == NodeKind::Condition || text.ends_with('?');
    std::vector<std::string> details;
    if (const std::string section = sectionOf ? sectionOf(node.args["file"].string()) : "";
        !section.empty()) {
        details.push_back("see " + section);
    }
    for (const Json::Member& argument : node.args.members()) {
        if (type.caption.find('{' + argument.key + '}') == std::string::npos) {
            const Parameter* parameter = type.findParameter(argument.key);
            const bool hasUnit =
                parameter != nullptr && argument.value.isNumber() && !parameter->range.unit.empty();
            details.push_back(fmt::format("{}: {}{}{}", spacedName(argument.key),
                                          plainWordsOf(argument.value), hasUnit ? " " : "",
                                          hasUnit ? parameter->range.unit : ""));
        }
    }
    for (const Json::Member& result : node.out.members()) {
        details.push_back(
            fmt::format("keep the {} as {}", spacedName(result.key), result.value.string()));
    }
    if (!details.empty()) {
        text += fmt::format(" ({})", fmt::join(details, "; "));
    }
    return (isQuestion ? "Check: " : "") + text + (text.ends_with('?') ? "" : ".");
}

} // namespace

std::vector<BriefStep> stepsOf(const Tree& tree, const Catalog& catalog,
                               const SectionFinder& sectionOf) {
    const TreeOutline outline(tree);
    const auto leftOut = leftOutOf(tree, catalog);
    std::map<NodeId, std::vector<std::string>> remarks;
    for (const Annotation& annotation : tree.markup.annotations) {
        if (annotation.kind == Annotation::Kind::Comment && !annotation.nodes.empty()) {
            remarks[annotation.nodes.front()].push_back(annotation.text);
        }
    }
    std::vector<BriefStep> steps;
    for (std::size_t index = 1; index < outline.looseHolder(); ++index) {
        const Node& node = *outline[index].node;
        if (index == 1 || outline[outline[index].parent].children.size() > 1) {
            const std::string number = outline.numberOf(index);
            const auto dots = static_cast<std::size_t>(std::ranges::count(number, '.'));
            steps.push_back({.number = number, .depth = number.empty() ? 0 : dots + 1});
        }
        BriefStep& step = steps.back();
        const auto append = [](std::string& text, const char* gap, const std::string& more) {
            text += text.empty() || more.empty() ? more : gap + more;
        };
        const NodeType* type = catalog.find(node.type);
        if (type == nullptr) {
            append(step.sentence, " ", node.type + '.');
        } else if (node.children.empty()) {
            append(step.sentence, " ", deedOf(*type, node, sectionOf));
        } else if (type->kind != NodeKind::Composite || node.children.size() > 1) {
            append(
                step.sentence, " ",
                ruleOf(*type, node, step.number.empty() ? "step " : "step " + step.number + '.'));
        }
        append(step.title, " / ", node.name);
        step.notes.push_back(node.comment);
        std::ranges::move(remarks[node.id], std::back_inserter(step.notes));
        step.doctrine.push_back(node.doctrine);
        std::erase(step.notes, "");
        std::erase(step.doctrine, "");
        step.leftOut = step.leftOut || leftOut.contains(node.id);
    }
    return steps;
}

std::string plainWordsOf(const Json& value) {
    std::vector<std::string> parts;
    for (const Json& item : value.items()) {
        parts.push_back(plainWordsOf(item));
    }
    for (const Json::Member& member : value.members()) {
        parts.push_back(fmt::format("{} = {}", spacedName(member.key), plainWordsOf(member.value)));
    }
    if (value.isArray() || value.isObject()) {
        const std::string list = fmt::format("{}", fmt::join(parts, ", "));
        return value.isArray() ? '[' + list + ']' : list;
    }
    if (!value.isString()) {
        return value.isNull() ? "none" : formatJsonLine(value);
    }
    const std::string& text = value.string();
    return std::string(bracedExpression(text).value_or(text));
}

} // namespace sandtable
