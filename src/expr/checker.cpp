#include "expr/checker.h"

#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sandtable {
namespace {

constexpr Type anyType{TypeKind::Any};
constexpr Type noneType{TypeKind::None};
constexpr Type boolType{TypeKind::Bool};
constexpr Type numberType{TypeKind::Number};
constexpr Type textType{TypeKind::Text};
constexpr Type positionType{TypeKind::Position};

/// Stands in for the scene while constants are worked out, so whatever needs the scene faults.
class NoScene final : public Host {
public:
    [[nodiscard]] std::optional<ObjectRef> find(std::string_view /*name*/) const override {
        return std::nullopt;
    }
    [[nodiscard]] std::string_view nameOf(ObjectId /*object*/) const override { return {}; }
    [[nodiscard]] Vec2 positionOf(ObjectId /*object*/) const override { return {}; }
    [[nodiscard]] Outcome call(std::size_t /*builtin*/,
                               std::span<const Value> /*arguments*/) const override {
        return Fault{};
    }
};

/// A constant that faults, such as `1 / 0`, is left to fail its node when it runs.
void fold(Term& term) {
    const bool constant = std::ranges::all_of(
        term.operands, [](const Term& operand) { return operand.known.has_value(); });
    if (term.op == Op::Literal || term.op == Op::Variable) {
        return;
    }
    term.known.reset();
    if (constant) {
        if (const Outcome outcome = evaluateTerm(term, {}, NoScene())) {
            term.known = outcome.value();
        }
    }
}

void wrap(Term& term, Op op, Type type) {
    Term wrapper;
    wrapper.op = op;
    wrapper.type = type;
    wrapper.source = term.source;
    wrapper.offset = term.offset;
    wrapper.operands.push_back(std::move(term));
    term = std::move(wrapper);
    fold(term);
}

/// What the items of a list or a group are; nothing for other types.
std::optional<Type> itemTypeOf(Type type) {
    if (type.list) {
        return Type{type.kind};
    }
    return type.kind == TypeKind::Group ? std::optional(Type{TypeKind::Place}) : std::nullopt;
}

bool standsSomewhere(Type type) {
    return !type.list && (isObjectKind(type.kind) || type.kind == TypeKind::Position ||
                          type.kind == TypeKind::Place);
}

/// Whether the term is written `[x, y]`.
bool isPair(const Term& term) {
    return term.op == Op::List && term.operands.size() == 2 &&
           std::ranges::all_of(term.operands, [](const Term& item) {
               return item.type == numberType || item.type == anyType;
           });
}

bool isPositional(const Term& term) {
    return standsSomewhere(term.type) || isPair(term);
}

std::string hintForQuotedValue(const Term& term) {
    if (!term.known || !term.known->isText()) {
        return {};
    }
    const std::string text = term.known->text().string();
    double number = 0;
    const char* end = text.data() + text.size();
    if (!text.empty() && std::from_chars(text.data(), end, number).ptr == end) {
        return fmt::format("write {} without quotes", text);
    }
    if (text == "true" || text == "false" || text == "True" || text == "False") {
        return "write it without quotes";
    }
    return {};
}

std::string hintForMismatch(const Term& term, Type wanted) {
    if (term.op == Op::Join) {
        return "one pair of braces goes around the whole expression";
    }
    if (wanted == boolType && term.op != Op::Literal) {
        if (term.type == numberType) {
            return fmt::format("compare it, as in '{} > 0'", term.source);
        }
        return itemTypeOf(term.type) ? fmt::format("write 'len({}) > 0'", term.source)
                                     : fmt::format("write '{} is not None'", term.source);
    }
    if (wanted == textType) {
        return term.known ? "put it in quotes" : fmt::format("write 'str({})'", term.source);
    }
    if (wanted.list && !term.type.list && isConvertible(term.type, {wanted.kind})) {
        return "a list goes in square brackets";
    }
    return hintForQuotedValue(term);
}

[[noreturn]] void refuseType(const Term& term, Type wanted, std::string hint) {
    const bool quoted = term.source.starts_with('\'') || term.source.starts_with('"');
    refuse(term.offset,
           fmt::format("expected {}, but {} is {}", describe(wanted),
                       quoted ? term.source : "'" + term.source + "'", describe(term.type)),
           std::move(hint));
}

[[noreturn]] void refuseOperands(std::string_view spelling, const Term& left, const Term& right) {
    std::string hint = hintForQuotedValue(left.type == textType ? left : right);
    if (hint.empty() && spelling == "+" && (left.type == textType || right.type == textType)) {
        hint = fmt::format("write 'str({})'", (left.type == textType ? right : left).source);
    } else if (standsSomewhere(left.type) && standsSomewhere(right.type)) {
        hint = "to ask whether two places are near, compare the distance between them";
    }
    refuse(left.offset,
           fmt::format("'{}' does not work on {} and {}", spelling, describe(left.type),
                       describe(right.type)),
           std::move(hint));
}

bool mayBeEqual(Type left, Type right) {
    if (left == noneType || right == noneType || left == anyType || right == anyType) {
        return true;
    }
    const auto leftItem = itemTypeOf(left);
    const auto rightItem = itemTypeOf(right);
    if (leftItem && rightItem) {
        return mayBeEqual(*leftItem, *rightItem);
    }
    if (left.kind == TypeKind::Group || right.kind == TypeKind::Group) {
        return false;
    }
    // An object converts to its position, and text to an object's, but neither is equal to one.
    if (left == positionType || right == positionType) {
        const Type other = left == positionType ? right : left;
        if (!other.list && (isObjectKind(other.kind) || other == textType)) {
            return false;
        }
    }
    return isConvertible(left, right) || isConvertible(right, left);
}

bool mayRelate(Relation relation, Type left, Type right) {
    const auto mayBe = [](Type type, Type wanted) { return type == wanted || type == anyType; };
    const bool texts = mayBe(left, textType) && mayBe(right, textType);
    if (isOrdering(relation)) {
        return texts || (mayBe(left, numberType) && mayBe(right, numberType));
    }
    if (relation == Relation::In || relation == Relation::NotIn) {
        const auto item = itemTypeOf(right);
        return item ? mayBeEqual(left, *item) : texts || right == anyType;
    }
    return mayBeEqual(left, right);
}

void checkComparison(Term& term) {
    for (std::size_t link = 0; link < term.relations.size(); ++link) {
        const Relation relation = term.relations[link];
        const Term& right = term.operands[link + 1];
        if ((relation == Relation::Is || relation == Relation::IsNot) && right.type != noneType) {
            refuse(right.offset, fmt::format("only None can follow '{}'", spellingOf(relation)),
                   relation == Relation::Is ? "write '=='" : "write '!='");
        }
        if (!mayRelate(relation, term.operands[link].type, right.type)) {
            refuseOperands(spellingOf(relation), term.operands[link], right);
        }
    }
    term.type = boolType;
}

void checkList(Term& term) {
    term.type = {TypeKind::Any, true};
    for (const Term& item : term.operands) {
        if (item.type == noneType) {
            refuse(item.offset, "a list cannot hold None");
        }
    }
    const auto likeFirst = [&](const Term& item) { return item.type == term.operands[0].type; };
    if (!term.operands.empty() && !term.operands[0].type.list &&
        std::ranges::all_of(term.operands, likeFirst)) {
        term.type.kind = term.operands[0].type.kind;
    }
}

/// Nothing if the operator does not work on such operands.
std::optional<Type> typeOfSum(const Term& term) {
    const Term& left = term.operands[0];
    const Term& right = term.operands[1];
    if (left.type == anyType || right.type == anyType) {
        const Term& other = left.type == anyType ? right : left;
        if (standsSomewhere(other.type) || (term.op == Op::Subtract && isPair(other))) {
            return positionType;
        }
        if (other.type == numberType || (other.type == textType && term.op == Op::Add)) {
            return other.type;
        }
        if (other.type == anyType || isPair(other)) {
            return anyType;
        }
        return term.op == Op::Add && itemTypeOf(other.type)
                   ? std::optional(Type{TypeKind::Any, true})
                   : std::nullopt;
    }
    if (isPositional(left) && isPositional(right)) {
        return positionType;
    }
    const auto leftItem = itemTypeOf(left.type);
    const auto rightItem = itemTypeOf(right.type);
    if (term.op == Op::Add && leftItem && rightItem) {
        return Type{leftItem == rightItem ? leftItem->kind : TypeKind::Any, true};
    }
    const bool plain = left.type == numberType || (left.type == textType && term.op == Op::Add);
    return plain && left.type == right.type ? std::optional(left.type) : std::nullopt;
}

std::optional<Type> typeOfProduct(const Term& term) {
    const Term& left = term.operands[0];
    const Term& right = term.operands[1];
    const bool leftNumber = left.type == numberType || left.type == anyType;
    const bool rightNumber = right.type == numberType || right.type == anyType;
    const bool scales = term.op == Op::Multiply || term.op == Op::Divide;
    if ((scales && isPositional(left) && rightNumber) ||
        (term.op == Op::Multiply && leftNumber && isPositional(right))) {
        return positionType;
    }
    if (!leftNumber || !rightNumber) {
        return std::nullopt;
    }
    const bool open =
        (scales && left.type == anyType) || (term.op == Op::Multiply && right.type == anyType);
    return open ? anyType : numberType;
}

} // namespace

