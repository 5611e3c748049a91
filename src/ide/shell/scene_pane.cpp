#include "ide/shell/scene_pane.h"

#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/banner.h"
#include "ide/shell/editing/scene_editing.h"
#include "ide/shell/editing/scene_tool_bar.h"
#include "ide/shell/model_feed.h"
#include "ide/shell/pane_tabs.h"
#include "ide/viewport/scene_view.h"
#include "ide/viewport/view_actions.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>

namespace sandtable::ide {

ScenePane::ScenePane(Session& session, QAction* open, QAction* showProblems, QWidget* parent)
    : QFrame(parent),
      session_(session),
      title_(new QTabBar),
      errors_(new Banner(showProblems)),
      stored_(new Banner(
          makeAction(this, {"runAnew", tr("Run It Anew")}, [this] { session_.run().restart(); }))),
      view_(new SceneView),
      hint_(new EmptyHint("scene", tr("No scene is open"),
                          tr("A scene puts people and buildings on the ground, and gives them "
                             "behaviors to run."))),
      editing_(new SceneEditing(session, *view_, this)),
      tools_(new SceneToolBar(session, *view_)) {
    setAccessibleName(tr("Scene"));
    setProperty("role", "bar");
    hint_->offer(open);
    hint_->setAutoFillBackground(true);
    hint_->cover(view_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(title_);
    column->addWidget(tools_);
    column->addWidget(errors_);
    column->addWidget(stored_);
    column->addWidget(view_, 1);

    setUpTitle();
    connect(new ModelFeed(session, this), &ModelFeed::changed, view_, &SceneView::showModels);
    connect(&session.playback(), &Playback::frameChanged, this, &ScenePane::showFrame);
    connect(&session.selection(), &Selection::changed, this, &ScenePane::showSelection);
    connect(&session.workspace(), &Workspace::documentsChanged, this, &ScenePane::showTitle);
    connect(&session.run(), &RunControl::sceneChanged, this, [this] {
        view_->awaitScene(toQString(stemOf(session_.run().scene())));
        view_->showFrame(nullptr);
        showTitle();
    });
    showTitle();
    showSelection();
}

void ScenePane::setUpTitle() {
    title_->addTab(icon("scene"), {});
    title_->setAccessibleName(tr("Open scene"));
    title_->setExpanding(false);
    title_->setStyleSheet(paneTabStyle);
    title_->setElideMode(Qt::ElideRight);
    title_->setUsesScrollButtons(false);
    title_->setFocusPolicy(Qt::NoFocus);
    connect(title_, &QTabBar::tabBarClicked, this,
            [this] { session_.workspace().activate(session_.scene()); });
}

void ScenePane::fill(QMenu& menu) {
    menu.addMenu(view_->viewActions().place);
    tools_->fill(menu);
    menu.addSeparator();
    editing_->fill(menu);
    menu.addSeparator();
    menu.addActions({view_->viewActions().frame, view_->viewActions().follow,
                     view_->viewActions().chase, view_->viewActions().firstPerson,
                     view_->viewActions().topDown});
    menu.addMenu(view_->viewActions().layers);
}

void ScenePane::showTitle() {
    const OpenDocument* scene = session_.scene();
    hint_->setVisible(scene == nullptr);
    title_->setTabText(0, scene ? withoutMnemonics(toQString(stemOf(scene->path()))) +
                                      (scene->isModified() ? " •" : "")
                                : tr("Scene"));
    title_->setTabToolTip(0, scene ? plainTooltip(toQString(displayPath(scene->path()))) : "");
}

void ScenePane::showFrame() {
    const Playback& playback = session_.playback();
    view_->showFrame(playback.frame(), playback.isPlaying());
    stored_->setText(session_.run().caveat());
    errors_->setText(playback.frame() && !playback.canPlay()
                         ? tr("The scene cannot run until its errors are fixed.")
                         : QString());
}

void ScenePane::showSelection() {
    const Selection& selection = session_.selection();
    view_->setSelection(selection.objects());
    const bool isLiveNode = selection.nodes().size() == 1 && !selection.behavior().empty();
    view_->highlightNode(isLiveNode ? toQString(selection.prefix() + selection.nodes().front())
                                    : QString());
}

} // namespace sandtable::ide
