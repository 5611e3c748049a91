#include "ide/panels/setting_rows.h"

#include "ide/panels/value_text.h"

namespace sandtable::ide {

SettingSetter memberSetter(const SettingSetter& set, const Json& object, const std::string& key) {
    return [set, object, key](const std::optional<Json>& value) {
        set(withMember(object, key, value));
    };
}

FormRow rawRow(FormRow row, const Json* value, Type type, const SettingSetter& set) {
    row.text = textOfValue(value, type);
    row.commit = [set, type](const QString& text) {
        set(valueFromText(text, type));
        return QString();
    };
    return row;
}

SettingSetter itemSetter(const SettingSetter& set, const Json& list, std::size_t index) {
    return [set, list, index](const std::optional<Json>& value) {
        const Json changed = withItem(list, index, value);
        set(changed.items().empty() ? std::nullopt : std::optional(changed));
    };
}

SettingSetter overridingItemSetter(const SettingSetter& set, const EffectiveProperty& list,
                                   std::size_t index) {
    return [set, list, index](const std::optional<Json>& value) {
        const Json changed = withItem(list.value, index, value);
        set(changed.items() == list.inherited.items() ? std::nullopt : std::optional(changed));
    };
}

} // namespace sandtable::ide
