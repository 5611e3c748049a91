#include "ide/panels/variables_panel.h"

#include "expr/expression.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/panels/pages.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/symbol_menu.h"
#include "ide/panels/value_text.h"
#include "ide/state/debug_settings.h"
#include "ide/state/refactorings.h"
#include "model/htn_query.h"

namespace sandtable::ide {
namespace {

QStringList declarableTypes(const std::string& current) {
    const QStringList single{"number", "bool",  "text", "position", "entity",
                             "unit",   "route", "area", "place"};
    QStringList types = single;
    for (const QString& type : single) {
        types.append("list[" + type + ']');
    }
    types.append(toQString(current));
    types.removeDuplicates();
    return types;
}

QStringList sharingLevels() {
    QStringList levels{"nobody", "unit"};
    for (const std::string& echelon : echelonNames()) {
        levels.append(toQString(echelon));
    }
    return levels;
}

QString objectionToNewVariable(const std::string& name, bool isTaken) {
    if (!isVariableName(name)) {
        return VariablesPanel::tr("Use letters, digits and underscores, and start with a letter.");
    }
    return isTaken ? VariablesPanel::tr("There is such a variable already.") : QString();
}

std::vector<Variable> declaredIn(const OpenDocument& behavior) {
    return behavior.tree() != nullptr ? behavior.tree()->variables : dataMapOf(*behavior.htn());
}

bool declares(const OpenDocument& behavior, const std::string& name) {
    return std::ranges::count(declaredIn(behavior), name, &Variable::name) > 0;
}

FormRow memoryRow(Session& session, const Htn& htn, const std::string& name) {
    FormRow row{.kind = FormRow::Kind::Check,
                .key = "memory",
                .label = VariablesPanel::tr("Memory"),
                .text =
                    std::ranges::count(htn.memory, name, &Variable::name) > 0 ? "true" : "false",
                .help = VariablesPanel::tr(
                    "It keeps its value from one time that a caller adds this HTN to the next."),
                .indented = true};
    row.commit = [&session, file = session.selection().document(), name](const QString& text) {
        return editDocument(session, file, Edit(SetMemory{name, text == "true"}));
    };
    return row;
}

const VariableView* viewNamed(std::span<const VariableView> views, const std::string& name) {
    const auto found = std::ranges::find(views, name, &VariableView::name);
    return found == views.end() ? nullptr : &*found;
}

/// A row for a value of the run, whose changes go to `give`.
FormRow liveRow(Session& session, const std::string& key, const VariableView& view,
                const std::function<void(const Json&)>& give) {
    // Coordinates need the room that a list's button would take.
    const bool hasCoordinates = view.type.kind == TypeKind::Position && !view.value.isNull();
    FormRow row{.key = key,
                .label = spellingOfVariable(view.name, view.shared),
                .text = view.value.isNull() ? QString() : textOfLiveValue(view.value, view.type),
                .help = toQString(toString(view.type)),
                .placeholder = "None",
                .changing = session.playback().isPlaying(),
                .hasList = isUsuallyPicked(view.type) && !hasCoordinates};
    row.commit = [give, type = view.type](const QString& text) {
        give(valueFromText(text, type).value_or(Json()));
        return QString();
    };
    row.suggest = [&session, type = view.type] {
        return Suggestions{suggestionsFor(session, type, {}).values};
    };
    return row;
}

RunVariable runVariableOf(Session& session, const VariableView& view) {
    const Frame& frame = *session.frame();
    return {view.name, (*frame.scenario)[frame.inspected].name, session.selection().behavior(),
            session.selection().prefix(), view.shared};
}

FormRow liveRowOfCall(Session& session, const VariableView& view) {
    const SetVariable command = session.settingOf(view.name);
    return liveRow(session, "value." + view.name, view, [&session, command](const Json& value) {
        SetVariable given = command;
        given.value = value;
        session.run().give(given);
    });
}

/// `name` is as expressions spell it.
RowButton breakOnChange(Session& session, const QString& name) {
    Breakpoint breakpoint{BreakOn::Variable, toStdString(name)};
    if (breakpoint.needsFile()) {
        breakpoint.file = session.selection().document();
    }
    return {"breakpoint",
            session.debugSettings().hasBreakpointLike(breakpoint)
                ? VariablesPanel::tr("Do Not Break on Change")
                : VariablesPanel::tr("Break on Change"),
            [&session, breakpoint] { session.debugSettings().toggle(breakpoint); }};
}

} // namespace

VariablesPanel::VariablesPanel(Session& session, QWidget* parent)
    : FormPanel(
          session,
          new EmptyHint("variable", tr("No variables"),
                        tr("Open a tree to declare its variables, and run it to watch them.")),
          parent),
      lastWrite_(session) {
    connect(&session.debugSettings(), &DebugSettings::breakpointsChanged, this,
            &VariablesPanel::refreshSoon);
    connect(&lastWrite_, &LastWriteRow::changed, this, &VariablesPanel::refreshSoon);
}

FormPage VariablesPanel::page() {
    const Selection& selection = session().selection();
    FormPage page{selection.document().string() + '\n' + selection.entity() + '\n' +
                      selection.behavior() + '\n' + selection.prefix() + '\n' +
                      std::to_string(unfoldings_),
                  {}};
    addBehaviorRows(page.rows);
    addSceneRows(page.rows);
    return page;
}

void VariablesPanel::addBehaviorRows(FormRows& rows) {
    const Document* shown = session().shownContent();
    if (shown == nullptr) {
        return;
    }
    const CallView* call = session().run().isAtStart() ? nullptr : session().call();
    const OpenDocument* document = session().shown();
    rows.push_back(headingRow(
        "tree",
        call != nullptr
            ? tr("%1 at the playhead").arg(toQString(session().selection().entity()))
            : tr("Defaults of %1").arg(toQString(stemOf(session().selection().document())))));
    if (document == nullptr) {
        for (const VariableView& view :
             call != nullptr ? call->variables : std::vector<VariableView>()) {
            rows.push_back(liveRowOfCall(session(), view));
            lastWrite_.offer(runVariableOf(session(), view), rows);
        }
        if (call == nullptr) {
            rows.push_back(noteRow("none", tr("A translation's variables show while it runs.")));
        }
        return;
    }
    rows.back().button = {"add",
                          document->tree() != nullptr ? tr("Add a variable to the tree")
                                                      : tr("Add a variable to the HTN"),
                          [this] { declare(); }};
    const std::vector<Variable> variables = declaredIn(*document);
    if (variables.empty()) {
        rows.push_back(
            noteRow("none", tr("Add a variable with +, and use it in a node as {name}.")));
    }
    for (const Variable& variable : variables) {
        const VariableView* view =
            call != nullptr ? viewNamed(call->variables, variable.name) : nullptr;
        rows.push_back(view != nullptr ? liveRowOfCall(session(), *view) : valueRow(variable));
        rows.back().menu.push_back(breakOnChange(session(), rows.back().label));
        addSymbolItems(session(), document->path(), variable.name, rows.back().menu);
        const bool isUnfolded = variable.name == unfolded_;
        rows.back().help = toQString(variable.type + '\n' + variable.help).trimmed();
        rows.back().button = {
            isUnfolded ? "chevron-up" : "more",
            tr("Declaration of %1").arg(toQString(variable.name)),
            [this, name = isUnfolded ? std::string() : variable.name] { unfold(name); }};
        if (view != nullptr) {
            lastWrite_.offer(runVariableOf(session(), *view), rows);
        }
        if (isUnfolded) {
            addDeclarationRows(variable, rows);
        }
        if (isUnfolded && document->htn() != nullptr) {
            rows.push_back(memoryRow(session(), *document->htn(), variable.name));
        }
    }
}

/// The row for a variable's default.
FormRow VariablesPanel::valueRow(const Variable& variable) {
    const Type type = typeOf(variable);
    FormRow row{.key = "value." + variable.name,
                .label = spellingOfVariable(variable.name, variable.shared),
                .text = textOfValue(variable.initial.isNull() ? nullptr : &variable.initial, type),
                .placeholder = toQString(variable.input ? variable.type + " input" : variable.type),
                .hasList = isUsuallyPicked(type)};
    const auto objection = [this, type](const Json& value) {
        const auto result =
            Expression::compile(value, type, {{}, session().catalog().signatures()});
        const auto* error = std::get_if<ExpressionError>(&result);
        return error != nullptr && !value.isNull()
                   ? textOfProblem({.message = error->message, .hint = error->hint})
                   : QString();
    };
    row.problem = objection(variable.initial);
    row.check = [objection, type](const QString& text) {
        return objection(valueFromText(text, type).value_or(Json()));
    };
    row.commit = [this, file = session().selection().document(), variable,
                  type](const QString& text) {
        Variable changed = variable;
        changed.initial = valueFromText(text, type).value_or(Json());
        return editDocument(session(), file, Edit(ChangeVariable{variable.name, changed}));
    };
    row.suggest = [this, type] { return suggestionsFor(session(), type, {}); };
    return row;
}

void VariablesPanel::addDeclarationRows(const Variable& variable, FormRows& rows) {
    using Kind = FormRow::Kind;
    const Path file = session().selection().document();
    const auto add = [&](FormRow row, void (*revise)(Variable&, const QString&)) {
        row.indented = true;
        row.commit = [this, file, variable, revise](const QString& text) {
            Variable changed = variable;
            revise(changed, text);
            redeclare(session(), file, variable.name, changed);
            return QString();
        };
        rows.push_back(std::move(row));
    };
    rows.push_back(
        {.key = "name", .label = tr("Name"), .text = toQString(variable.name), .indented = true});
    rows.back().commit = [this, file, from = variable.name](const QString& text) {
        return rename(file, from, toStdString(text.trimmed()));
    };
    rows.back().button = {
        "delete", tr("Delete %1").arg(toQString(variable.name)),
        [this, file, name = variable.name] { redeclare(session(), file, name, std::nullopt); }};
    add({.kind = Kind::Choice,
         .key = "type",
         .label = tr("Type"),
         .text = toQString(variable.type),
         .choices = declarableTypes(variable.type)},
        [](Variable& changed, const QString& text) {
            if (changed.type != toStdString(text)) {
                changed.type = toStdString(text);
                changed.initial = text == "number" ? Json(0)
                                  : text == "bool" ? Json(false)
                                                   : Json();
            }
        });
    if (!session().run().isAtStart() && session().call() != nullptr) {
        FormRow& initial = rows.emplace_back(valueRow(variable));
        initial.key = "default";
        initial.label = tr("Default");
        initial.indented = true;
    }
    add({.kind = Kind::Choice,
         .key = "shared",
         .label = tr("Shared by"),
         .text = toQString(variable.shared.empty() ? "nobody" : variable.shared),
         .help = tr("All the behaviors of that unit see one value. They read it as unit.name, and "
                    "write it with SetUnitVariable."),
         .choices = sharingLevels()},
        [](Variable& changed, const QString& text) {
            changed.shared = text == "nobody" ? "" : toStdString(text);
        });
    add({.kind = Kind::Check,
         .key = "input",
         .label = tr("Input"),
         .text = variable.input ? "true" : "false",
         .help = tr("Whoever starts the tree gives its value.")},
        [](Variable& changed, const QString& text) { changed.input = text == "true"; });
    add({.kind = Kind::Check,
         .key = "output",
         .label = tr("Output"),
         .text = variable.output ? "true" : "false",
         .help = tr("A tree that calls this one can take its value.")},
        [](Variable& changed, const QString& text) { changed.output = text == "true"; });
    add({.key = "help",
         .label = tr("Help"),
         .text = toQString(variable.help),
         .placeholder = tr("what it is for")},
        [](Variable& changed, const QString& text) { changed.help = toStdString(text); });
}

void VariablesPanel::addSceneRows(FormRows& rows) {
    if (session().scene() == nullptr) {
        return;
    }
    const Json& variables = session().scene()->scene()->settings["variables"];
    const Frame* frame = session().run().isAtStart() ? nullptr : session().frame();
    rows.push_back(headingRow("scene", tr("Scene")));
    rows.back().help = tr("Every tree can read these, as scene.name.");
    for (const Json::Member& variable : variables.members()) {
        const VariableView* live =
            frame != nullptr ? viewNamed(frame->sceneVariables, variable.key) : nullptr;
        const Type type =
            variable.value.isBool() ? Type{TypeKind::Bool} : apparentTypeOf(variable.value);
        rows.push_back(liveRow(session(), "scene." + variable.key,
                               {variable.key, type, live != nullptr ? live->value : variable.value},
                               [this, name = variable.key](const Json& value) {
                                   session().setSceneVariable(name, value);
                               }));
        rows.back().help.clear();
        rows.back().menu.push_back(breakOnChange(session(), "scene." + rows.back().label));
        addSymbolItems(session(), session().run().scene(), "scene." + variable.key,
                       rows.back().menu);
        if (live != nullptr) {
            lastWrite_.offer({variable.key}, rows);
        } else {
            rows.back().text = textOfValue(&variable.value, type);
            rows.back().button = {"close", tr("Delete %1").arg(rows.back().label),
                                  [this, name = variable.key,
                                   rest = withMember(variables, variable.key, std::nullopt)] {
                                      session().editScene(
                                          {"Delete " + name, {SetSetting{"variables", rest}}});
                                  }};
        }
    }
    rows.push_back({.kind = FormRow::Kind::BareLine,
                    .key = "add to scene",
                    .label = tr("Add a variable to the scene"),
                    .placeholder = tr("Name a new scene variable…")});
    rows.back().commit = [this, variables](const QString& text) {
        const std::string name = toStdString(text.trimmed());
        QString objection = name.empty()
                                ? QString()
                                : objectionToNewVariable(name, variables.find(name) != nullptr);
        if (!name.empty() && objection.isEmpty()) {
            session().editScene(
                {"Add " + name, {SetSetting{"variables", withMember(variables, name, Json(0))}}});
        }
        return objection;
    };
}

QString VariablesPanel::rename(const Path& file, const std::string& from, const std::string& to) {
    const OpenDocument* document = session().workspace().find(file);
    if (document == nullptr || !document->isBehavior() || to == from) {
        return {};
    }
    QString objection = objectionToNewVariable(to, declares(*document, to));
    if (objection.isEmpty()) {
        objection = renameInPlace(session(), file, from, to);
        unfolded_ = declares(*document, to) ? to : unfolded_;
    }
    return objection;
}

void VariablesPanel::declare() {
    const OpenDocument* document = session().shown();
    if (document == nullptr) {
        return;
    }
    std::string name = "variable";
    for (int number = 2; declares(*document, name); ++number) {
        name = "variable" + std::to_string(number);
    }
    if (session().editShown(Edit(AddVariable{{.name = name, .type = "number", .initial = 0}}))) {
        unfold(name);
    }
}

void VariablesPanel::unfold(const std::string& name) {
    const std::string folded = std::exchange(unfolded_, name);
    ++unfoldings_;
    focusRow(name.empty() ? "value." + folded : "name");
}

} // namespace sandtable::ide
