#pragma once

#include "ide/panels/property_sections.h"
#include "ide/panels/setting.h"

namespace sandtable::ide {

class Session;

/// What the pages of an object, of several objects and of a prefab share: the properties' rows,
/// by section, with the overrides marked.
class PropertyForm {
public:
    PropertyForm(const PropertyForm&) = delete;
    PropertyForm& operator=(const PropertyForm&) = delete;

protected:
    /// `file` is the one against which the properties' references resolve.
    PropertyForm(Session& owner, Path file, FoldedSections& folded)
        : session(owner), holder(std::move(file)), folded_(folded) {}
    ~PropertyForm() = default;

    [[nodiscard]] virtual SettingSetter setterOf(const std::string& property) const = 0;
    /// Adds what is the page's own to the row that stands for a property.
    virtual void adorn(FormRow& /*row*/, const EffectiveProperty& /*entry*/) {}
    [[nodiscard]] virtual bool offersFixes() const { return true; }
    /// What goes under the heading of the behaviors, before the list.
    virtual FormRows behaviorNotes() { return {}; }

    /// Returns whether the section is unfolded.
    bool addFoldingHeading(std::string_view section);
    /// The behaviors, then the sections. Points are left to the page.
    void addProperties(ObjectKind kind, bool showsKind);
    /// Those of `written` that no object has, each with a button that removes it.
    void addStrays(const Json& written);
    /// Puts each under the row that it is about, or else at `general`, and hands over the rows.
    FormRows finish(const std::vector<Diagnostic>& problems, std::size_t general);

    Session& session;
    Path holder;
    std::vector<EffectiveProperty> properties;
    std::set<std::string> mixed; ///< The properties in which several objects differ.
    FormRows rows;

private:
    void addBehaviors(const EffectiveProperty& entry);
    void addProperty(const EffectiveProperty& entry);
    void addList(const EffectiveProperty& entry, ObjectKind kind, const QString& label,
                 const QString& invitation);
    void markOverride(FormRow& row, const EffectiveProperty& entry);
    FormRow* rowBlamedBy(const Diagnostic& problem);

    FoldedSections& folded_;
};

/// A field for a prefab's name, which lists those that `holder` can name.
FormRow prefabNameRow(Session& session, const Path& holder, FormRow row);

} // namespace sandtable::ide
