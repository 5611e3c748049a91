#include "expr/lexer.h"

#include "expr/term.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 10> languageKeywords{"and", "or", "not",  "if",    "else",
                                                            "in",  "is", "True", "False", "None"};

/// Longer ones come before those that they start with.
constexpr std::array<std::string_view, 19> languageSymbols{"**", "//", "==", "!=", "<=", ">=", "<",
                                                           ">",  "+",  "-",  "*",  "/",  "%",  "(",
                                                           ")",  "[",  "]",  ",",  "."};

struct ForeignSymbol {
    std::string_view spelling;
    std::string_view hint;
};

constexpr std::string_view straightQuotes = "use straight quotes, ' or \"";
constexpr std::string_view oneBracePair = "one pair of braces goes around the whole expression";
constexpr std::string_view assignWithSet = "an expression changes nothing; use a Set node";

/// What people bring from other languages, or from a word processor.
constexpr std::array<ForeignSymbol, 26> foreignSymbols{{
    {"&&", "write 'and'"},
    {"&", "write 'and'"},
    {"||", "write 'or'"},
    {"|", "write 'or'"},
    {"===", "write '=='"},
    {"!==", "write '!='"},
    {"<>", "write '!='"},
    {"=<", "write '<='"},
    {"=>", "write '>='"},
    {"+=", assignWithSet},
    {"-=", assignWithSet},
    {"=", "write '==' to compare"},
    {"!", "write 'not'"},
    {"^", "write '**' for a power"},
    {"?", "write 'a if test else b'"},
    {"{", oneBracePair},
    {"}", oneBracePair},
    {"‘", straightQuotes},
    {"’", straightQuotes},
    {"“", straightQuotes},
    {"”", straightQuotes},
    {"≤", "write '<='"},
    {"≥", "write '>='"},
    {"−", "write '-'"},
    {"–", "write '-'"},
    {"×", "write '*'"},
}};

bool isDigit(char32_t c) {
    return c >= '0' && c <= '9';
}

/// Beyond ASCII, all is a letter but the blocks of spaces, punctuation and signs.
bool isLetter(char32_t c) {
    if (c < 0xC0) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == U'µ';
    }
    static constexpr std::array<std::pair<char32_t, char32_t>, 9> signs{{{0xD7, 0xD7},
                                                                         {0xF7, 0xF7},
                                                                         {0x2000, 0x200B},
                                                                         {0x200E, 0x2BFF},
                                                                         {0x3000, 0x3004},
                                                                         {0x3008, 0x3020},
                                                                         {0xFEFF, 0xFF0F},
                                                                         {0xFF1A, 0xFF20},
                                                                         {0xFFF0, 0xFFFF}}};
    return std::ranges::none_of(
        signs, [c](const auto& block) { return c >= block.first && c <= block.second; });
}

/// The bytes of letters and digits that the text starts with.
std::size_t wordLength(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const CodePoint next = firstCharacter(text.substr(length));
        if (!isLetter(next.value) && !isDigit(next.value)) {
            break;
        }
        length += next.bytes;
    }
    return length;
}

bool isLanguageKeyword(std::string_view word) {
    return std::ranges::find(languageKeywords, word) != languageKeywords.end();
}

class Lexer {
public:
    Lexer(std::string_view source, int offset) : rest_(source), offset_(offset) {}

    Token next() {
        while (!rest_.empty() && std::string_view(" \t\r\n").find(rest_[0]) != npos) {
            take(1);
        }
        Token token;
        token.offset = offset_;
        const std::string_view start = rest_;
        if (!rest_.empty()) {
            read(token);
        }
        token.spelling = start.substr(0, start.size() - rest_.size());
        return token;
    }

private:
    static constexpr std::size_t npos = std::string_view::npos;

    std::string_view take(std::size_t bytes) {
        const std::string_view taken = rest_.substr(0, bytes);
        rest_.remove_prefix(taken.size());
        offset_ += countCharacters(taken);
        return taken;
    }

