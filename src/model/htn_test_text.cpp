#include "model/htn_test_text.h"

#include "core/json_text.h"
#include "core/utf8.h"
#include "model/htn_format.h"
#include "model/htn_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace sandtable {
namespace {

using TermKind = HtnTest::Kind;
using TextParts = std::vector<std::string_view>;

constexpr std::size_t mostOpenBrackets = 100;

bool isNameByte(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_';
}

std::string_view withoutBlanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos
               ? std::string_view()
               : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string_view leadingName(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, isNameByte)};
}

std::string_view insideOf(std::string_view enclosed) {
    return withoutBlanks(enclosed.substr(1, enclosed.size() - 2));
}

/// The length of the first piece: a name, a quoted text, all within a pair of brackets, or else one
/// character. Zero if a quote or bracket is out of place, or they nest too deep.
std::size_t pieceLength(std::string_view text) {
    if (isNameByte(text.front())) {
        return leadingName(text).size();
    }
    constexpr std::string_view openers = "([{\"'";
    constexpr std::string_view closers = ")]}\"'";
    std::string awaited;
    for (std::size_t at = 0; at < text.size() && awaited.size() <= mostOpenBrackets; ++at) {
        if (awaited.ends_with(text[at])) {
            awaited.pop_back();
        } else if (awaited.ends_with('"') || awaited.ends_with('\'')) {
            at += text[at] == '\\' ? 1 : 0;
        } else if (const std::size_t kind = openers.find(text[at]); kind < openers.size()) {
            awaited += closers[kind];
        } else if (closers.find(text[at]) < closers.size()) {
            return 0;
        }
        if (awaited.empty()) {
            return at + 1;
        }
    }
    return 0;
}

/// What is left from the first piece that is out of place. Empty if none is.
std::string_view unbalancedPart(std::string_view text) {
    while (!text.empty() && pieceLength(text) > 0) {
        text.remove_prefix(pieceLength(text));
    }
    return text;
}

bool isEnclosed(std::string_view text, char opener) {
    return text.starts_with(opener) && pieceLength(text) == text.size();
}

/// The text must be balanced.
TextParts splitOutsideBrackets(std::string_view text, std::string_view separator) {
    TextParts parts;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view piece = text.substr(at, pieceLength(text.substr(at)));
        if (piece == separator) {
            parts.push_back(withoutBlanks(text.substr(start, at - start)));
            start = at + piece.size();
        }
        at += piece.size();
    }
    parts.push_back(withoutBlanks(text.substr(start)));
    return parts;
}

/// A literal, or else an expression, which needs no braces here.
Json argumentFrom(std::string_view text) {
    if (text == "True" || text == "False") {
        return text == "True";
    }
    if (isEnclosed(text, '\'') && text.find('\\') == std::string_view::npos) {
        return text.substr(1, text.size() - 2);
    }
    Diagnostics ignored;
    if (std::optional<Json> literal = parseJson(text, {}, ignored);
        literal && !hasJsonComments(text)) {
        literal->at = {};
        return std::move(*literal);
    }
    return isEnclosed(text, '{') ? std::string(text) : fmt::format("{{{}}}", text);
}

class TestTextParser {
public:
    explicit TestTextParser(std::function<bool(std::string_view)> isTask)
        : isTask_(std::move(isTask)) {}

    [[nodiscard]] const std::string& problem() const { return problem_; }

