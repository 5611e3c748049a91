#include "ide/graph/tree_editor.h"

#include "ide/graph/annotations/text_field.h"
#include "ide/graph/diagram_painter.h"
#include "ide/graph/node_look.h"
#include "ide/graph/node_palette.h"
#include "ide/graph/tree_drags.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "model/htn_tree_form.h"
#include "model/state_edit.h"

#include <QAction>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

enum class Port : std::uint8_t { None, In, Out, Fold };

Port portAt(const Diagram& diagram, std::size_t node, QPointF point, double zoom) {
    const auto isNear = [&](QPointF port) {
        return zoom >= leastZoomWithText &&
               QLineF(port, point).length() <= Diagram::badgeRadius + 1;
    };
    if (diagram[node].hidden) {
        return Port::None;
    }
    if (diagram[node].acceptsChild && isNear(diagram.outPort(node))) {
        return Port::Out;
    }
    const QPointF fromHandle = point - diagram.foldHandle(node);
    if (diagram[node].canFold() && zoom >= leastZoomWithText && std::abs(fromHandle.x()) <= 9 &&
        std::abs(fromHandle.y()) <= 6) {
        return Port::Fold;
    }
    const bool isRoot = diagram[node].parent == noNode && !diagram[node].loose;
    return !isRoot && !diagram[node].guest && !diagram[node].isCell && isNear(diagram.inPort(node))
               ? Port::In
               : Port::None;
}

} // namespace

TreeEditor::TreeEditor(std::shared_ptr<const Catalog> catalog, QWidget* parent)
    : GraphCanvas(parent),
      catalog_(std::move(catalog)),
      palette_(new NodePalette(this)),
      nameField_(new QLineEdit(this)),
      emptyHint_(new EmptyHint("tree", tr("This tree is empty"),
                               tr("Press Tab or double-click to add its first node.\n"
                                  "Most trees start with a Sequence or a Selector."))),
      annotationField_(new AnnotationField(this)) {
    setAccessibleName(tr("Behavior tree"));
    emptyHint_->cover(this);
    nameField_->hide();
    nameField_->setAccessibleName(tr("Node name"));
    nameField_->installEventFilter(this);
    createEditActions();
    emptyHint_->offer(editActions_.front());
    connect(palette_, &NodePalette::chosen, this,
            [this](const Node& node) { request(proposeWithChoice_(node)); });
    connect(palette_, &NodePalette::placeholderChosen, this, &TreeEditor::placeholderRequested);
    connect(palette_, &NodePalette::dragged, this,
            [this](const Node& node) { takeOverDrag(dragNewNode(dragContext(), node)); });
    // A position chosen in one arrangement would make no sense in another.
    connect(this, &GraphCanvas::arrangementChanged, this, [this] {
        request(proposeTidying(tree_));
        showOpeningView();
    });
    TreeEditor::refresh();
}

TreeEditor::~TreeEditor() {
    // QWidget's destructor may take the focus from the field, which would then hand in its text.
    annotationField_->disconnect(this);
}

void TreeEditor::setTree(const Tree& tree, const Path& file) {
    if (file != file_ || tree != tree_ || hasNewCatalog_) {
        take(tree, file);
        redraw();
    }
}

void TreeEditor::setHtn(const Htn& htn, const Path& file) {
    if (Tree form = treeFormOf(htn); file != file_ || form != tree_ || hasNewCatalog_) {
        take(std::move(form), file);
        shownSubtrees_.clear();
        showNodes(diagramOf(htn, *catalog_), file, annotationsOf(htn.markup));
    }
}

void TreeEditor::setCatalog(std::shared_ptr<const Catalog> catalog) {
    catalog_ = std::move(catalog);
    hasNewCatalog_ = true;
}

void TreeEditor::chooseType(const std::string& type) {
    const auto choices = nodeChoicesFor(tree_, *catalog_);
    if (const auto found = std::ranges::find(choices, type, &NodeChoice::name);
        found != choices.end()) {
        request(proposeWithChoice_(found->node));
    }
}

void TreeEditor::take(Tree tree, const Path& file) {
    if (file != file_) {
        endRename(false);
        palette_->hide();
    }
    if (file != file_ || tree.markup.annotations.size() != tree_.markup.annotations.size()) {
        picked_ = noNode;
    }
    tree_ = std::move(tree);
    file_ = file;
    hasNewCatalog_ = false;
    setAccessibleName(isTreeFormOfHtn(tree_) ? tr("HTN") : tr("Behavior tree"));
    nest_->setVisible(isTreeFormOfHtn(tree_));
    disable_->setVisible(!isTreeFormOfHtn(tree_));
}

