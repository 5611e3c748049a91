#include "ide/panels/setting.h"

#include "ide/panels/value_text.h"

#include <memory>

namespace sandtable::ide {

Setting::Setting(std::string key, Getter get, SettingSetter set)
    : key_(std::move(key)), get_(std::move(get)), set_(std::move(set)) {}

Setting Setting::overriding(const EffectiveProperty& list, const SettingSetter& set) {
    const auto entry = std::make_shared<const EffectiveProperty>(list);
    return {list.property->name, [entry]() -> const Json& { return entry->value; },
            [entry, set](const std::optional<Json>& value) {
                const Json items = value.value_or(Json::Array{});
                if (items.items() == entry->inherited.items()) {
                    set(std::nullopt);
                } else {
                    set(items);
                }
            }};
}

std::string Setting::keyOf(const std::string& part) const {
    return key_.empty() ? part : key_ + '.' + part;
}

Setting Setting::operator[](const std::string& member) const {
    const auto holder = std::make_shared<const Setting>(*this);
    return {keyOf(member), [holder, member]() -> const Json& { return holder->value()[member]; },
            [holder, member](const std::optional<Json>& value) {
                holder->set(withMember(holder->value(), member, value));
            }};
}

Setting Setting::item(std::size_t index) const {
    const auto list = std::make_shared<const Setting>(*this);
    return {keyOf(std::to_string(index)),
            [list, index]() -> const Json& {
                static const Json none;
                return index < list->itemCount() ? list->value().items()[index] : none;
            },
            [list, index](const std::optional<Json>& value) {
                const Json changed = withItem(list->value(), index, value);
                if (changed.items().empty()) {
                    list->set(std::nullopt);
                } else {
                    list->set(changed);
                }
            }};
}

Setting Setting::orElse(const Json& blank) const {
    return {key_, get_,
            [set = set_, blank](const std::optional<Json>& value) { set(value.value_or(blank)); }};
}

FormRow settingRow(FormRow row, const Setting& setting, Type type) {
    row.key = setting.key();
    const Json& value = setting.value();
    row.text = textOfValue(value.isNull() ? nullptr : &value, type);
    row.commit = [set = setting.setter(), type](const QString& text) {
        set(valueFromText(text, type));
        return QString();
    };
    return row;
}

} // namespace sandtable::ide
