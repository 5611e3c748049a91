#include "core/json_comments.h"

#include "core/json_text.h"
#include "core/utf8.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <utility>

namespace sandtable {
namespace {

/// A line and a column, which compare in reading order.
using TextSpot = std::pair<int, int>;

struct JsonComment {
    std::string text;
    TextSpot at;
};

/// The text is valid JSON, so a slash outside quotes begins a comment.
std::vector<JsonComment> commentsIn(std::string_view text) {
    std::vector<JsonComment> found;
    TextSpot at{1, 1};
    bool inString = false;
    std::size_t skipUntil = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i >= skipUntil) {
            if (inString && text[i] == '\\') {
                skipUntil = i + 2;
            } else if (text[i] == '"') {
                inString = !inString;
            } else if (!inString && text[i] == '/') {
                const JsonCommentSpan comment = leadingJsonComment(text.substr(i));
                skipUntil = i + comment.bytes;
                found.push_back({std::string(comment.text), at});
                std::erase(found.back().text, '\r');
            } else if (text[i] == '\0') {
                break; // The parser reads no further.
            }
        }
        if (text[i] == '\n') {
            at = {at.first + 1, 1};
        } else if (!isContinuationByte(text[i])) {
            ++at.second;
        }
    }
    return found;
}

/// What an item of a list may be known by after an edit, the surest first. Empty if it has none.
using Likeness = std::array<std::string, 3>;

Likeness likenessOf(const Json& item) {
    std::string content = item.isObject() ? "" : formatJsonLine(item);
    for (const Json::Member& member : item.members()) {
        if (member.key != "id" && member.key != "children") {
            content += member.key + formatJsonLine(member.value);
        }
    }
    return {item["id"].string(), content, item["name"].string()};
}

/// Finds the line of a new document on which each member and item of the old one now begins.
class LineMatcher {
public:
    LineMatcher(const Json& old, const Json& fresh) {
        indexItems(fresh);
        lines_[{old.at.line, old.at.column}] = fresh.at.line;
        match(old, fresh);
    }

    /// Zero for what is gone.
    [[nodiscard]] const std::map<TextSpot, int>& lines() const { return lines_; }

private:
    void indexItems(const Json& value) {
        for (const Json::Member& member : value.members()) {
            indexItems(member.value);
        }
        for (const Json& item : value.items()) {
            if (item.isObject()) {
                const Likeness likeness = likenessOf(item);
                for (std::size_t way = 0; way < likeness.size(); ++way) {
                    const auto [entry, isNew] = anywhere_.at(way).emplace(likeness.at(way), &item);
                    entry->second = isNew ? &item : nullptr;
                }
                indexItems(item);
            }
        }
    }

    void match(const Json& old, const Json& fresh) {
        std::map<std::string_view, const Json::Member*> members;
        for (const Json::Member& member : fresh.members()) {
            members[member.key] = &member;
        }
        for (const Json::Member& member : old.members()) {
            const Json::Member* same = members[member.key];
            lines_[{member.at.line, member.at.column}] = same ? same->at.line : 0;
            match(member.value, same ? same->value : gone_);
        }
        const std::vector<const Json*> partners = partnersOf(old.items(), fresh.items());
        for (std::size_t i = 0; i < partners.size(); ++i) {
            const Json& item = old.items()[i];
            lines_[{item.at.line, item.at.column}] = partners[i] ? partners[i]->at.line : 0;
            match(item, partners[i] ? *partners[i] : gone_);
        }
    }

