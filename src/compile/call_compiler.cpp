#include "compile/call_compiler.h"

#include "expr/parser.h"
#include "expr/term.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Where in the file an expression's error is. Escapes in the string can put it a little early.
TextPosition positionOf(const ExpressionError& error, const Json& argument) {
    TextPosition at = error.at.line > 0 ? error.at : argument.at;
    if (at.line > 0 && error.offset > 0) {
        at.column += 1 + error.offset;
    }
    return at;
}

Hint typeHint(std::string_view typed) {
    const std::vector<std::string> types{"bool", "number", "text", "position", "entity",
                                         "unit", "route",  "area", "place",    "group"};
    return didYouMean(typed, types)
        .orElse(fmt::format("use {}, or list[one of these]", fmt::join(types, ", ")));
}

Hint inputHint(std::string_view name, std::span<const Variable> variables) {
    std::vector<std::string> inputs;
    for (const Variable& variable : variables) {
        if (variable.input) {
            inputs.push_back(variable.name);
        } else if (variable.name == name) {
            return "that variable is not marked as an input";
        }
    }
    return hintFrom(name, inputs, "it takes")
        .orElse(fmt::format("it takes {}", fmt::join(inputs, ", ")));
}

/// Warns of `x.stance == 'lying'`, which could never hold.
void checkStanceNames(const Term& term, std::span<const Signature> builtins, const Location& where,
                      Diagnostics& diagnostics) {
    for (const Term& operand : term.operands) {
        checkStanceNames(operand, builtins, where, diagnostics);
    }
    const auto isStance = [builtins](const Term& side) {
        return side.op == Op::Builtin && builtins[side.index].form == Signature::Form::Property &&
               builtins[side.index].name == "stance";
    };
    if (term.op != Op::Compare || term.relations.size() != 1 ||
        (term.relations.front() != Relation::Equal &&
         term.relations.front() != Relation::NotEqual) ||
        std::ranges::none_of(term.operands, isStance)) {
        return;
    }
    for (const Term& side : term.operands) {
        if (side.known && side.known->isText() &&
            std::ranges::count(stanceNames(), side.known->text().string()) == 0) {
            diagnostics.warning(where,
                                fmt::format("a stance is never '{}'", side.known->text().view()),
                                fmt::format("use {}", fmt::join(stanceNames(), ", ")));
        }
    }
}

} // namespace

bool isReservedName(std::string_view name, const Catalog& catalog) {
    return std::ranges::any_of(catalog.signatures(), [name](const Signature& builtin) {
        return builtin.name == name && (builtin.form == Signature::Form::Name ||
                                        builtin.form == Signature::Form::Namespace);
    });
}

std::span<const Variable> variablesOf(const Project& project, const Path& file) {
    if (const auto* tree = project.find<Tree>(file)) {
        return tree->variables;
    }
    const auto* htn = project.find<Htn>(file);
    return htn != nullptr ? htn->variables : std::span<const Variable>();
}

CallCompiler::CallCompiler(Linker& linker, Path file, std::span<const Variable> variables)
    : linker_(linker),
      file_(std::move(file)),
      shownFile_(displayPath(file_)),
      builtins_(linker.catalog().signatures()) {
    for (const Variable& variable : variables) {
        declare(variable);
    }
    // Only now, so that a default cannot refer to another variable.
    for (const DeclaredVariable& variable : variables_) {
        slots_.push_back(
            {variable.name, variable.type, variable.shared, &variable.initial.code().root});
    }
    for (DeclaredVariable& variable : variables_) {
        if (!variable.shared.empty() && isVariableName(variable.name)) {
            variable.reading =
                compile("unit." + variable.name, variable.type, Expression::Braces::Optional, "")
                    .value_or(Expression());
        }
    }
}

std::optional<std::size_t> CallCompiler::placeOf(std::string_view name) const {
    const auto found = places_.find(name);
    return found != places_.end() ? std::optional(found->second) : std::nullopt;
}

std::string CallCompiler::freeName(const std::string& wanted) {
    int& number = numbers_.try_emplace(wanted, 1).first->second;
    const auto numbered = [&] {
        return number == 1 ? wanted : fmt::format("{}_{}", wanted, number);
    };
    while (places_.contains(numbered())) {
        ++number;
    }
    return numbered();
}

