#include "core/counted.h"
#include "expr/checker.h"
#include "expr/convert.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

using BuiltinForm = Signature::Form;

struct OwnFunction {
    std::string_view name;
    Function function;
    std::size_t mostArguments;
    std::string_view usage;
};

constexpr std::array<OwnFunction, 10> ownFunctions{{
    {"abs", Function::Abs, 1, "abs(number)"},
    {"ceil", Function::Ceil, 1, "ceil(number)"},
    {"floor", Function::Floor, 1, "floor(number)"},
    {"len", Function::Len, 1, "len(list) or len(text)"},
    {"max", Function::Max, maxListItems, "max(list) or max(a, b, …)"},
    {"min", Function::Min, maxListItems, "min(list) or min(a, b, …)"},
    {"round", Function::Round, 2, "round(number) or round(number, digits)"},
    {"sqrt", Function::Sqrt, 1, "sqrt(number)"},
    {"str", Function::Str, 1, "str(value)"},
    {"sum", Function::Sum, 1, "sum(list)"},
}};

const OwnFunction* findOwnFunction(std::string_view name) {
    const auto* found = std::ranges::find(ownFunctions, name, &OwnFunction::name);
    return found == ownFunctions.end() ? nullptr : found;
}

std::string usageOf(const Signature& signature) {
    std::string usage = signature.name + "(";
    for (const Signature::Parameter& parameter : signature.parameters) {
        usage += (usage.ends_with('(') ? "" : ", ") + parameter.name;
    }
    return usage + ")";
}

[[noreturn]] void refuseArgumentCount(const Term& call, std::string_view usage) {
    refuse(
        call.offset,
        fmt::format("'{}' does not take {}", call.name, counted(call.operands.size(), "argument")),
        fmt::format("write {}", usage));
}

void noteOnce(std::vector<std::size_t>& indexes, std::size_t index) {
    if (std::ranges::find(indexes, index) == indexes.end()) {
        indexes.push_back(index);
    }
}

} // namespace

std::optional<std::size_t> Checker::findBuiltin(BuiltinForm form, std::string_view name) const {
    for (std::size_t index = 0; index < names_.builtins.size(); ++index) {
        if (names_.builtins[index].form == form && names_.builtins[index].name == name) {
            return index;
        }
    }
    return std::nullopt;
}

void Checker::useBuiltin(std::size_t builtin) {
    noteOnce(uses_.builtins, builtin);
}

void Checker::callBuiltin(Term& term, std::size_t builtin) {
    const Signature& signature = names_.builtins[builtin];
    for (std::size_t index = 0; index < term.operands.size(); ++index) {
        require(term.operands[index], signature.parameters[index].type);
        if (const auto& known = term.operands[index].known; known && known->isText()) {
            uses_.texts.push_back({signature.parameters[index].name, known->text().string()});
        }
    }
    term.op = Op::Builtin;
    term.index = builtin;
    term.type = signature.result;
    term.mayBeNone = signature.mayGiveNone();
    useBuiltin(builtin);
}

bool Checker::resolveNamespace(Term& term) {
    if (term.op != Op::Member || term.operands[0].op != Op::Name) {
        return false;
    }
    const auto builtin = findBuiltin(BuiltinForm::Namespace, term.operands[0].name);
    if (!builtin) {
        return false;
    }
    term.op = Op::Builtin;
    term.index = *builtin;
    term.type = names_.builtins[*builtin].result;
    term.mayBeNone = names_.builtins[*builtin].mayGiveNone();
    term.operands[0] = literalTerm(Text(term.name));
    useBuiltin(*builtin);
    const auto same = [&](const ExpressionUses::Member& member) {
        return member.builtin == term.index && member.name == term.name;
    };
    if (std::ranges::none_of(uses_.members, same)) {
        uses_.members.push_back({*builtin, term.name});
    }
    return true;
}

