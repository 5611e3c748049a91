#include "ide/shell/main_window.h"

#include "ide/decisions/examples.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/pilots/agents_panel.h"
#include "ide/pilots/player_panel.h"
#include "ide/shell/actions.h"
#include "ide/shell/command_list.h"
#include "ide/shell/debugging/debug_menu.h"
#include "ide/shell/docks.h"
#include "ide/shell/editing/edit_menu.h"
#include "ide/shell/editing/object_commands.h"
#include "ide/shell/editing/refactor_commands.h"
#include "ide/shell/editing/task_commands.h"
#include "ide/shell/exporting/export_dialog.h"
#include "ide/shell/exporting/logs_dialog.h"
#include "ide/shell/exporting/picture_commands.h"
#include "ide/shell/exporting/transfer_badges.h"
#include "ide/shell/exporting/verify_dialog.h"
#include "ide/shell/files/conflict_banner.h"
#include "ide/shell/files/file_commands.h"
#include "ide/shell/files/welcome_page.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/help/help_menu.h"
#include "ide/shell/interop/interop_commands.h"
#include "ide/shell/keys_dialog.h"
#include "ide/shell/prompts.h"
#include "ide/shell/scene_pane.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/shell/status_line.h"
#include "ide/shell/studies/study_commands.h"
#include "ide/shell/transport_bar.h"
#include "ide/state/disk_watch.h"
#include "ide/state/shown_transfer.h"
#include "ide/viewport/scene_view.h"
#include "model/recording_folder.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace sandtable::ide {
namespace {

constexpr const char* lightThemeKey = "lightTheme";
constexpr const char* geometryKey = "window/geometry";
constexpr const char* docksKey = "window/docks";
constexpr const char* halvesKey = "window/halves";

/// A layout that was saved with other panels is passed over.
constexpr const char* panelsKey = "window/panels";
/// So is one of another version.
constexpr int layoutVersion = 4;

/// On a screen narrower than this, the window first opens maximized.
constexpr int roomyWidth = 1600;

constexpr int widthOfTwoGraphs = 920;

constexpr QKeyCombination exportKeys(Qt::ControlModifier, Qt::Key_E);

void openOnce(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QWidget* under(QWidget* banner, QWidget* content) {
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner);
    column->addWidget(content, 1);
    return both;
}

} // namespace

void applySavedTheme() {
    applyTheme(QSettings().value(lightThemeKey).toBool() ? ThemeKind::Light : ThemeKind::Dark);
}

MainWindow::MainWindow(Session& session)
    : session_(session),
      files_(new FileCommands(session, this)),
      showProblems_(makeAction(this, {"showProblems", tr("Show Problems")},
                               [this] { docks_->showProblems(); })),
      graph_(new GraphPane(session, files_->newTreeAction(), showProblems_)),
      scene_(new ScenePane(session, files_->openAction(), showProblems_)),
      halves_(new QSplitter),
      transport_(new TransportBar(session)),
      docks_(new Docks(session, *this)) {
    setWindowIcon(applicationIcon());
    halves_->addWidget(graph_);
    halves_->addWidget(scene_);
    halves_->setHandleWidth(spacing::small);
    setCentralWidget(under(new ConflictBanner(session), halves_));
    addToolBar(transport_);
    setStatusBar(new StatusLine(session, showProblems_));
    addMenus();
    new KeyBindings(*this);
    new DiskWatch(session.workspace(), this);
    restoreLayout();
    halves_->setFocus();

    connect(graph_, &GraphPane::closeRequested, files_, &FileCommands::close);
    connect(graph_->besideAction(), &QAction::toggled, this, &MainWindow::makeRoomForHtn);
    connect(&graph_->editor(), &TreeEditor::inspectRequested, docks_, &Docks::showInspector);
    connect(docks_, &Docks::placeRequested, this,
            [this](const std::string& prefab) { scene_->view().startPlacing(toQString(prefab)); });
    connect(&session, &Session::failed, this,
            [this](const QString& what, const Diagnostics& why) { showFailure(this, what, why); });
    connect(&session.run(), &RunControl::blocked, this, [this] {
        docks_->showProblems();
        emit session_.notice(tr("The scene cannot run yet. The Problems panel says what to fix."));
    });
    connect(&session.workspace(), &Workspace::documentsChanged, this, &MainWindow::showTitle);
    connect(&session.run(), &RunControl::sceneChanged, this, &MainWindow::showTitle);
    connect(&session.selection(), &Selection::documentChanged, this, &MainWindow::showTitle);
    connect(qApp, &QApplication::focusChanged, this,
            [this](const QWidget* /*old*/, const QWidget* now) { followFocus(now); });
    session.askBeforeDroppingCommands([this] {
        return ask(this, tr("Edit the scene, and start the run again?"),
                   tr("The commands that you gave in this run will be lost."),
                   {tr("&Edit the Scene")})
            .has_value();
    });
    qApp->installEventFilter(this);
    showTitle();
}

