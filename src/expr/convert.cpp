#include "expr/convert.h"

#include "core/json_text.h"
#include "expr/operations.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable {
namespace {

bool isScalarConvertible(TypeKind from, TypeKind to) {
    if (from == to || from == TypeKind::Any || from == TypeKind::None || to == TypeKind::Any) {
        return true;
    }
    const bool mayNameObject = from == TypeKind::Text || from == TypeKind::Place;
    switch (to) {
    case TypeKind::Position:
    case TypeKind::Place: return mayNameObject || isObjectKind(from) || from == TypeKind::Position;
    case TypeKind::Group:
        return mayNameObject || from == TypeKind::Entity || from == TypeKind::Unit;
    default: return mayNameObject && isObjectKind(to);
    }
}

Fault mismatch(const Value& value, Type to, const Objects& objects) {
    if (value.isObject()) {
        return {fmt::format("'{}' is {}, not {}", objects.nameOf(value.object().id),
                            describe(value.type()), describe(to))};
    }
    const std::string text = abridged(toText(value, objects));
    return {fmt::format("expected {}, but got {}", describe(to),
                        value.isText() ? "the text '" + text + "'" : text)};
}

/// Text becomes the object that it names. All else stays as it is.
Outcome resolved(const Value& value, const Objects& objects) {
    if (!value.isText()) {
        return value;
    }
    if (const auto object = objects.find(value.text().view())) {
        return Value(*object);
    }
    return Fault{fmt::format("no object is named '{}'", abridged(value.text().view()))};
}

Outcome toObject(const Value& value, Type to, const Objects& objects) {
    Outcome object = resolved(value, objects);
    if (!object) {
        return object;
    }
    const Type found = object.value().type();
    const bool fits = to.kind == TypeKind::Group
                          ? found.kind == TypeKind::Entity || found.kind == TypeKind::Unit
                          : found == to;
    if (!fits) {
        return mismatch(object.value(), to, objects);
    }
    return object;
}

Outcome toPlace(const Value& value, Type to, const Objects& objects) {
    Outcome place = resolved(value, objects);
    if (const auto located = place ? std::nullopt : objects.locate(value.text().view())) {
        return Value(*located);
    }
    if (!place || (place.value().isObject() && to.kind == TypeKind::Place)) {
        return place;
    }
    if (const auto position = positionIn(place.value(), objects)) {
        return Value(*position);
    }
    return mismatch(value, to, objects);
}

template <class ConvertItem>
Outcome convertEach(std::span<const Value> items, const ConvertItem& convertItem) {
    std::vector<Value> converted;
    converted.reserve(items.size());
    for (const Value& item : items) {
        if (item.isNone()) {
            return Fault{"a list cannot hold None"};
        }
        Outcome outcome = convertItem(item);
        if (!outcome) {
            return outcome;
        }
        converted.push_back(outcome.value());
    }
    return Value(std::move(converted));
}

void appendText(std::string& text, const Value& value, const Objects& objects) {
    if (value.isList()) {
        text += '[';
        std::string_view separator;
        for (const Value& item : value.items()) {
            text += std::exchange(separator, ", ");
            appendText(text, item, objects);
        }
        text += ']';
    } else if (value.isObject()) {
        text += objects.nameOf(value.object().id);
    } else if (value.isPosition()) {
        text += fmt::format("[{}, {}]", formatNumber(value.position().x),
                            formatNumber(value.position().y));
    } else if (value.isText()) {
        text += value.text().view();
    } else if (value.isNumber()) {
        text += formatNumber(value.number());
    } else if (value.isBool()) {
        text += value.boolean() ? "True" : "False";
    } else {
        text += "None";
    }
}

Outcome literalValue(const Json& literal) {
    if (literal.isObject()) {
        return Fault{"expected a value, but got a JSON object"};
    }
    if (literal.isArray()) {
        std::vector<Value> items;
        items.reserve(literal.items().size());
        for (const Json& item : literal.items()) {
            Outcome outcome = literalValue(item);
            if (!outcome) {
                return outcome;
            }
            items.push_back(outcome.value());
        }
        return boundedList(std::move(items));
    }
    if (literal.isString()) {
        return boundedText(literal.string());
    }
    if (literal.isNumber()) {
        return finiteNumber(literal.number());
    }
    return literal.isBool() ? Value(literal.boolean()) : Value();
}

} // namespace

bool isConvertible(Type from, Type to) {
    if (from == Type{TypeKind::Any} || from == Type{TypeKind::None} || to == Type{TypeKind::Any}) {
        return true;
    }
    if (to.list) {
        if (from == Type{TypeKind::Group}) {
            return isScalarConvertible(TypeKind::Place, to.kind);
        }
        return from.list && isScalarConvertible(from.kind, to.kind);
    }
    if (!from.list || to.kind == TypeKind::Group) {
        return isScalarConvertible(from.kind, to.kind);
    }
    return (to.kind == TypeKind::Position || to.kind == TypeKind::Place) &&
           (from.kind == TypeKind::Number || from.kind == TypeKind::Any);
}

Outcome convert(const Value& value, Type to, const Objects& objects) {
    if (value.isNone() || to == Type{TypeKind::Any} || value.type() == to) {
        return value;
    }
    if (to.list) {
        if (!value.isList()) {
            return mismatch(value, to, objects);
        }
        return convertEach(value.items(),
                           [&](const Value& item) { return convert(item, {to.kind}, objects); });
    }
    if (to.kind == TypeKind::Group) {
        return convertEach(value.isList() ? value.items() : std::span(&value, 1),
                           [&](const Value& item) { return toObject(item, to, objects); });
    }
    if (to.kind == TypeKind::Position || to.kind == TypeKind::Place) {
        return toPlace(value, to, objects);
    }
    if (isObjectKind(to.kind)) {
        return toObject(value, to, objects);
    }
    return mismatch(value, to, objects);
}

std::string toText(const Value& value, const Objects& objects) {
    std::string text;
    appendText(text, value, objects);
    return text;
}

Json toJson(const Value& value, const Objects& objects) {
    if (value.isList()) {
        Json::Array items;
        items.reserve(value.items().size());
        for (const Value& item : value.items()) {
            items.push_back(toJson(item, objects));
        }
        return items;
    }
    if (value.isObject()) {
        return objects.nameOf(value.object().id);
    }
    if (value.isPosition()) {
        return Json::Array{Json(value.position().x), Json(value.position().y)};
    }
    if (value.isText()) {
        return value.text().view();
    }
    if (value.isNumber()) {
        return value.number();
    }
    return value.isBool() ? Json(value.boolean()) : Json();
}

Outcome fromJson(const Json& literal, Type type, const Objects& objects) {
    const Outcome value = literalValue(literal);
    return value ? convert(value.value(), type, objects) : value;
}

} // namespace sandtable
