#include "tasks/own/declaration.h"

#include "core/json_text.h"
#include "expr/expression.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::size_t longestTaskName = 64;

/// ASCII, since it becomes a name in Lua and in Python 2.
bool isPlainName(std::string_view name) {
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    return !name.empty() && name.size() <= longestTaskName && isLetter(name.front()) &&
           std::ranges::all_of(
               name, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9') || c == '_'; });
}

class DeclarationReader {
public:
    DeclarationReader(std::shared_ptr<const TaskOrigin> origin, Diagnostics& diagnostics)
        : json_(origin->declaration),
          file_(origin->file.empty() ? origin->name : displayPath(origin->file)),
          diagnostics_(diagnostics) {
        type_.type = origin->name;
        type_.family = ownTasksFamily;
        type_.origin = std::move(origin);
    }

    NodeType read(std::vector<std::string> keys) && {
        keys.insert(keys.end(),
                    {"kind", "help", "caption", "channel", "changes_on", "arguments", "results"});
        checkKeys(json_, keys);
        // Built-ins begin with a small letter, and share an adapter with tasks.
        if (!isPlainName(type_.type) || type_.type.front() > 'Z') {
            error(json_, fmt::format("'{}' cannot be the name of a task", type_.type),
                  nameRule() + ", which must be a capital, as in PopSmoke");
        }
        type_.help = text(json_, "help");
        for (const Json& argument : namedItems("arguments")) {
            type_.parameters.push_back(readParameter(argument));
        }
        for (const Json& result : namedItems("results")) {
            checkKeys(result, {"name", "type", "help", "value"});
            type_.results.push_back({text(result, "name"), text(result, "help"), typeOf(result)});
        }
        readKind();
        readChannel();
        readSignals();
        readCaption();
        return std::move(type_);
    }

private:
    static std::string nameRule() {
        return fmt::format("use up to {} letters, digits and underscores, and begin with a letter",
                           longestTaskName);
    }

    void error(const Json& at, std::string message, Hint hint = {}) {
        diagnostics_.error({file_, at.at.line > 0 ? at.at : json_.at}, std::move(message),
                           std::move(hint));
    }

    void checkKeys(const Json& object, const std::vector<std::string>& keys) {
        for (const Json::Member& member : object.members()) {
            if (std::ranges::count(keys, member.key) == 0) {
                error(member.value, fmt::format("unknown key '{}'", member.key),
                      didYouMean(member.key, keys)
                          .orElse(fmt::format("the keys are {}", fmt::join(keys, ", "))));
            }
        }
    }

    /// Null if it is absent or of another kind.
    const Json& typed(const Json& object, std::string_view key, bool (Json::*isKind)() const,
                      std::string_view kind) {
        static const Json none;
        const Json& value = object[key];
        if (!value.isNull() && !(value.*isKind)()) {
            error(value, fmt::format("'{}' must be {}, not {}", key, kind, value.kindName()));
            return none;
        }
        return value;
    }

    const std::string& text(const Json& object, std::string_view key) {
        return typed(object, key, &Json::isString, "text").string();
    }

    /// Its place among the names, or 0 if it is absent or wrong.
    std::size_t choice(std::string_view key, const std::vector<std::string>& names) {
        const std::string& name = text(json_, key);
        const auto found = std::ranges::find(names, name);
        if (found == names.end() && json_[key].isString()) {
            error(json_[key], fmt::format("'{}' must be one of {}, not '{}'", key,
                                          fmt::join(names, ", "), name));
        }
        return found == names.end() ? 0 : static_cast<std::size_t>(found - names.begin());
    }

    std::span<const Json> namedItems(std::string_view key) {
        const Json::Array& items = typed(json_, key, &Json::isArray, "a list").items();
        if (items.size() > maxTaskArguments) {
            error(json_[key], fmt::format("a task may have at most {} {}", maxTaskArguments, key));
            return {};
        }
        std::vector<std::string> taken;
        for (const Json& item : items) {
            const std::string& name = text(item, "name");
            if (name.empty()) {
                error(item, fmt::format("each of the {} needs a 'name' and a 'type'", key));
                return {};
            }
            if (!isPlainName(name) ||
                std::ranges::any_of(name, [](char c) { return c >= 'A' && c <= 'Z'; })) {
                error(item["name"], fmt::format("'{}' cannot be a name here", name),
                      nameRule() + "; use no capitals");
            } else if (name == "goal" || name == "out" || name == "file") {
                error(item["name"], fmt::format("the name '{}' is reserved", name));
            } else if (std::ranges::count(taken, name) > 0) {
                error(item["name"], fmt::format("two of the {} are named '{}'", key, name));
            }
            taken.push_back(name);
        }
        return items;
    }

    Type typeOf(const Json& item) {
        const std::string& name = text(item, "type");
        const std::optional<Type> type = parseType(name);
        if (!type) {
            error(name.empty() ? item : item["type"],
                  name.empty() ? fmt::format("'{}' needs a 'type'", item["name"].string())
                               : fmt::format("unknown type '{}'", name),
                  "the types are bool, number, text, position, place, entity, unit, group, route, "
                  "area, and lists such as list[entity]");
        }
        return type.value_or(Type{});
    }

    Parameter readParameter(const Json& item) {
        checkKeys(item,
                  {"name", "type", "help", "default", "optional", "unit", "min", "max", "choices"});
        Parameter parameter{
            .name = text(item, "name"), .help = text(item, "help"), .type = typeOf(item)};
        parameter.range.unit = text(item, "unit");
        if (const Json& least = typed(item, "min", &Json::isNumber, "a number"); !least.isNull()) {
            parameter.range.least = least.number();
        }
        if (const Json& most = typed(item, "max", &Json::isNumber, "a number"); !most.isNull()) {
            parameter.range.most = most.number();
        }
        if (parameter.range.least > parameter.range.most) {
            error(item["min"], "'min' is more than 'max'");
        }
        for (const Json& choice : typed(item, "choices", &Json::isArray, "a list").items()) {
            if (!choice.isString() || parameter.type != Type{TypeKind::Text}) {
                error(choice, "'choices' is a list of texts, for an argument of the type text");
            }
            parameter.choices.push_back(choice.string());
        }
        parameter.initial = item["default"];
        const bool optional = typed(item, "optional", &Json::isBool, "true or false").boolean();
        parameter.required = parameter.initial.isNull() && !optional;
        checkDefault(parameter);
        return parameter;
    }

    void checkDefault(const Parameter& parameter) {
        if (parameter.initial.isNull()) {
            return;
        }
        const auto compiled = Expression::compile(parameter.initial, parameter.type, {});
        const auto* initial = std::get_if<Expression>(&compiled);
        const Value* value = initial != nullptr ? initial->constant() : nullptr;
        if (value == nullptr) {
            error(parameter.initial,
                  fmt::format("the default of '{}' must be {}, not {}", parameter.name,
                              describe(parameter.type), formatJsonLine(parameter.initial)),
                  "a default is a plain value; for an object, make the argument optional");
        } else if (const auto fault = parameter.refuse(*value)) {
            error(parameter.initial, "the default will not do: " + fault->reason);
        }
    }

    void readKind() {
        constexpr std::array kinds{NodeKind::Lasting, NodeKind::Instant, NodeKind::Condition};
        type_.kind = kinds.at(choice("kind", {"lasting_action", "instant_action", "condition"}));
        if (type_.kind == NodeKind::Condition && !type_.results.empty()) {
            type_.kind = NodeKind::Query;
        }
        type_.mayFail = type_.kind == NodeKind::Instant || type_.kind == NodeKind::Query;
    }

    void readChannel() {
        type_.channel =
            static_cast<Channel>(choice("channel", {"none", "legs", "weapon", "eyes", "voice"}));
        if (type_.channel != Channel::None && type_.kind != NodeKind::Lasting) {
            error(json_["channel"], "only a lasting action holds a channel");
        }
    }

    void readSignals() {
        const bool asks = type_.onlyAsks();
        const Json& names = typed(json_, "changes_on", &Json::isArray, "a list");
        if (!asks && !names.isNull()) {
            error(names, "only a condition has 'changes_on'");
        }
        type_.polled = asks && names.isNull();
        for (const Json& name : names.items()) {
            if (const std::optional<Signal> signal = parseSignal(name.string())) {
                type_.signals |= *signal;
                continue;
            }
            std::vector<std::string_view> known;
            for (const Signal each : Signals::all().list()) {
                known.push_back(toString(each));
            }
            error(name, "unknown event " + formatJsonLine(name),
                  fmt::format("the events are {}", fmt::join(known, ", ")));
        }
    }

    void readCaption() {
        const std::string& caption = text(json_, "caption");
        type_.caption = caption.empty() ? type_.type : caption;
        for (auto open = caption.find('{'); open != std::string::npos;
             open = caption.find('{', open + 1)) {
            const auto close = caption.find('}', open);
            const std::string name = caption.substr(open + 1, close - open - 1);
            if (close == std::string::npos || type_.findParameter(name) == nullptr) {
                error(json_["caption"],
                      close == std::string::npos
                          ? "the caption has a '{' that is not closed"
                          : fmt::format("the caption names '{}', which is no argument", name));
                return;
            }
        }
    }

    const Json& json_;
    std::string file_;
    Diagnostics& diagnostics_;
    NodeType type_;
};

} // namespace

std::optional<NodeType> readDeclaration(const Json& declaration, TaskOrigin origin,
                                        std::span<const std::string> otherKeys,
                                        Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    origin.declaration = declaration;
    NodeType type =
        DeclarationReader(std::make_shared<const TaskOrigin>(std::move(origin)), diagnostics)
            .read({otherKeys.begin(), otherKeys.end()});
    return diagnostics.errorCount() == errors ? std::optional(std::move(type)) : std::nullopt;
}

} // namespace sandtable
