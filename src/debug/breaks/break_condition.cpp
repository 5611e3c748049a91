#include "debug/breaks/break_condition.h"

#include "compile/event_functions.h"
#include "expr/term.h"
#include "model/htn_query.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::vector<VariableSlot> slotsOfFile(const Project& project, const Path& file) {
    std::vector<Variable> variables;
    if (const auto* tree = project.find<Tree>(file)) {
        variables = tree->variables;
    } else if (const auto* htn = project.find<Htn>(file)) {
        variables = dataMapOf(*htn);
    }
    std::vector<VariableSlot> slots;
    slots.reserve(variables.size());
    for (const Variable& variable : variables) {
        slots.push_back(
            {variable.name, parseType(variable.type).value_or(Type()), variable.shared});
    }
    return slots;
}

std::string problemOfVariable(const Breakpoint& breakpoint, const Project& project,
                              const Path& scene) {
    if (const auto name = breakpoint.variableOf("scene.")) {
        const auto* document = project.find<Scene>(scene);
        return document != nullptr && document->settings["variables"].find(*name) == nullptr
                   ? fmt::format("the scene has no variable '{}'", *name)
                   : "";
    }
    if (!breakpoint.needsFile()) {
        return {};
    }
    const std::vector<VariableSlot> slots = slotsOfFile(project, breakpoint.file);
    const auto found = std::ranges::find(slots, breakpoint.subject, &VariableSlot::name);
    if (found == slots.end()) {
        return fmt::format("{} has no variable '{}'", stemOf(breakpoint.file), breakpoint.subject);
    }
    return found->shared.empty() ? "" : fmt::format("it is shared: write unit.{}", found->name);
}

std::string problemOfSubject(const Breakpoint& breakpoint, const Project& project,
                             const Path& scene, const Catalog& catalog) {
    if (breakpoint.needsFile() && breakpoint.file.empty()) {
        return "it names no tree or HTN";
    }
    if (!breakpoint.file.empty() && project.find(breakpoint.file) == nullptr) {
        return fmt::format("this scene does not use {}", breakpoint.file.filename().string());
    }
    if (breakpoint.isOnNode() && !nameOfNodeAt(breakpoint, project, catalog)) {
        return fmt::format("its node is gone from {}", stemOf(breakpoint.file));
    }
    if (breakpoint.on == BreakOn::Event) {
        const std::span<const std::string> kinds = eventKindNames();
        return std::ranges::count(kinds, breakpoint.subject) > 0
                   ? ""
                   : withHint(fmt::format("there is no kind of event '{}'", breakpoint.subject),
                              didYouMean(breakpoint.subject, kinds));
    }
    return breakpoint.on == BreakOn::Variable ? problemOfVariable(breakpoint, project, scene) : "";
}

} // namespace

BreakCondition::BreakCondition(const std::string& source, std::span<const VariableSlot> variables,
                               const Catalog& catalog) {
    if (source.empty()) {
        return;
    }
    const auto result = Expression::compile(
        source, {TypeKind::Bool}, {variables, catalog.signatures()}, Expression::Braces::Optional);
    if (const auto* error = std::get_if<ExpressionError>(&result)) {
        error_ = withHint(error->message, error->hint);
        return;
    }
    expression_ = std::get<Expression>(result);
    isPersonal_ = !expression_->uses().variables.empty() ||
                  std::ranges::any_of(expression_->uses().builtins, [&](std::size_t index) {
                      const Builtin& builtin = catalog.builtins()[index];
                      return builtin.needsBehavior && builtin.signature.name != "event";
                  });
}

Outcome BreakCondition::ask(std::span<const Value> variables, const WorldHost& host) const {
    if (!error_.empty()) {
        return Fault{error_};
    }
    if (!expression_) {
        return Value(true);
    }
    if (isPersonal_ && !host.view().self) {
        return Fault{fmt::format("'{}' needs an entity, and here is none", expression_->source())};
    }
    return expression_->evaluate(variables, host);
}

std::vector<VariableSlot> slotsOfDeclared(std::span<const DeclaredVariable> variables) {
    std::vector<VariableSlot> slots;
    for (const DeclaredVariable& each : variables) {
        slots.push_back({each.name, each.type, each.shared, &each.initial.code().root});
    }
    return slots;
}

std::optional<std::string> nameOfNodeAt(const Breakpoint& breakpoint, const Project& project,
                                        const Catalog& catalog) {
    const TaskCaption caption = [&catalog](const std::string& type, const Json& args) {
        const NodeType* known = catalog.find(type);
        return known != nullptr ? captionOf(*known, args) : type;
    };
    if (const auto* tree = project.find<Tree>(breakpoint.file)) {
        if (const Node* node = findNode(*tree, breakpoint.subject)) {
            return node->name.empty() ? caption(node->type, node->args) : node->name;
        }
    } else if (const auto* htn = project.find<Htn>(breakpoint.file)) {
        if (const HtnNode* node = findNode(*htn, breakpoint.subject)) {
            const std::string name = node->name.empty() ? captionOf(*node, caption) : node->name;
            return name.empty() ? node->id : name;
        }
    }
    return std::nullopt;
}

std::string problemOf(const Breakpoint& breakpoint, const Project& project, const Path& scene,
                      const Scenario& scenario, const Catalog& catalog) {
    if (std::string problem = problemOfSubject(breakpoint, project, scene, catalog);
        !problem.empty()) {
        return problem;
    }
    if (!breakpoint.who.empty() && !scenario.find(breakpoint.who)) {
        return fmt::format("this scene has nobody called '{}'", breakpoint.who);
    }
    const bool isExpression = breakpoint.on == BreakOn::Expression;
    const std::vector<VariableSlot> slots =
        slotsOfFile(project, isExpression || breakpoint.needsFile() ? breakpoint.file : Path());
    const BreakCondition expression(isExpression ? breakpoint.subject : "", slots, catalog);
    if (!expression.error().empty()) {
        return expression.error();
    }
    const BreakCondition condition(breakpoint.condition, slots, catalog);
    return condition.error().empty() ? "" : "in the condition: " + condition.error();
}

} // namespace sandtable