    void read(Token& token) {
        const char32_t first = firstCharacter(rest_).value;
        if (isDigit(first) || (first == '.' && isDigit(firstCharacter(rest_.substr(1)).value))) {
            token.kind = Token::Kind::Number;
            token.number = readNumber();
        } else if (isLetter(first)) {
            const bool keyword = isLanguageKeyword(take(wordLength(rest_)));
            token.kind = keyword ? Token::Kind::Keyword : Token::Kind::Name;
        } else if (first == '\'' || first == '"') {
            token.kind = Token::Kind::Text;
            token.text = readText();
        } else {
            token.kind = Token::Kind::Symbol;
            readSymbol();
        }
    }

    double readNumber() {
        const int start = offset_;
        double number = 0;
        const auto [end, error] =
            std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        const std::string_view digits = take(static_cast<std::size_t>(end - rest_.data()));
        if (error != std::errc{}) {
            refuse(start, "this number is too large or too small");
        }
        if (const std::size_t suffix = wordLength(rest_); suffix > 0) {
            refuse(start, fmt::format("'{}{}' is not a number", digits, rest_.substr(0, suffix)),
                   "numbers have no unit: distances are in meters, and times in seconds");
        }
        return number;
    }

    std::string readText() {
        const int start = offset_;
        const std::string_view quote = take(1);
        std::string text;
        while (!rest_.starts_with(quote)) {
            if (rest_.empty()) {
                refuse(start, fmt::format("this text has no closing {}", quote));
            }
            if (rest_[0] == '\\' && rest_.size() > 1) {
                appendUtf8(text, readEscape());
            } else {
                text += take(1);
            }
        }
        take(1);
        return text;
    }

    char32_t readEscape() {
        const int start = offset_;
        take(1);
        const std::string_view letter = take(firstCharacter(rest_).bytes);
        if (const std::size_t simple = std::string_view("\\'\"nrt").find(letter); simple != npos) {
            return static_cast<char32_t>(std::string_view("\\'\"\n\r\t")[simple]);
        }
        const std::size_t form = std::string_view("xuU").find(letter);
        if (form == npos) {
            refuse(start, fmt::format("'\\{}' is not an escape", letter),
                   R"(write '\\' for a backslash)");
        }
        const std::size_t length = std::size_t{2} << form;
        const std::string_view digits = take(length);
        std::uint32_t code = 0;
        const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        if (static_cast<std::size_t>(read.ptr - digits.data()) != length || code > 0x10FFFF ||
            (code >= 0xD800 && code <= 0xDFFF)) {
            refuse(start, fmt::format("'\\{}' needs the {} hexadecimal digits of a character",
                                      letter, length));
        }
        return code;
    }

    void readSymbol() {
        const auto* own = std::ranges::find_if(
            languageSymbols, [&](std::string_view symbol) { return rest_.starts_with(symbol); });
        const std::size_t length = own == languageSymbols.end() ? 0 : own->size();
        for (const auto& [spelling, hint] : foreignSymbols) {
            if (spelling.size() > length && rest_.starts_with(spelling)) {
                refuse(offset_, fmt::format("unexpected '{}'", spelling), std::string(hint));
            }
        }
        if (length == 0) {
            const char32_t c = firstCharacter(rest_).value;
            refuse(offset_, c > ' ' && c < 0x7F ? fmt::format("unexpected '{}'", rest_[0])
                                                : fmt::format("unexpected character U+{:04X}",
                                                              static_cast<std::uint32_t>(c)));
        }
        take(length);
    }

    std::string_view rest_;
    int offset_;
};

} // namespace

std::vector<Token> tokenize(std::string_view source, int offset) {
    Lexer lexer(source, offset);
    std::vector<Token> tokens{lexer.next()};
    while (tokens.back().kind != Token::Kind::End) {
        tokens.push_back(lexer.next());
    }
    return tokens;
}

bool isVariableName(std::string_view name) {
    return isLetter(firstCharacter(name).value) && wordLength(name) == name.size() &&
           !isLanguageKeyword(name);
}

} // namespace sandtable
