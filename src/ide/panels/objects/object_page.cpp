#include "compile/figures.h"
#include "compile/object_draft.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_rows.h"
#include "ide/panels/live_rows.h"
#include "ide/panels/node_problems.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/panels/objects/property_form.h"
#include "ide/panels/pages.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

/// Past this many, a line is edited in the scene view.
constexpr std::size_t mostPointRows = 100;
constexpr Meters newPointStep = 20;
class ObjectPage final : PropertyForm {
    Q_DECLARE_TR_FUNCTIONS(ObjectPage)

public:
    ObjectPage(Session& owner, const SceneObject& object, std::string selected,
               FoldedSections& folded)
        : PropertyForm(owner, owner.run().scene(), folded),
          object_(object),
          selected_(std::move(selected)),
          populationKind_(kindIfPopulation(owner, object.name)),
          leftOut_(kindIfLeftOut(owner, object.name)),
          prefab_(prefabFileOf(owner, object.name)) {
        properties = effectiveProperties(owner.workspace().projectOf(holder), holder, object);
    }

    FormRows build() {
        addTitle();
        const std::size_t afterTitle = rows.size();
        addLiveState();
        addIdentity();
        addOverrides();
        const Object* built = objectInFrame(session, object_.name);
        addProperties(built != nullptr
                          ? built->kind
                          : populationKind_.value_or(leftOut_.value_or(ObjectKind::Person)),
                      object_.prefab.empty());
        addStrays(object_.properties);
        for (const EffectiveProperty& entry : properties) {
            if (entry.property->type == PropertyType::Points) {
                addPoints(entry);
            }
        }
        return finish(problemsOf(session, holder, object_.name), afterTitle);
    }

private:
    [[nodiscard]] SettingSetter setterOf(const std::string& property) const override {
        return [&owner = session, name = object_.name, property](const std::optional<Json>& value) {
            setPropertyOf(owner, {name}, property, value);
        };
    }

    FormRows behaviorNotes() override { return commandedBehaviorRows(session, object_.name); }

    void adorn(FormRow& row, const EffectiveProperty& entry) override {
        const std::string& name = entry.property->name;
        if (name == "parent") {
            checkMoves(row, session, {object_.name});
        }
        if (const std::optional<Json> live = valueAtPlayhead(session, object_.name, name)) {
            row.text = textOfLiveValue(*live, {});
            row.changing = session.playback().isPlaying();
            row.marked = false;
            row.button = {};
            row.help +=
                tr("\nThis is its value at the playhead. A change takes effect from there on.");
            return;
        }
        if (entry.overridden && prefab_ && belongsInPrefab(name)) {
            row.aside = {"arrow-up", tr("Apply %1 to the prefab").arg(labelFor(name).toLower()),
                         [&owner = session, object = object_.name, name] {
                             applyOverrides(owner, object, {name});
                         }};
        }
        if (!session.run().isAtStart()) {
            row.help += isFigure(name)
                            ? tr("\nA change goes into the run from the playhead on.")
                            : tr("\nIt cannot change during a run, so a change needs a new one.");
        }
    }

    void addTitle() {
        const Object* built = objectInFrame(session, selected_);
        rows.push_back({.kind = FormRow::Kind::Title,
                        .key = "title",
                        .label = toQString(selected_),
                        .icon = built != nullptr ? iconOfObject(built->kind, built->side)
                                                 : icon("error", &Theme::error)});
        if (populationKind_) {
            rows.back().icon =
                iconOfObject(*populationKind_, built != nullptr ? built->side : Side::Neutral);
            rows.push_back(noteRow(
                "population",
                tr("The properties are those of all of “%1”.").arg(toQString(object_.name))));
        } else if (leftOut_) {
            rows.back().icon = iconOfObject(*leftOut_, Side::Neutral);
            rows.push_back(
                noteRow("left out", tr("The variant “%1” does without it.")
                                        .arg(toQString(session.run().settings().variant))));
        }
    }

    /// At the start it would only repeat the properties.
    void addLiveState() {
        FormRows live = session.run().isAtStart() ? FormRows() : liveRows(session, selected_);
        if (live.empty()) {
            return;
        }
        if (addFoldingHeading("At the playhead")) {
            std::ranges::move(live, std::back_inserter(rows));
        }
        rows.push_back(headingRow("identity", tr("Object")));
    }

