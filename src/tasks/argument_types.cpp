#include "tasks/argument_types.h"

#include "expr/convert.h"

#include <algorithm>

namespace sandtable {

Value toValue(const Fields& fields) {
    std::vector<Value> pairs;
    pairs.reserve(fields.size());
    for (const Field& field : fields) {
        pairs.emplace_back(std::vector<Value>{field.name, field.value});
    }
    return pairs;
}

Fields toFields(const Value& pairs) {
    Fields fields;
    for (const Value& pair : pairs.items()) {
        fields.push_back({pair.items()[0].text(), pair.items()[1]});
    }
    return fields;
}

const Value* findField(const Fields& fields, std::string_view name) {
    const auto found =
        std::ranges::find(fields, name, [](const Field& field) { return field.name.view(); });
    return found != fields.end() ? &found->value : nullptr;
}

Json toJson(const Fields& fields, const Objects& objects) {
    Json json = Json::Object{};
    for (const Field& field : fields) {
        json.set(field.name.view(), toJson(field.value, objects));
    }
    return json;
}

Json literalOf(const Value& value) {
    if (value.isBool()) {
        return value.boolean();
    }
    if (value.isNumber()) {
        return value.number();
    }
    return value.isText() ? Json(value.text().view()) : Json();
}

} // namespace sandtable
