#include "ide/graph/node_look.h"

#include "compile/disabled_branches.h"
#include "ide/look/text.h"
#include "model/htn_query.h"
#include "model/notes.h"
#include "model/state_edit.h"
#include "model/tree_query.h"
#include "transfer/export/htn_xml.h"

#include <QCoreApplication>
#include <algorithm>
#include <array>
#include <set>

namespace sandtable::ide {
namespace {

std::string_view taskIcon(const NodeType& type) {
    using Entry = std::pair<std::string_view, std::string_view>;
    constexpr auto byTypeOrFamily = std::to_array<Entry>({{"Wait", "clock"},
                                                          {"Log", "log"},
                                                          {"Set", "assign"},
                                                          {"SetUnitVariable", "unit"},
                                                          {"DrawNumber", "seed"},
                                                          {"Events", "event"},
                                                          {"Chance", "seed"},
                                                          {"Mount", "vehicle"},
                                                          {"Dismount", "vehicle"},
                                                          {"Drive", "vehicle"},
                                                          {"MoveInFormation", "formation"},
                                                          {"FollowRouteInFormation", "formation"},
                                                          {"Messages", "message"},
                                                          {"Command", "commander"},
                                                          {"Movement", "route"},
                                                          {"Objects", "item"}});
    if (type.onlyAsks()) {
        return type.kind == NodeKind::Query ? "search" : "condition";
    }
    for (const auto& [key, name] : byTypeOrFamily) {
        if (key == type.type || key == type.family) {
            return name;
        }
    }
    return type.kind == NodeKind::Lasting ? "order" : "action";
}

std::string_view typeIcon(const NodeType& type) {
    switch (type.control) {
    case Control::AsyncSequence:
    case Control::Sequence: return "sequence";
    case Control::AsyncSelector:
    case Control::Selector: return "selector";
    case Control::ReactiveSequence: return "reactive-sequence";
    case Control::ReactiveSelector: return "reactive-selector";
    case Control::SequenceWithMemory: return "sequence-with-memory";
    case Control::ParallelAll:
    case Control::Parallel: return "parallel";
    case Control::TryCatch:
    case Control::IfThenElse:
    case Control::WhileDoElse: return "branch";
    case Control::Forever: return "forever";
    case Control::Repeat:
    case Control::KeepRunningUntilFailure: return "repeat";
    case Control::Retry: return "retry";
    case Control::Inverter: return "inverter";
    case Control::ForceSuccess: return "force-success";
    case Control::ForceFailure: return "force-failure";
    case Control::Timeout: return "timeout";
    case Control::Delay: return "clock";
    case Control::RunOnce: return "flag";
    case Control::Precondition: return "condition";
    case Control::Cooldown: return "cooldown";
    case Control::Subtree: return "tree";
    case Control::Goal: return "goal";
    case Control::Scripted: return "mock";
    case Control::WeightedRandom: return "weighted-random";
    case Control::ForEach: return "for-each";
    case Control::Hold: return "hold";
    case Control::WaitUntil: return "wait-until";
    case Control::Choice: return type.type == "Versions" ? "person" : "choice";
    case Control::Option: return "option";
    case Control::States: return "states";
    case Control::State: return "state";
    case Control::Transition: return "transition";
    case Control::Task: break;
    }
    return taskIcon(type);
}

/// The author's name leads, if there is one, and the sentence follows unless it adds nothing.
DiagramNode drawnAs(const NodeLook& look, const std::string& name, const std::string& sentence) {
    const QString title = toQString(name).trimmed();
    const QString caption = toQString(sentence);
    const bool both = !title.isEmpty() && title.compare(caption, Qt::CaseInsensitive) != 0;
    return {.shape = look.shape,
            .icon = std::string(look.icon),
            .color = look.color,
            .title = title.isEmpty() ? caption : title,
            .detail = both ? caption : QString()};
}

DiagramNode drawnAsUnknown(const Node& node) {
    const std::optional<std::string_view> kept = keptElementOf(node);
    const Shape shape = !kept || node.children.size() > 1 ? Shape::Box
                        : node.children.empty()           ? Shape::Rounded
                                                          : Shape::Chamfer;
    return drawnAs({shape, kept ? "code" : "help", &Theme::mutedText}, node.name,
                   std::string(kept.value_or(node.type)));
}

QString paragraphs(const std::string& comment, const QString& help) {
    return comment.empty() ? help : toQString(comment) + '\n' + help;
}

/// One tree file's part of a diagram.
class TreeDrawing {
public:
    TreeDrawing(std::vector<DiagramNode>& drawn, const Tree& tree, std::string prefix,
                const Catalog& catalog, const SubtreeFinder& findSubtree)
        : drawn_(drawn),
          prefix_(std::move(prefix)),
          catalog_(catalog),
          findSubtree_(findSubtree),
          leftOut_(leftOutOf(tree, catalog)) {}

