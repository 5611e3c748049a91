#include "expr/term.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

std::optional<double> knownMagnitude(const Term& term) {
    if (term.known && term.known->isNumber()) {
        return std::abs(term.known->number());
    }
    if (term.known && term.known->isPosition()) {
        return std::max(std::abs(term.known->position().x), std::abs(term.known->position().y));
    }
    return std::nullopt;
}

/// Whether the operation itself can fault, given sound operands of the types that it expects.
bool operationMayFault(const Term& term) {
    switch (term.op) {
    case Op::Builtin:
    case Op::Property:
    case Op::Index:
    case Op::Concatenate:
    case Op::Power: return true;
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply: return mayOverflow(term);
    case Op::Divide:
    case Op::FloorDivide: return knownMagnitude(term.operands[1]).value_or(0) < 1;
    case Op::Modulo: return knownMagnitude(term.operands[1]).value_or(0) == 0;
    case Op::List:
    case Op::Join:
    case Op::AsText: return std::ranges::any_of(term.operands, mayBeLong);
    case Op::Convert: {
        const Type from = term.operands[0].type;
        const bool located = isObjectKind(from.kind) || from.kind == TypeKind::Place ||
                             from.kind == TypeKind::Position;
        return !located || from.list != term.type.list ||
               (term.type.kind != TypeKind::Position && term.type.kind != TypeKind::Place);
    }
    case Op::Function:
        switch (term.function) {
        case Function::Min:
        case Function::Max: return term.operands.size() == 1;
        case Function::Round: return term.operands.size() == 2;
        case Function::Str: return mayBeLong(term.operands[0]);
        default: return term.function == Function::Sqrt || term.function == Function::Sum;
        }
    default: return false;
    }
}

/// Whether the operand at `index` may be anything at all, None included.
bool acceptsAnything(const Term& term, std::size_t index) {
    if (term.op == Op::Compare) {
        const auto& relations = term.relations;
        const bool strictAsLeft =
            index < relations.size() &&
            (isOrdering(relations[index]) ||
             ((relations[index] == Relation::In || relations[index] == Relation::NotIn) &&
              !term.operands[index + 1].type.list));
        const bool strictAsRight = index > 0 && (isOrdering(relations[index - 1]) ||
                                                 relations[index - 1] == Relation::In ||
                                                 relations[index - 1] == Relation::NotIn);
        return !strictAsLeft && !strictAsRight;
    }
    return term.op == Op::Join || term.op == Op::AsText || term.op == Op::Convert ||
           (term.op == Op::Choose && index > 0) ||
           (term.op == Op::Function && term.function == Function::Str);
}

} // namespace

Term literalTerm(Value value) {
    Term term;
    term.type = value.type();
    term.known = std::move(value);
    return term;
}

std::string_view spellingOf(Op op) {
    switch (op) {
    case Op::Add:
    case Op::Concatenate: return "+";
    case Op::Negate:
    case Op::Subtract: return "-";
    case Op::Multiply: return "*";
    case Op::Divide: return "/";
    case Op::FloorDivide: return "//";
    case Op::Modulo: return "%";
    case Op::Power: return "**";
    case Op::Not: return "not";
    case Op::And: return "and";
    case Op::Or: return "or";
    default: return {};
    }
}

std::string_view spellingOf(Relation relation) {
    static constexpr std::array<std::string_view, 10> spellings{
        "==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"};
    return spellings.at(static_cast<std::size_t>(relation));
}

bool mayBeLong(const Term& term) {
    const TypeKind kind = term.type.kind;
    return !term.known && (term.type.list || kind == TypeKind::Text || kind == TypeKind::Any ||
                           kind == TypeKind::Group);
}

bool mayOverflow(const Term& term) {
    // The largest double, plus anything below this, rounds to itself.
    constexpr double negligible = 1e290;
    const double harmless = term.op == Op::Multiply ? 1 : negligible;
    return std::ranges::none_of(term.operands, [&](const Term& operand) {
        const auto magnitude = knownMagnitude(operand);
        return magnitude && *magnitude <= harmless;
    });
}

bool mayFault(const Term& term, const std::vector<bool>& mayBeNone) {
    if (term.known) {
        return false;
    }
    for (std::size_t index = 0; index < term.operands.size(); ++index) {
        const Term& operand = term.operands[index];
        const bool doubtful =
            operand.type == Type{TypeKind::Any} || mayGiveNone(operand, mayBeNone);
        if ((doubtful && !acceptsAnything(term, index)) || mayFault(operand, mayBeNone)) {
            return true;
        }
    }
    return operationMayFault(term);
}

bool mayGiveNone(const Term& term, const std::vector<bool>& mayBeNone) {
    if (term.known) {
        return term.known->isNone();
    }
    switch (term.op) {
    case Op::Variable: return term.index >= mayBeNone.size() || mayBeNone[term.index];
    case Op::Builtin:
    case Op::Property: return term.mayBeNone;
    case Op::Index: return term.type.kind == TypeKind::Any;
    case Op::Convert:
    case Op::AsText: return mayGiveNone(term.operands[0], mayBeNone);
    case Op::Choose:
        return mayGiveNone(term.operands[1], mayBeNone) || mayGiveNone(term.operands[2], mayBeNone);
    default: return false;
    }
}

bool mayReadPositions(const Term& term) {
    const auto mayBeObject = [](const Term& operand) {
        return operand.type.kind != TypeKind::Number && operand.type.kind != TypeKind::Position;
    };
    const auto takesPosition = [](const Term::Overload& overload) {
        return overload.owner.kind == TypeKind::Position;
    };
    const bool arithmetic = term.op >= Op::Negate && term.op <= Op::Divide;
    const bool locates =
        (term.op == Op::Convert && term.type.kind == TypeKind::Position) ||
        (arithmetic && (term.type == Type{TypeKind::Position} || term.type == Type{TypeKind::Any}));
    return !term.known && ((locates && std::ranges::any_of(term.operands, mayBeObject)) ||
                           std::ranges::any_of(term.overloads, takesPosition) ||
                           std::ranges::any_of(term.operands, mayReadPositions));
}

void refuse(int offset, std::string message, Hint hint) {
    throw Refusal({std::move(message), std::move(hint), offset});
}

} // namespace sandtable
