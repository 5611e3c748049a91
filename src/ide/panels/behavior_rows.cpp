#include "ide/panels/behavior_rows.h"

#include "ide/look/text.h"
#include "ide/panels/behavior_inputs.h"
#include "ide/panels/expression_rows.h"
#include "ide/panels/pages.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

namespace sandtable::ide {
namespace {

/// The graph follows only trees that run, so it would stay on another and take the user's nodes.
void showIfUnbegun(Session& session, const std::string& reference, const Path& holder) {
    const Project& project = session.workspace().projectOf(holder);
    const std::optional<Path> file = project.resolve(reference, holder);
    const OpenDocument* open = file ? session.workspace().find(*file) : nullptr;
    if (open != nullptr && open->tree() != nullptr && !open->tree()->root) {
        session.showDocument(open->path());
    }
}

/// The place after the last. In the open scene, what is put there gets its likely arguments.
Setting nextBehavior(Session& session, const Path& holder, const Setting& behaviors) {
    const Setting next = behaviors.item(behaviors.itemCount());
    return {next.key(), [next]() -> const Json& { return next.value(); },
            [&session, holder, next,
             receiver = session.selection().object()](const std::optional<Json>& behavior) {
                if (!behavior || holder != session.run().scene()) {
                    next.set(behavior);
                    return;
                }
                next.set(withLikelyArguments(session, *behavior, receiver));
                showIfUnbegun(session, (*behavior)["file"].string(), holder);
            }};
}

} // namespace

FormRows behaviorRows(Session& session, const Path& holder, const Setting& behaviors) {
    FormRows rows;
    for (std::size_t index = 0; index < behaviors.itemCount(); ++index) {
        const Setting behavior = behaviors.item(index);
        FormRow file = behaviorFileRow(session, holder, behavior);
        file.button = {"close", QObject::tr("Remove %1").arg(file.text),
                       [behavior] { behavior.set(std::nullopt); }};
        rows.push_back(std::move(file));
        std::ranges::move(behaviorInputRows(session, holder, behavior), std::back_inserter(rows));
    }
    rows.push_back(behaviorFileRow(session, holder, nextBehavior(session, holder, behaviors)));
    rows.back().label = QObject::tr("Add a behavior");
    rows.back().placeholder = QObject::tr("Add a behavior…");
    return rows;
}

FormRow behaviorFileRow(Session& session, const Path& holder, const Setting& behavior) {
    FormRow row{.kind = FormRow::Kind::BareLine,
                .key = behavior["file"].key(),
                .label = QObject::tr("Behavior file"),
                .text = toQString(behavior.value()["file"].string()),
                .hasList = true};
    row.commit = [&session, holder, behavior](const QString& text) {
        const std::string file =
            toStdString(completedBehaviorFile(session, holder, text.trimmed()));
        if (file.empty()) {
            behavior.set(std::nullopt);
        } else {
            behavior.set(withBehaviorFile(session, behavior.value(), file, holder));
        }
        return QString();
    };
    row.suggest = [&session, holder] { return Suggestions{behaviorFiles(session, holder)}; };
    return row;
}

FormRows behaviorInputRows(Session& session, const Path& holder, const Setting& behavior) {
    std::vector<Variable> inputs =
        inputsOfBehavior(session, behavior.value()["file"].string(), holder)
            .value_or(std::vector<Variable>());
    const Setting args = behavior["args"];
    for (const Json::Member& given : args.value().members()) {
        if (std::ranges::count(inputs, given.key, &Variable::name) == 0) {
            inputs.push_back({.name = given.key,
                              .help = "The file has no such input. Empty the field to remove it."});
        }
    }
    const FedChoices choices = choicesOfFile(session, behavior.value()["file"].string(), holder);
    FormRows rows;
    for (const Variable& input : inputs) {
        const Type type = typeOf(input);
        FormRow row =
            settingRow({.label = toQString(input.name),
                        .help = toQString(input.help),
                        .placeholder = input.initial.isNull() ? toQString(input.type)
                                                              : textOfValue(&input.initial, type),
                        .indented = true,
                        .hasList = isUsuallyPicked(type)},
                       args[input.name], type);
        row.suggest = [&session, type] { return suggestionsFor(session, type, {}); };
        offerChoices(row, choices, input.name);
        offerPicking(row, session, type);
        rows.push_back(std::move(row));
    }
    const Setting priority = behavior["priority"];
    rows.push_back(propertyRow(session, behaviorPriority(), priority.value(), priority.setter()));
    rows.back().key = priority.key();
    rows.back().placeholder = "0";
    rows.back().indented = true;
    return rows;
}

FormRows commandedBehaviorRows(Session& session, const std::string& person) {
    FormRows rows;
    const Object* commander = objectInFrame(session, person);
    if (commander != nullptr && commander->kind == ObjectKind::Unit &&
        !effectiveProperty(session, person, "behaviors").value.items().empty()) {
        rows.push_back(noteRow("commander runs", QObject::tr("Only its commander runs these.")));
    }
    for (ObjectId id = commander != nullptr ? commander->parent : ObjectId(); id;) {
        const Scenario& scenario = *session.frame()->scenario;
        const Object& unit = scenario[id];
        const SceneObject* written = findObject(*session.scene()->scene(), unit.name);
        if (unit.commander && &scenario[unit.commander] == commander && written != nullptr &&
            !written->properties["behaviors"].items().empty()) {
            const QString name = toQString(unit.name);
            rows.push_back(noteRow("commands " + unit.name,
                                   QObject::tr("Runs those of %1, as its commander.").arg(name)));
            rows.back().button = {
                "chevron-right", QObject::tr("Select %1").arg(name),
                [&session, unit = unit.name] { session.selection().selectObject(unit); }};
        }
        id = unit.parent;
    }
    return rows;
}

} // namespace sandtable::ide
