#include "core/json_text.h"
#include "core/utf8.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_set>

namespace sandtable {
namespace {

/// Follows the parser from token to token, since nlohmann does not say where each one starts.
class TokenCursor {
public:
    explicit TokenCursor(std::string_view text) : text_(text) {}

    /// Moves past the next token, which the parser has found valid, and returns where it began.
    TextPosition take() {
        skipSeparators();
        const TextPosition start = position_;
        moveTo(endOfToken());
        return start;
    }

    /// Moves to where the next token would begin, and returns the last separator passed, if any.
    char skipSeparators(std::size_t limit = std::string_view::npos) {
        char separator = 0;
        while (offset_ < std::min(text_.size(), limit)) {
            const char next = text_[offset_];
            if (const JsonCommentSpan comment = leadingJsonComment(rest()); comment.bytes > 0) {
                moveTo(offset_ + comment.bytes);
            } else if (next == ',' || next == ':') {
                separator = next;
                moveTo(offset_ + 1);
            } else if (next == ' ' || next == '\t' || next == '\r' || next == '\n') {
                moveTo(offset_ + 1);
            } else {
                break;
            }
        }
        return separator;
    }

    [[nodiscard]] TextPosition position() const { return position_; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }

private:
    [[nodiscard]] std::size_t endOfToken() const {
        if (rest().starts_with('"')) {
            std::size_t end = offset_ + 1;
            while (end < text_.size() && text_[end] != '"') {
                end += text_[end] == '\\' ? 2 : 1;
            }
            return end + 1;
        }
        return std::max(offset_ + 1, text_.find_first_not_of("0123456789+-.eEtrufalsn", offset_));
    }

    void moveTo(std::size_t offset) {
        for (; offset_ < std::min(offset, text_.size()); ++offset_) {
            if (text_[offset_] == '\n') {
                position_ = {position_.line + 1, 1};
            } else if (!isContinuationByte(text_[offset_])) {
                ++position_.column;
            }
        }
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    TextPosition position_{1, 1};
};

struct SyntaxAdvice {
    std::string message;
    std::string hint;
};

/// Names the slips that people make when they type JSON. `rest` starts at the offending token.
std::optional<SyntaxAdvice> commonSlip(std::string_view rest, char separator) {
    const auto startsWithAny = [rest](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [rest](auto start) { return rest.starts_with(start); });
    };
    if (separator == ',' && startsWithAny({"]", "}"})) {
        return {{fmt::format("a trailing comma before '{}'", rest.front()), "remove the comma"}};
    }
    if (startsWithAny({"“", "”", "‘", "’", "„"})) {
        return {{"curly quotes", "JSON needs straight double quotes: \"text\""}};
    }
    if (startsWithAny({"'"})) {
        return {{"single quotes", "JSON needs double quotes: \"text\""}};
    }
    if (startsWithAny({"\xC2\xA0"})) {
        return {{"a no-break space", "type an ordinary space in its place"}};
    }
    if (startsWithAny({"True", "False", "None", "TRUE", "FALSE", "NULL"})) {
        return {{"JSON spells these words true, false and null", ""}};
    }
    if (startsWithAny({"NaN", "Infinity", "-Infinity"})) {
        return {{"a number must be finite", ""}};
    }
    if (startsWithAny({"```"})) {
        return {{"a Markdown code fence", "remove the lines that start with ```"}};
    }
    if (startsWithAny({"#"})) {
        return {{"a comment starts with //, not #", ""}};
    }
    return std::nullopt;
}

/// The parser's own account, less its preamble and its echo of the input, which may be huge.
SyntaxAdvice parsersAccount(std::string_view what, char separator) {
    if (const auto dash = what.find(" - "); dash != std::string_view::npos) {
        what.remove_prefix(dash + 3);
    }
    what = what.substr(0, what.find("; last read"));
    const auto says = [what](std::string_view part) {
        return what.find(part) != std::string_view::npos;
    };
    if (says("number overflow")) {
        return {"a number is too large", ""};
    }
    if (says("U+000A") || says("U+000D") || says("missing closing quote")) {
        return {"text is missing its closing quote", "a line break inside text is written \\n"};
    }
    if (says("after backslash")) {
        return {"a backslash in text must be doubled", "in a file's path, write / instead"};
    }
    if (says("UTF-8")) {
        return {"this text is not UTF-8", "save the file as UTF-8"};
    }
    if (says("invalid literal")) {
        return {"not a JSON value", "keys and text need double quotes"};
    }
    if (says("unexpected end of input")) {
        return {"the file ends too soon", "a closing bracket may be missing"};
    }
    const bool wantedEnd = says("expected '}'") || says("expected ']'");
    return {std::string(what), wantedEnd && separator == 0 ? "a comma may be missing" : ""};
}

class JsonBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(std::string_view text, const std::string& file, Diagnostics& diagnostics)
        : cursor_(text), file_(file), diagnostics_(diagnostics) {}

