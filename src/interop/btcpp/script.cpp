#include "interop/btcpp/script.h"

#include "expr/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>

namespace sandtable::btcpp {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool continuesName(char letter) {
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
}

class ScriptParser {
public:
    explicit ScriptParser(std::string_view code) : rest_(code) {}

    std::vector<Statement> statements() {
        std::vector<Statement> all;
        while (!atEnd()) {
            if (take({";"}).empty()) {
                all.push_back(statement());
                expect(atEnd() || rest_.starts_with(';'));
            }
        }
        return all;
    }

private:
    using Kind = ScriptTerm::Kind;
    using Symbols = std::initializer_list<std::string_view>;

    Statement statement() {
        operations_ = 0;
        ScriptTerm target = choice();
        const std::string_view assigns = take({":=", "+=", "-=", "*=", "/=", "="});
        if (assigns.empty()) {
            return {"", std::move(target)};
        }
        expect(target.kind == Kind::Key);
        if (assigns == ":=" || assigns == "=") {
            return {target.word, choice()};
        }
        return {target.word, operation(assigns.substr(0, 1), {target, choice()})};
    }

    ScriptTerm choice() {
        count();
        ScriptTerm test = leftToRight(
            {"||"}, [this] { return leftToRight({"&&"}, [this] { return comparison(); }); });
        if (take({"?"}).empty()) {
            return test;
        }
        ScriptTerm yes = choice();
        expect(!take({":"}).empty());
        return operation("?", {std::move(test), std::move(yes), choice()});
    }

    ScriptTerm comparison() {
        ScriptTerm chain{.kind = Kind::Comparison, .operands = {sum()}};
        for (std::string_view relation;
             !(relation = take({"==", "!=", "<=", ">=", "<", ">"})).empty();) {
            count();
            chain.relations.emplace_back(relation);
            chain.operands.push_back(sum());
        }
        if (!take({"&", "|", "^"}).empty()) {
            throw Untranslatable("its script works on bits");
        }
        return chain.relations.empty() ? chain.operands.front() : chain;
    }

    ScriptTerm sum() {
        return leftToRight({"+", "-", ".."}, [this] {
            return leftToRight({"*", "/"}, [this] { return signedAtom(); });
        });
    }

    ScriptTerm leftToRight(Symbols symbols, const std::function<ScriptTerm()>& operand) {
        ScriptTerm left = operand();
        for (std::string_view symbol; !(symbol = take(symbols)).empty();) {
            count();
            left = operation(symbol, {std::move(left), operand()});
        }
        return left;
    }

    ScriptTerm signedAtom() {
        const std::string_view sign = take({"-", "!", "~"});
        if (sign == "~") {
            throw Untranslatable("its script works on bits");
        }
        if (sign.empty()) {
            return atom();
        }
        count();
        return operation(sign, {signedAtom()});
    }

    ScriptTerm atom() {
        if (!take({"("}).empty()) {
            ScriptTerm inner = choice();
            expect(!take({")"}).empty());
            return inner;
        }
        expect(!atEnd());
        if (rest_.front() == '\'' || rest_.front() == '"') {
            const std::size_t end = rest_.find(rest_.front(), 1);
            expect(end != std::string_view::npos);
            return {Kind::Text, std::string(advance(end + 1).substr(1, end - 1))};
        }
        if (isDigit(rest_.front())) {
            return number();
        }
        const std::size_t mark = rest_.starts_with('@') ? 1 : 0;
        const auto length = static_cast<std::size_t>(
            std::find_if_not(rest_.begin() + mark, rest_.end(), continuesName) - rest_.begin());
        expect(length > mark);
        const std::string word(advance(length));
        return {word == "true" || word == "false" ? Kind::Bool : Kind::Key, word,
                word == "true" ? 1.0 : 0.0};
    }

    ScriptTerm number() {
        std::size_t length = 0;
        const auto continues = [&] {
            const char letter = rest_[length];
            const bool isSign = (letter == '-' || letter == '+') &&
                                (rest_[length - 1] == 'e' || rest_[length - 1] == 'E') &&
                                !rest_.starts_with("0x");
            return continuesName(letter) || isSign ||
                   (letter == '.' && !rest_.substr(length).starts_with(".."));
        };
        while (length < rest_.size() && continues()) {
            ++length;
        }
        const std::optional<double> value = parseNumber(rest_.substr(0, length));
        expect(value.has_value());
        advance(length);
        return {Kind::Number, "", value.value_or(0)};
    }

    static ScriptTerm operation(std::string_view symbol, std::vector<ScriptTerm> operands) {
        return {
            .kind = Kind::Operation, .word = std::string(symbol), .operands = std::move(operands)};
    }

    /// The next symbol, if it is one of these.
    std::string_view take(Symbols wanted) {
        constexpr std::array pairs{
            ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", ".."};
        if (atEnd()) {
            return {};
        }
        const std::string_view next =
            rest_.substr(0, std::ranges::count(pairs, rest_.substr(0, 2)) > 0 ? 2 : 1);
        return std::ranges::count(wanted, next) > 0 ? advance(next.size()) : std::string_view();
    }

    /// Passes over spaces, and the backslashes that continue a line.
    bool atEnd() {
        advance(std::min(rest_.find_first_not_of(" \t\r\n\\"), rest_.size()));
        return rest_.empty();
    }

    std::string_view advance(std::size_t length) {
        const std::string_view passed = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return passed;
    }

    void count() {
        if (++operations_ > maxExpressionDepth) {
            throw Untranslatable(fmt::format(
                "a statement of its script has more than {} operations", maxExpressionDepth));
        }
    }

    void expect(bool sound) const {
        if (!sound) {
            throw Untranslatable(rest_.empty()
                                     ? "its script ends too soon"
                                     : fmt::format("its script cannot be read at '{:.20}'", rest_));
        }
    }

    std::string_view rest_;
    int operations_ = 0;
};

} // namespace

std::vector<Statement> parseScript(std::string_view code) {
    if (code.size() > maxExpressionBytes) {
        throw Untranslatable(fmt::format("its script is longer than {} bytes", maxExpressionBytes));
    }
    return ScriptParser(code).statements();
}

std::optional<double> parseNumber(std::string_view text) {
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(isHex ? 2 : (text.starts_with('+') ? 1 : 0));
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(text.data(), text.data() + text.size(), number,
                        isHex ? std::chars_format::hex : std::chars_format::general);
    return error == std::errc() && stop == end && std::isfinite(number) ? std::optional(number)
                                                                        : std::nullopt;
}

} // namespace sandtable::btcpp
