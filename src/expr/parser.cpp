#include "expr/parser.h"

#include "expr/lexer.h"
#include "expr/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

template <class... Terms>
std::vector<Term> operandList(Terms... terms) {
    std::vector<Term> operands;
    (operands.push_back(std::move(terms)), ...);
    return operands;
}

void refuseIfLong(std::string_view source) {
    if (source.size() > maxExpressionBytes) {
        refuse(0, fmt::format("this expression is longer than {} bytes", maxExpressionBytes));
    }
}

/// Recursive descent, with a function for each of Python's levels of precedence.
class Parser {
public:
    Parser(std::string_view source, int offset) : tokens_(tokenize(source, offset)) {}

    Term parseAll() {
        Term term = conditional();
        if (peek().kind != Token::Kind::End) {
            refuse(peek().offset, fmt::format("unexpected '{}'", abridged(peek().spelling)),
                   hintForLeftover());
        }
        return term;
    }

private:
    using Rule = Term (Parser::*)();

    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }

    bool accept(std::string_view spelling) {
        const bool found = peek().spelling == spelling;
        next_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void expected(std::string_view what, std::string hint = {}) const {
        const std::string found = peek().kind == Token::Kind::End
                                      ? "the expression ends"
                                      : "found '" + abridged(peek().spelling) + "'";
        refuse(peek().offset, fmt::format("expected {}, but {}", what, found), std::move(hint));
    }

    [[nodiscard]] std::string hintForLeftover() const {
        const std::string_view word = peek().spelling;
        if (word == "AND" || word == "OR" || word == "And" || word == "Or") {
            return "'and' and 'or' are in lower case";
        }
        if (word == ",") {
            return "a position or a list goes in square brackets: [x, y]";
        }
        const bool twoNames =
            peek().kind == Token::Kind::Name && tokens_[next_ - 1].kind == Token::Kind::Name;
        return twoNames ? "text, and an object's name, go in quotes" : "";
    }

    [[noreturn]] void tooDeep() const {
        refuse(peek().offset,
               fmt::format("this expression nests more than {} deep", maxExpressionDepth),
               "keep a part of it in a variable");
    }

    Term nested(Rule rule) {
        if (++nesting_ > maxExpressionDepth) {
            tooDeep();
        }
        Term term = (this->*rule)();
        --nesting_;
        return term;
    }

    /// A term that spans the tokens from `first` to the last one read.
    [[nodiscard]] Term make(Op op, std::size_t first, std::vector<Term> operands = {}) const {
        const std::string_view last = tokens_[next_ - 1].spelling;
        Term term;
        term.op = op;
        term.offset = tokens_[first].offset;
        term.source = abridged({tokens_[first].spelling.begin(), last.end()});
        term.operands = std::move(operands);
        for (const Term& operand : term.operands) {
            term.depth = std::max(term.depth, operand.depth + 1);
        }
        if (term.depth > maxExpressionDepth) {
            tooDeep();
        }
        return term;
    }

    Term conditional() {
        const std::size_t first = next_;
        Term value = disjunction();
        if (!accept("if")) {
            return value;
        }
        Term test = disjunction();
        if (!accept("else")) {
            expected("'else'", "write 'a if test else b'");
        }
        Term otherwise = nested(&Parser::conditional);
        return make(Op::Choose, first,
                    operandList(std::move(test), std::move(value), std::move(otherwise)));
    }

    Term series(Op op, Rule rule) {
        const std::size_t first = next_;
        std::vector<Term> operands = operandList((this->*rule)());
        while (accept(spellingOf(op))) {
            operands.push_back((this->*rule)());
        }
        return operands.size() == 1 ? std::move(operands[0]) : make(op, first, std::move(operands));
    }

    Term disjunction() { return series(Op::Or, &Parser::conjunction); }
    Term conjunction() { return series(Op::And, &Parser::negation); }

    Term negation() {
        const std::size_t first = next_;
        if (!accept("not")) {
            return comparison();
        }
        return make(Op::Not, first, operandList(nested(&Parser::negation)));
    }

    std::optional<Relation> relation() {
        if (accept("is")) {
            return accept("not") ? Relation::IsNot : Relation::Is;
        }
        if (accept("not")) {
            if (!accept("in")) {
                expected("'in' after 'not'");
            }
            return Relation::NotIn;
        }
        for (const Relation simple :
             {Relation::Equal, Relation::NotEqual, Relation::Less, Relation::LessOrEqual,
              Relation::Greater, Relation::GreaterOrEqual, Relation::In}) {
            if (accept(spellingOf(simple))) {
                return simple;
            }
        }
        return std::nullopt;
    }

    Term comparison() {
        const std::size_t first = next_;
        std::vector<Term> operands = operandList(sum());
        std::vector<Relation> relations;
        while (const auto next = relation()) {
            relations.push_back(*next);
            operands.push_back(sum());
        }
        if (relations.empty()) {
            return std::move(operands[0]);
        }
        Term term = make(Op::Compare, first, std::move(operands));
        term.relations = std::move(relations);
        return term;
    }

    Term leftToRight(std::initializer_list<Op> ops, Rule rule) {
        const std::size_t first = next_;
        Term term = (this->*rule)();
        while (true) {
            const auto* op =
                std::ranges::find_if(ops, [&](Op one) { return accept(spellingOf(one)); });
            if (op == ops.end()) {
                return term;
            }
            Term right = (this->*rule)();
            term = make(*op, first, operandList(std::move(term), std::move(right)));
        }
    }

    Term sum() { return leftToRight({Op::Add, Op::Subtract}, &Parser::product); }

    Term product() {
        return leftToRight({Op::Multiply, Op::Divide, Op::FloorDivide, Op::Modulo}, &Parser::power);
    }

    Term power() {
        const std::size_t first = next_;
        if (accept("-")) {
            return make(Op::Negate, first, operandList(nested(&Parser::power)));
        }
        if (peek().spelling == "+" && tokens_[next_ + 1].kind == Token::Kind::Number) {
            ++next_;
        }
        Term base = suffixed();
        if (!accept("**")) {
            return base;
        }
        Term exponent = nested(&Parser::power);
        return make(Op::Power, first, operandList(std::move(base), std::move(exponent)));
    }

    Term suffixed() {
        const std::size_t first = next_;
        Term term = atom();
        while (true) {
            if (accept(".")) {
                const Token& member = peek();
                if (member.kind != Token::Kind::Name && member.kind != Token::Kind::Keyword) {
                    expected("a name after '.'");
                }
                ++next_;
                term = make(Op::Member, first, operandList(std::move(term)));
                term.name = member.spelling;
            } else if (accept("[")) {
                Term index = nested(&Parser::conditional);
                if (!accept("]")) {
                    expected("']'");
                }
                term = make(Op::Index, first, operandList(std::move(term), std::move(index)));
            } else if (peek().spelling == "(") {
                refuse(peek().offset, fmt::format("'{}' is not a function", term.source),
                       term.op == Op::Member ? "a property takes no parentheses" : "");
            } else {
                return term;
            }
        }
    }

    std::vector<Term> itemsUntil(std::string_view closing) {
        std::vector<Term> items;
        while (!accept(closing)) {
            items.push_back(nested(&Parser::conditional));
            if (!accept(",") && peek().spelling != closing) {
                expected(fmt::format("',' or '{}'", closing), hintForLeftover());
            }
        }
        return items;
    }

    [[nodiscard]] std::optional<Value> literal() const {
        const Token& token = peek();
        if (token.kind == Token::Kind::Number) {
            return Value(token.number);
        }
        if (token.kind == Token::Kind::Text) {
            return Value(Text(token.text));
        }
        if (token.spelling == "True" || token.spelling == "False") {
            return Value(token.spelling == "True");
        }
        return token.spelling == "None" ? std::optional(Value()) : std::nullopt;
    }

    Term atom() {
        const std::size_t first = next_;
        if (auto value = literal()) {
            ++next_;
            Term term = make(Op::Literal, first);
            term.type = value->type();
            term.known = std::move(value);
            return term;
        }
        if (peek().kind == Token::Kind::Name) {
            ++next_;
            Term term =
                accept("(") ? make(Op::Call, first, itemsUntil(")")) : make(Op::Name, first);
            term.name = tokens_[first].spelling;
            return term;
        }
        if (accept("[")) {
            return make(Op::List, first, itemsUntil("]"));
        }
        if (!accept("(")) {
            expected("a value");
        }
        Term inner = nested(&Parser::conditional);
        if (!accept(")")) {
            expected("')'", hintForLeftover());
        }
        return inner;
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int nesting_ = 0;
};

/// Where the `{` at the start of the text closes. Braces between quotes do not count.
std::size_t closingBrace(std::string_view text) {
    char quote = 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        const char c = text[at];
        if (quote == 0 && c == '}') {
            return at;
        }
        if (quote != 0 && c == '\\') {
            ++at;
        } else if (c == quote) {
            quote = 0;
        } else if (quote == 0 && (c == '\'' || c == '"')) {
            quote = c;
        }
    }
    // After a quote that never closes, the lexer has the better message.
    return text.find('}');
}

} // namespace

