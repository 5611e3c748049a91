#include "interop/btcpp/script_writing.h"

#include "core/json_text.h"
#include "expr/parser.h"
#include "interop/btcpp/xml_file.h"

#include <algorithm>
#include <cmath>

namespace sandtable::btcpp {
namespace {

/// Nothing if it has a mistake, which the checker reports.
std::optional<Term> termOf(const std::string& text, bool isExpression) {
    try {
        if (const auto inner = bracedExpression(isExpression ? trimmed(text) : text)) {
            return parseExpression(*inner, 0);
        }
        return isExpression ? parseExpression(text, 0) : parseText(text);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

class ScriptWriting {
public:
    explicit ScriptWriting(const KeyFinder& keyOf) : keyOf_(keyOf) {}

    std::optional<std::string> whole(const Term& term, bool negated) {
        const bool denies = negated && term.op == Op::Not;
        const std::string text =
            denies ? of(term.operands.front()) : (negated ? '!' + operand(term) : of(term));
        return isSayable_ ? std::optional(text) : std::nullopt;
    }

private:
    std::string operand(const Term& term) {
        return term.operands.empty() || term.op == Op::Not ? of(term) : '(' + of(term) + ')';
    }

    std::string between(const Term& term, std::string_view symbol) {
        std::string text = operand(term.operands.front());
        for (std::size_t i = 1; i < term.operands.size(); ++i) {
            const bool compares = term.op == Op::Compare;
            isSayable_ =
                isSayable_ && (!compares || term.relations[i - 1] <= Relation::GreaterOrEqual);
            text += fmt::format(" {} {}", compares ? spellingOf(term.relations[i - 1]) : symbol,
                                operand(term.operands[i]));
        }
        return text;
    }

    std::string literal(const Value& value) {
        if (value.isText()) {
            const std::string_view text = value.text().view();
            const char quote = text.find('\'') == std::string_view::npos ? '\'' : '"';
            isSayable_ = isSayable_ && text.find(quote) == std::string_view::npos;
            return fmt::format("{0}{1}{0}", quote, text);
        }
        isSayable_ = isSayable_ && (value.isBool() || value.isNumber());
        return value.isNumber() ? formatNumber(value.number())
                                : fmt::format("{}", value == Value(true));
    }

    std::string key(const std::string& variable) {
        const std::string found = keyOf_(variable).value_or("");
        const auto fits = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == '@' || letter >= 0x80;
        };
        isSayable_ = isSayable_ && !found.empty() && std::ranges::all_of(found, fits);
        return found;
    }

    std::string of(const Term& term) {
        switch (term.op) {
        case Op::Literal: return literal(term.known.value_or(Value()));
        case Op::Name: return key(term.name);
        case Op::Negate: return '-' + operand(term.operands.front());
        case Op::Not: return '!' + operand(term.operands.front());
        case Op::And: return between(term, "&&");
        case Op::Or: return between(term, "||");
        case Op::Compare: return between(term, "");
        case Op::Add:
        case Op::Subtract:
        case Op::Multiply:
        case Op::Divide: return between(term, spellingOf(term.op));
        case Op::Join: return "'' .. " + between(term, "..");
        case Op::Choose:
            return fmt::format("{} ? {} : {}", operand(term.operands[0]), operand(term.operands[1]),
                               operand(term.operands[2]));
        default: break;
        }
        const bool makesText =
            term.op == Op::Call && term.name == "str" && term.operands.size() == 1;
        isSayable_ = isSayable_ && makesText;
        return makesText ? "'' .. " + operand(term.operands.front()) : "";
    }

    const KeyFinder& keyOf_;
    bool isSayable_ = true;
};

std::optional<std::string> scriptOf(const Json& argument, bool isExpression, bool negated,
                                    const KeyFinder& keyOf) {
    if (argument.isNumber() || argument.isBool()) {
        return (negated ? "!" : "") + formatJsonLine(argument);
    }
    const std::optional<Term> term =
        argument.isString() ? termOf(argument.string(), isExpression) : std::nullopt;
    return term ? ScriptWriting(keyOf).whole(*term, negated) : std::nullopt;
}

std::optional<std::string> pointerTo(const Term& term, const KeyFinder& keyOf) {
    const std::optional<std::string> key = term.op == Op::Name ? keyOf(term.name) : std::nullopt;
    return key ? std::optional('{' + *key + '}') : std::nullopt;
}

void listNames(const Term& term, std::vector<std::string>& names) {
    if (term.op == Op::Name) {
        names.push_back(term.name);
    }
    for (const Term& operand : term.operands) {
        listNames(operand, names);
    }
}

} // namespace

std::optional<std::string> scriptOfTest(const Json& test, bool negated, const KeyFinder& keyOf) {
    return scriptOf(test, true, negated, keyOf);
}

std::optional<std::string> scriptOfValue(const Json& argument, const KeyFinder& keyOf) {
    return scriptOf(argument, false, false, keyOf);
}

std::optional<std::string> portValueOf(const Json& argument, const KeyFinder& keyOf) {
    if (argument.isNumber() || argument.isBool()) {
        return formatJsonLine(argument);
    }
    const std::optional<Term> term =
        argument.isString() ? termOf(argument.string(), false) : std::nullopt;
    if (term && term->op == Op::Literal && term->known && term->known->isText()) {
        return term->known->text().string();
    }
    return term ? pointerTo(*term, keyOf) : std::nullopt;
}

std::optional<std::string> millisecondsOf(const Json& seconds, const KeyFinder& keyOf) {
    constexpr double inASecond = 1000;
    if (seconds.isNumber()) {
        return fmt::format("{:.0f}", seconds.number() * inASecond);
    }
    const std::optional<Term> term = termOf(seconds.string(), false);
    const bool divides =
        term && term->op == Op::Divide && term->operands.back().known == Value(inASecond);
    return term && divides ? pointerTo(term->operands.front(), keyOf) : std::nullopt;
}

std::vector<std::string> namesIn(const Json& argument, bool isExpression) {
    std::vector<std::string> names;
    if (const auto term =
            argument.isString() ? termOf(argument.string(), isExpression) : std::nullopt) {
        listNames(*term, names);
    }
    const auto out = std::back_inserter(names);
    for (const Json& item : argument.items()) {
        std::ranges::move(namesIn(item, false), out);
    }
    for (const Json::Member& member : argument.members()) {
        std::ranges::move(namesIn(member.value, false), out);
    }
    return names;
}

} // namespace sandtable::btcpp
