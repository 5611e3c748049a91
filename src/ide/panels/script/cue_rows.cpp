#include "compile/cue_compiler.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_rows.h"
#include "ide/panels/script/script_form.h"
#include "ide/panels/suggestions.h"
#include "sim/command.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

class CueForm {
    Q_DECLARE_TR_FUNCTIONS(CueForm)

public:
    CueForm(ScriptForm& form, const Setting& holder)
        : form_(form), list_(holder["director"]), inVariant_(!holder.key().empty()) {}

    void addAll() {
        const auto addBlank = [append = form_.appenderOf(list_), list = list_,
                               stem = inVariant_ ? "Extra cue" : "Cue"] {
            append(Json::Object{{"name", freshEntryName(list.value(), stem)}, {"at", 0}});
        };
        form_
            .addHeading(
                list_, inVariant_ ? tr("Its own cues") : tr("Director's cues"), inVariant_,
                {"add", inVariant_ ? tr("Add a cue to the variant") : tr("Add a cue"), addBlank})
            .help = tr("What happens at a time or on a condition: reinforcements, orders, losses.");
        for (std::size_t index = 0; index < list_.itemCount(); ++index) {
            addCue(index);
        }
    }

private:
    /// In the order of `cueStepKeys`.
    static QStringList stepTitles() {
        return {tr("Bring into play"), tr("Take out of play"), tr("Kill"),
                tr("Give a behavior"), tr("Stop a behavior"),  tr("Change values"),
                tr("Send a message"),  tr("Raise an event"),   tr("Replay a command")};
    }

    static Json blankStep(const QString& title) {
        const std::string& verb =
            cueStepKeys().at(static_cast<std::size_t>(stepTitles().indexOf(title))).front();
        Json step;
        step.set(verb, "");
        if (verb == "set") {
            step.set(verb, Json::Object{});
        } else if (verb == "command") {
            step.set(verb, toJson(Drive(std::string(playerName), {})));
        }
        return step;
    }

    FormRow& addSetting(const Setting& owner, const char* name, const FormRow& look) {
        return form_.addChecked(look, owner[name], *findProperty(cueSettings(), name));
    }

    void addCue(std::size_t index) {
        const Setting cue = list_.item(index).orElse(Json::Object{});
        FormRow head = settingRow({.label = tr("Name of the cue"), .indented = inVariant_},
                                  cue["name"], {TypeKind::Text});
        offerItemCommands(head, list_, index, tr("the cue"));
        if (!form_.addEntryHead(head, cue.key(), list_.itemCount())) {
            return;
        }
        addSetting(cue, "at",
                   {.label = tr("At"),
                    .help = tr("The time at which it comes; with a condition, the earliest."),
                    .placeholder = tr("any time")});
        form_.addTest({.label = tr("When"), .placeholder = tr("no condition")}, cue["when"], false);
        addSetting(cue, "after",
                   {.label = tr("Delay"),
                    .help = tr("From the trigger to the steps."),
                    .placeholder = "0"});
        addSetting(cue, "every", {.label = tr("Repeat every"), .placeholder = tr("never")});
        addSetting(cue, "times",
                   {.label = tr("Times"),
                    .placeholder = cue.value()["every"].isNull() ? "1" : tr("no limit")});
        form_.addFlag({.label = tr("Active")}, cue["active"], true);
        form_.addText({.label = tr("Comment")}, cue["comment"]);
        const Setting steps = cue["do"];
        for (std::size_t rank = 0; rank < steps.itemCount(); ++rank) {
            addStep(steps, rank);
        }
        FormRow& next = form_.add({.kind = FormRow::Kind::Choice,
                                   .key = steps.key(),
                                   .label = tr("Add a step"),
                                   .placeholder = tr("Choose…"),
                                   .choices = stepTitles(),
                                   .indented = true});
        next.commit = [steps](const QString& title) {
            steps.append(blankStep(title));
            return QString();
        };
    }