    HtnTest parse(std::string_view text, std::size_t depth) {
        while (isEnclosed(text, '(')) {
            text = insideOf(text);
        }
        if (depth > maxHtnTestDepth) {
            return fail(fmt::format("tests may nest at most {} deep", maxHtnTestDepth));
        }
        if (text.empty()) {
            return fail(depth == 1 ? "type a test, such as true or time > 10"
                                   : "a term is missing beside an and, an or, a not or a comma");
        }
        if (isEnclosed(text, '{')) {
            return {.kind = TermKind::Expression, .subject = std::string(insideOf(text))};
        }
        // The expression `a if b else c` binds more loosely than any of the words below.
        if (splitOutsideBrackets(text, "if").size() > 1) {
            return {.kind = TermKind::Expression, .subject = std::string(text)};
        }
        if (const TextParts parts = splitOutsideBrackets(text, "or"); parts.size() > 1) {
            return combine(TermKind::Any, parts, depth);
        }
        if (const TextParts parts = splitOutsideBrackets(text, "and"); parts.size() > 1) {
            return combine(TermKind::All, parts, depth);
        }
        return parseTerm(text, depth);
    }

private:
    HtnTest parseTerm(std::string_view text, std::size_t depth) {
        const std::string_view name = leadingName(text);
        const std::string_view rest = withoutBlanks(text.substr(name.size()));
        if (name == "not") {
            return combine(TermKind::Not, {rest}, depth);
        }
        if (text == "true" || text == "false" || text == "idle") {
            const TermKind truth = text == "true" ? TermKind::True : TermKind::False;
            return {.kind = text == "idle" ? TermKind::Idle : truth};
        }
        if (rest.empty() && isTask_ && isTask_(name)) {
            return parseTask(name, {});
        }
        if (!name.empty() && isEnclosed(rest, '(')) {
            using enum HtnTest::Kind;
            for (const TermKind kind : {In, Running, Succeeded, Failed, Finished, Expired}) {
                if (name == toString(kind)) {
                    return parseQuestion(kind, insideOf(rest));
                }
            }
            if (name == toString(AtLeast)) {
                return parseCount(insideOf(rest), depth);
            }
            if (name.front() >= 'A' && name.front() <= 'Z') {
                return parseTask(name, insideOf(rest));
            }
        }
        return {.kind = TermKind::Expression, .subject = std::string(text)};
    }

    HtnTest combine(TermKind kind, const TextParts& parts, std::size_t depth) {
        HtnTest test{.kind = kind};
        for (const std::string_view part : parts) {
            test.operands.push_back(parse(part, depth + 1));
        }
        return test;
    }

    HtnTest parseQuestion(TermKind kind, std::string_view name) {
        const bool isQuoted = isEnclosed(name, '"') || isEnclosed(name, '\'');
        const std::string subject = isQuoted ? argumentFrom(name).string() : std::string(name);
        if (subject.empty()) {
            return fail(fmt::format("{}() needs the name of a {}", toString(kind),
                                    kind == TermKind::Expired ? "timer" : "node"));
        }
        return {.kind = kind, .subject = subject};
    }

    HtnTest parseCount(std::string_view inside, std::size_t depth) {
        const TextParts parts = splitOutsideBrackets(inside, ",");
        const char* const begin = parts.front().data();
        const char* const end = begin + parts.front().size();
        int count = 0;
        if (std::from_chars(begin, end, count).ptr != end || count < 1 ||
            count >= std::ssize(parts)) {
            return fail("at_least takes a count and then as many tests or more, as in "
                        "at_least(2, a, b, c)");
        }
        HtnTest test = combine(TermKind::AtLeast, {parts.begin() + 1, parts.end()}, depth);
        test.count = count;
        return test;
    }

    HtnTest parseTask(std::string_view task, std::string_view inside) {
        HtnTest test{.kind = TermKind::Task, .subject = std::string(task)};
        for (const std::string_view part :
             inside.empty() ? TextParts() : splitOutsideBrackets(inside, ",")) {
            const std::string_view name = leadingName(part);
            const std::string_view rest = withoutBlanks(part.substr(name.size()));
            if (name.empty() || rest.size() < 2 || rest[0] != '=' || rest[1] == '=') {
                return fail(fmt::format("write each argument of {} as name=value", task));
            }
            if (test.args.find(name) != nullptr) {
                return fail(fmt::format("{} is given '{}' twice", task, name));
            }
            test.args.set(name, argumentFrom(withoutBlanks(rest.substr(1))));
        }
        return test;
    }

    HtnTest fail(std::string problem) {
        if (problem_.empty()) {
            problem_ = std::move(problem);
        }
        return {};
    }

    std::function<bool(std::string_view)> isTask_;
    std::string problem_;
};