void CallCompiler::addVariable(const Variable& variable) {
    declare(variable);
    slots_.push_back({variable.name, variables_.back().type});
}

void CallCompiler::declare(const Variable& variable) {
    Diagnostics& diagnostics = linker_.diagnostics();
    const Location where{shownFile_, variable.at};
    if (!isVariableName(variable.name)) {
        diagnostics.error(where, fmt::format("'{}' cannot be a variable's name", variable.name),
                          "use letters, digits and underscores, and no keyword");
    } else if (isReservedName(variable.name, linker_.catalog())) {
        diagnostics.error(where, fmt::format("'{}' is a built-in name", variable.name),
                          "give the variable another");
    }

    const std::optional<Type> type = parseType(variable.type);
    if (!type) {
        diagnostics.error(
            where,
            fmt::format("the variable '{}' has no known type: '{}'", variable.name, variable.type),
            typeHint(variable.type));
    }
    DeclaredVariable declared{variable.name,  type.value_or(Type{}), {},
                              variable.input, variable.output,       variable.shared};
    if (!variable.initial.isNull()) {
        declared.initial =
            compile(variable.initial, declared.type, Expression::Braces::Required, "")
                .value_or(Expression());
    }
    if (const Value* constant = declared.initial.constant();
        variable.input && constant != nullptr && constant->isText() &&
        !constant->text().view().empty()) {
        checkChoice(file_, variable.name, constant->text().string(), where);
    }
    if (!variable.shared.empty()) {
        checkSharing(variable, declared);
    }
    places_.emplace(variable.name, variables_.size());
    variables_.push_back(std::move(declared));
}

void CallCompiler::checkSharing(const Variable& variable, const DeclaredVariable& declared) {
    Diagnostics& diagnostics = linker_.diagnostics();
    const Location where{shownFile_, variable.at};
    if (variable.shared != "unit" && std::ranges::count(echelonNames(), variable.shared) == 0) {
        diagnostics.error(where, fmt::format("'{}' is no echelon to share by", variable.shared),
                          fmt::format("use true, or one of {}", fmt::join(echelonNames(), ", ")));
    }
    if (variable.input || variable.output) {
        diagnostics.error(where,
                          fmt::format("'{}' is shared, so it is no input or output", variable.name),
                          "write it with SetUnitVariable");
    }
    if (!declared.initial.uses().builtins.empty()) {
        diagnostics.error(
            where,
            fmt::format("the default of the shared '{}' must be a plain value", variable.name),
            "everyone has to see the same one");
    }
    linker_.noteShared(variable, where);
}

Location CallCompiler::locate(const Location& fallback, TextPosition at) {
    return {fallback.file, at.line > 0 ? at : fallback.position, fallback.subject};
}

std::optional<Expression> CallCompiler::compile(const Json& argument, Type wanted,
                                                Expression::Braces braces,
                                                const std::string& subject) {
    auto result = Expression::compile(argument, wanted, {slots_, builtins_}, braces);
    if (auto* error = std::get_if<ExpressionError>(&result)) {
        linker_.diagnostics().error({shownFile_, positionOf(*error, argument), subject},
                                    std::move(error->message), std::move(error->hint),
                                    std::move(error->missing));
        return std::nullopt;
    }
    if (notesNames_) {
        const Location where{shownFile_, argument.at, subject};
        noteSceneNames(std::get<Expression>(result), where);
        checkStanceNames(std::get<Expression>(result).code().root, builtins_, where,
                         linker_.diagnostics());
    }
    return std::get<Expression>(std::move(result));
}

void CallCompiler::noteSceneNames(const Expression& expression, const Location& where) {
    for (const auto& object : expression.uses().objectNames) {
        linker_.noteSceneName({Referent::Object, object.name, where, object.type, object.hint});
    }
    for (const auto& [parameter, text] : expression.uses().texts) {
        if (parameter == "event" || parameter == "variable") {
            linker_.noteSceneName(
                {parameter == "event" ? Referent::Event : Referent::UnitVariable, text, where});
        } else if (parameter == "cue" || parameter == "attribute") {
            linker_.noteSceneName(
                {parameter == "cue" ? Referent::Cue : Referent::Attribute, text, where});
        }
    }
    for (const auto& member : expression.uses().members) {
        if (linker_.catalog().signatures()[member.builtin].name == "scene") {
            linker_.noteSceneName({Referent::SceneVariable, member.name, where});
        }
    }
}

