#include "interop/btcpp/script_reading.h"

#include "core/json_text.h"
#include "expr/literal.h"

#include <algorithm>

namespace sandtable::btcpp {
namespace {

/// How tightly an expression holds together, from the loosest.
enum class Grip : std::uint8_t { Choice, Or, And, Not, Comparison, Sum, Product, Sign, Atom };

struct Phrase {
    std::string text;
    TypeKind kind = TypeKind::Any;
    Grip grip = Grip::Atom;

    [[nodiscard]] std::string within(Grip outer) const {
        return grip > outer ? text : '(' + text + ')';
    }
    /// As the left operand of its own kind, it needs no brackets.
    [[nodiscard]] std::string leftOf(Grip outer) const {
        return grip == outer ? text : within(outer);
    }
};

class ScriptReading {
public:
    explicit ScriptReading(Blackboard& blackboard)
        : blackboard_(blackboard), types_(blackboard.types()) {}

    /// A script takes a number for a bool, and a bool for a number.
    Phrase as(TypeKind wanted, const ScriptTerm& term) {
        if (term.kind == Kind::Key) {
            types_.usedAs(blackboard_.read(term.word).slot, wanted);
        }
        Phrase phrase = of(term);
        if (wanted == TypeKind::Bool && phrase.kind == TypeKind::Number) {
            return {phrase.within(Grip::Comparison) + " != 0", wanted, Grip::Comparison};
        }
        return wanted == TypeKind::Number ? asNumber(term, phrase) : phrase;
    }

    Phrase opposite(const ScriptTerm& term) {
        static const std::map<std::string, std::string> opposites{
            {"==", "!="}, {"!=", "=="}, {"<", ">="}, {">=", "<"}, {">", "<="}, {"<=", ">"}};
        if (term.kind == Kind::Operation && term.word == "!") {
            return as(TypeKind::Bool, term.operands.front());
        }
        if (term.relations.size() == 1) {
            ScriptTerm reversed = term;
            reversed.relations.front() = opposites.at(term.relations.front());
            return of(reversed);
        }
        return {"not " + as(TypeKind::Bool, term).within(Grip::Comparison), TypeKind::Bool,
                Grip::Not};
    }

    /// Terms that are compared, added or assigned to each other, in the type that they share.
    std::vector<Phrase> alike(std::span<const ScriptTerm> terms, TypeKind usual = TypeKind::Any) {
        std::vector<Phrase> phrases;
        std::set<TypeKind> kinds;
        for (const ScriptTerm& term : terms) {
            phrases.push_back(of(term));
            kinds.insert(phrases.back().kind);
        }
        for (const ScriptTerm& term : terms) {
            if (term.kind == Kind::Key) {
                noteUse(blackboard_.read(term.word).slot, terms, phrases,
                        kinds.contains(TypeKind::Text) ? TypeKind::Any : usual);
            }
        }
        if (kinds.contains(TypeKind::Bool) &&
            (kinds.contains(TypeKind::Number) || usual == TypeKind::Number)) {
            std::ranges::transform(terms, phrases, phrases.begin(),
                                   [](const ScriptTerm& term, const Phrase& phrase) {
                                       return asNumber(term, phrase);
                                   });
        }
        return phrases;
    }

    Json assigned(const Statement& statement) {
        const TypeGuesser::Slot slot = blackboard_.write(statement.key).slot;
        Phrase value = of(statement.value);
        noteUse(slot, {&statement.value, 1}, {&value, 1}, TypeKind::Any);
        const bool holdsNumbers = types_.kindOf(slot) == TypeKind::Number;
        switch (statement.value.kind) {
        case Kind::Number: return statement.value.number;
        case Kind::Bool:
            return holdsNumbers ? Json(statement.value.number) : Json(statement.value.number != 0);
        default: break;
        }
        const bool isPlainText = statement.value.kind == Kind::Text &&
                                 statement.value.word.find_first_of("{}") == std::string::npos;
        return isPlainText
                   ? statement.value.word
                   : '{' + (holdsNumbers ? asNumber(statement.value, value) : value).text + '}';
    }

private:
    using Kind = ScriptTerm::Kind;

    static Phrase asNumber(const ScriptTerm& term, Phrase phrase) {
        if (phrase.kind != TypeKind::Bool) {
            return phrase;
        }
        return term.kind == Kind::Bool
                   ? Phrase{formatNumber(term.number), TypeKind::Number}
                   : Phrase{fmt::format("1 if {} else 0", phrase.within(Grip::Choice)),
                            TypeKind::Number, Grip::Choice};
    }

    void noteUse(TypeGuesser::Slot slot, std::span<const ScriptTerm> beside,
                 std::span<const Phrase> phrases, TypeKind usual) {
        types_.usedAs(slot, usual);
        for (std::size_t i = 0; i < beside.size(); ++i) {
            if (beside[i].kind == Kind::Key) {
                types_.join(slot, blackboard_.read(beside[i].word).slot);
            } else {
                types_.usedAs(slot, phrases[i].kind);
            }
        }
    }

