#pragma once

#include "core/diagnostic.h"
#include "ide/graph/layout.h"
#include "ide/look/theme.h"
#include "model/markup.h"
#include "world/agent.h"

#include <QFont>
#include <QHash>
#include <QPainterPath>
#include <QStringList>
#include <map>
#include <string>
#include <unordered_map>

namespace sandtable::ide {

enum class Shape : std::uint8_t {
    Box,        ///< Composites and compound tasks.
    Chamfer,    ///< Decorators.
    Hexagon,    ///< Conditions and constraints.
    Rounded,    ///< Actions.
    Stack,      ///< Subtrees.
    Pill,       ///< Goals.
    Slant,      ///< Primitive tasks.
    SlantStack, ///< Those that add a nested HTN.
    Flag,       ///< Interrupt goals.
};

/// Lines of text, wrapped and ready to draw.
struct TextBlock {
    QStringList lines;
    QFont font;
    double lineHeight = 0;
    QSizeF size{0, 0};
};

/// A replan trigger, drawn in a frame of its own.
struct TriggerChip {
    QString name;
    QRectF box{}; ///< From the corner where the node's chips begin.
};

/// A term of an HTN node's test.
struct TermLine {
    QString text;
    int depth = 0;
};

/// What a node shows of its transfer to the target.
struct NodeBadges {
    struct Badge {
        std::string icon;
        QColor Theme::* color = &Theme::mutedText;
    };

    std::vector<Badge> badges; ///< Along its lower edge.
    QString text;              ///< For the tooltip.
};

/// What a node shows of its breakpoints. Of several, the last in this list shows.
enum class BreakMark : std::uint8_t { None, Off, Conditional, Plain };

/// What a node shows on a heat map.
struct NodeHeat {
    std::optional<double> share; ///< From 0 to 1. Nothing if the node never ran.
    QString figure;              ///< On its upper edge.
    QString text;                ///< For the tooltip.

    bool operator==(const NodeHeat&) const = default;
};
using HeatMap = std::map<std::string, NodeHeat>; ///< By node id.

/// What a node is to a state network.
enum class NetworkPart : std::uint8_t { None, Network, State, Transition };

/// A node as it is drawn, whichever kind of document it is from. All its text is plain.
struct DiagramNode {
    std::string id;
    std::size_t parent = noNode;
    Shape shape = Shape::Rounded;
    std::string icon;
    QColor Theme::* color = &Theme::action;
    QString title;                     ///< The author's name for it, or else its sentence.
    QString detail;                    ///< Smaller, under the title.
    std::vector<TriggerChip> triggers; ///< Under that.
    std::vector<TermLine> terms;       ///< In the order of NodeView::terms.
    QString help;                      ///< For the tooltip.
    std::string opens;                 ///< The file that it refers to, as the document spells it.
    bool isWalked = false; ///< Whether it is an HTN's, so that its status tells of a walk.
    bool loose = false;
    bool acceptsChild = false;
    std::optional<Vec2> pinned;
    NetworkPart part = NetworkPart::None;
    std::string leadsTo; ///< The id of a transition's state.
    bool interrupts = false;
    bool hasComment = false;
    bool hasDoctrine = false;
    bool disabled = false;
    QString leftOut;        ///< Why it does not run, if it or another node is disabled.
    bool collapsed = false; ///< As the document has it.
    bool folded = false;    ///< Whether its descendants are hidden just now.
    bool callsTree = false; ///< Whether it is a Subtree node, which can show its tree in place.
    bool guest = false;     ///< Whether it is of such a tree. Its id is then its address.

    // Diagram works these out.
    std::vector<std::size_t> children;
    std::size_t rank = 0;
    std::size_t branchEnd = 0; ///< One past its last descendant.
    bool isCell = false; ///< Whether it is a state or a transition with arrows in place of an edge.
    bool hidden = false; ///< If so, its box is that of the folded node that stands for it.
    TextBlock titleText;
    TextBlock detailText;
    QSizeF triggersSize{0, 0};
    QRectF box;

    // GraphCanvas keeps these.
    Status status = Status::Idle;
    std::string reason;
    std::optional<double> score;
    bool interrupted = false;
    std::vector<Status> answers;  ///< To `terms`, if the last walk asked.
    QString fired;                ///< The trigger of its own that caused the last walk, if one did.
    Status forced = Status::Idle; ///< The result that the user has laid down for it.
    bool selected = false;
    bool lit = false;
    std::optional<Severity> worstProblem;
    QString problems;
    NodeBadges transfer;
    BreakMark breakMark = BreakMark::None;
    bool stoppedAt = false;
    std::optional<NodeHeat> heat;

    [[nodiscard]] bool isSelectable() const { return !hidden && !guest; }
    [[nodiscard]] bool canFold() const { return callsTree || (!guest && !children.empty()); }
    [[nodiscard]] QSizeF textSize() const;
    /// Its status, or for a constraint its own answer, whatever came of the walk beneath it.
    [[nodiscard]] Status mark() const;
};

/// A comment or a frame as it is drawn.
struct DiagramAnnotation {
    Annotation source;
    bool stored = true; ///< False for the frame around a subtree that shows in place.