    Json takeResult() { return std::move(result_); }

    bool null() override { return scalar({}); }
    bool boolean(bool value) override { return scalar(value); }
    bool number_integer(number_integer_t value) override { return scalar(value); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
    bool number_float(double value, const string_t& /*text*/) override { return scalar(value); }
    bool string(string_t& value) override { return scalar(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Object{}); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Array{}); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        const TextPosition at = cursor_.take();
        if (!open_.back().keys.insert(name).second) {
            return fail(at, {fmt::format("the key '{}' is given twice", name), "remove one"});
        }
        open_.back().value.editMembers().push_back({std::move(name), {}, at});
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const char separator = cursor_.skipSeparators(bytesRead - 1);
        return fail(cursor_.position(), commonSlip(cursor_.rest(), separator)
                                            .value_or(parsersAccount(error.what(), separator)));
    }

private:
    struct Container {
        Json value;
        std::unordered_set<std::string> keys;
    };

    bool scalar(Json value) {
        value.at = cursor_.take();
        attach(std::move(value));
        return true;
    }

    bool open(Json container) {
        container.at = cursor_.take();
        if (std::ssize(open_) == maxJsonDepth) {
            return fail(container.at, {fmt::format("nested more than {} deep", maxJsonDepth), ""});
        }
        open_.push_back({std::move(container), {}});
        return true;
    }

    bool close() {
        cursor_.take();
        Json container = std::move(open_.back().value);
        open_.pop_back();
        attach(std::move(container));
        return true;
    }

    void attach(Json value) {
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (Json& parent = open_.back().value; parent.isArray()) {
            parent.push(std::move(value));
        } else {
            parent.editMembers().back().value = std::move(value);
        }
    }

    bool fail(TextPosition at, SyntaxAdvice advice) {
        diagnostics_.error({file_, at}, std::move(advice.message), std::move(advice.hint));
        return false;
    }

    TokenCursor cursor_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    std::vector<Container> open_;
    Json result_;
};

} // namespace

std::optional<Json> parseJson(std::string_view text, const std::string& file,
                              Diagnostics& diagnostics) {
    if (text.starts_with(byteOrderMark)) {
        text.remove_prefix(byteOrderMark.size());
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        diagnostics.error({file, {1, 1}}, "the file is empty");
        return std::nullopt;
    }
    JsonBuilder builder(text, file, diagnostics);
    constexpr bool strict = true;
    constexpr bool ignoreComments = true;
    if (!nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, strict,
                                   ignoreComments)) {
        return std::nullopt;
    }
    return builder.takeResult();
}

JsonCommentSpan leadingJsonComment(std::string_view text) {
    if (text.starts_with("//")) {
        const std::size_t end = text.find_first_of(std::string_view("\n\r\0", 3));
        return {text.substr(0, end), end == std::string_view::npos ? text.size() : end + 1};
    }
    const std::size_t close = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
    if (close == std::string_view::npos) {
        return {};
    }
    return {text.substr(0, close + 2), close + 2};
}

bool hasJsonComments(std::string_view text) {
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (inString && text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            inString = !inString;
        } else if (!inString && text[i] == '/') {
            return true;
        }
    }
    return false;
}

} // namespace sandtable