MainWindow::~MainWindow() {
    session_.askBeforeDroppingCommands({});
    // A field hands over its text as it loses the focus, which must be while all else is there.
    if (QWidget* focused = focusWidget()) {
        focused->clearFocus();
    }
    // The focus moves as the widgets go.
    qApp->removeEventFilter(this);
    qApp->disconnect(this);
}

WindowParts MainWindow::parts() {
    return {session_, *this, *docks_, *graph_, *scene_};
}

void MainWindow::addMenus() {
    auto* tasks = new TaskCommands(session_, *graph_);
    QMenu* file = menuBar()->addMenu(tr("&File"));
    files_->fill(*file, tasks->newActions());
    addImportMenu(*file, parts());
    fillEditMenu(*menuBar()->addMenu(tr("&Edit")), parts());
    fillViewMenu(*menuBar()->addMenu(tr("&View")));
    QMenu& project = *menuBar()->addMenu(tr("&Project"));
    addSearchCommands(project, parts());
    tasks->fill(*project.addMenu(tr("Own &Tasks")));
    addShareCommands(project, session_, *this);
    QMenu& sceneMenu = *menuBar()->addMenu(tr("&Scene"));
    scene_->fill(sceneMenu);
    addObjectCommands(sceneMenu, parts());
    addPlaceCommands(sceneMenu, parts());
    fillRunMenu(*menuBar()->addMenu(tr("&Run")));
    fillDebugMenu(*menuBar()->addMenu(tr("&Debug")), parts());
    fillExportMenu(*menuBar()->addMenu(tr("E&xport")));
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")), parts(), [this] { showWelcome(); });
}

void MainWindow::fillViewMenu(QMenu& menu) {
    menu.addAction(
        makeAction(this, {"commands", tr("All &Commands…"), "search", tr("Ctrl+Shift+P")}, [this] {
            auto* list = new CommandList(*menuBar(), this);
            list->setAttribute(Qt::WA_DeleteOnClose);
            list->show();
        }));
    menu.addSeparator();
    menu.addAction(graph_->besideAction());
    menu.addAction(showTransferBadges(session_, graph_->editor()));
    menu.addActions(graph_->editor().viewActions());
    menu.addSeparator();
    docks_->fill(*menu.addMenu(tr("&Panels")));
    menu.addAction(
        makeAction(this, {"resetLayout", tr("R&eset Layout")}, [this] { resetLayout(); }));
    QAction* light = makeAction(this, {"lightTheme", tr("Li&ght Theme")}, [] {
        const bool turnsLight = theme().kind == ThemeKind::Dark;
        QSettings().setValue(lightThemeKey, turnsLight);
        applyTheme(turnsLight ? ThemeKind::Light : ThemeKind::Dark);
    });
    light->setCheckable(true);
    light->setChecked(theme().kind == ThemeKind::Light);
    menu.addAction(light);
    menu.addAction(makeAction(this, {"changeKeys", tr("Change &Keys…"), "settings"}, [this] {
        openOnce(new KeysDialog(*findChild<KeyBindings*>(), this));
    }));
}

void MainWindow::fillRunMenu(QMenu& menu) {
    transport_->fill(menu);
    menu.addActions(graph_->walkActions());
    menu.addSeparator();
    menu.addAction(makeAction(this, {"runTests", tr("Run T&ests"), "flask", tr("Ctrl+T")}, [this] {
        commitTyping();
        docks_->runTests();
    }));
    addStudyCommands(menu, parts());
    menu.addAction(makeAction(this, {"trainPolicy", tr("Tra&in Policy…"), "curve"},
                              [this] { openTraining(parts().session); }));
    menu.addSeparator();
    menu.addAction(makeAction(
        this, {"takeOverOrHandBack", tr("Take &Over or Hand Back"), "person", tr("Ctrl+Shift+T")},
        [this] {
            Docks::reveal(docks_->panel<PlayerPanel>());
            docks_->panel<PlayerPanel>().toggle();
        }));
    menu.addAction(makeAction(this, {"outsideAgents", tr("O&utside Agents…"), "link"},
                              [this] { Docks::reveal(docks_->panel<AgentsPanel>()); }));
}

