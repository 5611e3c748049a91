#include "transfer/export/python_outline.h"

#include "core/utf8.h"

#include <algorithm>
#include <span>
#include <string>

namespace sandtable {
namespace {

int bracketsOpenedBy(char c) {
    if (c == '(' || c == '[' || c == '{') {
        return 1;
    }
    return c == ')' || c == ']' || c == '}' ? -1 : 0;
}

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Past the end of the string literal whose first quote is at `at`.
std::size_t endOfLiteral(std::string_view source, std::size_t at) {
    const bool triple = source.substr(at, 3) == std::string(3, source[at]);
    const std::string_view quote = source.substr(at, triple ? 3 : 1);
    for (at += quote.size(); at < source.size(); at += source[at] == '\\' ? 2 : 1) {
        if (source.substr(at).starts_with(quote)) {
            return at + quote.size();
        }
        if (!triple && source[at] == '\n') {
            return at;
        }
    }
    return source.size();
}

/// A logical line of Python, less its comments and string literals.
struct PythonLine {
    std::size_t indent = 0;
    std::vector<std::string_view> tokens; ///< Words, and single signs.
};

std::vector<PythonLine> pythonLinesOf(std::string_view source) {
    std::vector<PythonLine> lines(1);
    int brackets = 0;
    for (std::size_t at = source.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
         at < source.size();) {
        const char c = source[at];
        std::size_t end = at + 1;
        if (c == '#') {
            end = source.find('\n', at);
        } else if (c == '\\') {
            end = std::min(source.find('\n', at), source.size()) + 1;
        } else if (c == '"' || c == '\'') {
            end = endOfLiteral(source, at);
        } else if (c == '\n' && brackets <= 0) {
            lines.emplace_back();
        } else if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
            lines.back().indent += lines.back().tokens.empty() ? 1 : 0;
        } else {
            while (isWordCharacter(c) && end < source.size() && isWordCharacter(source[end])) {
                ++end;
            }
            brackets += bracketsOpenedBy(c);
            lines.back().tokens.push_back(source.substr(at, end - at));
        }
        at = end;
    }
    std::erase_if(lines, [](const PythonLine& line) { return line.tokens.empty(); });
    return lines;
}

void addParameter(PythonOutline::Function& function, std::span<const std::string_view> tokens) {
    if (tokens.empty()) {
        return;
    }
    if (tokens[0] != "*") {
        function.parameters.push_back({tokens[0], std::ranges::count(tokens, "=") == 0});
    } else if (tokens.size() > 1 && tokens[1] == "*") {
        function.takesAnyKeyword = true;
    } else {
        function.takesMore = true;
    }
}

/// From the tokens of a `def`.
PythonOutline::Function functionOf(std::span<const std::string_view> tokens) {
    PythonOutline::Function function{tokens[1], {}};
    std::size_t first = 3;
    int depth = 1;
    for (std::size_t i = first; i < tokens.size() && depth > 0; ++i) {
        depth += bracketsOpenedBy(tokens[i][0]);
        if (depth == 0 || (depth == 1 && tokens[i] == ",")) {
            addParameter(function, tokens.subspan(first, i - first));
            first = i + 1;
        }
    }
    return function;
}

} // namespace

PythonOutline::PythonOutline(std::string_view source) : source_(source) {
    const std::vector<PythonLine> lines = pythonLinesOf(source);
    for (const PythonLine& line : lines) {
        for (const std::string_view token : line.tokens) {
            ++counts_[token];
        }
    }
    for (auto line = lines.begin(); line != lines.end();) {
        const std::vector<std::string_view>& tokens = line->tokens;
        auto next = line + 1;
        if ((tokens[0] == "def" || tokens[0] == "class") && tokens.size() > 1) {
            next = std::find_if(next, lines.end(), [&](const PythonLine& later) {
                return later.indent <= line->indent;
            });
            const auto& last = (next - 1)->tokens;
            written_[tokens[1]] =
                next - line > 2 || last.size() < 2 || last[1] != "NotImplementedError";
            functions_.erase(tokens[1]);
            if (tokens[0] == "def" && (line == lines.begin() || (line - 1)->tokens[0] != "@")) {
                functions_[tokens[1]] = functionOf(tokens);
            }
        } else {
            noteStatement(tokens);
        }
        line = next;
    }
}

bool PythonOutline::hasWritten(std::string_view name) const {
    return defines(name) && written_.at(name);
}

bool PythonOutline::mentions(std::string_view name) const {
    const auto found = counts_.find(name);
    return found != counts_.end() && found->second > 1;
}

int PythonOutline::lineOf(const Function& function) const {
    const auto offset = static_cast<std::size_t>(function.name.data() - source_.data());
    return 1 + static_cast<int>(std::ranges::count(source_.substr(0, offset), '\n'));
}

void PythonOutline::noteStatement(const std::vector<std::string_view>& tokens) {
    bool importing = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view following = i + 1 < tokens.size() ? tokens[i + 1] : "";
        const bool assigned = following == "=" && (i == 0 || tokens[i - 1] == "=");
        if (assigned || (importing && following != "as")) {
            written_[tokens[i]] = true;
            functions_.erase(tokens[i]);
        }
        importing = importing || tokens[i] == "import";
    }
}

} // namespace sandtable
