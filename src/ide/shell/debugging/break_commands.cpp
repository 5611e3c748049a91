#include "ide/shell/debugging/break_commands.h"

#include "ide/debugger/breakpoint_dialog.h"
#include "ide/debugger/breakpoints_panel.h"
#include "ide/graph/tree_editor.h"
#include "ide/shell/actions.h"
#include "ide/shell/debugging/stop_bar.h"
#include "ide/shell/docks.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/prompts.h"
#include "ide/state/break_control.h"
#include "ide/state/debug_settings.h"

#include <QLayout>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {
namespace {

/// One for the start of the node that was selected last. If there is none, a notice says so.
std::optional<Breakpoint> breakpointForSelection(Session& session) {
    const Selection& selection = session.selection();
    if (session.shown() == nullptr || selection.nodes().empty()) {
        emit session.notice(QObject::tr("Select a node of a tree or HTN file first."));
        return std::nullopt;
    }
    return Breakpoint{BreakOn::Start, selection.nodes().back(), selection.document()};
}

bool sharesNode(const Breakpoint& one, const Breakpoint& other) {
    return one.isOnNode() && one.subject == other.subject && one.file == other.file;
}

void editBreakpointOfNode(Session& session, QWidget& window) {
    if (const auto fresh = breakpointForSelection(session)) {
        const std::vector<Breakpoint>& all = session.debugSettings().breakpoints();
        const auto found = std::ranges::find_if(
            all, [&](const Breakpoint& each) { return sharesNode(each, *fresh); });
        BreakpointDialog::edit(session, found != all.end() ? *found : *fresh, &window);
    }
}

/// Switches off those that are chosen, or on if all of them are off.
void switchBreakpoints(Session& session, const std::function<bool(const Breakpoint&)>& isChosen) {
    std::vector<Breakpoint> all = session.debugSettings().breakpoints();
    const bool enable = std::ranges::none_of(
        all, [&](const Breakpoint& each) { return isChosen(each) && each.enabled; });
    for (Breakpoint& each : all) {
        each.enabled = isChosen(each) ? enable : each.enabled;
    }
    session.debugSettings().setBreakpoints(std::move(all));
}

BreakMark breakMarkOf(const Breakpoint& breakpoint) {
    if (!breakpoint.enabled) {
        return BreakMark::Off;
    }
    const Breakpoint plain{BreakOn::Start, breakpoint.subject, breakpoint.file};
    return breakpoint == plain ? BreakMark::Plain : BreakMark::Conditional;
}

void showBreakMarks(Session& session, GraphCanvas& canvas) {
    const Selection& selection = session.selection();
    std::map<NodeId, BreakMark> marks;
    for (const Breakpoint& each : session.debugSettings().breakpoints()) {
        if (each.isOnNode() && each.file == selection.document()) {
            marks[each.subject] = std::max(marks[each.subject], breakMarkOf(each));
        }
    }
    NodeId stoppedAt;
    const DebugStop* stop = session.breaks().stop();
    if (stop != nullptr && stop->entity == selection.entity() &&
        stop->behavior == selection.behavior() && stop->address.starts_with(selection.prefix())) {
        // A caller's graph shows it on the node that leads there.
        const std::string within = stop->address.substr(selection.prefix().size());
        stoppedAt = within.substr(0, within.find('/'));
    }
    canvas.setBreakMarks(std::move(marks), stoppedAt);
}

QAction* offerIn(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run) {
    menu.addAction(makeAction(&menu, spec, run));
    return menu.actions().back();
}

void addStepCommands(QMenu& menu, const WindowParts& parts) {
    BreakControl* breaks = &parts.session.breaks();
    const auto step = [breaks](Stride stride, bool forward) {
        return [breaks, stride, forward] { breaks->step(stride, forward); };
    };
    QAction* onward =
        offerIn(menu, {"continue", QMenu::tr("&Continue to Next Hit"), "continue", QMenu::tr("F5")},
                [breaks] { breaks->resume(true); });
    QAction* back = offerIn(menu,
                            {"continueBack", QMenu::tr("Continue to Pre&vious Hit"),
                             "continue-back", QMenu::tr("Ctrl+F5")},
                            [breaks] { breaks->resume(false); });
    QMenu& steps = *menu.addMenu(QMenu::tr("S&tep by Node"));
    QAction* over =
        offerIn(steps, {"stepOver", QMenu::tr("Step &Over Node"), "step-over", QMenu::tr("F10")},
                step(Stride::Over, true));
    QAction* into =
        offerIn(steps, {"stepInto", QMenu::tr("Step &Into Node"), "step-into", QMenu::tr("F11")},
                step(Stride::Into, true));
    QAction* out = offerIn(
        steps, {"stepOut", QMenu::tr("Step O&ut of Node"), "step-out", QMenu::tr("Shift+F11")},
        step(Stride::Out, true));
    steps.addSeparator();
    QAction* backOver = offerIn(steps,
                                {"stepBackOver", QMenu::tr("Step &Back Over Node"),
                                 "step-over-back", QMenu::tr("Ctrl+F10")},
                                step(Stride::Over, false));
    offerIn(steps, {"stepBackInto", QMenu::tr("Step Back I&nto Node"), {}, QMenu::tr("Ctrl+F11")},
            step(Stride::Into, false));
    offerIn(steps,
            {"stepBackOut", QMenu::tr("Step Bac&k Out of Node"), {}, QMenu::tr("Ctrl+Shift+F11")},
            step(Stride::Out, false));
    steps.addSeparator();
    QAction* cancel = offerIn(
        steps,
        {"stopStepping", QMenu::tr("S&top Searching or Stepping"), "stop", QMenu::tr("Shift+F5")},
        [breaks] { breaks->cancel(); });
    parts.graph.addBar(
        new StopBar(parts.session, {back, backOver, into, over, out, onward, cancel}));
}

void addBreakpointCommands(QMenu& menu, const WindowParts& parts) {
    Session* session = &parts.session;
    parts.graph.addNodeAction(offerIn(
        menu, {"toggleBreakpoint", QMenu::tr("Toggle &Breakpoint"), "breakpoint", QMenu::tr("F9")},
        [session] {
            if (const auto breakpoint = breakpointForSelection(*session)) {
                session->debugSettings().toggle(*breakpoint);
            }
        }));
    QMenu& more = *menu.addMenu(QMenu::tr("Break&points"));
    parts.graph.addNodeAction(
        offerIn(more, {"editBreakpoint", QMenu::tr("&Edit Breakpoint…"), {}, QMenu::tr("Shift+F9")},
                [parts] { editBreakpointOfNode(parts.session, parts.window); }));
    offerIn(
        more,
        {"switchBreakpoint", QMenu::tr("&Switch Breakpoint Off or On"), {}, QMenu::tr("Ctrl+F9")},
        [session] {
            if (const auto chosen = breakpointForSelection(*session)) {
                switchBreakpoints(
                    *session, [&](const Breakpoint& each) { return sharesNode(each, *chosen); });
            }
        });
    offerIn(more, {"newBreakpoint", QMenu::tr("&New Breakpoint…"), "add"}, [parts] {
        auto& panel = parts.docks.panel<BreakpointsPanel>();
        Docks::reveal(panel);
        panel.add();
    });
    offerIn(more, {"switchBreakpoints", QMenu::tr("Switch &All Breakpoints Off or On")}, [session] {
        switchBreakpoints(*session, [](const Breakpoint& /*any*/) { return true; });
    });
    offerIn(more,
            {"removeBreakpoints", QMenu::tr("&Remove All Breakpoints…"), "delete",
             QMenu::tr("Ctrl+Shift+F9")},
            [parts] {
                if (ask(&parts.window, QMenu::tr("Remove all the project's breakpoints?"),
                        QMenu::tr("This cannot be undone."), {QMenu::tr("&Remove")})) {
                    parts.session.debugSettings().setBreakpoints({});
                }
            });
}

} // namespace

void addBreakCommands(QMenu& menu, const WindowParts& parts) {
    menu.addSeparator();
    addBreakpointCommands(menu, parts);
    addStepCommands(menu, parts);
    menu.addSeparator();

    Session* session = &parts.session;
    GraphCanvas* canvas = &parts.graph.editor();
    const auto showMarks = [session, canvas] { showBreakMarks(*session, *canvas); };
    QObject::connect(&session->breaks(), &BreakControl::changed, canvas, showMarks);
    QObject::connect(&session->selection(), &Selection::changed, canvas, showMarks);
    showMarks();
    QObject::connect(&session->debugSettings(), &DebugSettings::troubleChanged, &menu, [parts] {
        if (!parts.session.debugSettings().trouble().isEmpty()) {
            Docks::reveal(parts.docks.panel<BreakpointsPanel>());
        }
    });
}

} // namespace sandtable::ide
