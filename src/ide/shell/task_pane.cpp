#include "ide/shell/task_pane.h"

#include "ide/decisions/data_page.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/node_problems.h"
#include "ide/scripts/find_bar.h"
#include "ide/scripts/lua_editor.h"
#include "ide/scripts/task_page.h"
#include "ide/shell/actions.h"
#include "ide/shell/help/help.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QStackedWidget>
#include <algorithm>

namespace sandtable::ide {

TaskPane::TaskPane(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      standing_(plainLabel({}, "muted")),
      bar_(new QWidget),
      stack_(new QStackedWidget) {
    scriptActions_ = {
        makeAction(this, {"findInScript", tr("&Find in Script…"), "search", QKeySequence::Find},
                   [this] { page()->findBar().open(); }),
        makeAction(this, {"completeName", tr("&Complete the Name"), {}, tr("Ctrl+Space")},
                   [this] { page()->editor().complete(); }),
        makeAction(this, {"commentLines", tr("Comment &Lines Out or In"), {}, tr("Ctrl+/")},
                   [this] { page()->editor().toggleComments(); })};
    for (QAction* action : std::as_const(scriptActions_)) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        addAction(action);
    }
    QAction* manual =
        makeAction(this, {"ownTasksManual", tr("Manual for This Kind of File"), "help"}, [this] {
            showManual(*qobject_cast<QMainWindow*>(window()),
                       dataPage() ? tr("Manual") : tr("Your Own Tasks"),
                       dataPage() ? dataPage()->manualPage() : "own-tasks.md");
        });

    standing_->setObjectName("taskStanding");
    standing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(bar_);
    row->setContentsMargins(spacing::medium, spacing::tiny, spacing::small, spacing::tiny);
    row->addWidget(standing_, 1);
    row->addWidget(buttonFor(manual));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar_);
    column->addWidget(stack_, 1);
    setAutoFillBackground(true);

    connect(&session.workspace(), &Workspace::documentsChanged, this, &TaskPane::followDocuments);
    connect(&session.workspace(), &Workspace::catalogChanged, this, &TaskPane::showStanding);
    connect(&session.workspace(), &Workspace::problemsChanged, this, &TaskPane::showStanding);
    connect(&session, &Session::shownTaskChanged, this, &TaskPane::showPage);
    connect(&session, &Session::problemChosen, this, [this](const Diagnostic& problem) {
        if (normalPath(problem.where.file) == session_.shownTask()) {
            dataPage() ? dataPage()->showProblem(problem) : page()->showProblem(problem);
        }
    });
    followDocuments();
    showPage();
}

void TaskPane::addPlaceholderAction(QAction* action) {
    placeholderButton_ = buttonFor(action, Qt::ToolButtonTextBesideIcon);
    qobject_cast<QBoxLayout*>(bar_->layout())->insertWidget(1, placeholderButton_);
    showStanding();
}

TaskPage* TaskPane::page() const {
    return qobject_cast<TaskPage*>(shownPage());
}

DataPage* TaskPane::dataPage() const {
    return qobject_cast<DataPage*>(shownPage());
}

QWidget* TaskPane::shownPage() const {
    const auto found = pages_.find(session_.workspace().find(session_.shownTask()));
    return found == pages_.end() ? nullptr : found->second;
}

void TaskPane::followDocuments() {
    const std::vector<OpenDocument*> open = session_.workspace().documents();
    for (auto entry = pages_.begin(); entry != pages_.end();) {
        if (std::ranges::count(open, entry->first) == 0) {
            delete entry->second;
            entry = pages_.erase(entry);
        } else {
            ++entry;
        }
    }
    for (OpenDocument* document : open) {
        if (document->task() && !pages_.contains(document)) {
            auto* added = new TaskPage(session_, *document);
            added->editor().addActions(scriptActions_);
            pages_[document] = added;
            stack_->addWidget(added);
        } else if (document->isText() && !pages_.contains(document)) {
            stack_->addWidget(pages_[document] = new DataPage(session_, *document));
        }
    }
    showStanding();
}

void TaskPane::showPage() {
    QWidget* shown = shownPage();
    setVisible(shown != nullptr);
    for (QAction* action : std::as_const(scriptActions_)) {
        action->setEnabled(page() && page()->isScript());
    }
    if (shown) {
        stack_->setCurrentWidget(shown);
        shown->setFocus();
        showStanding();
    }
}

/// Says whether runs use what is on show.
void TaskPane::showStanding() {
    if (dataPage()) {
        standing_->setText(dataPage()->purpose());
        if (placeholderButton_) {
            placeholderButton_->hide();
        }
    }
    if (!page()) {
        return;
    }
    const OpenDocument& document = *session_.workspace().find(session_.shownTask());
    const Path inForce = session_.fileOfTask(stemOf(document.path()));
    if (placeholderButton_) {
        placeholderButton_->setVisible(!page()->isScript() && inForce == document.path());
    }
    if (!inForce.empty() && inForce != document.path()) {
        standing_->setText(tr("Not used: %1 has taken over.").arg(toQString(inForce.filename())));
    } else if (!page()->isScript()) {
        standing_->setText(tr("A placeholder. Changes take effect at once."));
    } else if (document.contentInForce() != document.content()) {
        standing_->setText(tr("Save to use these changes, also in mid-run."));
    } else if (std::ranges::count(problemsOf(session_, document.path(), {}), Severity::Error,
                                  &Diagnostic::severity) > 0) {
        standing_->setText(tr("It has errors. A run keeps the last version that had none."));
    } else {
        standing_->setText(tr("A Lua task. Runs use it as it is here."));
    }
}

} // namespace sandtable::ide