Term parseExpression(std::string_view source, int offset) {
    refuseIfLong(source);
    return Parser(source, offset).parseAll();
}

std::optional<std::string_view> bracedExpression(std::string_view text) {
    if (text.starts_with('{') && !text.starts_with("{{") && closingBrace(text) == text.size() - 1) {
        return text.substr(1, text.size() - 2);
    }
    return std::nullopt;
}

Term parseText(std::string_view text) {
    Term joined;
    joined.op = Op::Join;
    joined.source = abridged(text);
    std::string plain;
    const auto endPlain = [&] {
        if (!plain.empty()) {
            joined.operands.push_back(literalTerm(Text(std::exchange(plain, {}))));
        }
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        if (rest[0] != '{' && rest[0] != '}') {
            plain += rest[0];
        } else if (rest.size() > 1 && rest[1] == rest[0]) {
            plain += text[at++];
        } else {
            const int offset = countCharacters(text.substr(0, at));
            const std::size_t end = rest[0] == '{' ? closingBrace(rest) : std::string_view::npos;
            if (end == std::string_view::npos) {
                refuse(offset, fmt::format("this '{}' has no partner", rest[0]),
                       fmt::format("write '{0}{0}' for a brace in text", rest[0]));
            }
            refuseIfLong(text);
            endPlain();
            joined.operands.push_back(parseExpression(rest.substr(1, end - 1), offset + 1));
            at += end;
        }
    }
    if (joined.operands.empty()) {
        Term literal = literalTerm(Text(std::move(plain)));
        literal.source = joined.source;
        return literal;
    }
    endPlain();
    return joined;
}

} // namespace sandtable
