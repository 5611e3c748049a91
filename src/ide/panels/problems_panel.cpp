#include "ide/panels/problems_panel.h"

#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/fix_bar.h"
#include "ide/panels/fix_buttons.h"
#include "ide/panels/frame_feed.h"
#include "ide/panels/list_rows.h"
#include "ide/panels/marking_label.h"
#include "ide/panels/value_text.h"
#include "ide/state/session.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr int fixColumn = 3;
/// Finding a fix takes a check of its own. Further down, the context menu has them.
constexpr std::size_t mostRowsWithFixes = 30;
constexpr std::size_t mostFixesInRow = 2;
// In pixels, so that long names leave room for the problem itself.
constexpr int widestSubject = 180;
constexpr int widestFixes = 360;

} // namespace

ProblemsPanel::ProblemsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      list_(new QTreeWidget),
      hint_(new EmptyHint("success", tr("No problems"),
                          tr("Mistakes in the open scene and trees show here as you edit."))) {
    list_->setAccessibleName(tr("Problems of the open documents"));
    list_->setHeaderLabels({tr("Problem"), tr("Node or object"), tr("File"), tr("Fixes")});
    list_->header()->moveSection(fixColumn, 1);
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

    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this, &ProblemsPanel::showMenu);
    connect(list_, &QTreeWidget::itemClicked, this, &ProblemsPanel::jumpTo);
    connect(list_, &QTreeWidget::itemActivated, this, &ProblemsPanel::jumpTo);
    connect(&session.workspace(), &Workspace::problemsChanged, this, &ProblemsPanel::refresh);
    connect(themeSignals(), &ThemeSignals::changed, this, &ProblemsPanel::refresh);
    watchScreen(*this, [this] { showFixes(); });
    refresh();
}

void ProblemsPanel::refresh() {
    problems_ = session_.workspace().problems();
    const int count = static_cast<int>(problems_.size());
    setRowCount(*list_, count);
    for (int row = 0; row < count; ++row) {
        const Diagnostic& problem = problems_[static_cast<std::size_t>(row)];
        QTreeWidgetItem* item = list_->topLevelItem(row);
        const int line = problem.where.position.line;
        item->setIcon(0, problem.severity == Severity::Error ? icon("error", &Theme::error)
                                                             : icon("warning", &Theme::warning));
        item->setText(0, textOfProblem(problem).replace('\n', ". "));
        item->setText(
            1, fontMetrics().elidedText(subjectOf(problem.where), Qt::ElideMiddle, widestSubject));
        item->setText(2, toQString(Path(problem.where.file).filename()) +
                             (line > 0 ? ':' + QString::number(line) : QString()));
        for (int column = 0; column < list_->columnCount(); ++column) {
            item->setToolTip(column, plainTooltip(toQString(toString(problem))));
            item->setForeground(column, column == 0 ? theme().text : theme().mutedText);
        }
    }
    hint_->setVisible(problems_.empty());
    showFixes();
}

void ProblemsPanel::showFixes() {
    const std::size_t count = std::min(problems_.size(), mostRowsWithFixes);
    auto fixes = fixButtonsFor(session_, std::span(problems_).first(isOnScreen(*this) ? count : 0));
    fixes.resize(count);
    for (std::size_t row = 0; row < count; ++row) {
        QTreeWidgetItem* item = list_->topLevelItem(static_cast<int>(row));
        auto* bar = qobject_cast<FixBar*>(list_->itemWidget(item, fixColumn));
        if (bar == nullptr) {
            bar = new FixBar(QBoxLayout::LeftToRight);
            list_->setItemWidget(item, fixColumn, bar);
        }
        fixes[row].resize(std::min(fixes[row].size(), mostFixesInRow));
        bar->offer(fixes[row]);
        // One that can be read is worth two that cannot.
        if (fixes[row].size() > 1 && bar->sizeHint().width() > widestFixes) {
            bar->offer({fixes[row].front()});
        }
        bar->setMaximumWidth(widestFixes);
        item->setSizeHint(fixColumn,
                          bar->sizeHint().boundedTo(bar->maximumSize()) + QSize(spacing::large, 0));
    }
}

void ProblemsPanel::showMenu(QPoint point) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const int row = list_->indexOfTopLevelItem(list_->currentItem()); row >= 0) {
        const auto fixes =
            fixButtonsFor(session_, std::span(problems_).subspan(static_cast<std::size_t>(row), 1));
        for (const RowButton& fix : fixes.front()) {
            menu->addAction(icon(fix.icon), withoutMnemonics(fix.name), this, fix.press);
        }
        menu->addSeparator();
    }
    menu->addAction(icon("copy"), tr("Copy All"), this, [this] {
        QString text;
        for (const Diagnostic& problem : problems_) {
            text += toQString(toString(problem)) + '\n';
        }
        QGuiApplication::clipboard()->setText(markedText(session_, text));
    });
    menu->popup(list_->viewport()->mapToGlobal(point));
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
