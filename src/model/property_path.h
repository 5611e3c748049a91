#pragma once

#include "core/json.h"

#include <optional>

namespace sandtable {

inline constexpr std::size_t maxPathSteps = 32;

/// What a variant or `--set` changes: `A11.behaviors.0.args.post`, `"St. Lo".active`.
struct PropertyPath {
    std::string object;
    std::vector<std::string> steps; ///< The property, then keys or indexes into it. Never empty.

    bool operator==(const PropertyPath&) const = default;
};

struct PropertyChange {
    PropertyPath path;
    Json value;
};

std::optional<PropertyPath> parsePropertyPath(std::string_view text);

/// Quotes the parts that need it.
std::string toString(const PropertyPath& path);

/// Reads `PATH=VALUE`, where the value is JSON, or else text.
std::optional<PropertyChange> parsePropertyChange(std::string_view text);

/// Sets what `steps` lead to inside `target`, adding keys to objects as needed. An index one past
/// the end of a list appends. Returns why it cannot, having changed nothing, or else nothing.
std::optional<std::string> setNested(Json& target, std::span<const std::string> steps, Json value);

} // namespace sandtable
