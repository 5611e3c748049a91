#include "expr/expression.h"

#include "core/json_text.h"
#include "expr/checker.h"
#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/operations.h"
#include "expr/parser.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Turns an argument's JSON into a checked term of the wanted type.
class ArgumentReader {
public:
    ArgumentReader(const Names& names, Expression::Braces braces, Expression::Code& code)
        : checker_(names, code.uses), braces_(braces), code_(code) {}

    /// Where the JSON value that was read last stands.
    [[nodiscard]] TextPosition at() const { return at_; }

    Term read(const Json& argument, Type wanted, int depth = 1) {
        at_ = argument.at;
        Term term = argument.isArray() ? readList(argument, wanted, depth) : readScalar(argument);
        at_ = argument.at;
        code_.written = term.type;
        if (argument.isString() && wanted == Type{TypeKind::Text}) {
            Checker::coerceToText(term);
        } else if (argument.isString() && term.op == Op::Literal &&
                   !isConvertible(term.type, wanted)) {
            refuseBareExpression(argument.string(), wanted);
        }
        checker_.coerce(term, wanted);
        return term;
    }

private:
    static Term literal(const Outcome& value, std::string_view source) {
        if (!value) {
            refuse(0, value.fault().reason);
        }
        Term term = literalTerm(value.value());
        term.source = abridged(source);
        return term;
    }

    void refuseBareExpression(const std::string& text, Type wanted) const {
        if (std::string hint = checker_.hintForBareName(text); !hint.empty()) {
            refuse(0,
                   fmt::format("expected {}, but '{}' is text", describe(wanted), abridged(text)),
                   std::move(hint));
        }
    }

    Term readScalar(const Json& argument) {
        if (argument.isObject()) {
            refuse(0, "expected a value, but got a JSON object",
                   R"(a position is [x, y], and an expression goes in quotes: "{a + b}")");
        }
        if (argument.isString()) {
            Term term = parse(argument.string());
            checker_.check(term);
            return term;
        }
        if (argument.isNumber()) {
            return literal(finiteNumber(argument.number()), formatNumber(argument.number()));
        }
        return literal(argument.isBool() ? Value(argument.boolean()) : Value(),
                       formatJsonLine(argument));
    }

    [[nodiscard]] Term parse(std::string_view text) const {
        if (text.size() > maxTextBytes) {
            refuse(0, fmt::format("this text is longer than {} bytes", maxTextBytes));
        }
        if (braces_ == Expression::Braces::Required) {
            const auto inner = bracedExpression(text);
            return inner ? parseExpression(*inner, 1) : parseText(text);
        }
        constexpr std::string_view spaces = " \t\r\n";
        const std::size_t start = std::min(text.find_first_not_of(spaces), text.size());
        const auto inner =
            bracedExpression(text.substr(start, text.find_last_not_of(spaces) + 1 - start));
        return inner ? parseExpression(*inner, static_cast<int>(start) + 1)
                     : parseExpression(text, 0);
    }

    Term readList(const Json& argument, Type wanted, int depth) {
        items_ += argument.items().size();
        if (items_ > maxListItems) {
            refuse(0, fmt::format("this list has more than {} items", maxListItems));
        }
        if (depth > maxListDepth) {
            refuse(0, fmt::format("this list nests more than {} deep", maxListDepth));
        }
        Type itemType{wanted.list ? wanted.kind : TypeKind::Any};
        if (!wanted.list && (wanted.kind == TypeKind::Position || wanted.kind == TypeKind::Place)) {
            itemType.kind = TypeKind::Number;
        }
        Term list;
        list.op = Op::List;
        list.operands.reserve(argument.items().size());
        for (const Json& item : argument.items()) {
            list.operands.push_back(read(item, itemType, depth + 1));
        }
        list.source = abridged(formatJsonLine(argument));
        checker_.checkOperation(list);
        return list;
    }

    Checker checker_;
    Expression::Braces braces_;
    Expression::Code& code_;
    TextPosition at_;
    std::size_t items_ = 0;
};

std::shared_ptr<const Expression::Code> codeOfNone() {
    static const auto code =
        std::make_shared<const Expression::Code>(Expression::Code{literalTerm(Value())});
    return code;
}

} // namespace

Expression::Expression() : code_(codeOfNone()) {}

std::variant<Expression, ExpressionError> Expression::compile(const Json& argument, Type wanted,
                                                              const Names& names, Braces braces) {
    auto code = std::make_shared<Code>();
    ArgumentReader reader(names, braces, *code);
    try {
        code->root = reader.read(argument, wanted);
    } catch (Refusal& refusal) {
        refusal.error.at = reader.at();
        return std::move(refusal.error);
    }
    code->uses.positions = mayReadPositions(code->root);
    Expression expression;
    expression.code_ = std::move(code);
    return expression;
}

Outcome Expression::evaluate(std::span<const Value> variables, const Host& host) const {
    return evaluateTerm(code_->root, variables, host);
}

Type Expression::type() const {
    return code_->written;
}

const ExpressionUses& Expression::uses() const {
    return code_->uses;
}

const Value* Expression::constant() const {
    const auto& known = code_->root.known;
    return known ? &*known : nullptr;
}

std::string_view Expression::source() const {
    return code_->root.source;
}

bool Expression::mayFault(const std::vector<bool>& mayBeNone) const {
    return sandtable::mayFault(code_->root, mayBeNone);
}

bool Expression::mayGiveNone(const std::vector<bool>& mayBeNone) const {
    return sandtable::mayGiveNone(code_->root, mayBeNone);
}

} // namespace sandtable
