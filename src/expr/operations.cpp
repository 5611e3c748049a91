#include "expr/operations.h"

#include "core/json_text.h"
#include "core/utf8.h"
#include "expr/convert.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

struct ListSize {
    std::size_t items = 0;
    std::size_t textBytes = 0;
    int depth = 0;

    void add(std::span<const Value> list, int level) {
        items += list.size();
        depth = std::max(depth, level);
        for (const Value& item : list) {
            if (item.isText()) {
                textBytes += item.text().view().size();
            } else if (item.isList() && items <= maxListItems) {
                add(item.items(), level + 1);
            }
        }
    }
};

bool isWhole(double number) {
    return number == std::floor(number);
}

Fault misfit(std::string_view operation, const Value& left, const Value& right) {
    return {fmt::format("'{}' does not work on {} and {}", operation, describe(left.type()),
                        describe(right.type()))};
}

Outcome finitePosition(Vec2 position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y)) {
        return Fault{"the result is too large"};
    }
    return Value(position + Vec2{0, 0});
}

/// By repeated squaring.
double wholePower(double base, double exponent) {
    double result = 1;
    double left = std::abs(exponent);
    while (left > 0) {
        if (std::fmod(left, 2) == 1) {
            result *= base;
        }
        base *= base;
        left = std::floor(left / 2);
    }
    return exponent < 0 ? 1 / result : result;
}

Outcome squareRoot(double number) {
    if (number < 0) {
        return Fault{"a negative number has no square root"};
    }
    return finiteNumber(std::sqrt(number));
}

Outcome raised(double base, double exponent) {
    if (!isExactExponent(exponent)) {
        return Fault{"an exponent must be a whole number or 0.5"};
    }
    if (base == 0 && exponent < 0) {
        return Fault{"division by zero"};
    }
    return exponent == 0.5 ? squareRoot(base) : finiteNumber(wholePower(base, exponent));
}

