#include "ide/panels/excerpt_list.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/list_rows.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

constexpr qsizetype longestExcerptCell = 400;

} // namespace

QTreeWidget* makeExcerptList(const QString& accessibleName, const QStringList& headings) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(accessibleName);
    list->setHeaderLabels(headings);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setMinimumHeight(2 * spacing::huge);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    list->header()->setSectionResizeMode(list->columnCount() - 1, QHeaderView::ResizeToContents);
    return list;
}

void fillExcerptList(QTreeWidget& list, const std::vector<QStringList>& rows) {
    const int count = static_cast<int>(rows.size());
    setRowCount(list, count);
    for (int row = 0; row < count; ++row) {
        QTreeWidgetItem* item = list.topLevelItem(row);
        for (int column = 0; column < list.columnCount(); ++column) {
            const QString text =
                rows[static_cast<std::size_t>(row)].value(column).left(longestExcerptCell);
            const bool saysWhere = column >= list.columnCount() - 2;
            item->setText(column, text);
            item->setToolTip(column, plainTooltip(text));
            item->setForeground(column, saysWhere ? theme().mutedText : theme().text);
        }
    }
}

QStringList cellsOf(const Excerpt& excerpt) {
    return {toQString(excerpt.line()), toQString(excerpt.place).simplified(),
            toQString(excerpt.file.filename())};
}

} // namespace sandtable::ide