void Checker::check(Term& term) {
    if (resolveNamespace(term) || resolveShared(term)) {
        return;
    }
    for (Term& operand : term.operands) {
        check(operand);
    }
    checkOperation(term);
}

void Checker::checkOperation(Term& term) {
    switch (term.op) {
    case Op::Literal: break;
    case Op::Name: resolveName(term); break;
    case Op::Member: resolveMember(term); break;
    case Op::Call: resolveCall(term); break;
    case Op::List: checkList(term); break;
    case Op::Index: checkIndex(term); break;
    case Op::Compare: checkComparison(term); break;
    case Op::Choose: checkChoice(term); break;
    case Op::Join: term.type = textType; break;
    case Op::Not:
    case Op::And:
    case Op::Or:
        for (Term& operand : term.operands) {
            require(operand, boolType);
        }
        term.type = boolType;
        break;
    case Op::Negate:
        if (Term& operand = term.operands[0]; operand.type != anyType) {
            require(operand, isPositional(operand) ? positionType : numberType);
        }
        term.type = term.operands[0].type;
        break;
    default: checkArithmetic(term);
    }
    fold(term);
}

void Checker::checkArithmetic(Term& term) {
    const bool additive = term.op == Op::Add || term.op == Op::Subtract;
    const auto type = additive ? typeOfSum(term) : typeOfProduct(term);
    if (!type) {
        refuseOperands(spellingOf(term.op), term.operands[0], term.operands[1]);
    }
    term.type = *type;
    if (term.type.list) {
        term.op = Op::Concatenate;
    }
    for (Term& operand : term.operands) {
        if (term.type == positionType && isPositional(operand)) {
            require(operand, positionType);
        } else if (term.type == numberType) {
            require(operand, numberType);
        }
    }
    const Term& right = term.operands[1];
    if (term.op == Op::Power && right.known && right.known->isNumber() &&
        !isExactExponent(right.known->number())) {
        refuse(right.offset, "an exponent must be a whole number or 0.5",
               "other powers come out differently from one machine to the next");
    }
}