/// As in Python, it has the sign of the divisor.
double flooredRemainder(double left, double right) {
    const double remainder = std::fmod(left, right);
    return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

Outcome calculateNumbers(Op op, double left, double right) {
    switch (op) {
    case Op::Add: return finiteNumber(left + right);
    case Op::Subtract: return finiteNumber(left - right);
    case Op::Multiply: return finiteNumber(left * right);
    case Op::Power: return raised(left, right);
    default: break;
    }
    if (right == 0) {
        return Fault{"division by zero"};
    }
    if (op == Op::Divide) {
        return finiteNumber(left / right);
    }
    const double remainder = flooredRemainder(left, right);
    return finiteNumber(op == Op::Modulo ? remainder : std::nearbyint((left - remainder) / right));
}

std::optional<Outcome> calculatePositions(Op op, const Value& left, const Value& right,
                                          const Objects& objects) {
    const auto first = positionIn(left, objects);
    const auto second = positionIn(right, objects);
    if (first && second && (op == Op::Add || op == Op::Subtract)) {
        return finitePosition(op == Op::Add ? *first + *second : *first - *second);
    }
    if (op == Op::Multiply && first && right.isNumber()) {
        return finitePosition(*first * right.number());
    }
    if (op == Op::Multiply && second && left.isNumber()) {
        return finitePosition(*second * left.number());
    }
    if (op == Op::Divide && first && right.isNumber()) {
        return right.number() == 0 ? Fault{"division by zero"}
                                   : finitePosition(*first / right.number());
    }
    return std::nullopt;
}

bool sameValue(const Value& left, const Value& right, const Objects& objects) {
    if (left.isList() && right.isList()) {
        return std::ranges::equal(left.items(), right.items(), [&](const Value& a, const Value& b) {
            return sameValue(a, b, objects);
        });
    }
    if (left.isObject() && right.isText()) {
        return objects.nameOf(left.object().id) == right.text().view();
    }
    if (left.isPosition() && right.isList()) {
        return positionIn(right, objects) == left.position();
    }
    if ((left.isText() && right.isObject()) || (left.isList() && right.isPosition())) {
        return sameValue(right, left, objects); // NOLINT(readability-suspicious-call-argument)
    }
    return left == right;
}

template <class T>
bool inOrder(Relation relation, const T& left, const T& right) {
    switch (relation) {
    case Relation::Less: return left < right;
    case Relation::LessOrEqual: return left <= right;
    case Relation::Greater: return left > right;
    default: return left >= right;
    }
}

Outcome rounded(double number, double digits) {
    constexpr double mostDigits = 15;
    if (!isWhole(digits) || std::abs(digits) > mostDigits) {
        return Fault{"the digits to round to must be a whole number from -15 to 15"};
    }
    const double scale = wholePower(10, std::abs(digits));
    if (digits < 0) {
        return finiteNumber(std::nearbyint(number / scale) * scale);
    }
    constexpr double alwaysWhole = 0x1p52;
    const double scaled = number * scale;
    return finiteNumber(std::abs(scaled) < alwaysWhole ? std::nearbyint(scaled) / scale : number);
}

Outcome applyToNumbers(Function function, std::span<const Value> numbers) {
    double total = 0;
    for (const Value& number : numbers) {
        if (!number.isNumber()) {
            return Fault{"expected a number, but got " + describe(number.type())};
        }
        total += number.number();
    }
    if (function == Function::Sum) {
        return finiteNumber(total);
    }
    if (numbers.empty()) {
        return Fault{"the list is empty"};
    }
    const double first = numbers[0].number();
    switch (function) {
    case Function::Abs: return finiteNumber(std::abs(first));
    case Function::Ceil: return finiteNumber(std::ceil(first));
    case Function::Floor: return finiteNumber(std::floor(first));
    case Function::Sqrt: return squareRoot(first);
    case Function::Round: return rounded(first, numbers.size() > 1 ? numbers[1].number() : 0);
    case Function::Min: return *std::ranges::min_element(numbers, {}, &Value::number);
    default: return *std::ranges::max_element(numbers, {}, &Value::number);
    }
}

Outcome countOf(const Value& sequence) {
    if (sequence.isText()) {
        return Value(static_cast<double>(countCharacters(sequence.text().view())));
    }
    if (sequence.isList()) {
        return Value(static_cast<double>(sequence.items().size()));
    }
    return Fault{"expected a list or text, but got " + describe(sequence.type())};
}

/// The bytes that the first `count` characters take.
std::size_t bytesOfCharacters(std::string_view text, std::size_t count) {
    std::size_t bytes = 0;
    for (; count > 0 && bytes < text.size(); --count) {
        bytes += firstCharacter(text.substr(bytes)).bytes;
    }
    return bytes;
}

} // namespace

Outcome finiteNumber(double number) {
    if (!std::isfinite(number)) {
        return Fault{"the result is too large"};
    }
    return Value(number + 0.0); // The sum is never -0.
}

Outcome boundedText(std::string text) {
    if (text.size() > maxTextBytes) {
        return Fault{fmt::format("the text is longer than {} bytes", maxTextBytes)};
    }
    return Value(Text(std::move(text)));
}

Outcome boundedList(std::vector<Value> items) {
    ListSize size;
    size.add(items, 1);
    if (size.items > maxListItems) {
        return Fault{fmt::format("the list has more than {} items", maxListItems)};
    }
    if (size.depth > maxListDepth) {
        return Fault{fmt::format("the list nests more than {} deep", maxListDepth)};
    }
    if (size.textBytes > maxTextBytes) {
        return Fault{fmt::format("the list holds more than {} bytes of text", maxTextBytes)};
    }
    return Value(std::move(items));
}

std::optional<Vec2> positionIn(const Value& value, const Objects& objects) {
    if (value.isPosition()) {
        return value.position();
    }
    if (value.isObject()) {
        return objects.positionOf(value.object().id);
    }
    if (value.isList() && value.items().size() == 2 &&
        std::ranges::all_of(value.items(), &Value::isNumber)) {
        return Vec2{value.items()[0].number(), value.items()[1].number()};
    }
    return std::nullopt;
}