std::string textOfExpression(const std::string& source) {
    std::string_view bare = withoutBlanks(source);
    bare = isEnclosed(bare, '{') ? insideOf(bare) : bare;
    const auto reread = parseHtnTest(bare);
    const auto* term = std::get_if<HtnTest>(&reread);
    const bool standsAlone = term != nullptr && term->kind == TermKind::Expression &&
                             term->subject == bare && splitOutsideBrackets(bare, "if").size() == 1;
    return standsAlone ? term->subject : fmt::format("{{{}}}", bare);
}

std::string textOfArguments(const Json& args) {
    std::vector<std::string> parts;
    for (const Json::Member& argument : args.members()) {
        const bool isExpression = isEnclosed(argument.value.string(), '{');
        const std::string_view bare = isExpression ? insideOf(argument.value.string()) : "";
        const bool goesBare = !bare.empty() && argumentFrom(bare) == argument.value &&
                              splitOutsideBrackets(bare, ",").size() == 1;
        parts.push_back(argument.key + '=' +
                        (goesBare ? std::string(bare) : formatJsonLine(argument.value)));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string textOfOperands(const HtnTest& test, std::string_view separator) {
    std::vector<std::string> parts;
    for (const HtnTest& operand : test.operands) {
        const bool isJoined = operand.kind == TermKind::All || operand.kind == TermKind::Any;
        parts.push_back(isJoined ? '(' + textOf(operand) + ')' : textOf(operand));
    }
    return fmt::format("{}", fmt::join(parts, separator));
}

} // namespace

std::string textOf(const HtnTest& test) {
    using enum HtnTest::Kind;
    switch (test.kind) {
    case True: return "true";
    case False: return "false";
    case Idle: return "idle";
    case All: return textOfOperands(test, " and ");
    case Any: return textOfOperands(test, " or ");
    case Not: return "not " + textOfOperands(test, "");
    case AtLeast: return fmt::format("at_least({}, {})", test.count, textOfOperands(test, ", "));
    case Expression: return textOfExpression(test.subject);
    case Task: return fmt::format("{}({})", test.subject, textOfArguments(test.args));
    default: break;
    }
    const bool isOneWord = leadingName(test.subject) == test.subject;
    return fmt::format("{}({})", toString(test.kind),
                       isOneWord ? test.subject : formatJsonLine(test.subject));
}

std::variant<HtnTest, std::string>
parseHtnTest(std::string_view text, const std::function<bool(std::string_view)>& isTask) {
    if (const std::string_view rest = unbalancedPart(text); !rest.empty()) {
        const int column = countCharacters(text.substr(0, text.size() - rest.size()));
        const bool isDeep = std::ranges::count(rest, '(') > std::ptrdiff_t{mostOpenBrackets};
        return fmt::format("the {} at column {} has no match{}", rest.front(), column + 1,
                           isDeep
                               ? fmt::format(", or holds too many brackets: at most {} may be open",
                                             mostOpenBrackets)
                               : "");
    }
    TestTextParser parser(isTask);
    HtnTest test = parser.parse(withoutBlanks(text), 1);
    if (!parser.problem().empty()) {
        return parser.problem();
    }
    return test;
}

void keepNotes(const HtnTest& before, HtnTest& after) {
    std::vector<const HtnTest*> unclaimed = termsOf(before);
    std::vector<HtnTest*> terms = termsOf(after);
    // A condition that is asked twice is told apart by its arguments, where those have stayed.
    for (const bool byArguments : {true, false}) {
        std::erase_if(terms, [&](HtnTest* term) {
            const auto old = std::ranges::find_if(unclaimed, [&](const HtnTest* each) {
                return each->kind == term->kind && each->subject == term->subject &&
                       (!byArguments || each->args == term->args);
            });
            if (old == unclaimed.end()) {
                return false;
            }
            term->name = (*old)->name;
            term->comment = (*old)->comment;
            term->source = (*old)->source;
            term->unknown = (*old)->unknown;
            term->order = (*old)->order;
            unclaimed.erase(old);
            return true;
        });
    }
}

} // namespace sandtable
