#include "tasks/plugin/plugin_values.h"

#include "core/utf8.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

using PluginKind = plugin::Value::Kind;

double finiteFromPlugin(double number) {
    if (!std::isfinite(number)) {
        throw plugin::Error("a number is infinite or undefined");
    }
    return number;
}

/// Counts as it goes, so that a value stays within what an expression could build.
struct PluginValueReader {
    const Objects& objects;
    std::size_t items = 0;

    Value read(const plugin::Value& value, int depth) {
        if (depth > maxListDepth || items++ > maxListItems) {
            throw plugin::Error(fmt::format("a list has more than {} items or {} levels",
                                            maxListItems, maxListDepth));
        }
        std::vector<Value> list;
        switch (value.kind()) {
        case PluginKind::None: return {};
        case PluginKind::Bool: return value.boolean();
        case PluginKind::Number: return finiteFromPlugin(value.number());
        case PluginKind::Text: return Text(textFromPlugin(value.text()));
        case PluginKind::Position:
            return Vec2(finiteFromPlugin(value.position().x), finiteFromPlugin(value.position().y));
        case PluginKind::Object:
            if (const std::optional<ObjectRef> object = objects.find(value.objectName())) {
                return *object;
            }
            throw plugin::Error(fmt::format("there is no object '{}'", value.objectName()));
        case PluginKind::List:
            for (const plugin::Value& item : value.items()) {
                list.push_back(read(item, depth + 1));
            }
            break;
        case PluginKind::Record:
            for (const auto& [name, item] : value.fields()) {
                list.push_back(read(plugin::Value::list({name, item}), depth + 1));
            }
            break;
        }
        return list;
    }
};

} // namespace

std::string textFromPlugin(std::string_view text) {
    if (text.size() > maxTextBytes) {
        throw plugin::Error(fmt::format("a text has more than {} bytes", maxTextBytes));
    }
    return wellFormed(text, "\uFFFD");
}

plugin::Value valueForPlugin(const Value& value, const Objects& objects) {
    if (value.isBool()) {
        return value.boolean();
    }
    if (value.isNumber()) {
        return value.number();
    }
    if (value.isText()) {
        return value.text().string();
    }
    if (value.isPosition()) {
        return plugin::Position{value.position().x, value.position().y};
    }
    if (value.isObject()) {
        return plugin::Value::object(std::string(objects.nameOf(value.object().id)));
    }
    if (value.isNone()) {
        return {};
    }
    std::vector<plugin::Value> items;
    for (const Value& item : value.items()) {
        items.push_back(valueForPlugin(item, objects));
    }
    return plugin::Value::list(std::move(items));
}

Value valueFromPlugin(const plugin::Value& value, const Objects& objects) {
    return PluginValueReader{objects}.read(value, 0);
}

Json jsonFromPlugin(const plugin::Value& value) {
    Json json;
    switch (value.kind()) {
    case PluginKind::None: break;
    case PluginKind::Bool: return value.boolean();
    case PluginKind::Number: return finiteFromPlugin(value.number());
    case PluginKind::Text: return textFromPlugin(value.text());
    case PluginKind::Object: return textFromPlugin(value.objectName());
    case PluginKind::Position:
        return jsonFromPlugin(plugin::Value::list({value.position().x, value.position().y}));
    case PluginKind::List:
        json.editItems();
        for (const plugin::Value& item : value.items()) {
            json.push(jsonFromPlugin(item));
        }
        break;
    case PluginKind::Record:
        for (const auto& [name, item] : value.fields()) {
            json.set(textFromPlugin(name), jsonFromPlugin(item));
        }
        break;
    }
    return json;
}

} // namespace sandtable
