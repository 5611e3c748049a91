#pragma once

#include "ide/graph/graph_canvas.h"
#include "ide/graph/node_choices.h"
#include "ide/graph/tree_drags.h"

class QLineEdit;
class QMenu;

namespace sandtable {
class Project;
}

namespace sandtable::ide {

class AnnotationField;
class EmptyHint;
class NodePalette;

/// Draws a behavior tree or an HTN, and turns gestures into edits. It never changes the document.
class TreeEditor : public GraphCanvas {
    Q_OBJECT

public:
    explicit TreeEditor(std::shared_ptr<const Catalog> catalog, QWidget* parent = nullptr);
    ~TreeEditor() override;

    /// Call it after every change. While `file` stays the same, so do the view and the selection,
    /// and a file that comes back is shown as it was left.
    void setTree(const Tree& tree, const Path& file);
    void setHtn(const Htn& htn, const Path& file);

    /// Lets subtrees show in place. The project is that of the file on show.
    void findSubtreesIn(std::function<const Project&()> project) {
        findProject_ = std::move(project);
    }
    /// The palette lists those too, wherever a leaf can be added to a tree.
    void offerSubtrees(std::function<std::vector<NodeChoice>()> list) {
        listSubtrees_ = std::move(list);
    }
    /// The files that show in place, by the prefix of their nodes' ids: "a/", "a/b/".
    [[nodiscard]] const std::map<std::string, Path>& shownSubtrees() const {
        return shownSubtrees_;
    }
    /// Call it when one of those has changed.
    void redraw();

    /// The next setTree or setHtn draws with it.
    void setCatalog(std::shared_ptr<const Catalog> catalog);
    /// Answers the palette's last question with that type, if there is one of the name.
    void chooseType(const std::string& type);
    /// It gets a double click on a node first, and returns whether it has opened something.
    void setOpener(std::function<bool(const NodeId&)> open) { open_ = std::move(open); }

    /// For an Edit menu, separators included. Their keys work while this widget has the focus.
    [[nodiscard]] QList<QAction*> editActions() const { return editActions_; }

    /// Adds a command to those, and to the context menu of nodes. It is enabled while `applies`,
    /// which is asked again whenever the tree or the selection changes.
    QAction* addEdit(const Command& command, std::function<bool()> applies,
                     const std::function<void()>& perform);

    /// Adds a command for the whole tree to the context menu of the background.
    void offerForTree(QAction* command) { backgroundActions_.append(command); }

    /// For an HTN, its tree form.
    [[nodiscard]] const Tree& tree() const { return tree_; }
    /// The node selected last. Empty if there is none in this file.
    [[nodiscard]] NodeId currentId() const;
    /// The selected nodes that lie under no other selected one, in the order of the document.
    [[nodiscard]] std::vector<NodeId> selectedBranchIds() const;

Q_SIGNALS:
    /// Apply it as one step of the history, and call setTree.
    void editRequested(const sandtable::Edit& edit);
    /// The user has asked for the selected node's arguments: show the inspector and focus it.
    void inspectRequested();
    /// The palette has nothing of that name. Make it, and call chooseType.
    void placeholderRequested(const QString& name);
    /// The user has shown or hidden a subtree, whose status and problems may be wanted.
    void subtreesChanged();

protected:
    [[nodiscard]] std::size_t nodeUnder(QPointF point) const override;
    std::unique_ptr<GraphDrag> startDrag(std::size_t node, QPointF point) override;
    void clicked(std::size_t node, QPointF point) override;
    void activate(std::size_t node, QPointF point) override;
    [[nodiscard]] QList<QAction*> contextActions(std::size_t node, QPointF point) override;
    [[nodiscard]] bool isEditable() const override { return true; }
    [[nodiscard]] Qt::CursorShape cursorOverBackground(QPointF point) const override;
    void refresh() override;
    void cameraMoved() override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Which of the palette's choices suit a gesture.
    enum class Offer : std::uint8_t { All, Parents, SingleNodes };

    void take(Tree tree, const Path& file);
    void createEditActions();
    void createNodeActions();
    void createMoveActions();
    /// Puts the edit actions from `first` on into a submenu.
    QMenu* foldIntoMenu(qsizetype first, const QString& title);
    [[nodiscard]] DragContext dragContext();
    [[nodiscard]] std::function<bool()>
    ifCurrent(std::function<bool(const DiagramNode&)> holds) const;
    void request(const std::optional<Proposal>& proposal);

    /// Opens the palette for a node to go under or after `anchor`, which may be empty.
    void askForNode(const NodeId& anchor, QPointF point);
    void askForLooseNode(QPointF point);
    void askForNodeOnEdge(const EdgePlace& edge, QPointF point);
    void askForWrapper();
    void askForType();
    void ask(const QString& prompt, Offer offer, QPointF point,
             std::function<std::optional<Proposal>(const Node&)> propose);

    void copySelection();
    void paste();
    void deleteSelection();
    void shiftAmongSiblings(int steps);
    void selectEverything();
    void beginRename();
    void endRename(bool keeps);

    void createFoldingActions();
    void toggleFolding(std::vector<std::size_t> nodes);
    /// Opens the file that a node of a subtree on show is in, at that node.
    void openAtGuest(std::size_t guest);

    void createAnnotationActions();
    [[nodiscard]] std::size_t annotationUnder(QPointF point) const;
    std::unique_ptr<GraphDrag> startAnnotationDrag(QPointF point);
    void pickAnnotation(std::size_t index);
    void markPicked();
    /// Beside the selected node, or else at `point`.
    void addComment(QPointF point);
    void addAnnotation(Annotation annotation, std::string description);
    void revisePicked(std::string description, const std::function<void(Annotation&)>& revise);
    void deletePicked();
    void beginWriting();
    void placeAnnotationField();

    std::shared_ptr<const Catalog> catalog_;
    bool hasNewCatalog_ = false;
    std::function<bool(const NodeId&)> open_;
    Tree tree_;
    std::optional<Path> file_;

    NodePalette* palette_;
    std::function<std::optional<Proposal>(const Node&)> proposeWithChoice_;
    QLineEdit* nameField_;
    NodeId renamed_;
    EmptyHint* emptyHint_;
    AnnotationField* annotationField_;
    std::size_t picked_ = noNode; ///< The selected comment or frame. No node is selected then.

    std::function<const Project&()> findProject_;
    std::function<std::vector<NodeChoice>()> listSubtrees_;
    std::map<Path, std::set<std::string>> expanded_; ///< The addresses of Subtree nodes, by file.
    std::map<std::string, Path> shownSubtrees_;

    QList<QAction*> editActions_;
    /// Each action with what must hold for it to be enabled.
    std::vector<std::pair<QAction*, std::function<bool()>>> guards_;
    QAction* nest_ = nullptr;
    QAction* disable_ = nullptr;
    QAction* insertHere_ = nullptr;
    QMenu* markupMenu_ = nullptr; ///< The menu of a node has its actions directly.
    QPointF menuPoint_;
    QList<QAction*> backgroundActions_;
    QList<QAction*> backgroundOnly_; ///< Edit actions that the menu of a node leaves out.
    QList<QAction*> annotationActions_;
};

} // namespace sandtable::ide