    void addStep(const Setting& steps, std::size_t rank) {
        const Setting step = steps.item(rank);
        const auto keys = std::ranges::find_if(cueStepKeys(), [&](const auto& ofKind) {
            return step.value().find(ofKind.front()) != nullptr;
        });
        FormRow kind{.kind = FormRow::Kind::Choice,
                     .key = step.key(),
                     .label = tr("Step %1").arg(rank + 1),
                     .text = stepTitles().value(keys - cueStepKeys().begin()),
                     .choices = stepTitles(),
                     .marked = true,
                     .indented = true};
        kind.commit = [step, old = kind.text](const QString& title) {
            if (title != old) {
                step.set(blankStep(title));
            }
            return QString();
        };
        offerItemCommands(kind, steps, rank, tr("step %1").arg(rank + 1));
        form_.add(std::move(kind));
        if (keys != cueStepKeys().end()) {
            for (const std::string& key : *keys) {
                addPart(step, keys->front(), key);
            }
        }
    }

    void addPart(const Setting& step, const std::string& verb, const std::string& key) {
        if (verb == "command") {
            form_.add(
                settingRow({.label = tr("Command"), .indented = true}, step[key], {TypeKind::Any}));
            return;
        }
        // The verb is a key, so the step would lose its kind with an emptied field.
        const Setting part = key == verb ? step[key].orElse("") : step[key];
        if (key == "set") {
            addChangeRows(form_, step[key].orElse(Json::Object{}), true);
        } else if (key == "file") {
            addOrder(step);
        } else if (key == "in_unit") {
            FormRow& row = addSetting(step, "in_unit", {.label = tr("In a unit, to")});
            row.text = row.text.isEmpty() ? row.choices.front() : row.text;
        } else if (key == "send" || key == "behavior") {
            form_.addText({.label = key == "send" ? tr("Message") : tr("Behavior's name")}, part);
        } else if (key == "raise") {
            form_.addText({.label = tr("Event"), .hasList = true}, part).suggest =
                [&session = form_.session(), scene = form_.scene()] {
                    return Suggestions{eventNames(session, scene)};
                };
        } else if (key == "data") {
            addData(part);
        } else if (key == verb || key == "to") {
            form_.addValue({.label = key == "to" ? tr("To") : tr("Who")}, part, {TypeKind::Group});
        } else if (key != "args" && key != "priority") {
            form_.addValue({.label = labelFor(key), .placeholder = tr("optional")}, part,
                           {key == "from" ? TypeKind::Entity : TypeKind::Place});
        }
    }

    void addOrder(const Setting& step) {
        FormRow& file = form_.add(behaviorFileRow(form_.session(), form_.scene(), step));
        file.kind = FormRow::Kind::Line;
        file.label = tr("Tree or HTN");
        file.indented = true;
        file.commit = [commit = file.commit](const QString& text) {
            return text.trimmed().isEmpty() ? tr("An order needs a file.") : commit(text);
        };
        form_.add(behaviorInputRows(form_.session(), form_.scene(), step));
    }

    void addData(const Setting& data) {
        for (const Json::Member& field : data.value().members()) {
            const Setting value = data[field.key];
            form_.addValue({.label = toQString(field.key),
                            .button = {"close", tr("Remove %1").arg(toQString(field.key)),
                                       [value] { value.set(std::nullopt); }}},
                           value, {});
        }
        FormRow& next = form_.add({.kind = FormRow::Kind::BareLine,
                                   .key = data.key(),
                                   .label = tr("Add a field of data"),
                                   .placeholder = tr("Name a field of data…"),
                                   .indented = true});
        next.commit = [data](const QString& text) {
            const std::string name = toStdString(text.trimmed());
            if (!name.empty() && data.value().find(name) == nullptr) {
                data[name].set(Json(0));
            }
            return QString();
        };
    }

    ScriptForm& form_;
    Setting list_;
    bool inVariant_;
};

} // namespace

void addCueRows(ScriptForm& form, const Setting& holder) {
    CueForm(form, holder).addAll();
}

void addEndRow(ScriptForm& form) {
    form.addTest({.kind = FormRow::Kind::WideLine,
                  .label = QObject::tr("End early when"),
                  .placeholder = QObject::tr("an optional condition")},
                 form.settings("Set the end")["end"], false)
        .indented = false;
}

} // namespace sandtable::ide
