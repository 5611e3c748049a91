#include "transfer/export/adapter.h"

#include "expr/python.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

namespace sandtable {
namespace {

constexpr std::string_view adapterHeading = R"py(# -*- coding: utf-8 -*-
"""Connects the exported HTNs to your simulation. It runs under Jython 2.7.

This file is yours. Sandtable never changes what is here; an export only appends the functions that
are missing. Replace each `raise NotImplementedError` with calls into your simulation.

`goal` is the HTN that is being walked, and `goal.entity` the st.Object that runs it.

Values have these types:
    number                      a float or an int; distances are in meters, and times in seconds
    text                        unicode, or str if it is ASCII
    position                    st.Position, with x east and y north
    entity, unit, route, area   st.Object, with name and kind
    place                       st.Position, or st.Object if it should follow that object
    group                       a list of st.Object, each an entity or a unit

A lasting action returns an order: any object with
    status      "running", "succeeded" or "failed"; when it ends, the HTN must replan
    cancel()    stops the action
    collect()   hands over its results; needed only if the function takes `out`
"""

import sandtable_support as st
)py";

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
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::vector<PythonLine> lines(1);
    int brackets = 0;
    for (std::size_t at = source.starts_with(byteOrderMark) ? 3 : 0; at < source.size();) {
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
            brackets += c == '(' || c == '[' || c == '{' ? 1 : 0;
            brackets -= c == ')' || c == ']' || c == '}' ? 1 : 0;
            lines.back().tokens.push_back(source.substr(at, end - at));
        }
        at = end;
    }
    std::erase_if(lines, [](const PythonLine& line) { return line.tokens.empty(); });
    return lines;
}

/// What a Python module defines, as far as can be told without running it.
class ModuleOutline {
public:
    explicit ModuleOutline(std::string_view source) {
        const std::vector<PythonLine> lines = pythonLinesOf(source);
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
                if (tokens[0] == "def") {
                    headings_[tokens[1]] = tokens;
                }
            } else {
                noteStatement(*line);
            }
            line = next;
        }
    }

    [[nodiscard]] bool defines(std::string_view name) const { return written_.contains(name); }
    [[nodiscard]] bool hasWritten(std::string_view name) const {
        return defines(name) && written_.at(name);
    }
    /// The function's name where it is defined, if it is sure not to take that argument.
    [[nodiscard]] std::optional<std::string_view> refusing(std::string_view name,
                                                           std::string_view keyword) const {
        const auto found = headings_.find(name);
        if (found == headings_.end()) {
            return std::nullopt;
        }
        const std::vector<std::string_view>& tokens = found->second;
        const bool takesAny = !std::ranges::search_n(tokens, 2, "*").empty();
        return takesAny || std::ranges::count(tokens, keyword) > 0 ? std::nullopt
                                                                   : std::optional(tokens[1]);
    }
    /// Whether it has a `from x import *`, which may define anything.
    [[nodiscard]] bool importsAll() const { return written_.contains("*"); }

private:
    void noteStatement(const PythonLine& line) {
        const std::vector<std::string_view>& tokens = line.tokens;
        bool importing = false;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view following = i + 1 < tokens.size() ? tokens[i + 1] : "";
            const bool assigned = following == "=" && (i == 0 || tokens[i - 1] == "=");
            if (assigned || (importing && following != "as")) {
                written_[tokens[i]] = true;
                headings_.erase(tokens[i]);
            }
            importing = importing || tokens[i] == "import";
        }
    }

    std::map<std::string_view, bool> written_; ///< False for what is still a stub.
    std::map<std::string_view, std::vector<std::string_view>>
        headings_; ///< The tokens of each `def`.
};

/// The stub under a test that keeps it from hiding an imported function of the same name.
std::string guardedStub(const AdapterFunction& function) {
    std::string text = fmt::format("if {} not in globals():\n", pythonText(function.name));
    for (const char c : function.stub) {
        text += text.ends_with('\n') && c != '\n' ? "    " : "";
        text += c;
    }
    return text;
}

std::string withWindowsLineEnds(std::string_view text) {
    std::string result;
    for (const char c : text) {
        result += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return result;
}

} // namespace

std::optional<std::string> readAdapter(const Path& folder, Diagnostics& diagnostics) {
    const Path path = folder / adapterFileName;
    std::error_code error;
    if (folder.empty() || (!std::filesystem::exists(path, error) && !error)) {
        return "";
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    std::string bytes(error || size > maxTextFileBytes ? 0 : size, '\0');
    std::ifstream file;
    if (!error && size <= maxTextFileBytes) {
        file.open(path, std::ios::binary);
    }
    if (!file.is_open() || !file.read(bytes.data(), std::ssize(bytes))) {
        diagnostics.error(
            {displayPath(path)}, "cannot read the adapter",
            fmt::format("it must be a readable file of at most {} MiB", maxTextFileBytes >> 20U));
        return std::nullopt;
    }
    if (bytes.find('\0') != std::string::npos) {
        diagnostics.error({displayPath(path)}, "the adapter is not text that Jython can read",
                          "save it as UTF-8");
        return std::nullopt;
    }
    return bytes;
}

std::string completeAdapter(std::string adapter, std::span<const AdapterFunction> functions) {
    if (adapter.empty()) {
        adapter = adapterHeading;
    }
    const ModuleOutline outline(adapter);
    std::string added;
    for (const AdapterFunction& function : functions) {
        if (outline.defines(function.name)) {
            continue;
        }
        added += "\n\n" + (outline.importsAll() ? guardedStub(function) : function.stub);
    }
    if (added.empty()) {
        return adapter;
    }
    if (!outline.defines("st")) {
        added.insert(0, "\n\nimport sandtable_support as st\n");
    }
    if (!adapter.ends_with('\n')) {
        added.insert(0, "\n");
    }
    return adapter +
           (adapter.find("\r\n") == std::string::npos ? added : withWindowsLineEnds(added));
}

void checkAdapter(std::string_view adapter, std::span<const AdapterFunction> functions,
                  const Path& folder, Diagnostics& diagnostics) {
    const ModuleOutline outline(adapter);
    for (const AdapterFunction& function : functions) {
        for (const std::string& keyword : function.keywords) {
            if (const auto name = outline.refusing(function.name, keyword)) {
                const std::string_view before =
                    std::string_view(adapter).substr(0, name->data() - adapter.data());
                const auto line = 1 + std::ranges::count(before, '\n');
                diagnostics.warning(
                    {displayPath(folder / adapterFileName), {static_cast<int>(line), 1}},
                    fmt::format("{} has no parameter '{}', which the export passes to it",
                                function.name, keyword),
                    "add it; an export to an empty folder shows the whole stub");
            }
        }
    }
}

std::vector<std::string> unwrittenFunctions(std::string_view adapter,
                                            std::span<const AdapterFunction> functions) {
    const ModuleOutline outline(adapter);
    std::vector<std::string> names;
    for (const AdapterFunction& function : functions) {
        if (!outline.hasWritten(function.name)) {
            names.push_back(function.name);
        }
    }
    return names;
}

} // namespace sandtable