    [[nodiscard]] std::vector<const Json*> partnersOf(const Json::Array& old,
                                                      const Json::Array& fresh) const {
        std::vector<Likeness> before(old.size());
        std::vector<Likeness> after(fresh.size());
        std::ranges::transform(old, before.begin(), likenessOf);
        std::ranges::transform(fresh, after.begin(), likenessOf);
        std::vector<const Json*> partners(old.size());
        std::vector<bool> taken(fresh.size());
        for (std::size_t way = 0; way < anywhere_.size(); ++way) {
            std::multimap<std::string_view, std::size_t> free;
            for (std::size_t i = 0; i < fresh.size(); ++i) {
                if (!taken[i] && !after[i].at(way).empty()) {
                    free.emplace(after[i].at(way), i);
                }
            }
            for (std::size_t i = 0; i < old.size(); ++i) {
                const auto first = free.lower_bound(before[i].at(way));
                if (!partners[i] && first != free.end() && first->first == before[i].at(way)) {
                    partners[i] = &fresh[first->second];
                    taken[first->second] = true;
                    free.erase(first);
                }
            }
        }
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (!partners[i] && old.size() == fresh.size() && !taken[i] &&
                old[i]["type"] == fresh[i]["type"]) {
                partners[i] = &fresh[i];
            }
            partners[i] = partners[i] ? partners[i] : findAnywhere(before[i]);
        }
        return partners;
    }

    [[nodiscard]] const Json* findAnywhere(const Likeness& likeness) const {
        for (std::size_t way = 0; way < likeness.size(); ++way) {
            const auto found = anywhere_.at(way).find(likeness.at(way));
            if (!likeness.at(way).empty() && found != anywhere_.at(way).end() && found->second) {
                return found->second;
            }
        }
        return nullptr;
    }

    Json gone_;
    /// Null where several are alike.
    std::array<std::map<std::string, const Json*>, std::tuple_size_v<Likeness>> anywhere_;
    std::map<TextSpot, int> lines_;
};

struct LineComments {
    std::vector<std::string> above;
    std::string after;
};

std::string withComments(std::string_view text, std::map<int, LineComments> comments) {
    std::string out;
    int number = 0;
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line(part.begin(), part.end());
        const LineComments& own = comments[++number];
        for (const std::string& comment : own.above) {
            out += std::string(line.substr(0, line.find_first_not_of(' '))) + comment + '\n';
        }
        if (!line.empty()) {
            out += std::string(line) + (own.after.empty() ? "" : " ") + own.after + '\n';
        }
    }
    return out;
}

Recommented carryComments(std::string_view original, std::string fresh) {
    Diagnostics ignored;
    const std::optional<Json> before = parseJson(original, {}, ignored);
    const std::optional<Json> after = parseJson(fresh, {}, ignored);
    if (!before || !after) {
        return {std::move(fresh), {}};
    }
    const LineMatcher matcher(*before, *after);
    const int pastTheEnd = static_cast<int>(std::ranges::count(fresh, '\n')) + 1;
    std::map<int, LineComments> placed;
    Recommented result;
    for (JsonComment& comment : commentsIn(original)) {
        // The first thing on the comment's line, or else the next thing after it.
        const auto owner = matcher.lines().lower_bound({comment.at.first, 0});
        const bool isLast = owner == matcher.lines().end();
        const int line = isLast ? pastTheEnd : owner->second;
        if (line == 0) {
            result.dropped.push_back(std::move(comment.text));
        } else if (!isLast && owner->first < comment.at && placed[line].after.empty()) {
            placed[line].after = std::move(comment.text);
        } else {
            placed[line].above.push_back(std::move(comment.text));
        }
    }
    result.text = withComments(fresh, std::move(placed));
    return result;
}

std::string withCarriageReturns(std::string_view text) {
    std::string out;
    for (const char letter : text) {
        out += letter == '\n' ? std::string_view("\r\n") : std::string_view(&letter, 1);
    }
    return out;
}

} // namespace

Recommented withCommentsOf(std::string_view original, std::string fresh) {
    Recommented result = hasJsonComments(original) ? carryComments(original, std::move(fresh))
                                                   : Recommented{std::move(fresh), {}};
    if (original.find("\r\n") != std::string_view::npos &&
        result.text.find('\r') == std::string::npos) {
        result.text = withCarriageReturns(result.text);
    }
    return result;
}

} // namespace sandtable