    void addBranch(const Node& node, std::size_t parent) {
        const std::size_t index = drawn_.size();
        drawn_.push_back(draw(node, parent));
        for (const Node& child : node.children) {
            addBranch(child, index);
        }
        if (node.type == statesType) {
            markNetwork(node, index);
        }
        const bool mayHost = findSubtree_ && drawn_[index].callsTree;
        const Tree* called =
            mayHost ? findSubtree_(drawn_[index].id, drawn_[index].opens) : nullptr;
        if (called != nullptr && called->root) {
            TreeDrawing(drawn_, *called, drawn_[index].id + '/', catalog_, findSubtree_)
                .addBranch(*called->root, index);
        }
    }

private:
    void markNetwork(const Node& network, std::size_t index) {
        drawn_[index].part = NetworkPart::Network;
        const auto drawnFor = [&](const Node& node) -> DiagramNode& {
            return *std::ranges::find(std::span(drawn_).subspan(index), prefix_ + node.id,
                                      &DiagramNode::id);
        };
        for (const Node& child : network.children) {
            if (child.type == stateType) {
                drawnFor(child).part = NetworkPart::State;
                drawnFor(child).detail.clear();
            }
        }
        for (const auto& [way, from] : transitionsOf(network)) {
            DiagramNode& shown = drawnFor(*way);
            const Node* target = stateNamed(network, way->args["to"].string());
            shown.part = NetworkPart::Transition;
            shown.leadsTo = target != nullptr ? prefix_ + target->id : "";
            shown.interrupts = way->args["interrupts"].boolean();
            QStringList remarks{shown.detail,
                                from == &network ? QObject::tr("from any state") : QString(),
                                shown.interrupts ? QObject::tr("interrupts") : QString(),
                                way->args["priority"].number() != 0
                                    ? QObject::tr("priority %1").arg(way->args["priority"].number())
                                    : QString()};
            remarks.removeAll(QString());
            shown.detail = remarks.join(", ");
        }
    }

    [[nodiscard]] DiagramNode draw(const Node& node, std::size_t parent) const {
        const NodeType* type = catalog_.find(node.type);
        DiagramNode shown = type != nullptr
                                ? drawnAs(lookOf(*type), node.name, captionOf(*type, node.args))
                                : drawnAsUnknown(node);
        shown.id = prefix_ + node.id;
        shown.parent = parent;
        shown.opens = node.args["file"].string();
        shown.hasComment = !node.comment.empty();
        shown.hasDoctrine = !node.doctrine.empty();
        shown.help = paragraphs(
            notesOf(node),
            type != nullptr ? toQString(type->help)
            : keptElementOf(node)
                ? QObject::tr(
                      "From BehaviorTree.CPP. Sandtable cannot run it, but exports it unchanged.")
                : QString());
        shown.guest = !prefix_.empty();
        shown.acceptsChild =
            type != nullptr && !shown.guest && std::ssize(node.children) < type->mostChildren;
        shown.callsTree = type != nullptr && type->control == Control::Subtree &&
                          !shown.opens.empty() && node.children.empty();
        shown.disabled = node.disabled;
        if (const auto cause = leftOut_.find(node.id); cause != leftOut_.end()) {
            shown.leftOut = toQString(whyLeftOut(node.id, *cause->second));
        } else if (shown.guest) {
            shown.leftOut = drawn_[parent].leftOut;
        }
        return shown;
    }