void TreeEditor::refresh() {
    markPicked();
    for (const auto& [action, applies] : guards_) {
        action->setEnabled(isEnabled() && applies());
    }
    emptyHint_->setVisible(diagram().nodes().empty());
    disable_->setChecked(current() != noNode && diagram()[current()].disabled);
    TreeEditor::cameraMoved();
}

void TreeEditor::cameraMoved() {
    placeAnnotationField();
    if (renamed_.empty()) {
        return;
    }
    const QRectF box = boxOf(renamed_);
    if (box.isEmpty()) {
        endRename(false);
        return;
    }
    QRect field(0, 0, std::max(qCeil(box.width()), 150), nameField_->sizeHint().height());
    field.moveCenter(box.center().toPoint());
    field.moveLeft(std::max(0, std::min(qFloor(box.left()), width() - field.width())));
    nameField_->setGeometry(field);
}

void TreeEditor::request(const std::optional<Proposal>& proposal) {
    if (proposal) {
        emit editRequested(proposal->edit);
        if (proposal->selection) {
            chooseInPlace(*proposal->selection);
            revealSelectedBranches();
        }
    }
}

NodeId TreeEditor::currentId() const {
    return current() == noNode ? NodeId() : diagram()[current()].id;
}

std::vector<NodeId> TreeEditor::selectedBranchIds() const {
    std::vector<NodeId> ids;
    for (const std::size_t branch : diagram().selectedBranches()) {
        ids.push_back(diagram()[branch].id);
    }
    return ids;
}

std::size_t TreeEditor::nodeUnder(QPointF point) const {
    std::size_t found = diagram().nodeAt(point);
    const QRectF nearby(point - QPointF(24, 24), QSizeF(48, 48));
    for (std::size_t node = 0; found == noNode && node < diagram().nodes().size(); ++node) {
        if (diagram()[node].box.intersects(nearby) &&
            portAt(diagram(), node, point, camera().zoom) != Port::None) {
            found = node;
        }
    }
    return found;
}

DragContext TreeEditor::dragContext() {
    return {editDiagram(), tree_, *catalog_, [this](const auto& proposal) { request(proposal); },
            [this](const NodeId& parent, QPointF at) { askForNode(parent, at); }};
}

std::unique_ptr<GraphDrag> TreeEditor::startDrag(std::size_t node, QPointF point) {
    if (node == noNode) {
        return startAnnotationDrag(point);
    }
    DragContext context = dragContext();
    switch (portAt(diagram(), node, point, camera().zoom)) {
    case Port::Out: return dragFromOutPort(std::move(context), node);
    case Port::In: return dragFromInPort(std::move(context), node);
    case Port::Fold:
    case Port::None: break;
    }
    return dragSelection(std::move(context), point);
}

void TreeEditor::clicked(std::size_t node, QPointF point) {
    const Port port = node == noNode ? Port::None : portAt(diagram(), node, point, camera().zoom);
    if (node == noNode) {
        pickAnnotation(annotationUnder(point));
    } else if (port == Port::Out) {
        askForNode(diagram()[node].id, point);
    } else if (port == Port::Fold) {
        toggleFolding({node});
    }
}

void TreeEditor::activate(std::size_t node, QPointF point) {
    const Port port = node == noNode ? Port::None : portAt(diagram(), node, point, camera().zoom);
    const auto edge =
        node == noNode || port == Port::In ? edgePlaceAt(diagram(), point) : std::nullopt;
    if (port == Port::Fold) {
        return; // The first click of the two has done it.
    }
    if (node == noNode && annotationUnder(point) != noNode) {
        pickAnnotation(annotationUnder(point));
        beginWriting();
    } else if (edge) {
        askForNodeOnEdge(*edge, point);
    } else if (node == noNode) {
        askForLooseNode(point);
    } else if (diagram()[node].guest) {
        openAtGuest(node);
    } else if (diagram()[node].folded) {
        toggleFolding({node});
    } else if (diagram()[node].opens.empty()) {
        if (!open_ || !open_(NodeId(diagram()[node].id))) {
            emit inspectRequested();
        }
    } else {
        GraphCanvas::activate(node, point);
    }
}

QList<QAction*> TreeEditor::contextActions(std::size_t node, QPointF point) {
    menuPoint_ = point;
    QList<QAction*> offered = editActions_;
    if (node == noNode) {
        pickAnnotation(annotationUnder(point));
        offered = picked_ != noNode ? annotationActions_ : backgroundActions_ + viewActions();
    } else {
        const qsizetype place = offered.indexOf(markupMenu_->menuAction());
        offered = offered.first(place) + markupMenu_->actions() + offered.sliced(place + 1);
        offered.removeIf([this](QAction* action) {
            return !action->isEnabled() || backgroundOnly_.contains(action);
        });
    }
    if (picked_ == noNode && diagram().nodeAt(point) == noNode && edgePlaceAt(diagram(), point)) {
        offered.prepend(insertHere_);
    }
    return offered;
}

