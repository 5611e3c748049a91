#pragma once

#include "ide/graph/graph_canvas.h"
#include "model/edit.h"
#include "tasks/catalog.h"

namespace sandtable::ide {

/// Draws a behavior tree, and turns gestures into edits. It never changes the tree itself.
class TreeEditor : public GraphCanvas {
    Q_OBJECT

public:
    explicit TreeEditor(std::shared_ptr<const Catalog> catalog, QWidget* parent = nullptr);

    /// Call it after every change. While `file` stays the same, so do the view and the selection,
    /// and a file that comes back is shown as it was left.
    void setTree(const Tree& tree, const Path& file);

    /// For an Edit menu, separators included. Their keys work while this widget has the focus.
    [[nodiscard]] QList<QAction*> editActions() const;

Q_SIGNALS:
    /// Apply it as one step of the history, and call setTree.
    void editRequested(const sandtable::Edit& edit);
    /// The user has asked for the selected node's arguments: show the inspector and focus it.
    void inspectRequested();
};

} // namespace sandtable::ide
