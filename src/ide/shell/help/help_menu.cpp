#include "ide/shell/help/help_menu.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/help/context_help.h"
#include "ide/shell/help/help.h"
#include "ide/state/samples.h"
#include "ide/state/session.h"

#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {

void fillHelpMenu(QMenu& menu, const WindowParts& parts, const std::function<void()>& showWelcome) {
    QMainWindow* window = &parts.window;
    const auto addPage = [&](const ActionSpec& spec, const char* page) {
        menu.addAction(
            makeAction(window, spec, [window, page, title = QString(spec.text).remove('&')] {
                showManual(*window, title, page);
            }));
    };
    menu.addAction(makeAction(window, {"welcome", QObject::tr("We&lcome")}, showWelcome));
    menu.addAction(
        makeAction(window, {"contextHelp", QObject::tr("H&elp on Selection"), "help", Qt::Key_F1},
                   [parts] { showContextHelp(parts); }));
    addPage({"tutorial", QObject::tr("&Tutorial"), "report"}, "tutorial.md");
    addPage({"firstAmbush", QObject::tr("&First Ambush"), "unit"}, "first-ambush.md");
    addPage({"combatxxiPage", QObject::tr("Coming from COMBAT&XXI"), "htn"}, "combatxxi.md");
    addPage({"otherToolsPage", QObject::tr("Coming from &Other Tools"), "tree"}, "other-tools.md");
    addPage({"debuggerPage", QObject::tr("The &Debugger"), "breakpoint"}, "debugger.md");
    addPage({"htnManual", QObject::tr("Debugging &HTNs"), "htn"}, "htn-debugging.md");
    addPage({"verifyManual", QObject::tr("&Verifying HTNs"), "check"}, "verify.md");
    addPage({"plainManual", QObject::tr("The &Plain Form"), "outline"}, "plain.md");
    addPage({"transferManual", QObject::tr("A &Worked Transfer"), "export"}, "transfer.md");
    menu.addAction(makeAction(window,
                              {"keys", QObject::tr("&Keys and Mouse"), {}, QObject::tr("Shift+F1")},
                              [window] { showKeys(*window); }));
    QMenu* samples = menu.addMenu(QObject::tr("Open a &Sample"));
    for (const Path& sample : documentsUnder(bundledFolder() / "scenes")) {
        if (constexpr int mostOnASmallScreen = 20;
            samples->actions().size() == mostOnASmallScreen) {
            samples = samples->addMenu(QObject::tr("&More"));
        }
        samples->addAction(icon("scene"), withoutMnemonics(toQString(stemOf(sample))), window,
                           [parts, sample] { Samples().open(parts.session, sample); });
    }
    menu.addAction(makeAction(window, {"about", QObject::tr("&About Sandtable"), "info"},
                              [window] { showAbout(*window); }));
}

} // namespace sandtable::ide
