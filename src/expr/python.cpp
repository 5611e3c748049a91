#include "expr/python.h"

#include "core/json_text.h"
#include "core/utf8.h"
#include "expr/term.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace sandtable {
namespace {

using Level = PythonCode::Level;

std::string commaSeparated(const std::vector<std::string>& parts) {
    return fmt::format("{}", fmt::join(parts, ", "));
}

template <class... Arguments>
PythonCode supportCall(std::string_view function, const Arguments&... arguments) {
    return {fmt::format("st.{}({})", function, commaSeparated({std::string(arguments)...}))};
}

PythonCode printValue(const Value& value) {
    if (value.isNumber()) {
        return {pythonNumber(value.number()), value.number() < 0 ? Level::Sign : Level::Atom};
    }
    if (value.isText()) {
        return {pythonText(value.text().view())};
    }
    if (value.isPosition()) {
        return supportCall("Position", pythonNumber(value.position().x),
                           pythonNumber(value.position().y));
    }
    if (value.isList()) {
        std::vector<std::string> items;
        items.reserve(value.items().size());
        for (const Value& item : value.items()) {
            items.push_back(printValue(item).text);
        }
        return {"[" + commaSeparated(items) + "]"};
    }
    assert(!value.isObject() && "no object is known before there is a scene");
    if (value.isBool()) {
        return {value.boolean() ? "True" : "False"};
    }
    return {"None"};
}

std::string_view supportNameOf(Op op) {
    switch (op) {
    case Op::Negate: return "negate";
    case Op::Add: return "add";
    case Op::Concatenate: return "concatenate";
    case Op::Subtract: return "subtract";
    case Op::Multiply: return "multiply";
    case Op::Divide: return "divide";
    case Op::FloorDivide: return "floor_divide";
    case Op::Modulo: return "modulo";
    case Op::Power: return "power";
    case Op::AsText: return "as_text";
    default: return "item";
    }
}

std::string_view supportNameOf(Function function) {
    static constexpr std::array<std::string_view, 10> names{
        "", "ceil", "floor", "length", "largest", "smallest", "rounded", "sqrt", "show", "total"};
    return names.at(static_cast<std::size_t>(function));
}

bool isNumberTerm(const Term& term) {
    return term.type == Type{TypeKind::Number};
}

/// Python holds True equal to 1, and orders any two values, so its own operators will not do where
/// a type is unknown. Nor does Jython order all texts by code point.
bool pythonRelatesAlike(Relation relation, const Term& left, const Term& right) {
    if (isOrdering(relation)) {
        return isNumberTerm(left) && isNumberTerm(right);
    }
    const bool withNone = left.type.kind == TypeKind::None || right.type.kind == TypeKind::None;
    const bool typed = left.type.kind != TypeKind::Any && right.type.kind != TypeKind::Any;
    return typed || (withNone && relation != Relation::In && relation != Relation::NotIn);
}

class PythonPrinter {
public:
    PythonPrinter(const Names& names, const std::vector<bool>& mayBeNone)
        : names_(names), mayBeNone_(mayBeNone) {}

    [[nodiscard]] PythonCode print(const Term& term) const {
        if (term.known) {
            return printValue(*term.known);
        }
        const std::vector<Term>& operands = term.operands;
        switch (term.op) {
        case Op::Variable: return {pythonVariable(names_.variables[term.index].name)};
        case Op::Builtin:
            return {fmt::format("{}(goal{}{})", adapterFunction(term.index),
                                operands.empty() ? "" : ", ", allRequired(term))};
        case Op::Property: return property(term);
        case Op::Function: return function(term);
        case Op::List: {
            const std::string list = "[" + allRequired(term) + "]";
            return std::ranges::any_of(operands, mayBeLong) ? supportCall("bounded", list)
                                                            : PythonCode{list};
        }
        case Op::Position: return supportCall("Position", allRequired(term));
        case Op::Coordinate:
            return {required(operands[0]).within(Level::Atom) + (term.index == 0 ? ".x" : ".y")};
        case Op::Compare: return comparison(term);
        case Op::Not: return required(operands[0]).negated(Level::Not);
        case Op::And: return series(term, " and ", Level::And, Level::Not);
        case Op::Or: return series(term, " or ", Level::Or, Level::And);
        case Op::Choose:
            return {fmt::format("{} if {} else {}", print(operands[1]).within(Level::Or),
                                required(operands[0]).within(Level::Or), print(operands[2]).text),
                    Level::Choice};
        case Op::Convert: return conversion(term);
        case Op::Join: return supportCall("join", "[" + all(term) + "]");
        default: return arithmetic(term);
        }
    }

private:
    [[nodiscard]] std::string adapterFunction(std::size_t builtin) const {
        return "adapter." + adapterNameOf(names_.builtins[builtin]);
    }