std::optional<std::size_t> CallCompiler::findVariable(const Json& name, const Location& fallback) {
    const Location where = locate(fallback, name.at);
    if (!name.isString()) {
        linker_.diagnostics().error(
            where, fmt::format("expected a variable's name, not {}", name.kindName()));
        return std::nullopt;
    }
    // Other tools put braces round a variable that is written, and nothing else can be meant.
    const std::string_view bare = bracedExpression(name.string()).value_or(name.string());
    constexpr std::string_view ofUnit = "unit.";
    const bool asShared = bare.starts_with(ofUnit);
    if (const auto place = placeOf(bare.substr(asShared ? ofUnit.size() : 0));
        place && (!asShared || !variables_[*place].shared.empty())) {
        return place;
    }
    const std::vector<std::string> names = namesAmong(variables_, &DeclaredVariable::name);
    linker_.diagnostics().error(where, fmt::format("no variable '{}'", bare),
                                didYouMean(bare, names).orElse("declare it among the variables"),
                                {Missing::Kind::Variable, std::string(bare)});
    return std::nullopt;
}

std::vector<Argument::Entry> CallCompiler::compileInputs(const Json& inputs, const Path& callee,
                                                         const Location& where, bool lists) {
    const std::span<const Variable> declared = variablesOf(linker_.project(), callee);
    std::vector<Argument::Entry> entries;
    for (const Json::Member& input : inputs.members()) {
        const auto found = std::ranges::find(declared, input.key, &Variable::name);
        if (found == declared.end() || !found->input) {
            linker_.diagnostics().error(
                locate(where, input.at),
                fmt::format("{} has no input '{}'", callee.filename().string(), input.key),
                inputHint(input.key, declared));
            continue;
        }
        Type type = parseType(found->type).value_or(Type{});
        if (lists) {
            const bool nested = type.list || type.kind == TypeKind::Group;
            type = {nested ? TypeKind::Any : type.kind, true};
        }
        entries.push_back({input.key,
                           compile(input.value, type, Expression::Braces::Required, where.subject)
                               .value_or(Expression()),
                           static_cast<std::size_t>(found - declared.begin())});
        const Value* constant = entries.back().value.constant();
        if (constant != nullptr && constant->isText() && input.value != found->initial) {
            checkChoice(callee, input.key, constant->text().string(),
                        locate(where, input.value.at));
        }
    }
    return entries;
}

/// Only a warning, since the tree may keep that value from the node that would refuse it.
void CallCompiler::checkChoice(const Path& callee, const std::string& input,
                               const std::string& given, const Location& where) {
    const Parameter* choice = linker_.choiceFedBy(callee, input);
    if (choice != nullptr && std::ranges::count(choice->choices, given) == 0) {
        linker_.diagnostics().warning(
            where,
            fmt::format("{} knows no {} '{}'", callee.filename().string(), choice->name, given),
            hintToChoose(given, choice->choices));
    }
}

void CallCompiler::requireInputs(const Path& callee, std::span<const Argument::Entry> given,
                                 const Location& where) {
    const std::span<const Variable> declared = variablesOf(linker_.project(), callee);
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const auto times = std::ranges::count(given, i, &Argument::Entry::input);
        if (times == 0 && declared[i].input && declared[i].initial.isNull()) {
            linker_.diagnostics().error(
                where,
                fmt::format("{} needs the input '{}'", callee.filename().string(),
                            declared[i].name),
                fmt::format("give it a value of type {}, or None (null in a file)",
                            declared[i].type),
                {Missing::Kind::Input, declared[i].name});
        } else if (times > 1) {
            linker_.diagnostics().error(
                where, fmt::format("the input '{}' is given twice", declared[i].name));
        }
    }
}

} // namespace sandtable