void TreeEditor::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (picked_ != noNode && enters) {
        beginWriting();
        return;
    }
    GraphCanvas::keyPressEvent(event);
    if (picked_ != noNode && event->key() == Qt::Key_Escape) {
        pickAnnotation(noNode);
        event->accept();
    }
}

void TreeEditor::askForNode(const NodeId& anchor, QPointF point) {
    const std::size_t node = diagram().find(anchor.empty() && tree_.root ? tree_.root->id : anchor);
    QString prompt = tr("Add the root");
    if (node != noNode) {
        prompt = diagram()[node].acceptsChild ? tr("Add under %1") : tr("Add after %1");
        prompt = prompt.arg(diagram()[node].title);
        prompt =
            diagram()[node].part == NetworkPart::Network ? tr("Add a state that runs") : prompt;
    }
    ask(prompt, Offer::All, point, [this, anchor](const Node& added) {
        return proposeAdding(tree_, *catalog_, anchor, {&added, 1}, "Add " + added.type);
    });
}

void TreeEditor::askForLooseNode(QPointF point) {
    const Vec2 corner(qRound(point.x()), qRound(point.y()));
    ask(diagram().showsNetwork() ? tr("Add a state that runs")
        : tree_.root             ? tr("Add a node here, to connect later")
                                 : tr("Add the root"),
        Offer::All, point,
        [this, corner](const Node& added) { return proposeAddingLoose(tree_, added, corner); });
}

void TreeEditor::askForNodeOnEdge(const EdgePlace& edge, QPointF point) {
    ask(tr("Insert on the edge to %1").arg(diagram()[diagram().find(edge.child)].title), Offer::All,
        point, [this, edge](const Node& added) {
            return proposeInserting(tree_, *catalog_, added, edge);
        });
}

void TreeEditor::askForType() {
    const DiagramNode& node = diagram()[current()];
    ask(tr("Change %1 to").arg(node.title), Offer::SingleNodes, node.box.bottomLeft(),
        [this, id = node.id](const Node& model) {
            return proposeRetyping(tree_, *catalog_, id, model);
        });
}

void TreeEditor::askForWrapper() {
    const DiagramNode& node = diagram()[current()];
    ask(tr("Wrap %1 in").arg(node.title), Offer::Parents, node.box.bottomLeft(),
        [this, id = node.id](const Node& wrapper) { return proposeWrapping(tree_, id, wrapper); });
}

void TreeEditor::ask(const QString& prompt, Offer offer, QPointF point,
                     std::function<std::optional<Proposal>(const Node&)> propose) {
    proposeWithChoice_ = std::move(propose);
    const QPoint inPane = camera().transform().map(point).toPoint();
    const QPoint inside(std::clamp(inPane.x(), 0, width()), std::clamp(inPane.y(), 0, height()));
    setFocus();
    std::vector<NodeChoice> choices = nodeChoicesFor(tree_, *catalog_);
    std::erase_if(choices, [&](const NodeChoice& each) {
        return offer == Offer::Parents ? !each.takesChildren
                                       : offer == Offer::SingleNodes && !each.node.children.empty();
    });
    if (offer == Offer::All && listSubtrees_ && !isTreeFormOfHtn(tree_)) {
        std::ranges::move(listSubtrees_(), std::back_inserter(choices));
    }
    palette_->open(prompt, std::move(choices), mapToGlobal(inside) + QPoint(0, spacing::medium));
}

void TreeEditor::beginRename() {
    const Node* node = findNode(tree_, currentId());
    renamed_ = node->id;
    nameField_->setText(toQString(node->name));
    nameField_->setPlaceholderText(tr("Name this %1").arg(toQString(node->type)));
    nameField_->selectAll();
    nameField_->show();
    nameField_->setFocus();
    choose({renamed_});
    refresh();
}

void TreeEditor::endRename(bool keeps) {
    const Node* node = findNode(tree_, std::exchange(renamed_, {}));
    if (nameField_->hasFocus()) {
        setFocus();
    }
    nameField_->hide();
    const std::string name = toStdString(nameField_->text().trimmed());
    if (keeps && node != nullptr && nameField_->isModified() && name != node->name) {
        request(Proposal{renaming(tree_, node->id, name)});
    }
}

bool TreeEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && !renamed_.empty() &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        endRename(true);
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Tab: endRename(true); return true;
    case Qt::Key_Escape: endRename(false); return true;
    case Qt::Key_Up:
    case Qt::Key_Down: return true;
    default: return false;
    }
}

} // namespace sandtable::ide