    [[nodiscard]] PythonCode required(const Term& term) const {
        const PythonCode code = print(term);
        return mayGiveNone(term, mayBeNone_) ? supportCall("need", code.text) : code;
    }

    /// For the support module's functions, which check for None themselves.
    [[nodiscard]] std::string all(const Term& term) const {
        std::vector<std::string> parts;
        parts.reserve(term.operands.size());
        for (const Term& operand : term.operands) {
            parts.push_back(print(operand).text);
        }
        return commaSeparated(parts);
    }

    [[nodiscard]] std::string allRequired(const Term& term) const {
        return series(term, ", ", Level::Choice, Level::Choice).text;
    }

    [[nodiscard]] PythonCode series(const Term& term, std::string_view separator, Level level,
                                    Level operandLevel) const {
        std::vector<std::string> parts;
        parts.reserve(term.operands.size());
        for (const Term& operand : term.operands) {
            parts.push_back(required(operand).within(operandLevel));
        }
        return {fmt::format("{}", fmt::join(parts, separator)), level};
    }

    [[nodiscard]] PythonCode property(const Term& term) const {
        std::vector<std::string> readers;
        readers.reserve(term.overloads.size());
        for (const Term::Overload& overload : term.overloads) {
            readers.push_back(fmt::format("({}, {})", pythonText(toString(overload.owner)),
                                          adapterFunction(overload.builtin)));
        }
        return supportCall("property_of", "goal", all(term), "[" + commaSeparated(readers) + "]");
    }

    [[nodiscard]] PythonCode function(const Term& term) const {
        const bool several = term.operands.size() > 1;
        if (term.function == Function::Abs || (term.function == Function::Min && several) ||
            (term.function == Function::Max && several) ||
            (term.function == Function::Len && term.operands[0].type != Type{TypeKind::Any})) {
            return {fmt::format("{}({})", term.name, allRequired(term))};
        }
        return supportCall(supportNameOf(term.function), all(term));
    }

    [[nodiscard]] PythonCode conversion(const Term& term) const {
        if (term.type.list) {
            return supportCall("convert", all(term), pythonText(toString(term.type)));
        }
        return supportCall(term.type.kind == TypeKind::Bool ? "boolean" : toString(term.type),
                           all(term));
    }

    [[nodiscard]] PythonCode arithmetic(const Term& term) const {
        const bool additive = term.op == Op::Add || term.op == Op::Subtract;
        const Term& first = term.operands.front();
        const Term& last = term.operands.back();
        if (isNumberTerm(term) && term.op == Op::Negate) {
            return {"-" + required(first).within(Level::Atom), Level::Sign};
        }
        if (isNumberTerm(term) && (additive || term.op == Op::Multiply)) {
            const Level level = additive ? Level::Sum : Level::Product;
            const PythonCode code{
                fmt::format("{} {} {}", required(first).within(level), spellingOf(term.op),
                            required(last).within(additive ? Level::Product : Level::Sign)),
                level};
            return mayOverflow(term) ? supportCall("finite", code.text) : code;
        }
        return supportCall(supportNameOf(term.op), all(term));
    }

    [[nodiscard]] PythonCode comparison(const Term& term) const {
        const bool chain = term.relations.size() > 1;
        for (std::size_t link = 0; link < term.relations.size(); ++link) {
            const Relation relation = term.relations[link];
            if ((chain && !isOrdering(relation)) ||
                !pythonRelatesAlike(relation, term.operands[link], term.operands[link + 1])) {
                return supportedComparison(term);
            }
        }
        const Relation first = term.relations[0];
        if (!chain && !isOrdering(first) && first != Relation::In && first != Relation::NotIn) {
            return equality(term.operands[0], first, term.operands[1]);
        }
        const bool searches = first == Relation::In || first == Relation::NotIn;
        const bool inText = searches && term.operands[1].type == Type{TypeKind::Text};
        const Term& left = term.operands[0];
        std::string text =
            (isOrdering(first) || inText ? required(left) : print(left)).within(Level::Sum);
        for (std::size_t link = 0; link < term.relations.size(); ++link) {
            const Term& right = term.operands[link + 1];
            text += fmt::format(" {} {}", spellingOf(term.relations[link]),
                                (isOrdering(first) || searches ? required(right) : print(right))
                                    .within(Level::Sum));
        }
        return {text, Level::Comparison};
    }