void Checker::checkIndex(Term& term) {
    const Term& sequence = term.operands[0];
    require(term.operands[1], numberType);
    if (const auto item = itemTypeOf(sequence.type)) {
        term.type = *item;
    } else if (sequence.type == positionType) {
        term.type = numberType;
    } else if (sequence.type == textType || sequence.type == anyType) {
        term.type = sequence.type;
    } else {
        refuseType(sequence, {TypeKind::Any, true}, {});
    }
}

void Checker::checkChoice(Term& term) {
    require(term.operands[0], boolType);
    Term& first = term.operands[1];
    Term& second = term.operands[2];
    if ((first.type == positionType && isPair(second)) ||
        (second.type == positionType && isPair(first))) {
        coerce(first, positionType);
        coerce(second, positionType);
    }
    if (first.type == second.type || second.type == noneType) {
        term.type = first.type;
    } else {
        term.type = first.type == noneType ? second.type : anyType;
    }
}

void Checker::require(Term& term, Type wanted) {
    if (term.type == noneType) {
        refuse(term.offset, fmt::format("expected {}, but got None", describe(wanted)));
    }
    coerce(term, wanted);
}

void Checker::coerce(Term& term, Type wanted) {
    const bool place = wanted == positionType || wanted == Type{TypeKind::Place};
    if (term.type == wanted || wanted == anyType || term.type == noneType ||
        (term.type.list && wanted == Type{TypeKind::Any, true})) {
        return;
    }
    if (term.op == Op::Choose) {
        coerce(term.operands[1], wanted);
        coerce(term.operands[2], wanted);
    } else if (term.op == Op::List && (wanted.list || place)) {
        if (place && term.operands.size() != 2) {
            refuseType(term, wanted, "a position is two numbers: [x, y]");
        }
        for (Term& item : term.operands) {
            require(item, place ? numberType : Type{wanted.kind});
        }
        term.op = place ? Op::Position : Op::List;
    } else {
        if (!isConvertible(term.type, wanted)) {
            refuseType(term, wanted, hintForMismatch(term, wanted));
        }
        if (wanted != Type{TypeKind::Place} || !standsSomewhere(term.type)) {
            noteObjectNames(term, wanted);
            wrap(term, Op::Convert, wanted);
        }
        return;
    }
    term.type = term.op == Op::Position ? positionType : wanted;
    fold(term);
}

void Checker::coerceToText(Term& term) {
    if (term.type != textType && term.type != noneType) {
        wrap(term, Op::AsText, textType);
    }
}

void Checker::noteObjectNames(const Term& term, Type wanted) {
    if (term.op == Op::List) {
        for (const Term& item : term.operands) {
            if (item.type.list || !isConvertible(item.type, wanted)) {
                refuseType(item, {TypeKind::Entity}, {});
            }
            noteObjectNames(item, wanted);
        }
    } else if (term.known && term.known->isText() && wanted != textType) {
        const std::string name = term.known->text().string();
        const auto same = [&](const ExpressionUses::ObjectName& noted) {
            return noted.name == name && noted.type == wanted;
        };
        if (std::ranges::none_of(uses_.objectNames, same)) {
            uses_.objectNames.push_back({name, wanted, hintForBareName(name)});
        }
    }
}

} // namespace sandtable
