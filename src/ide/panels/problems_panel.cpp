#include "ide/panels/problems_panel.h"

#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/value_text.h"
#include "ide/state/session.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTreeWidget>

namespace sandtable::ide {

ProblemsPanel::ProblemsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      list_(new QTreeWidget),
      hint_(new EmptyHint("success", tr("No problems"),
                          tr("Mistakes in the open scene and trees show here as you edit."))) {
    list_->setAccessibleName(tr("Problems of the open documents"));
    list_->setHeaderLabels({tr("Problem"), tr("Node or object"), tr("File")});
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setMinimumHeight(2 * spacing::huge);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(list_);
    hint_->cover(list_);
    setFocusProxy(list_);

    auto* copy = new QAction(icon("copy"), tr("Copy All"), list_);
    list_->addAction(copy);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(copy, &QAction::triggered, this, [this] {
        QString text;
        for (const Diagnostic& problem : problems_) {
            text += toQString(toString(problem)) + '\n';
        }
        QGuiApplication::clipboard()->setText(text);
    });
    connect(list_, &QTreeWidget::itemClicked, this, &ProblemsPanel::jumpTo);
    connect(list_, &QTreeWidget::itemActivated, this, &ProblemsPanel::jumpTo);
    connect(&session.workspace(), &Workspace::problemsChanged, this, &ProblemsPanel::refresh);
    connect(themeSignals(), &ThemeSignals::changed, this, &ProblemsPanel::refresh);
    refresh();
}

/// Rows are reused, so that the current one and the scroll position outlast a new check.
void ProblemsPanel::refresh() {
    problems_ = session_.workspace().problems();
    const int count = static_cast<int>(problems_.size());
    while (list_->topLevelItemCount() > count) {
        delete list_->topLevelItem(count);
    }
    for (int row = 0; row < count; ++row) {
        const Diagnostic& problem = problems_[static_cast<std::size_t>(row)];
        QTreeWidgetItem* item = row < list_->topLevelItemCount() ? list_->topLevelItem(row)
                                                                 : new QTreeWidgetItem(list_);
        const int line = problem.where.position.line;
        item->setIcon(0, problem.severity == Severity::Error ? icon("error", &Theme::error)
                                                             : icon("warning", &Theme::warning));
        item->setText(0, textOfProblem(problem).replace('\n', ". "));
        item->setText(1, subjectOf(problem.where));
        item->setText(2, toQString(Path(problem.where.file).filename()) +
                             (line > 0 ? ':' + QString::number(line) : QString()));
        for (int column = 0; column < list_->columnCount(); ++column) {
            item->setToolTip(column, plainTooltip(toQString(toString(problem))));
            item->setForeground(column, column == 0 ? theme().text : theme().mutedText);
        }
    }
    hint_->setVisible(problems_.empty());
}

/// A node goes by its name or type, since its id shows nowhere else.
QString ProblemsPanel::subjectOf(const Location& where) const {
    const Path file = normalPath(where.file);
    const auto* tree = session_.workspace().projectOf(file).find<Tree>(file);
    const Node* node =
        tree != nullptr && !where.subject.empty() ? findNode(*tree, where.subject) : nullptr;
    if (node == nullptr) {
        return toQString(where.subject);
    }
    return toQString(node->name.empty() ? node->type : node->name);
}

void ProblemsPanel::jumpTo(QTreeWidgetItem* item) {
    const int row = list_->indexOfTopLevelItem(item);
    session_.jumpTo(Diagnostic(problems_.at(static_cast<std::size_t>(row))));
}

} // namespace sandtable::ide
