#pragma once

#include "ide/graph/camera.h"
#include "ide/graph/diagram.h"
#include "ide/graph/drag.h"
#include "minds/behavior_view.h"
#include "model/tree.h"

#include <QWidget>
#include <functional>
#include <memory>
#include <set>

class QFrame;
class QVariantAnimation;

namespace sandtable::ide {

class GraphMinimap;

/// Shows a graph of nodes with their problems and live status, and lets the user pan, zoom and
/// select. It knows no workspace: everything is handed to it, and it keeps copies.
class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    struct Command {
        const char* name; ///< The action's object name.
        QString text;
        std::string_view icon;
        QList<QKeySequence> keys;
    };

    /// Those of the file on show. Each marks the node that its Location::subject names.
    void setDiagnostics(std::span<const Diagnostic> diagnostics);
    /// For the file on show. They stay through its edits, until the next are set.
    void setBadges(std::map<NodeId, NodeBadges> badges);
    /// Likewise. A node that it lacks is drawn as usual.
    void setHeat(HeatMap heat);

    /// For the file on show, like the badges. The debugger stands at `stoppedAt`, unless it is
    /// empty.
    void setBreakMarks(std::map<NodeId, BreakMark> marks, const NodeId& stoppedAt);

    /// Null when nothing runs this file. Call it for every frame: it repaints only what changed.
    /// With the `behavior` that the call is of, an HTN also shows which trigger fired.
    void setLive(const CallView* call, const BehaviorView* behavior = nullptr);

    /// Draws the eye to these nodes without selecting them, and scrolls to them if they are new.
    void setLit(std::vector<NodeId> nodes);
    [[nodiscard]] const std::vector<NodeId>& lit() const { return lit_; }

    /// Emits nothing, and scrolls to the last node if the selection is new.
    void setSelection(const std::vector<NodeId>& nodes);
    /// In the order of choosing.
    [[nodiscard]] const std::vector<NodeId>& selection() const { return selection_; }

    void setArrangement(Arrangement arrangement);
    [[nodiscard]] Arrangement arrangement() const { return diagram_.arrangement(); }

    /// For a View menu, separators included. Their keys work while this widget has the focus.
    [[nodiscard]] QList<QAction*> viewActions() const { return viewActions_; }

    /// Offers it first in the context menu of every node, which is then the selected one.
    void addNodeAction(QAction* action) { nodeActions_.push_back(action); }

    /// In this widget's coordinates. Empty for an unknown id.
    [[nodiscard]] QRectF boxOf(const NodeId& node) const;
    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    [[nodiscard]] const GraphCamera& camera() const { return camera_; }
    /// As it is drawn now.
    [[nodiscard]] Status statusOf(const NodeId& node) const;

Q_SIGNALS:
    /// The user has selected other nodes.
    void selectionChanged();
    /// The user wants the subtree or nested HTN that this node refers to, as the node spells it.
    void openRequested(const sandtable::NodeId& node, const std::string& reference);
    /// The user has chosen another arrangement, which is worth remembering.
    void arrangementChanged();

protected:
    explicit GraphCanvas(QWidget* parent);

    void showNodes(std::vector<DiagramNode> nodes, const Path& file,
                   std::vector<DiagramAnnotation> annotations);
    /// A collapsed branch opens for a selected node inside it, and stays open until this is called.
    void forgetOpening(const NodeId& node) { opened_.erase(node); }
    void refold();
    /// Pans so that the node's corner is at that place in the pane.
    void keepInPlace(const NodeId& node, QPointF corner);
    void revealBox(const QRectF& box);
    /// Whole, if they fit, and in any case the current node.
    void revealSelectedBranches();
    /// Carries on a drag that began in another widget, until the left button is released.
    void takeOverDrag(std::unique_ptr<GraphDrag> drag);
    /// Selects on the user's behalf, and scrolls to the last node.
    void choose(const std::vector<NodeId>& nodes);
    void chooseInPlace(const std::vector<NodeId>& nodes);
    /// As much of the graph as stays readable, refitted to the pane until the user pans, zooms or
    /// edits.
    void showOpeningView();
    /// The node selected last, or noNode.
    [[nodiscard]] std::size_t current() const;
    [[nodiscard]] Diagram& editDiagram() { return diagram_; }

