#pragma once

#include <QTreeWidget>

namespace sandtable::ide {

/// Adds or removes rows at the end of a flat list. The others stay to be filled anew, so that the
/// selection and the scroll position last.
inline void setRowCount(QTreeWidget& list, int count) {
    while (list.topLevelItemCount() > count) {
        delete list.topLevelItem(list.topLevelItemCount() - 1);
    }
    while (list.topLevelItemCount() < count) {
        list.addTopLevelItem(new QTreeWidgetItem);
    }
}

} // namespace sandtable::ide
