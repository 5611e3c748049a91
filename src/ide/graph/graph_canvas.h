#pragma once

#include "ide/graph/layout.h"
#include "minds/behavior_view.h"
#include "model/tree.h"

#include <QWidget>
#include <memory>

namespace sandtable::ide {

class Diagram;
struct DiagramNode;

/// Shows a graph of nodes with their problems and live status, and lets the user pan, zoom and
/// select. It knows no workspace: everything is handed to it, and it keeps copies.
class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    ~GraphCanvas() override;

    /// Those of the file on show. Each marks the node that its Location::subject names.
    void setDiagnostics(std::span<const Diagnostic> diagnostics);

    /// Null when nothing runs this file. Call it for every frame: it repaints only what changed.
    void setLive(const CallView* call);

    /// Emits nothing, and scrolls to the last node if the selection is new.
    void setSelection(const std::vector<NodeId>& nodes);
    /// In the order of choosing.
    [[nodiscard]] const std::vector<NodeId>& selection() const;

    void setArrangement(Arrangement arrangement);
    [[nodiscard]] Arrangement arrangement() const;

    /// For a View menu, separators included. Their keys work while this widget has the focus.
    [[nodiscard]] QList<QAction*> viewActions() const;

    /// In this widget's coordinates. Empty for an unknown id.
    [[nodiscard]] QRectF boxOf(const NodeId& node) const;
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
};

} // namespace sandtable::ide
