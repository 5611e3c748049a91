#include "ide/panels/behavior_rows.h"

#include "ide/look/text.h"
#include "ide/panels/pages.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

class BehaviorForm {
    Q_DECLARE_TR_FUNCTIONS(BehaviorForm)

public:
    BehaviorForm(Session& session, std::string object)
        : session_(session), object_(std::move(object)), file_(session.run().scene()) {}

    FormRows build(const EffectiveProperty& entry, const SettingSetter& set) {
        rows_.push_back(headingRow("behaviors", tr("Behaviors")));
        rows_.back().help = toQString(entry.property->help);
        addCommandNotes();
        const Json::Array& behaviors = entry.value.items();
        for (std::size_t index = 0; index <= behaviors.size(); ++index) {
            const SettingSetter setBehavior = overridingItemSetter(set, entry, index);
            const std::string key = "behaviors." + std::to_string(index);
            addBehaviorFile(key, index < behaviors.size() ? behaviors[index] : Json(), setBehavior);
            if (index < behaviors.size()) {
                addBehaviorDetails(key, behaviors[index], setBehavior);
            }
        }
        return std::move(rows_);
    }

private:
    /// A commander runs its units' behaviors, which would otherwise seem to come from nowhere.
    void addCommandNotes() {
        const Object* person = objectInFrame(session_, object_);
        for (ObjectId id = person != nullptr ? person->parent : ObjectId(); id;) {
            const Scenario& scenario = *session_.frame()->scenario;
            const Object& unit = scenario[id];
            const SceneObject* written = findObject(*session_.scene()->scene(), unit.name);
            if (unit.commander && &scenario[unit.commander] == person && written != nullptr &&
                !written->properties["behaviors"].items().empty()) {
                const QString name = toQString(unit.name);
                rows_.push_back(noteRow("commands " + unit.name,
                                        tr("Runs those of %1, as its commander.").arg(name)));
                rows_.back().button = {"chevron-right", tr("Select %1").arg(name),
                                       [&session = session_, unit = unit.name] {
                                           session.selection().selectObject(unit);
                                       }};
            }
            id = unit.parent;
        }
    }

    /// With a null behavior, the field that adds one.
    void addBehaviorFile(const std::string& key, const Json& behavior, const SettingSetter& set) {
        FormRow row{.kind = FormRow::Kind::BareLine,
                    .key = key + ".file",
                    .label = behavior.isNull() ? tr("Add a behavior") : tr("Behavior file"),
                    .text = toQString(behavior["file"].string()),
                    .placeholder = tr("Add a behavior…"),
                    .hasList = true};
        row.commit = [&session = session_, scene = file_, set, behavior](const QString& text) {
            const std::optional<Json> file = valueFromText(
                completedBehaviorFile(session, scene, text.trimmed()), {TypeKind::Text});
            set(file ? withMember(behavior, "file", file) : std::nullopt);
            return QString();
        };
        row.suggest = [&session = session_, file = file_] {
            return Suggestions{behaviorFiles(session, file)};
        };
        if (!behavior.isNull()) {
            row.button = {"close", tr("Remove %1").arg(row.text), [set] { set(std::nullopt); }};
        }
        rows_.push_back(std::move(row));
    }

    void addBehaviorDetails(const std::string& key, const Json& behavior,
                            const SettingSetter& set) {
        std::vector<Variable> inputs = variablesOfFile(session_, behavior["file"].string(), file_);
        std::erase_if(inputs, [](const Variable& variable) { return !variable.input; });
        for (const Json::Member& given : behavior["args"].members()) {
            if (std::ranges::count(inputs, given.key, &Variable::name) == 0) {
                inputs.push_back(
                    {.name = given.key,
                     .help = "The file has no such input. Empty the field to remove it."});
            }
        }
        for (const Variable& input : inputs) {
            const Type type = typeOf(input);
            FormRow row{.key = key + ".args." + input.name,
                        .label = toQString(input.name),
                        .text = textOfValue(behavior["args"].find(input.name), type),
                        .help = toQString(input.help),
                        .placeholder = input.initial.isNull() ? toQString(input.type)
                                                              : textOfValue(&input.initial, type),
                        .indented = true,
                        .hasList = isUsuallyPicked(type)};
            row.commit = [set, behavior, type, name = input.name](const QString& text) {
                set(withMember(behavior, "args",
                               withMember(behavior["args"], name, valueFromText(text, type))));
                return QString();
            };
            row.suggest = [&session = session_, type] { return suggestionsFor(session, type, {}); };
            rows_.push_back(std::move(row));
        }
        FormRow row = propertyRow(session_, behaviorPriority(), behavior["priority"],
                                  [set, behavior](const std::optional<Json>& value) {
                                      set(withMember(behavior, "priority", value));
                                  });
        row.key = key + ".priority";
        row.placeholder = "0";
        row.indented = true;
        rows_.push_back(std::move(row));
    }

    Session& session_;
    std::string object_;
    Path file_;
    FormRows rows_;
};

} // namespace

FormRows behaviorRows(Session& session, const std::string& object,
                      const EffectiveProperty& behaviors, const SettingSetter& set) {
    return BehaviorForm(session, object).build(behaviors, set);
}

} // namespace sandtable::ide
