#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_dialog.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/panels/objects/property_form.h"
#include "ide/panels/pages.h"
#include "ide/panels/scene_objects.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

constexpr std::size_t mostSharedProblems = 5;

/// The properties that all of several objects have.
class SharedPage final : PropertyForm {
    Q_DECLARE_TR_FUNCTIONS(SharedPage)

public:
    SharedPage(Session& owner, const std::vector<std::string>& names, FoldedSections& folded)
        : PropertyForm(owner, owner.run().scene(), folded) {
        const std::set<std::string> wanted(names.begin(), names.end());
        for (const SceneObject& object : session.scene()->scene()->objects) {
            if (wanted.contains(object.name)) {
                objects_.push_back(&object);
                names_.push_back(object.name);
            }
        }
    }

    FormRows build() {
        if (objects_.empty()) {
            return {};
        }
        gatherProperties();
        rows.push_back({.kind = FormRow::Kind::Title,
                        .key = "title",
                        .label = tr("%1 objects").arg(objects_.size()),
                        .icon = icon("select", &Theme::accent)});
        rows.push_back(noteRow("shared", tr("A change goes to all of them.")));
        if (std::ranges::any_of(objects_, [](auto* one) { return !overridesOf(*one).empty(); })) {
            rows.back().button = {
                "undo", tr("Revert all overrides"),
                [&owner = session, names = names_] { revertOverrides(owner, names); }};
        }
        addPrefab();
        addProperties(ObjectKind::Person, false);
        return finish(distinctProblems(), 1);
    }

private:
    /// A fix would go to only one of them.
    [[nodiscard]] bool offersFixes() const override { return false; }

    [[nodiscard]] std::vector<Diagnostic> distinctProblems() const {
        const std::set<std::string> subjects(names_.begin(), names_.end());
        const std::string file = displayPath(holder);
        std::vector<Diagnostic> problems;
        for (const Diagnostic& problem : session.workspace().problems()) {
            if (problems.size() < mostSharedProblems && problem.where.file == file &&
                subjects.contains(problem.where.subject) &&
                std::ranges::count(problems, problem.message, &Diagnostic::message) == 0) {
                problems.push_back(problem);
            }
        }
        return problems;
    }

    [[nodiscard]] SettingSetter setterOf(const std::string& property) const override {
        return [&owner = session, names = names_, property](const std::optional<Json>& value) {
            setPropertyOf(owner, names, property, value);
        };
    }

    void adorn(FormRow& row, const EffectiveProperty& entry) override {
        if (entry.property->name == "parent") {
            checkMoves(row, session, names_);
        }
    }

    FormRows behaviorNotes() override {
        FormRow note = noteRow("give", mixed.contains("behaviors") ? tr("They have different ones.")
                                                                   : tr("They all have the same."));
        note.button = {"add", tr("Give them all a behavior"), [&owner = session, names = names_] {
                           askWhoGetsBehavior(owner, names, {});
                       }};
        return {note};
    }

    /// In mid-run, what a command can change is shown as it is at the playhead.
    [[nodiscard]] std::vector<EffectiveProperty> propertiesOf(const SceneObject& object) const {
        std::vector<EffectiveProperty> own =
            effectiveProperties(session.workspace().projectOf(holder), holder, object);
        for (EffectiveProperty& entry : own) {
            if (const auto live = valueAtPlayhead(session, object.name, entry.property->name)) {
                entry.value = *live;
                entry.overridden = false;
            }
        }
        return own;
    }

    void gatherProperties() {
        properties = propertiesOf(*objects_.front());
        // They cannot all stand in one place, nor all be commanded by one person.
        std::erase_if(properties, [](const EffectiveProperty& entry) {
            const std::string& name = entry.property->name;
            return name == "position" || name == "commander" || name == "second";
        });
        for (const SceneObject* object : std::span(objects_).subspan(1)) {
            const std::vector<EffectiveProperty> own = propertiesOf(*object);
            for (EffectiveProperty& entry : properties) {
                const auto same =
                    std::ranges::find(own, entry.property, &EffectiveProperty::property);
                if (same == own.end()) {
                    entry.property = nullptr;
                    continue;
                }
                entry.overridden = entry.overridden || same->overridden;
                if (same->value != entry.value) {
                    mixed.insert(entry.property->name);
                }
                if (same->inherited != entry.inherited) {
                    entry.inherited = Json::Array{toStdString(tr("each one's prefab"))};
                }
            }
            std::erase_if(properties,
                          [](const EffectiveProperty& entry) { return entry.property == nullptr; });
        }
    }

    void addPrefab() {
        const std::string& first = objects_.front()->prefab;
        const bool isShared =
            std::ranges::all_of(objects_, [&](auto* one) { return one->prefab == first; });
        FormRow row = prefabNameRow(session, holder,
                                    {.key = "prefab",
                                     .label = tr("Prefab"),
                                     .text = isShared ? toQString(first) : QString(),
                                     .placeholder = isShared ? QString() : tr("Mixed")});
        row.commit = [&owner = session, names = names_](const QString& text) {
            Edit edit("Set the prefab of " + std::to_string(names.size()) + " objects", {});
            for (const std::string& name : names) {
                edit.changes.emplace_back(SetObjectPrefab{name, toStdString(text.trimmed())});
            }
            if (!text.trimmed().isEmpty()) {
                owner.editScene(edit);
            }
            return QString();
        };
        if (const auto file = isShared ? prefabFileOf(session, names_.front()) : std::nullopt) {
            row.button = {"prefab", tr("Edit the prefab"),
                          [&owner = session, file] { openPrefab(owner, *file); }};
        }
        rows.push_back(std::move(row));
    }

    std::vector<const SceneObject*> objects_;
    std::vector<std::string> names_;
};

} // namespace

FormRows sharedRows(Session& session, const std::vector<std::string>& objects,
                    FoldedSections& folded) {
    return SharedPage(session, objects, folded).build();
}

} // namespace sandtable::ide
