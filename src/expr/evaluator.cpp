#include "expr/evaluator.h"

#include "expr/convert.h"
#include "expr/operations.h"

#include <fmt/format.h>

#include <array>

namespace sandtable {
namespace {

/// Adds to a fault where it arose.
Outcome blamed(Outcome outcome, const Term& term) {
    if (outcome) {
        return outcome;
    }
    return Fault{fmt::format("{}, in '{}'", outcome.fault().reason, term.source)};
}

Fault noneFault(const Term& term) {
    return {fmt::format("'{}' is None", term.source)};
}

class Evaluator {
public:
    Evaluator(std::span<const Value> variables, const Host& host)
        : variables_(variables), host_(host) {}

    [[nodiscard]] Outcome valueOf(const Term& term) const {
        if (term.known) {
            return *term.known;
        }
        switch (term.op) {
        case Op::Variable: return variables_[term.index];
        case Op::And:
        case Op::Or: return shortCircuit(term);
        case Op::Choose: return choose(term);
        case Op::Compare: return compare(term);
        case Op::Join: return join(term);
        default: break;
        }
        // Nearly every term has few operands, which then stay off the heap.
        constexpr std::size_t few = 4;
        if (term.operands.size() <= few) {
            std::array<Value, few> values;
            return applyToOperands(term, std::span(values).first(term.operands.size()));
        }
        std::vector<Value> values(term.operands.size());
        return applyToOperands(term, values);
    }

private:
    [[nodiscard]] Outcome required(const Term& term) const {
        Outcome outcome = valueOf(term);
        if (outcome && outcome.value().isNone()) {
            return noneFault(term);
        }
        return outcome;
    }

    [[nodiscard]] Outcome shortCircuit(const Term& term) const {
        const bool decisive = term.op == Op::Or;
        for (const Term& operand : term.operands) {
            Outcome outcome = required(operand);
            if (!outcome || outcome.value().boolean() == decisive) {
                return outcome;
            }
        }
        return Value(!decisive);
    }

    [[nodiscard]] Outcome choose(const Term& term) const {
        const Outcome test = required(term.operands[0]);
        return test ? valueOf(term.operands[test.value().boolean() ? 1 : 2]) : test;
    }

    [[nodiscard]] Outcome compare(const Term& term) const {
        Outcome left = valueOf(term.operands[0]);
        for (std::size_t link = 0; left && link < term.relations.size(); ++link) {
            Outcome right = valueOf(term.operands[link + 1]);
            if (!right) {
                return right;
            }
            Outcome holds = relate(term.relations[link], left.value(), right.value(), host_);
            if (!holds && (left.value().isNone() || right.value().isNone())) {
                return noneFault(term.operands[right.value().isNone() ? link + 1 : link]);
            }
            if (!holds || !holds.value().boolean()) {
                return blamed(std::move(holds), term);
            }
            left = std::move(right);
        }
        return left ? Value(true) : left;
    }

    [[nodiscard]] Outcome join(const Term& term) const {
        std::string text;
        for (const Term& operand : term.operands) {
            Outcome part = valueOf(operand);
            if (!part) {
                return part;
            }
            text += toText(part.value(), host_);
            if (text.size() > maxTextBytes) {
                break;
            }
        }
        return blamed(boundedText(std::move(text)), term);
    }

    [[nodiscard]] Outcome applyToOperands(const Term& term, std::span<Value> values) const {
        const bool takesNone = term.op == Op::Convert || term.op == Op::AsText ||
                               (term.op == Op::Function && term.function == Function::Str);
        for (std::size_t index = 0; index < values.size(); ++index) {
            const Term& operand = term.operands[index];
            Outcome outcome = takesNone ? valueOf(operand) : required(operand);
            if (!outcome) {
                return outcome;
            }
            values[index] = outcome.value();
        }
        if (term.op == Op::Builtin) {
            return call(term, term.index, values);
        }
        const bool literalName = term.op == Op::Convert && term.operands[0].known;
        return literalName ? apply(term, values) : blamed(apply(term, values), term);
    }

    [[nodiscard]] Outcome apply(const Term& term, std::span<const Value> values) const {
        switch (term.op) {
        case Op::Property: return property(term, values[0]);
        case Op::Function: return applyFunction(term.function, values, host_);
        case Op::List: return boundedList({values.begin(), values.end()});
        case Op::Position: return Value(Vec2{values[0].number(), values[1].number()});
        case Op::Index: return itemAt(values[0], values[1]);
        case Op::Coordinate:
            return Value(term.index == 0 ? values[0].position().x : values[0].position().y);
        case Op::Negate: return negate(values[0], host_);
        case Op::Not: return Value(!values[0].boolean());
        case Op::Convert: return convert(values[0], term.type, host_);
        case Op::AsText:
            return values[0].isNone() ? Value() : boundedText(toText(values[0], host_));
        default: return calculate(term.op, values[0], values[1], host_);
        }
    }

    [[nodiscard]] Outcome call(const Term& term, std::size_t builtin,
                               std::span<const Value> arguments) const {
        Outcome outcome = host_.call(builtin, arguments);
        if (outcome && outcome.value().isNone() && !term.mayBeNone) {
            return noneFault(term);
        }
        return outcome;
    }

    [[nodiscard]] Outcome property(const Term& term, const Value& owner) const {
        Outcome found = owner.isText() ? convert(owner, {TypeKind::Place}, host_) : owner;
        if (!found) {
            return found;
        }
        const Type type = found.value().type();
        for (const Term::Overload& overload : term.overloads) {
            if (!isConvertible(type, overload.owner)) {
                continue;
            }
            if (const Outcome fitted = convert(found.value(), overload.owner, host_)) {
                return call(term, overload.builtin, std::span(&fitted.value(), 1));
            }
        }
        return Fault{fmt::format("{} has no property '{}'", describe(type), term.name)};
    }

    std::span<const Value> variables_;
    const Host& host_;
};

} // namespace

Outcome evaluateTerm(const Term& term, std::span<const Value> variables, const Host& host) {
    return Evaluator(variables, host).valueOf(term);
}

} // namespace sandtable