/// A declared name wins over a unit's built-in property, so that a new property breaks no file.
bool Checker::resolveShared(Term& term) {
    if (term.op != Op::Member) {
        return false;
    }
    const auto variable = std::ranges::find(names_.variables, term.name, &VariableSlot::name);
    if (variable == names_.variables.end() || variable->shared.empty()) {
        return false;
    }
    Term& owner = term.operands[0];
    Term holder{.op = Op::Call, .name = "shared_by", .source = term.source, .offset = term.offset};
    if (owner.op != Op::Name || owner.name != "unit") {
        check(owner);
        // A name in quotes may be any object's, so there a built-in property comes first.
        const bool namesUnit =
            owner.known && owner.known->isText() && term.name != "x" && term.name != "y" &&
            std::ranges::none_of(names_.builtins, [&term](const Signature& builtin) {
                return builtin.form == BuiltinForm::Property && builtin.name == term.name;
            });
        if (owner.type != Type{TypeKind::Unit} && !namesUnit) {
            checkOperation(term);
            return true;
        }
        holder.operands.push_back(std::move(owner));
    }
    holder.operands.push_back(literalTerm(Text(variable->shared)));
    checkOperation(holder);
    term.op = Op::Call;
    term.name = "unit_variable";
    term.operands = {std::move(holder), literalTerm(Text(variable->name))};
    if (variable->initial != nullptr && variable->initial->known != Value()) {
        term.operands.push_back(*variable->initial);
    }
    checkOperation(term);
    coerce(term, variable->type);
    return true;
}

void Checker::resolveName(Term& term) {
    const auto variable = std::ranges::find(names_.variables, term.name, &VariableSlot::name);
    if (variable != names_.variables.end()) {
        if (!variable->shared.empty()) {
            refuse(term.offset, fmt::format("'{}' is shared", term.name),
                   fmt::format("write unit.{}", term.name));
        }
        term.op = Op::Variable;
        term.index = static_cast<std::size_t>(variable - names_.variables.begin());
        term.type = variable->type;
        noteOnce(uses_.variables, term.index);
    } else if (const auto builtin = findBuiltin(BuiltinForm::Name, term.name)) {
        callBuiltin(term, *builtin);
    } else {
        ExpressionError error{fmt::format("no variable '{}'", term.source),
                              hintForMisusedName(term.name), term.offset};
        if (error.hint.empty()) {
            error.hint = hintForUnknownName(term.name);
            error.missing = {Missing::Kind::Variable, std::string(term.source)};
        }
        throw Refusal(std::move(error));
    }
}

std::string Checker::hintForMisusedName(const std::string& name) const {
    if (name == "true" || name == "TRUE") {
        return "write True";
    }
    if (name == "false" || name == "FALSE") {
        return "write False";
    }
    if (name == "null" || name == "none" || name == "nil" || name == "NULL") {
        return "write None";
    }
    if (findBuiltin(BuiltinForm::Namespace, name)) {
        return fmt::format("write '{}.' and then a name", name);
    }
    if (findBuiltin(BuiltinForm::Function, name) || findOwnFunction(name) != nullptr) {
        return fmt::format("it is a function: write '{}(…)'", name);
    }
    return {};
}

Hint Checker::hintForUnknownName(const std::string& name) const {
    std::vector<std::string> candidates;
    candidates.reserve(names_.variables.size());
    for (const VariableSlot& variable : names_.variables) {
        candidates.push_back(variable.name);
    }
    for (const Signature& builtin : names_.builtins) {
        if (builtin.form == BuiltinForm::Name || builtin.form == BuiltinForm::Namespace) {
            candidates.push_back(builtin.name);
        }
    }
    return didYouMean(name, candidates)
        .orElse("declare the variable, or put quotes around text or an object's name");
}

std::string Checker::hintForBareName(std::string_view text) const {
    const std::string_view first = text.substr(0, text.find_first_of(".([ +-*/<>="));
    const bool variable =
        std::ranges::find(names_.variables, first, &VariableSlot::name) != names_.variables.end();
    if (variable && first == text) {
        return fmt::format("write \"{{{}}}\" to use the variable", text);
    }
    if (variable || findOwnFunction(first) != nullptr ||
        std::ranges::find(names_.builtins, first, &Signature::name) != names_.builtins.end()) {
        return fmt::format("an expression goes in braces: \"{{{}}}\"", text);
    }
    return {};
}

