#include "tasks/node_type.h"

#include "core/json_text.h"
#include "expr/parser.h"
#include "model/suffixes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

std::string withUnit(double number, std::string_view unit) {
    return fmt::format("{}{}{}", formatNumber(number), unit.empty() || unit == "°" ? "" : " ",
                       unit);
}

/// An argument as a person would say it: no braces round an expression, no quotes round a name.
std::string spoken(const Json& argument, const Parameter& parameter) {
    if (argument.isNumber()) {
        return withUnit(argument.number(), parameter.range.unit);
    }
    if (argument.isArray()) {
        std::vector<std::string> items;
        for (const Json& item : argument.items()) {
            items.push_back(spoken(item, parameter));
        }
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (!argument.isString()) {
        return argument.isNull() ? "None" : formatJsonLine(argument);
    }
    const std::string& text = argument.string();
    if (parameter.form == Parameter::Form::File) {
        const std::string name = text.substr(text.find_last_of('/') + 1);
        return name.substr(
            0, std::min({name.rfind(treeSuffix), name.rfind(statesSuffix), name.rfind(htnSuffix)}));
    }
    return std::string(bracedExpression(text).value_or(text));
}

/// Fills in a stretch of a caption. `complete` turns false if one of its arguments was not given.
std::string filled(std::string_view pattern, const NodeType& type, const Json& args,
                   bool& complete) {
    std::string text;
    for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
        const auto close = pattern.find('}', open);
        const Parameter& parameter =
            *type.findParameter(pattern.substr(open + 1, close - open - 1));
        text += pattern.substr(0, open);
        if (const Json* given = args.find(parameter.name)) {
            text += spoken(*given, parameter);
        } else {
            complete = false;
            text += parameter.initial.isNull() ? "…" : spoken(parameter.initial, parameter);
        }
        pattern.remove_prefix(close + 1);
    }
    return text += pattern;
}

} // namespace

bool Parameter::takesNone() const {
    return (form == Form::Assigned && !type.list) || (!required && initial.isNull());
}

std::optional<Fault> Parameter::refuse(const Value& value) const {
    if (value.isNone() && !takesNone()) {
        return Fault{fmt::format("'{}' is None", name)};
    }
    if (value.isNumber() && (value.number() < range.least || value.number() > range.most)) {
        if (std::isinf(range.least) || std::isinf(range.most)) {
            const bool isLow = value.number() < range.least;
            return Fault{fmt::format("'{}' must be at {} {}, not {}", name,
                                     isLow ? "least" : "most",
                                     withUnit(isLow ? range.least : range.most, range.unit),
                                     formatNumber(value.number()))};
        }
        return Fault{fmt::format("'{}' must be from {} to {}, not {}", name,
                                 formatNumber(range.least), withUnit(range.most, range.unit),
                                 formatNumber(value.number()))};
    }
    if (value.isNumber() && range.whole && value.number() != std::floor(value.number())) {
        return Fault{
            fmt::format("'{}' must be a whole number, not {}", name, formatNumber(value.number()))};
    }
    if (value.isText() && !choices.empty() &&
        std::ranges::find(choices, value.text().view()) == choices.end()) {
        return Fault{fmt::format("'{}' must be one of {}, not '{}'", name, fmt::join(choices, ", "),
                                 value.text().view())};
    }
    return std::nullopt;
}

const Parameter* NodeType::findParameter(Parameter::Form form) const {
    const auto found = std::ranges::find(parameters, form, &Parameter::form);
    return found != parameters.end() ? &*found : nullptr;
}

const Parameter* NodeType::findParameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found != parameters.end() ? &*found : nullptr;
}

std::string_view toString(NodeKind kind) {
    constexpr std::array names{"composite",      "decorator", "subtree", "goal",
                               "mock",           "condition", "query",   "instant_action",
                               "lasting_action", "watch"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view toString(Channel channel) {
    constexpr std::array names{"none", "legs", "weapon", "eyes", "voice"};
    return names.at(static_cast<std::size_t>(channel));
}

std::string captionOf(const NodeType& type, const Json& args) {
    std::string caption;
    std::string_view pattern = type.caption;
    for (bool optional = false; !pattern.empty(); optional = !optional) {
        const auto end = static_cast<std::size_t>(std::ranges::find(pattern, optional ? ']' : '[') -
                                                  pattern.begin());
        bool complete = true;
        const std::string part = filled(pattern.substr(0, end), type, args, complete);
        if (complete || !optional) {
            caption += part;
        }
        pattern.remove_prefix(std::min(end + 1, pattern.size()));
    }
    return caption;
}

} // namespace sandtable
