#pragma once

#include "compile/object_draft.h"
#include "core/files.h"
#include "core/json.h"
#include "expr/type.h"
#include "ide/panels/form_row.h"

namespace sandtable::ide {

/// Changes one part of a scene's settings, or of an object. No value removes it.
using SettingSetter = std::function<void(const std::optional<Json>&)>;

/// A place in some JSON that a form reads and writes. It finds its value anew each time, so a field
/// or a dialog that has stayed open undoes no edit that was made meanwhile.
class Setting {
public:
    using Getter = std::function<const Json&()>;

    Setting(std::string key, Getter get, SettingSetter set);

    /// The property as an object or prefab has it. The override goes once it equals the inherited.
    static Setting overriding(const EffectiveProperty& list, const SettingSetter& set);

    /// The way to it, as in "expect.0.within": the key of its row.
    [[nodiscard]] const std::string& key() const { return key_; }
    /// Null if there is none. The next edit ends the reference.
    [[nodiscard]] const Json& value() const { return get_(); }
    /// No value removes it, and then any object or list that this leaves empty.
    void set(const std::optional<Json>& value) const { set_(value); }
    [[nodiscard]] const SettingSetter& setter() const { return set_; }

    Setting operator[](const std::string& member) const;
    /// One past the end appends.
    [[nodiscard]] Setting item(std::size_t index) const;
    [[nodiscard]] std::size_t itemCount() const { return value().items().size(); }
    void append(const Json& value) const { item(itemCount()).set(value); }

    /// The same place, which holds `blank` where it would otherwise be removed.
    [[nodiscard]] Setting orElse(const Json& blank) const;
    /// The same place, which gives its rows another key.
    [[nodiscard]] Setting known(std::string key) const { return {std::move(key), get_, set_}; }

private:
    [[nodiscard]] std::string keyOf(const std::string& part) const;

    std::string key_;
    Getter get_;
    SettingSetter set_;
};

/// Makes the row show the setting, and set whatever is typed. The checker judges it afterward.
FormRow settingRow(FormRow row, const Setting& setting, Type type);

} // namespace sandtable::ide