    std::vector<DiagramNode>& drawn_;
    std::string prefix_;
    const Catalog& catalog_;
    const SubtreeFinder& findSubtree_;
    std::map<NodeId, const Node*> leftOut_;
};

/// The first `connected` nodes are not loose.
void markPlaces(std::vector<DiagramNode>& drawn, std::size_t connected,
                const std::map<NodeId, Vec2>& layout, const Markup& markup) {
    const std::set<NodeId> collapsed(markup.collapsed.begin(), markup.collapsed.end());
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        DiagramNode& node = drawn[index];
        node.loose = index >= connected;
        node.collapsed = !node.callsTree && collapsed.contains(node.id);
        if (const auto stored = layout.find(node.id); stored != layout.end()) {
            node.pinned = stored->second;
        }
    }
}

QString htnText(const char* text) {
    return QCoreApplication::translate("HtnView", text);
}

std::pair<NodeLook, QString> lookAndHelpOf(const HtnNode& node) {
    switch (node.type) {
    case HtnNodeType::Compound:
        return {{Shape::Box, "htn", &Theme::composite},
                htnText("Compound task: walks its children in order.")};
    case HtnNodeType::Constraint:
        return {{Shape::Hexagon, "condition", &Theme::condition},
                htnText("Constraint: walks its children only if its test holds.")};
    case HtnNodeType::Primitive:
        return {
            node.action == HtnAction::AddGoal ? NodeLook{Shape::SlantStack, "htn", &Theme::subtree}
                                              : NodeLook{Shape::Slant, "action"},
            node.stacked ? htnText("Primitive task that takes time: the walk goes on when it ends.")
                         : htnText("Primitive task: acts at once, and the walk goes on.")};
    case HtnNodeType::Goal:
        return {{Shape::Pill, "goal", &Theme::goal}, htnText("Goal: ends the HTN.")};
    case HtnNodeType::InterruptGoal: break;
    }
    return {{Shape::Flag, "interrupt", &Theme::decorator},
            htnText("Interrupt goal: ends the walk, and is held until its task ends or a replan "
                    "trigger fires.")};
}

QString termText(const HtnTest& term, const TaskCaption& taskCaption) {
    switch (term.kind) {
    case HtnTest::Kind::All: return htnText("all of");
    case HtnTest::Kind::Any: return htnText("any of");
    case HtnTest::Kind::Not: return htnText("not");
    case HtnTest::Kind::AtLeast: return htnText("at least %1 of").arg(term.count);
    default: return toQString(captionOf(term, taskCaption));
    }
}

void listTerms(std::vector<TermLine>& lines, const HtnTest& term, int depth,
               const TaskCaption& taskCaption) {
    lines.push_back({termText(term, taskCaption), depth});
    for (const HtnTest& operand : term.operands) {
        listTerms(lines, operand, depth + 1, taskCaption);
    }
}

void addHtnBranch(std::vector<DiagramNode>& drawn, const HtnNode& node, std::size_t parent,
                  const TaskCaption& taskCaption) {
    const auto [look, help] = lookAndHelpOf(node);
    DiagramNode shown = drawnAs(look, node.name, captionOf(node, taskCaption));
    if (shown.title.isEmpty()) {
        shown.title = htnText("Compound");
    }
    for (const std::string& trigger : replanTriggersOf(node)) {
        shown.triggers.push_back({toQString(trigger)});
    }
    if (takesTest(node)) {
        listTerms(shown.terms, node.test, 0, taskCaption);
    }
    shown.isWalked = true;
    shown.id = node.id;
    shown.parent = parent;
    shown.opens = node.args["file"].string();
    shown.help = paragraphs(node.comment, help);
    shown.acceptsChild = takesChildren(node);
    const std::size_t index = drawn.size();
    drawn.push_back(std::move(shown));
    for (const HtnNode& child : node.children) {
        addHtnBranch(drawn, child, index, taskCaption);
    }
}

} // namespace

NodeLook lookOf(const NodeType& type) {
    const std::string_view icon = typeIcon(type);
    if (type.control == Control::Transition || type.control == Control::States) {
        return {Shape::Pill, icon,
                type.control == Control::States ? &Theme::composite : &Theme::condition};
    }
    switch (type.kind) {
    case NodeKind::Composite: return {Shape::Box, icon, &Theme::composite};
    case NodeKind::Decorator: return {Shape::Chamfer, icon, &Theme::decorator};
    case NodeKind::Subtree: return {Shape::Stack, icon, &Theme::subtree};
    case NodeKind::Goal: return {Shape::Pill, icon, &Theme::goal};
    case NodeKind::Condition:
    case NodeKind::Query: return {Shape::Hexagon, icon, &Theme::condition};
    case NodeKind::Mock:
    case NodeKind::Watch:
    case NodeKind::Instant:
    case NodeKind::Lasting: break;
    }
    return {Shape::Rounded, icon, &Theme::action};
}

NodeLook lookOf(const HtnNode& node) {
    return lookAndHelpOf(node).first;
}

std::vector<DiagramNode> diagramOf(const Tree& tree, const Catalog& catalog,
                                   const SubtreeFinder& findSubtree) {
    std::vector<DiagramNode> drawn;
    drawn.reserve(nodesOf(tree).size());
    TreeDrawing drawing(drawn, tree, {}, catalog, findSubtree);
    if (tree.root) {
        drawing.addBranch(*tree.root, noNode);
    }
    const std::size_t connected = drawn.size();
    for (const Node& branch : tree.loose) {
        drawing.addBranch(branch, noNode);
    }
    markPlaces(drawn, connected, tree.layout, tree.markup);
    return drawn;
}

std::vector<DiagramNode> diagramOf(const Htn& htn, const Catalog& catalog) {
    const TaskCaption taskCaption = [&catalog](const std::string& task, const Json& args) {
        const NodeType* type = catalog.find(task);
        return type != nullptr ? captionOf(*type, args) : task;
    };
    std::vector<DiagramNode> drawn;
    addHtnBranch(drawn, htn.root, noNode, taskCaption);
    for (const HtnNode& nested : htn.nested) {
        addHtnBranch(drawn, nested, noNode, taskCaption);
    }
    const std::size_t connected = drawn.size();
    for (const HtnNode& branch : htn.loose) {
        addHtnBranch(drawn, branch, noNode, taskCaption);
    }
    markPlaces(drawn, connected, htn.layout, htn.markup);
    return drawn;
}

std::vector<DiagramAnnotation> annotationsOf(const Markup& markup) {
    std::vector<DiagramAnnotation> drawn;
    drawn.reserve(markup.annotations.size());
    for (const Annotation& annotation : markup.annotations) {
        drawn.push_back({.source = annotation});
    }
    return drawn;
}

} // namespace sandtable::ide
