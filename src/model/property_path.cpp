#include "model/property_path.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

std::optional<Json> parseQuietly(std::string_view text) {
    Diagnostics ignored;
    return parseJson(text, {}, ignored);
}

/// Takes one name, bare or quoted, from the front of `text`.
std::optional<std::string> takePathPart(std::string_view& text) {
    if (!text.starts_with('"')) {
        const std::string part(text.substr(0, text.find_first_of(".=")));
        text.remove_prefix(part.size());
        return part.empty() ? std::nullopt : std::optional(part);
    }
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') {
        end += text[end] == '\\' ? 2 : 1;
    }
    const std::optional<Json> part = parseQuietly(text.substr(0, end + 1));
    if (!part) {
        return std::nullopt;
    }
    text.remove_prefix(end + 1);
    return part->string();
}

std::optional<PropertyPath> takePath(std::string_view& text) {
    std::optional<std::string> part = takePathPart(text);
    if (!part) {
        return std::nullopt;
    }
    PropertyPath path{*part, {}};
    while (text.starts_with('.')) {
        text.remove_prefix(1);
        part = takePathPart(text);
        if (!part || path.steps.size() == maxPathSteps) {
            return std::nullopt;
        }
        path.steps.push_back(*part);
    }
    return path.steps.empty() ? std::nullopt : std::optional(path);
}

std::string quotedIfNeeded(const std::string& part) {
    const bool bare =
        !part.empty() && !part.starts_with('"') && part.find_first_of(".=") == std::string::npos;
    return bare ? part : formatJsonLine(part);
}

std::optional<std::size_t> parseIndex(const std::string& step) {
    std::size_t index = 0;
    const char* end = step.data() + step.size();
    const auto [stop, failure] = std::from_chars(step.data(), end, index);
    return failure == std::errc() && stop == end ? std::optional(index) : std::nullopt;
}

} // namespace

std::optional<PropertyPath> parsePropertyPath(std::string_view text) {
    std::optional<PropertyPath> path = takePath(text);
    return text.empty() ? path : std::nullopt;
}

std::string toString(const PropertyPath& path) {
    std::string text = quotedIfNeeded(path.object);
    for (const std::string& step : path.steps) {
        text += '.';
        text += quotedIfNeeded(step);
    }
    return text;
}

std::optional<PropertyChange> parsePropertyChange(std::string_view text) {
    std::optional<PropertyPath> path = takePath(text);
    if (!path || !text.starts_with('=')) {
        return std::nullopt;
    }
    text.remove_prefix(1);
    return PropertyChange{std::move(*path), parseQuietly(text).value_or(Json(text))};
}

std::optional<std::string> setNested(Json& target, std::span<const std::string> steps, Json value) {
    if (steps.empty()) {
        target = std::move(value);
        return std::nullopt;
    }
    const std::string& step = steps.front();
    if (!target.isArray() && !target.isObject() && !target.isNull()) {
        return fmt::format("{} has no part '{}'", target.kindName(), step);
    }
    const std::size_t count = target.items().size();
    const std::optional<std::size_t> index = target.isArray() ? parseIndex(step) : std::nullopt;
    if (target.isArray() && (!index || *index > count)) {
        return fmt::format("a list of {} has no item '{}'; items count from 0", count, step);
    }
    if (index && *index < count) {
        return setNested(target.editItems()[*index], steps.subspan(1), std::move(value));
    }
    if (Json* existing = target.find(step)) {
        return setNested(*existing, steps.subspan(1), std::move(value));
    }
    Json added;
    added.at = value.at;
    setNested(added, steps.subspan(1), std::move(value));
    if (index) {
        target.push(std::move(added));
    } else {
        const TextPosition at = added.at;
        target.editMembers().push_back({step, std::move(added), at});
    }
    return std::nullopt;
}

} // namespace sandtable