    QAction* addCommand(const Command& command, const std::function<void()>& perform);
    QAction* makeSeparator();
    /// Puts a button for it first among those that float over the graph.
    void addTool(QAction* action);

    /// The node whose port or body lies there, or noNode.
    [[nodiscard]] virtual std::size_t nodeUnder(QPointF point) const;
    /// What dragging from `point` on `node`, which may be noNode, does. Null pans.
    virtual std::unique_ptr<GraphDrag> startDrag(std::size_t node, QPointF point);
    /// A click that did not become a drag. `node` may be noNode.
    virtual void clicked(std::size_t /*node*/, QPointF /*point*/) {}
    /// A double click or Enter. `node` may be noNode.
    virtual void activate(std::size_t node, QPointF point);
    [[nodiscard]] virtual QList<QAction*> contextActions(std::size_t node, QPointF point);
    [[nodiscard]] virtual bool isEditable() const { return false; }
    [[nodiscard]] virtual Qt::CursorShape cursorOverBackground(QPointF /*point*/) const {
        return Qt::ArrowCursor;
    }
    /// The nodes or the selection have changed.
    virtual void refresh() {}
    virtual void cameraMoved() {}

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// A mouse button that is down.
    struct Press {
        QPointF at;
        Qt::MouseButton button = Qt::NoButton;
        bool extends = false; ///< Whether Shift or Ctrl was held.
        std::size_t node = noNode;
        bool moved = false;
    };

    void createViewActions();
    void createTools();
    void markSelection(std::vector<NodeId> nodes);
    void markFolds(std::span<DiagramNode> nodes);
    void openToSelection();
    void markProblems();
    void markBadges();
    void markBreaks();
    void markHeat();
    void markLit();
    void repaintNode(std::size_t node);
    void setHovered(std::size_t node);
    void followRunningNode();

    [[nodiscard]] QRectF pane() const;
    /// Pans just enough for the node to show, clear of the buttons and the minimap.
    [[nodiscard]] GraphCamera revealing(GraphCamera camera, std::size_t node) const;
    void frameSelection();
    void revealCurrent();
    /// As many as fit, and the first in any case.
    [[nodiscard]] GraphCamera revealingLit(GraphCamera camera) const;
    /// On the user's behalf: the view no longer fits itself to the pane.
    void moveCamera(const GraphCamera& camera);
    void glideTo(const GraphCamera& camera);
    void setCamera(const GraphCamera& camera);
    void placeOverlays();

    void beginDrag();
    void cancelDrag();
    void endPress();

    Diagram diagram_;
    Path file_;
    std::vector<NodeId> selection_;
    std::vector<NodeId> lit_;
    std::set<NodeId> opened_;
    std::vector<Diagnostic> diagnostics_;
    std::map<NodeId, NodeBadges> badges_;
    std::map<NodeId, BreakMark> breakMarks_;
    NodeId stoppedAt_;
    HeatMap heat_;
    NodeId followed_;

    GraphCamera camera_;
    std::map<Path, GraphCamera> leftViews_;
    bool fitsItself_ = true;
    QVariantAnimation* glide_;

    Press press_;
    QPointF pointer_;
    std::unique_ptr<GraphDrag> drag_;
    std::size_t hovered_ = noNode;

    GraphMinimap* minimap_;
    QFrame* tools_;
    QList<QAction*> viewActions_;
    QList<QAction*> nodeActions_;
    QList<QAction*> arrangementActions_;
    QAction* frameAction_ = nullptr;
    QAction* followAction_ = nullptr;
    QAction* minimapAction_ = nullptr;
};

} // namespace sandtable::ide