    Phrase of(const ScriptTerm& term) {
        switch (term.kind) {
        case Kind::Number: return {formatNumber(term.number), TypeKind::Number};
        case Kind::Bool: return {term.number != 0 ? "True" : "False", TypeKind::Bool};
        case Kind::Text: return {asLiteral(term.word), TypeKind::Text};
        case Kind::Key: {
            const Blackboard::Entry& entry = blackboard_.read(term.word);
            return {entry.variable, types_.kindOf(entry.slot)};
        }
        case Kind::Comparison: return ofComparison(term);
        case Kind::Operation: break;
        }
        return ofOperation(term);
    }

    Phrase ofComparison(const ScriptTerm& term) {
        const bool orders = term.relations.front() != "==" && term.relations.front() != "!=";
        const std::vector<Phrase> sides =
            alike(term.operands, orders ? TypeKind::Number : TypeKind::Any);
        std::string text = sides.front().within(Grip::Comparison);
        for (std::size_t i = 1; i < sides.size(); ++i) {
            text += fmt::format(" {} {}", term.relations[i - 1], sides[i].within(Grip::Comparison));
        }
        return {text, TypeKind::Bool, Grip::Comparison};
    }

    static Phrase joined(const Phrase& left, std::string_view symbol, const Phrase& right,
                         Grip grip, TypeKind kind) {
        return {fmt::format("{} {} {}", left.leftOf(grip), symbol, right.within(grip)), kind, grip};
    }

    Phrase ofOperation(const ScriptTerm& term) {
        using enum TypeKind;
        const std::string& symbol = term.word;
        const ScriptTerm& first = term.operands.front();
        const ScriptTerm& last = term.operands.back();
        if (symbol == "!") {
            return opposite(first);
        }
        if (term.operands.size() == 1) {
            return {'-' + as(Number, first).within(Grip::Sign), Number, Grip::Sign};
        }
        if (symbol == "?") {
            const Phrase test = as(Bool, first);
            const std::vector<Phrase> ways = alike(std::span(term.operands).subspan(1));
            return {fmt::format("{} if {} else {}", ways[0].within(Grip::Choice),
                                test.within(Grip::Choice), ways[1].text),
                    ways[0].kind == ways[1].kind ? ways[0].kind : Any, Grip::Choice};
        }
        if (symbol == "+") {
            const std::vector<Phrase> parts = alike(term.operands, Number);
            return joined(parts[0], symbol, parts[1], Grip::Sum,
                          parts[0].kind == Text || parts[1].kind == Text ? Text : Number);
        }
        if (symbol == "..") {
            const Phrase left = asText(first);
            return joined(left, "+", asText(last), Grip::Sum, Text);
        }
        const bool isLogic = symbol == "&&" || symbol == "||";
        const Phrase left = as(isLogic ? Bool : Number, first);
        const Phrase right = as(isLogic ? Bool : Number, last);
        if (isLogic) {
            return symbol == "&&" ? joined(left, "and", right, Grip::And, Bool)
                                  : joined(left, "or", right, Grip::Or, Bool);
        }
        return joined(left, symbol, right, symbol == "-" ? Grip::Sum : Grip::Product, Number);
    }

    Phrase asText(const ScriptTerm& term) {
        const Phrase phrase = of(term);
        return phrase.kind == TypeKind::Text
                   ? phrase
                   : Phrase{fmt::format("str({})", phrase.text), TypeKind::Text};
    }

    Blackboard& blackboard_;
    TypeGuesser& types_;
};

} // namespace

std::string testFrom(std::string_view code, bool negated, Blackboard& blackboard) {
    const std::vector<Statement> statements = parseScript(code);
    if (statements.size() != 1 || !statements.front().key.empty()) {
        throw Untranslatable(statements.empty() ? "its test is empty" : "its test also assigns");
    }
    ScriptReading reading(blackboard);
    const ScriptTerm& test = statements.front().value;
    return (negated ? reading.opposite(test) : reading.as(TypeKind::Bool, test)).text;
}

Node assignmentsFrom(std::string_view code, Blackboard& blackboard) {
    std::vector<Node> assignments;
    for (const Statement& statement : parseScript(code)) {
        if (!statement.key.empty()) {
            Json value = ScriptReading(blackboard).assigned(statement);
            assignments.push_back(assignmentOf(blackboard.write(statement.key), std::move(value)));
        }
    }
    if (assignments.empty()) {
        throw Untranslatable("its script assigns nothing");
    }
    return assignments.size() == 1 ? std::move(assignments.front())
                                   : Node{.type = "Sequence", .children = std::move(assignments)};
}

Node assignmentOf(const Blackboard::Entry& entry, Json value) {
    return {.type = "Set",
            .args = Json::Object{{"variable", entry.variable}, {"value", std::move(value)}}};
}

} // namespace sandtable::btcpp
