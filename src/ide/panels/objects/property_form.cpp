#include "ide/panels/objects/property_form.h"

#include "compile/model_reference.h"
#include "compile/population/distribution.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_rows.h"
#include "ide/panels/distribution_text.h"
#include "ide/panels/fix_buttons.h"
#include "ide/panels/pages.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

namespace sandtable::ide {
namespace {

/// Properties have longer names than arguments, and shorter values.
constexpr int objectLabelShare = 40;

Suggestions prefabsToList(Session& session, const Path& holder, std::optional<ObjectKind> kind) {
    Project project = session.workspace().projectOf(holder);
    project.loadPrefabs(holder);
    Suggestions suggestions;
    for (const PrefabChoice& choice : availablePrefabs(project, holder)) {
        if (!kind || choice.kind == kind) {
            suggestions.values.append(toQString(choice.name));
        }
    }
    return suggestions;
}

/// The scene's objects of that kind. A weapon may also be a prefab.
Suggestions namesToList(Session& session, const Path& holder, ObjectKind kind) {
    Suggestions suggestions{objectNames(session, std::array{kind})};
    if (kind == ObjectKind::Weapon) {
        suggestions.values += prefabsToList(session, holder, kind).values;
        suggestions.values.removeDuplicates();
    }
    return suggestions;
}

Suggestions modelsToList(Session& session, const Path& holder) {
    Suggestions suggestions;
    const Path& within = session.scene() != nullptr ? session.run().scene() : holder;
    for (const std::string& name : availableModels(session.workspace().projectOf(within))) {
        suggestions.values.append(toQString(name));
    }
    return suggestions;
}

/// Shows one as text, whatever the property's usual field, and takes one that is typed.
void acceptDistributions(FormRow& row, const EffectiveProperty& entry, const SettingSetter& set) {
    if (hasDistribution(entry.value)) {
        row.kind = FormRow::Kind::WideLine;
        row.text = textOfDistribution(entry.value);
    }
    if (entry.property->type == PropertyType::Number && entry.property->name != "count") {
        row.help += QObject::tr("\nEach seed can draw it anew: uniform(least, most), normal(mean, "
                                "deviation), triangular(least, likeliest, most) or choice(a, b).");
    }
    row.commit = [plain = row.commit, property = entry.property, set](const QString& text) {
        const std::optional<Json> drawn = distributionFromText(text);
        if (!drawn) {
            return plain(text);
        }
        if (Diagnostics diagnostics; !checkDrawnProperty(*property, *drawn, {}, diagnostics)) {
            return textOfProblem(diagnostics.all().back());
        }
        set(drawn);
        return QString();
    };
}

} // namespace

FormRow prefabNameRow(Session& session, const Path& holder, FormRow row) {
    row.hasList = true;
    row.suggest = [&session, holder] { return prefabsToList(session, holder, std::nullopt); };
    return row;
}

bool PropertyForm::addFoldingHeading(std::string_view section) {
    const bool open = !folded_.contains(section);
    const QString title = toQString(section);
    rows.push_back(
        headingRow("section " + std::string(section), title,
                   {open ? "chevron-up" : "chevron-down",
                    (open ? QObject::tr("Fold %1") : QObject::tr("Unfold %1")).arg(title),
                    [&folded = folded_, name = std::string(section)] {
                        if (folded.erase(name) == 0) {
                            folded.insert(name);
                        }
                    }}));
    return open;
}

void PropertyForm::addProperties(ObjectKind kind, bool showsKind) {
    for (const EffectiveProperty& entry : properties) {
        if (entry.property->type == PropertyType::Behaviors) {
            addBehaviors(entry);
        }
    }
    for (const std::string_view section : propertySections()) {
        const auto belongs = [&](const EffectiveProperty& entry) {
            const PropertyType type = entry.property->type;
            const bool goesWithoutSaying =
                entry.property->name == "kind" && !entry.overridden && !showsKind;
            return type != PropertyType::Behaviors && type != PropertyType::Points &&
                   !goesWithoutSaying && sectionOf(entry.property->name, kind) == section;
        };
        const bool open = std::ranges::any_of(properties, belongs) && addFoldingHeading(section);
        for (const EffectiveProperty& entry : properties) {
            if (belongs(entry) && (open || entry.overridden)) {
                addProperty(entry);
            }
        }
    }
}

void PropertyForm::addBehaviors(const EffectiveProperty& entry) {
    FormRow heading = headingRow("behaviors", QObject::tr("Behaviors"));
    heading.help = toQString(entry.property->help);
    markOverride(heading, entry);
    rows.push_back(std::move(heading));
    std::ranges::move(behaviorNotes(), std::back_inserter(rows));
    if (!mixed.contains("behaviors")) {
        const Setting list = Setting::overriding(entry, setterOf("behaviors"));
        std::ranges::move(behaviorRows(session, holder, list), std::back_inserter(rows));
    }
}

void PropertyForm::addProperty(const EffectiveProperty& entry) {
    const std::string& name = entry.property->name;
    const bool isMixed = mixed.contains(name);
    const bool isList = !isMixed && !hasDistribution(entry.value);
    if (name == "weapons" && isList) {
        addList(entry, ObjectKind::Weapon, QObject::tr("Weapon %1"), QObject::tr("Add a weapon…"));
        return;
    }
    if (name == "nets" && isList) {
        addList(entry, ObjectKind::Net, QObject::tr("Radio net %1"),
                QObject::tr("Add a radio net…"));
        return;
    }
    FormRow row = propertyRow(session, *entry.property, entry.value, setterOf(name));
    acceptDistributions(row, entry, setterOf(name));
    if (name == "model") {
        row.hasList = true;
        row.placeholder = QObject::tr("usual shape");
        row.suggest = [&owner = session, file = holder] { return modelsToList(owner, file); };
    }
    if (isMixed) {
        row.text.clear();
        row.placeholder = QObject::tr("Mixed");
    }
    markOverride(row, entry);
    rows.push_back(std::move(row));
}

/// A row for each name in the list, and an empty one that adds another.
void PropertyForm::addList(const EffectiveProperty& entry, ObjectKind kind, const QString& label,
                           const QString& invitation) {
    const Setting list = Setting::overriding(entry, setterOf(entry.property->name));
    for (std::size_t index = 0; index <= list.itemCount(); ++index) {
        const Setting name = list.item(index);
        FormRow row = settingRow({.kind = FormRow::Kind::BareLine,
                                  .label = label.arg(index + 1),
                                  .help = toQString(entry.property->help),
                                  .placeholder = invitation,
                                  .hasList = true},
                                 name, {TypeKind::Entity});
        row.suggest = [&owner = session, file = holder, kind] {
            return namesToList(owner, file, kind);
        };
        if (index < list.itemCount()) {
            row.button = {"close", QObject::tr("Remove %1").arg(row.text),
                          [name] { name.set(std::nullopt); }};
        } else {
            markOverride(row, entry);
        }
        rows.push_back(std::move(row));
    }
}

void PropertyForm::markOverride(FormRow& row, const EffectiveProperty& entry) {
    if (entry.overridden) {
        const QString name = labelFor(entry.property->name).toLower();
        const bool isBlank = entry.inherited.isNull() || entry.inherited == Json(Json::Array{});
        const QString inherited =
            isBlank                                           ? QObject::tr("none")
            : entry.property->type == PropertyType::Behaviors ? QObject::tr("the prefab's")
            : hasDistribution(entry.inherited)
                ? textOfDistribution(entry.inherited)
                : textOfValue(&entry.inherited, apparentTypeOf(entry.inherited));
        row.marked = true;
        row.button = {"undo", QObject::tr("Revert %1 to %2").arg(name, inherited),
                      [set = setterOf(entry.property->name)] { set(std::nullopt); }};
    }
    adorn(row, entry);
}

void PropertyForm::addStrays(const Json& written) {
    for (const Json::Member& member : written.members()) {
        if (findProperty(objectProperties(), member.key) == nullptr) {
            const QString name = toQString(member.key);
            rows.push_back({.key = member.key,
                            .label = name,
                            .text = textOfValue(&member.value, {}),
                            .button = {"close", QObject::tr("Remove %1").arg(name),
                                       [set = setterOf(member.key)] { set(std::nullopt); }}});
        }
    }
}

/// The row whose name or value the problem quotes.
FormRow* PropertyForm::rowBlamedBy(const Diagnostic& problem) {
    for (FormRow& row : rows) {
        const std::string name = row.key.substr(row.key.rfind('.') + 1);
        if (row.key != "name" && row.key != "title" &&
            (problem.quotes(name) || problem.quotes(row.text.toStdString()))) {
            return &row;
        }
    }
    return nullptr;
}

FormRows PropertyForm::finish(const std::vector<Diagnostic>& problems, std::size_t general) {
    const std::vector<std::vector<RowButton>> fixes =
        offersFixes() ? fixButtonsFor(session, problems)
                      : std::vector<std::vector<RowButton>>(problems.size());
    for (std::size_t index = 0; index < problems.size(); ++index) {
        FormRow* blamed = rowBlamedBy(problems[index]);
        placeProblem(rows, blamed, general, problems[index]);
        std::ranges::copy(
            fixes[index],
            std::back_inserter((blamed != nullptr ? *blamed : rows[general - 1]).fixes));
    }
    for (FormRow& row : rows) {
        row.labelShare = objectLabelShare;
    }
    return std::move(rows);
}

} // namespace sandtable::ide