void MainWindow::fillExportMenu(QMenu& menu) {
    QAction* exportHtn =
        makeAction(this, {"exportHtn", tr("&Export HTN…"), "export", exportKeys}, [this] {
            commitTyping();
            openOnce(new ExportDialog(session_, this));
        });
    QAction* verify = makeAction(
        this, {"verify", tr("&Verify HTN Against Tree…"), "check", tr("Ctrl+Shift+E")}, [this] {
            commitTyping();
            delete findChild<VerifyDialog*>();
            auto* dialog = new VerifyDialog(session_, this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->show(); // Work goes on meanwhile, and so does the window of a difference.
        });
    QAction* logs = makeAction(this, {"writeLogs", tr("Write CSV &Logs…"), "table"}, [this] {
        commitTyping();
        openOnce(new LogsDialog(session_, this));
    });
    for (QAction* action : {verify, logs}) {
        action->setEnabled(session_.scene() != nullptr);
        connect(&session_.run(), &RunControl::sceneChanged, action,
                [action] { action->setEnabled(true); });
    }
    connect(qobject_cast<StatusLine*>(statusBar()), &StatusLine::exportRequested, exportHtn,
            &QAction::trigger);
    menu.addActions({exportHtn, verify});
    menu.addSeparator();
    addInteropExports(menu, parts());
    menu.addAction(logs);
    addPictureCommands(menu, parts());

    exportHtn->setIconText(tr("Export HTN"));
    transport_->addSeparator();
    transport_->addWidget(buttonFor(exportHtn, Qt::ToolButtonTextBesideIcon));
}

void MainWindow::showWelcome() {
    delete findChild<WelcomePage*>();
    new WelcomePage(session_,
                    {findChild<QAction*>("newProject"), findChild<QAction*>("openFolder"),
                     findChild<QAction*>("tutorial"), findChild<QAction*>("firstAmbush")},
                    graph_);
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value(geometryKey).toByteArray())) {
        // A little short of the screen, which leaves room for the window's frame.
        resize((screen()->availableSize() * 0.96).boundedTo({1920, 1200}));
        if (width() < roomyWidth) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    resetLayout();
    if (settings.value(panelsKey, docks_->names()).toStringList() == docks_->names() &&
        restoreState(settings.value(docksKey).toByteArray(), layoutVersion)) {
        halves_->restoreState(settings.value(halvesKey).toByteArray());
    }
}

void MainWindow::resetLayout() {
    graph_->besideAction()->setChecked(false);
    docks_->reset();
    halves_->setSizes({width() * 54 / 100, width() * 46 / 100});
}

/// Two graphs need more than a half of the window, and give it back afterward.
void MainWindow::makeRoomForHtn(bool needed) {
    if (!needed) {
        halves_->restoreState(halvesForOneGraph_);
        return;
    }
    halvesForOneGraph_ = halves_->saveState();
    const int wanted =
        std::max(graph_->width(), std::min(halves_->width() * 74 / 100, widthOfTwoGraphs));
    halves_->setSizes({wanted, halves_->width() - wanted});
}

/// Turning to a half of the window turns Undo and Save to its document, if that has a history.
void MainWindow::followFocus(const QWidget* focused) {
    OpenDocument* document = nullptr;
    if (graph_->isAncestorOf(focused) && !session_.shownTask().empty()) {
        // Even with none, or Undo in a script would change a tree that is out of sight.
        session_.workspace().activate(session_.workspace().find(session_.shownTask()));
    } else if (graph_->isAncestorOf(focused)) {
        document = session_.shown();
    } else if (scene_->isAncestorOf(focused)) {
        document = session_.scene();
    }
    if (document && document->history().count() > 0) {
        session_.workspace().activate(document);
    }
}

void MainWindow::showTitle() {
    const OpenDocument* document = session_.scene() ? session_.scene() : session_.shown();
    QString name = document ? document->fileName() : tr("Sandtable");
    if (const auto recording = recordingAround(session_.run().scene())) {
        name = toQString(recording->filename());
    }
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*]");
    setWindowModified(!session_.workspace().modifiedDocuments().empty());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!closeStudyWindows(*this) || !files_->mayQuit()) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    settings.setValue(docksKey, saveState(layoutVersion));
    settings.setValue(panelsKey, docks_->names());
    settings.setValue(halvesKey, graph_->besideAction()->isChecked() ? halvesForOneGraph_
                                                                     : halves_->saveState());
    event->accept();
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        session_.workspace().refresh(); // The user may be back from a text editor.
        session_.transfer().refresh();
    }
    QMainWindow::changeEvent(event);
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget) {
        return false;
    }
    if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = dynamic_cast<QFocusEvent*>(event)->reason();
        focusCameByKey_ = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
    } else if (event->type() == QEvent::ShortcutOverride) {
        return decideShortcut(*widget, *dynamic_cast<QKeyEvent*>(event));
    } else if (event->type() == QEvent::MouseButtonPress && transport_->isAncestorOf(widget) &&
               !widget->hasFocus() && isTyping()) {
        // What was typed takes effect before the run moves, and Space is for the run again.
        halves_->setFocus();
    }
    return false;
}

/// Settles the keys that both the window and the focused widget have a use for. Returns whether
/// this is one of them.
bool MainWindow::decideShortcut(const QWidget& focused, QKeyEvent& event) const {
    const bool isPressable = focused.inherits("QAbstractButton") || focused.inherits("QComboBox");
    // In an open menu a letter chooses an item, and must not reach the graph's or scene's keys.
    const bool isInMenu = focused.inherits("QMenu") || focused.inherits("QMenuBar");
    if ((event.key() == Qt::Key_Space && isPressable && focusCameByKey_) ||
        (isInMenu && event.modifiers() == Qt::NoModifier)) {
        event.accept();
        return true;
    }
    // Under X11 a text field would take this for "end of line".
    return event.keyCombination() == exportKeys;
}

} // namespace sandtable::ide