    // Diagram works these out.
    QString text;
    std::vector<std::size_t> nodes; ///< Those on show. A frame's are in order.
    bool hidden = false;
    std::size_t outer = noNode; ///< The smallest frame that this one lies in.
    QPointF offset;             ///< A comment's, from its node.
    QRectF snug;                ///< A frame's box without its margins.
    QRectF box;

    bool selected = false;

    [[nodiscard]] bool isFrame() const { return source.kind == Annotation::Kind::Frame; }
};

/// A forest of measured and placed nodes, in units that are pixels at a zoom of 1.
class Diagram {
public:
    static constexpr double badgeRadius = 7;

    /// The nodes come depth first.
    void assign(std::vector<DiagramNode> nodes, Arrangement arrangement,
                std::vector<DiagramAnnotation> annotations = {});
    /// Also after a node has been folded or unfolded.
    void arrange(Arrangement arrangement);

    [[nodiscard]] std::span<const DiagramNode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<DiagramNode> nodes() { return nodes_; }
    const DiagramNode& operator[](std::size_t node) const { return nodes_[node]; }
    DiagramNode& operator[](std::size_t node) { return nodes_[node]; }
    [[nodiscard]] std::span<const DiagramAnnotation> annotations() const { return annotations_; }
    [[nodiscard]] std::span<DiagramAnnotation> annotations() { return annotations_; }
    [[nodiscard]] Arrangement arrangement() const { return arrangement_; }
    [[nodiscard]] QRectF bounds() const { return bounds_; }
    /// Whether siblings stand one under another, not side by side.
    [[nodiscard]] bool siblingsStack() const { return flow_ != Arrangement::TopDown; }
    /// Whether the root is a state network, and is drawn as one. An outline shows it as a tree.
    [[nodiscard]] bool showsNetwork() const { return showsNetwork_; }
    /// Whether an edge comes to it from a parent.
    [[nodiscard]] bool hasEdge(std::size_t node) const {
        return nodes_[node].parent != noNode && !nodes_[node].isCell;
    }
    /// A state or a transition, with its own branch.
    [[nodiscard]] QRectF cellOf(std::size_t node) const;
    [[nodiscard]] QRectF boundsOf(std::span<const std::size_t> branches) const;
    /// The state that a node is, or lies in. May be noNode.
    [[nodiscard]] std::size_t stateAround(std::size_t node) const;

    // These give noNode if there is none.
    [[nodiscard]] std::size_t find(const std::string& id) const;
    [[nodiscard]] std::size_t nodeAt(QPointF point) const;
    /// The child whose edge passes within `slack`, unless it is a guest or in the branch `except`.
    [[nodiscard]] std::size_t edgeAt(QPointF point, double slack,
                                     std::size_t except = noNode) const;
    /// The end of the first running path among the nodes from `first` up to `end`.
    [[nodiscard]] std::size_t runningTip(std::size_t first, std::size_t end) const;
    /// The node itself, or the folded node or the Subtree node that stands for it.
    [[nodiscard]] std::size_t selectableFor(std::size_t node) const;

    /// Those that are selected while none of their ancestors is, in the order of the document.
    [[nodiscard]] std::vector<std::size_t> selectedBranches() const;
    [[nodiscard]] bool isWithin(std::size_t node, std::size_t branch) const;

    /// Where the edge from its parent arrives, and where its order shows.
    [[nodiscard]] QPointF inPort(std::size_t node) const;
    /// Where the edges to its children leave.
    [[nodiscard]] QPointF outPort(std::size_t node) const;
    /// The middle of the button that collapses or expands it.
    [[nodiscard]] QPointF foldHandle(std::size_t node) const;
    /// Whether it has siblings, and so an order to show.
    [[nodiscard]] bool isNumbered(std::size_t node) const;

    [[nodiscard]] QPainterPath edgeBetween(QPointF out, QPointF in) const;
    [[nodiscard]] QPainterPath edgeTo(std::size_t node) const;
    /// All that is drawn for the node, with its marks and the edge from its parent.
    [[nodiscard]] QRectF reachOf(std::size_t node) const;

private:
    void measure();
    void place();

    std::vector<DiagramNode> nodes_;
    std::vector<DiagramAnnotation> annotations_;
    QRectF bounds_;
    /// By font size and width, and then by text. Kept, since an edit changes few texts.
    std::map<std::pair<int, double>, QHash<QString, TextBlock>> wrapped_;
    std::unordered_map<std::string, std::size_t> indices_;
    Arrangement arrangement_ = Arrangement::LeftToRight;
    Arrangement flow_ = Arrangement::LeftToRight; ///< How branches run: in a network, as outlines.
    bool showsNetwork_ = false;
};

/// From a node's side to its icon or text.
double insetOf(Shape shape);
/// Unhinted, so that the width of its text does not jump as the zoom changes.
QFont scalableFont(int pixels, QFont::Weight weight);
QFont triggerFont();
inline constexpr double foldShadow = 6; ///< How far the stack behind a collapsed node sticks out.
inline constexpr double foldLineHeight = 15;
inline constexpr double nodeIconSize = 14;
inline constexpr double nodeIconGap = 5;

} // namespace sandtable::ide