    void addIdentity() {
        rows.push_back({.key = "name", .label = tr("Name"), .text = toQString(object_.name)});
        rows.back().commit = [&owner = session, name = object_.name](const QString& text) {
            return owner.renameObject(name, toStdString(text.trimmed()));
        };
        FormRow row = prefabNameRow(
            session, holder,
            {.key = "prefab",
             .label = tr("Prefab"),
             .text = toQString(object_.prefab),
             .help = tr("Gives the properties that the object does not set itself. Those it does "
                        "are in bold.")});
        row.commit = [&owner = session, name = object_.name](const QString& text) {
            owner.editScene(Edit(SetObjectPrefab{name, toStdString(text.trimmed())}));
            return QString();
        };
        if (prefab_) {
            row.button = {"prefab", tr("Edit the prefab"),
                          [&owner = session, file = *prefab_] { openPrefab(owner, file); }};
        }
        row.menu = {{"new", tr("New Prefab from This Object…"),
                     [&owner = session, name = object_.name] { askForNewPrefab(owner, name); }}};
        rows.push_back(std::move(row));
    }

    void addOverrides() {
        const std::vector<std::string> overrides = overridesOf(object_);
        if (!prefab_ || overrides.empty()) {
            return;
        }
        FormRow row = noteRow("overrides", tr("Overrides: %1").arg(overrides.size()));
        row.aside = {"arrow-up", tr("Apply all overrides to the prefab"),
                     [&owner = session, name = object_.name, overrides] {
                         applyOverrides(owner, name, overrides);
                     }};
        row.button = {"undo", tr("Revert all overrides"),
                      [&owner = session, name = object_.name] { revertOverrides(owner, {name}); }};
        rows.push_back(std::move(row));
    }

    void addPoints(const EffectiveProperty& entry) {
        const auto setPoint = [set = setterOf("points"),
                               points = std::make_shared<Json>(entry.value)](
                                  std::size_t index, const std::optional<Json>& point) {
            set(withItem(*points, index, point));
        };
        const Json::Array& points = entry.value.items();
        const Object* built = objectInFrame(session, object_.name);
        const Vec2 last =
            built != nullptr && !built->points.empty() ? built->points.back() : Vec2(0, 0);
        const Json next = Json::Array{last.x + (last.x > 0 ? -newPointStep : newPointStep), last.y};
        rows.push_back(headingRow("points", tr("Points"),
                                  {"add", tr("Add a point"), [setPoint, next, end = points.size()] {
                                       setPoint(end, next);
                                   }}));
        for (std::size_t index = 0; index < std::min(points.size(), mostPointRows); ++index) {
            const Type place{TypeKind::Place};
            FormRow row{.key = "points." + std::to_string(index),
                        .label = tr("Point %1").arg(index + 1),
                        .text = textOfValue(&points[index], place),
                        .help = tr("Meters east and north, or a waypoint's name."),
                        .hasList = true,
                        .button = {"close", tr("Remove point %1").arg(index + 1),
                                   [setPoint, index] { setPoint(index, std::nullopt); }}};
            row.commit = [&owner = session, setPoint, index, place](const QString& text) {
                const std::optional<Json> located = placeOnEarthIn(owner, text);
                const std::optional<Json> point = located ? located : valueFromText(text, place);
                if (point && !point->isString() && point->items().size() != 2) {
                    return tr("Give two numbers, or a waypoint's name.");
                }
                setPoint(index, point);
                return QString();
            };
            row.suggest = [&owner = session, property = entry.property] {
                return Suggestions{objectNames(owner, property->targets)};
            };
            rows.push_back(std::move(row));
        }
        if (points.size() > mostPointRows) {
            rows.push_back(noteRow(
                "more points",
                tr("%1 more can be dragged in the scene.").arg(points.size() - mostPointRows)));
        }
    }

    const SceneObject& object_;
    std::string selected_;
    std::optional<ObjectKind> populationKind_;
    std::optional<ObjectKind> leftOut_; ///< Its kind, if the variant does without it.
    std::optional<Path> prefab_;
};

} // namespace

FormRows objectRows(Session& session, const SceneObject& object, const std::string& selected,
                    FoldedSections& folded) {
    return ObjectPage(session, object, selected, folded).build();
}

} // namespace sandtable::ide