    /// A flag that may be None is asked whether it `is True`, as a person would write it.
    [[nodiscard]] PythonCode equality(const Term& left, Relation relation,
                                      const Term& right) const {
        const bool flag =
            left.op == Op::Variable && !left.known && right.known && right.known->isBool();
        const bool identity = flag || relation == Relation::Is || relation == Relation::IsNot;
        const std::string first = print(left).within(Level::Sum);
        const std::string second = print(right).within(Level::Sum);
        const PythonCode same{first + (identity ? " is " : " == ") + second, Level::Comparison,
                              first + (identity ? " is not " : " != ") + second};
        return relation == Relation::Equal || relation == Relation::Is ? same
                                                                       : same.negated(Level::Not);
    }

    /// Operands past the second are lambdas, since a chain stops at its first false link.
    [[nodiscard]] PythonCode supportedComparison(const Term& term) const {
        std::vector<std::string> parts{print(term.operands[0]).text};
        for (std::size_t link = 0; link < term.relations.size(); ++link) {
            parts.push_back(pythonText(spellingOf(term.relations[link])));
            parts.push_back((link == 0 ? "" : "lambda: ") + print(term.operands[link + 1]).text);
        }
        return supportCall("compare", commaSeparated(parts));
    }

    const Names& names_;
    const std::vector<bool>& mayBeNone_;
};

} // namespace

std::string PythonCode::within(Level least) const {
    return level < least ? "(" + text + ")" : text;
}

PythonCode PythonCode::negated(Level least) const {
    return opposite.empty() ? PythonCode{"not " + within(least), Level::Not}
                            : PythonCode{opposite, level, text};
}

PythonCode toPython(const Expression& expression, const Names& names,
                    const std::vector<bool>& mayBeNone) {
    return PythonPrinter(names, mayBeNone).print(expression.code().root);
}

std::string pythonText(std::string_view text) {
    std::string literal = "\"";
    bool unicode = false;
    while (!text.empty()) {
        const auto [character, bytes] = firstCharacter(text);
        const auto code = static_cast<std::uint32_t>(character);
        if (code == '"' || code == '\\' || code == '\n') {
            literal += {'\\', code == '\n' ? 'n' : text[0]};
        } else if (code < ' ' || code == 0x7F || (code == '>' && literal.ends_with("]]"))) {
            literal += fmt::format("\\x{:02x}", code);
        } else if (code < 0x7F) {
            literal += text[0];
        } else {
            unicode = true;
            literal +=
                code > 0xFFFF ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
        }
        text.remove_prefix(bytes);
    }
    return (unicode ? "u" : "") + literal + '"';
}

std::string pythonNumber(double number) {
    // Python's integers are exact however large, and so would part from doubles as they grew.
    constexpr double largestInteger = 1e9;
    const std::string digits = formatNumber(number);
    const bool integer = digits.find_first_of(".e") == std::string::npos;
    return integer && std::abs(number) > largestInteger ? digits + ".0" : digits;
}

std::string pythonVariable(std::string_view name) {
    return "data[" + pythonText(name) + "]";
}

std::string pythonName(std::string_view name) {
    static constexpr std::array<std::string_view, 37> reserved{
        "and",   "as",     "assert", "break", "class",   "continue", "def",   "del",
        "elif",  "else",   "except", "exec",  "finally", "for",      "from",  "global",
        "if",    "import", "in",     "is",    "lambda",  "not",      "or",    "pass",
        "print", "raise",  "return", "try",   "while",   "with",     "yield", "None",
        "True",  "False",  "goal",   "out",   "st"};
    std::string identifier;
    while (!name.empty()) {
        const auto [character, bytes] = firstCharacter(name);
        const bool digit = character >= '0' && character <= '9';
        const bool plain = character < 0x80 &&
                           (isVariableName(name.substr(0, 1)) || (digit && !identifier.empty()));
        identifier += plain ? std::string(1, name[0])
                            : fmt::format("_{:x}", static_cast<std::uint32_t>(character));
        name.remove_prefix(bytes);
    }
    const bool taken = std::ranges::find(reserved, identifier) != reserved.end();
    return taken || identifier.empty() ? identifier + "_" : identifier;
}

std::string adapterNameOf(const Signature& builtin) {
    switch (builtin.form) {
    case Signature::Form::Name: return pythonName("get_" + builtin.name);
    case Signature::Form::Namespace: return pythonName(builtin.name + "_value");
    case Signature::Form::Property:
        return pythonName(toString(builtin.parameters[0].type) + "_" + builtin.name);
    case Signature::Form::Function: break;
    }
    return pythonName(builtin.name);
}

} // namespace sandtable
