#include "ide/panels/value_text.h"

#include "core/json_text.h"
#include "ide/look/text.h"
#include "model/object_format.h"

#include <QStringList>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

std::optional<Json> readLiteral(const QString& text) {
    if (text == "True" || text == "False") {
        return Json(text == "True");
    }
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber && std::isfinite(number)) {
        return Json(number);
    }
    Diagnostics ignored;
    const std::string source = toStdString(text);
    const std::optional<Json> value = parseJson(source, {}, ignored);
    return value && !hasJsonComments(source) ? value : std::nullopt;
}

bool namesAnObject(TypeKind kind) {
    return kind == TypeKind::Entity || kind == TypeKind::Unit || kind == TypeKind::Route ||
           kind == TypeKind::Area;
}

Json readItems(const QString& text, Type type) {
    if (const std::optional<Json> numbers = readLiteral('[' + text + ']')) {
        const bool isOnePlace = (type.kind == TypeKind::Position || type.kind == TypeKind::Place) &&
                                !numbers->items().empty() && numbers->items().front().isNumber();
        return isOnePlace && type.list ? Json(Json::Array(1, *numbers)) : *numbers;
    }
    Json items;
    for (const QString& item : text.split(',')) {
        items.push(valueFromText(item.trimmed(), {type.kind}).value_or(Json("")));
    }
    return items;
}

/// A typed value stands at no place in any file.
void forgetTextPositions(Json& value) {
    value.at = {};
    if (value.isArray()) {
        std::ranges::for_each(value.editItems(), forgetTextPositions);
    }
}

Json readValue(const QString& text, Type type) {
    const QString trimmed = text.trimmed();
    if (type == Type{TypeKind::Text}) {
        return toStdString(text);
    }
    if (trimmed == "None") {
        return {};
    }
    const bool isExpression =
        trimmed.startsWith('{') && trimmed.endsWith('}') && trimmed.count('{') == 1;
    if (isExpression || (!type.list && namesAnObject(type.kind))) {
        return toStdString(trimmed);
    }
    const std::optional<Json> literal = readLiteral(trimmed);
    if (literal && (literal->isArray() || !type.list)) {
        return *literal;
    }
    if (type.list || (type.kind == TypeKind::Group && trimmed.contains(','))) {
        return readItems(trimmed, type);
    }
    const std::optional<Json> numbers = readLiteral('[' + trimmed + ']');
    return numbers ? *numbers : Json(toStdString(trimmed));
}

QString textOfJson(const Json& value, bool quoted) {
    if (value.isString() && !quoted) {
        return toQString(value.string());
    }
    if (!value.isArray()) {
        return value.isNull() && !quoted ? "None" : toQString(formatJsonLine(value));
    }
    QStringList items;
    for (const Json& item : value.items()) {
        items.append(textOfJson(item, quoted || item.isArray()));
    }
    return quoted || items.isEmpty() ? '[' + items.join(", ") + ']' : items.join(", ");
}

Json roundedForReading(const Json& value) {
    if (value.isNumber()) {
        const double rounded = std::round(value.number() * 100) / 100;
        return std::isfinite(rounded) && std::abs(value.number()) >= 0.01 ? Json(rounded) : value;
    }
    Json copy = value;
    if (copy.isArray()) {
        for (Json& item : copy.editItems()) {
            item = roundedForReading(item);
        }
    }
    return copy;
}

} // namespace

std::optional<Json> valueFromText(const QString& text, Type type) {
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    Json value = readValue(text, type);
    forgetTextPositions(value);
    return value;
}

QString textOfValue(const Json* value, Type type) {
    if (value == nullptr) {
        return {};
    }
    const QString plain = textOfJson(*value, false);
    const bool staysPlain = type == Type{TypeKind::Text} || (value->isString() && type.list);
    return staysPlain || valueFromText(plain, type) == *value ? plain : textOfJson(*value, true);
}

QString textOfLiveValue(const Json& value, Type type) {
    const Json rounded = roundedForReading(value);
    return textOfValue(&rounded, type);
}

Type apparentTypeOf(const Json& value) {
    return {TypeKind::Any, value.isArray()};
}

QString textOfProblem(const Diagnostic& problem) {
    const auto sentence = [](const std::string& text) {
        const QString words = toQString(text);
        // A message may open with a file's name, which must stay as it is.
        return words.section(' ', 0, 0).contains('.') ? words : capitalized(words);
    };
    return sentence(problem.message) +
           (problem.hint.empty() ? "" : '\n' + sentence(problem.hint.text));
}

std::optional<Json> withMember(Json object, std::string_view key,
                               const std::optional<Json>& value) {
    setMember(object, key, value);
    return object.members().empty() ? std::nullopt : std::optional(std::move(object));
}

Json withItem(Json list, std::size_t index, const std::optional<Json>& value) {
    Json::Array& items = list.editItems();
    if (value && index >= items.size()) {
        items.push_back(*value);
    } else if (value) {
        items[index] = *value;
    } else if (index < items.size()) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return list;
}

} // namespace sandtable::ide