Outcome negate(const Value& value, const Objects& objects) {
    if (value.isNumber()) {
        return finiteNumber(-value.number());
    }
    if (const auto position = positionIn(value, objects)) {
        return finitePosition(-*position);
    }
    return Fault{"'-' does not work on " + describe(value.type())};
}

Outcome calculate(Op op, const Value& left, const Value& right, const Objects& objects) {
    if (left.isNumber() && right.isNumber()) {
        return calculateNumbers(op, left.number(), right.number());
    }
    if (auto position = calculatePositions(op, left, right, objects)) {
        return std::move(*position);
    }
    if (op == Op::Add && left.isText() && right.isText()) {
        return boundedText(left.text().string().append(right.text().view()));
    }
    if ((op == Op::Add || op == Op::Concatenate) && left.isList() && right.isList()) {
        std::vector<Value> items(left.items().begin(), left.items().end());
        items.insert(items.end(), right.items().begin(), right.items().end());
        return boundedList(std::move(items));
    }
    return misfit(spellingOf(op), left, right);
}

Outcome relate(Relation relation, const Value& left, const Value& right, const Objects& objects) {
    if (isOrdering(relation)) {
        if (left.isNumber() && right.isNumber()) {
            return Value(inOrder(relation, left.number(), right.number()));
        }
        if (left.isText() && right.isText()) {
            return Value(inOrder(relation, left.text().view(), right.text().view()));
        }
        return misfit(spellingOf(relation), left, right);
    }
    if (relation != Relation::In && relation != Relation::NotIn) {
        const bool wanted = relation == Relation::Equal || relation == Relation::Is;
        return Value(sameValue(left, right, objects) == wanted);
    }
    const bool wanted = relation == Relation::In;
    if (right.isList()) {
        const auto matches = [&](const Value& item) { return sameValue(left, item, objects); };
        return Value(std::ranges::any_of(right.items(), matches) == wanted);
    }
    if (left.isText() && right.isText()) {
        const bool found = right.text().view().find(left.text().view()) != std::string_view::npos;
        return Value(found == wanted);
    }
    return misfit(spellingOf(relation), left, right);
}

Outcome itemAt(const Value& sequence, const Value& index) {
    Outcome count = sequence.isPosition() ? Value(2.0) : countOf(sequence);
    if (!count) {
        return count;
    }
    if (!index.isNumber() || !isWhole(index.number())) {
        return Fault{"an index must be a whole number"};
    }
    const double length = count.value().number();
    if (index.number() < -length || index.number() >= length) {
        return Fault{fmt::format("there is no item {} among {}", formatNumber(index.number()),
                                 formatNumber(length))};
    }
    const auto at = static_cast<std::size_t>(index.number() + (index.number() < 0 ? length : 0));
    if (sequence.isPosition()) {
        return Value(at == 0 ? sequence.position().x : sequence.position().y);
    }
    if (sequence.isList()) {
        return sequence.items()[at];
    }
    const std::string_view text = sequence.text().view();
    const std::string_view rest = text.substr(bytesOfCharacters(text, at));
    return Value(Text(std::string(rest.substr(0, firstCharacter(rest).bytes))));
}

Outcome applyFunction(Function function, std::span<const Value> arguments, const Objects& objects) {
    if (function == Function::Str) {
        return boundedText(toText(arguments[0], objects));
    }
    if (function == Function::Len) {
        return countOf(arguments[0]);
    }
    const bool overList =
        arguments.size() == 1 && arguments[0].isList() &&
        (function == Function::Min || function == Function::Max || function == Function::Sum);
    return applyToNumbers(function, overList ? arguments[0].items() : arguments);
}

bool isExactExponent(double exponent) {
    return isWhole(exponent) || exponent == 0.5;
}

std::string abridged(std::string_view text) {
    constexpr std::size_t mostCharacters = 60;
    const std::size_t bytes = bytesOfCharacters(text, mostCharacters);
    return std::string(text.substr(0, bytes)) + (bytes < text.size() ? "…" : "");
}

} // namespace sandtable