void Checker::resolveMember(Term& term) {
    Term& owner = term.operands[0];
    const bool located = isConvertible(owner.type, {TypeKind::Position});
    if (located && (term.name == "x" || term.name == "y")) {
        require(owner, {TypeKind::Position});
        term.op = Op::Coordinate;
        term.index = term.name == "x" ? 0 : 1;
        term.type = {TypeKind::Number};
        return;
    }
    std::vector<std::string> candidates;
    for (std::size_t index = 0; index < names_.builtins.size(); ++index) {
        const Signature& builtin = names_.builtins[index];
        if (builtin.form != BuiltinForm::Property ||
            !isConvertible(owner.type, builtin.parameters[0].type)) {
            continue;
        }
        candidates.push_back(builtin.name);
        if (builtin.name == term.name && builtin.parameters[0].type == owner.type) {
            term.overloads.clear();
            callBuiltin(term, index);
            return;
        }
        if (builtin.name == term.name) {
            term.overloads.push_back({index, builtin.parameters[0].type});
        }
    }
    if (term.overloads.empty()) {
        const Hint close = didYouMean(term.name, candidates);
        refuse(term.offset, fmt::format("{} has no property '{}'", describe(owner.type), term.name),
               owner.type.list ? fmt::format("len({}) counts its items", owner.source) : close);
    }
    if (term.overloads.size() == 1) {
        callBuiltin(term, term.overloads[0].builtin);
        return;
    }
    if (owner.type == Type{TypeKind::Text}) {
        require(owner, {TypeKind::Place});
    }
    term.op = Op::Property;
    term.type = names_.builtins[term.overloads[0].builtin].result;
    for (const Term::Overload& overload : term.overloads) {
        useBuiltin(overload.builtin);
        term.mayBeNone = term.mayBeNone || names_.builtins[overload.builtin].mayGiveNone();
        if (names_.builtins[overload.builtin].result != term.type) {
            term.type = {TypeKind::Any};
        }
    }
}

void Checker::resolveCall(Term& term) {
    if (const OwnFunction* own = findOwnFunction(term.name)) {
        if (term.operands.empty() || term.operands.size() > own->mostArguments) {
            refuseArgumentCount(term, own->usage);
        }
        term.op = Op::Function;
        term.function = own->function;
        checkFunction(term);
        return;
    }
    std::string usage;
    std::vector<std::string> candidates;
    for (std::size_t index = 0; index < names_.builtins.size(); ++index) {
        const Signature& builtin = names_.builtins[index];
        if (builtin.form != BuiltinForm::Function) {
            continue;
        }
        candidates.push_back(builtin.name);
        if (builtin.name == term.name && builtin.parameters.size() == term.operands.size()) {
            callBuiltin(term, index);
            return;
        }
        if (builtin.name == term.name) {
            usage += (usage.empty() ? "" : " or ") + usageOf(builtin);
        }
    }
    if (!usage.empty()) {
        refuseArgumentCount(term, usage);
    }
    for (const OwnFunction& own : ownFunctions) {
        candidates.emplace_back(own.name);
    }
    refuse(term.offset, fmt::format("no function '{}'", term.name),
           findBuiltin(BuiltinForm::Name, term.name)
               ? fmt::format("write '{}' with no parentheses", term.name)
               : didYouMean(term.name, candidates));
}

void Checker::checkFunction(Term& term) {
    Term& first = term.operands[0];
    term.type = {term.function == Function::Str ? TypeKind::Text : TypeKind::Number};
    const bool overList = term.operands.size() == 1 &&
                          (term.function == Function::Min || term.function == Function::Max ||
                           term.function == Function::Sum);
    if (overList) {
        require(first, {TypeKind::Number, true});
    } else if (term.function == Function::Len) {
        const TypeKind kind = first.type.kind;
        if (kind != TypeKind::Text && kind != TypeKind::Any && kind != TypeKind::Group) {
            require(first, {TypeKind::Any, true});
        }
    } else if (term.function != Function::Str) {
        for (Term& operand : term.operands) {
            require(operand, {TypeKind::Number});
        }
    }
}

} // namespace sandtable
