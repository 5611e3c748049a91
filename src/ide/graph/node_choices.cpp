#include "ide/graph/node_choices.h"

#include "compile/idioms/familiar_nodes.h"
#include "model/htn_query.h"
#include "model/htn_tree_form.h"

#include <array>

namespace sandtable::ide {
namespace {

struct OwnHtnNode {
    const char* name;
    HtnNodeType type;
    HtnAction action;
    const char* help;
};

constexpr auto ownHtnNodes = std::to_array<OwnHtnNode>({
    {"Compound", HtnNodeType::Compound, HtnAction::Plain, "Walks its children in order."},
    {"Constraint", HtnNodeType::Constraint, HtnAction::Plain,
     "Walks its children if its test holds: an expression, a condition, or how a goal stands."},
    {"Goal", HtnNodeType::Goal, HtnAction::Plain, "Ends the whole behavior with success."},
    {"Finish", HtnNodeType::Goal, HtnAction::Finish,
     "Ends only its own HTN, with success unless its test fails."},
    {"Set", HtnNodeType::Primitive, HtnAction::Set, "Gives variables their values, in order."},
    {"Remember", HtnNodeType::Primitive, HtnAction::Remember,
     "Stores the answer to a test in a variable."},
    {"StartTimer", HtnNodeType::Primitive, HtnAction::StartTimer,
     "Starts a named timer, which tests ask about with expired(name)."},
    {"Collect", HtnNodeType::Primitive, HtnAction::Collect,
     "Takes the results of an interrupt goal that has succeeded."},
    {"AddGoal", HtnNodeType::Primitive, HtnAction::AddGoal,
     "Walks a nested HTN, of this file or another. Follow it with WaitForNested to keep it."},
    {"Stop", HtnNodeType::Primitive, HtnAction::Stop,
     "Cancels what is held, so that reaching it again starts it afresh."},
    {"DropNested", HtnNodeType::Primitive, HtnAction::Drop,
     "Ends nested HTNs, and cancels their orders."},
    {"SuspendNested", HtnNodeType::Primitive, HtnAction::Suspend,
     "Cancels the orders of nested HTNs, which go on from there when they are next walked."},
    {"Pause", HtnNodeType::InterruptGoal, HtnAction::Pause,
     "Does nothing until a replan trigger fires."},
    {"Again", HtnNodeType::InterruptGoal, HtnAction::Again, "Walks its own HTN again at once."},
    {"WaitForNested", HtnNodeType::InterruptGoal, HtnAction::Wait,
     "Keeps the nested HTNs that AddGoal nodes have added."},
});

std::string kindInWords(HtnNodeType type) {
    constexpr std::array words{"Compound task", "Constraint", "Primitive task", "Goal",
                               "Interrupt goal"};
    return words.at(static_cast<std::size_t>(type));
}

NodeChoice choiceOf(const HtnNode& node, std::string name, std::string family,
                    const std::string& help) {
    return {.name = std::move(name),
            .family = std::move(family),
            .help = kindInWords(node.type) + ". " + help,
            .look = lookOf(node),
            .takesChildren = takesChildren(node),
            .node = treeFormOf(node)};
}

/// Nothing for a type that only trees have, or that one of an HTN's own nodes stands for.
std::optional<HtnNode> htnNodeRunning(const NodeType& type) {
    if (type.type == "Condition" || type.type == "Set") {
        return std::nullopt;
    }
    switch (type.kind) {
    case NodeKind::Condition:
        return HtnNode{.type = HtnNodeType::Constraint,
                       .test = {.kind = HtnTest::Kind::Task, .subject = type.type}};
    case NodeKind::Query:
    case NodeKind::Instant: return HtnNode{.type = HtnNodeType::Primitive, .task = type.type};
    case NodeKind::Lasting: return HtnNode{.type = HtnNodeType::InterruptGoal, .task = type.type};
    default: return std::nullopt;
    }
}

/// An order as it is given in the field, and the nodes that carry it out.
struct FieldOrder {
    const char* name;
    const char* keywords;
    const char* help;
    Node branch;
};

Node nodeForUnit(const char* type, const char* argument, const char* value,
                 const char* receiver = "who") {
    return {.type = type, .args = Json::Object{{argument, value}, {receiver, "{unit}"}}};
}

std::vector<FieldOrder> fieldOrders() {
    const Node prone = nodeForUnit("SetStance", "stance", "prone");
    return {
        {"Hide", "conceal, lie in wait, ambush", "A SetStance: everyone in the unit hides.",
         nodeForUnit("SetStance", "stance", "hidden")},
        {"GetDown", "go prone, lie down", "A SetStance: everyone in the unit goes prone.", prone},
        {"HoldFire", "weapons hold, check fire, ambush",
         "A SetRulesOfEngagement: nobody in the unit fires until that is lifted.",
         nodeForUnit("SetRulesOfEngagement", "rules", "hold")},
        {"AwaitEnemy",
         "wait for the enemy in a kill zone, engagement area, ambush",
         "A WaitUntil. Choose a condition, in the Inspector, sets the area and how many.",
         {.type = "WaitUntil", .name = "Await the enemy"}},
        {"OpenFire",
         "weapons free, fire at will, shoot, spring the ambush",
         "Lifts the hold, and has everyone in the unit lie prone and fire at any enemy in sight, "
         "with the library's ReturnFire.",
         {.type = "Sequence",
          .name = "Open fire",
          .children = {nodeForUnit("SetRulesOfEngagement", "rules", "free"), prone,
                       nodeForUnit("GiveBehavior", "file", "return_fire.tree.json", "to")}}}};
}

} // namespace

std::vector<NodeChoice> treeChoices(const Catalog& catalog) {
    std::vector<NodeChoice> choices;
    for (const NodeType& type : catalog.types()) {
        choices.push_back({type.type, type.family, type.caption, type.help, lookOf(type),
                           type.mostChildren > 0, Node{.type = type.type}});
    }
    for (const auto& [type, problems] : catalog.broken()) {
        choices.push_back({.name = type,
                           .family = "Tasks with errors",
                           .help = "Its file has errors, so it cannot run yet. Add it, and "
                                   "double-click it to mend them.",
                           .look = {.icon = "warning", .color = &Theme::error},
                           .node = {.type = type}});
    }
    for (const FieldOrder& order : fieldOrders()) {
        if (const NodeType* type = catalog.find(order.branch.type)) {
            choices.push_back({order.name, "Orders to a unit", order.keywords, order.help,
                               lookOf(*type), false, order.branch});
        }
    }
    for (const FamiliarNode& node : familiarNodes()) {
        if (const NodeType* type = catalog.find(node.branch.type)) {
            choices.push_back({node.name, "As in " + node.tool, node.keywords, node.help,
                               lookOf(*type), node.wraps, node.branch});
        }
    }
    return choices;
}

std::vector<NodeChoice> htnChoices(const Catalog& catalog) {
    std::vector<NodeChoice> choices;
    choices.reserve(ownHtnNodes.size() + catalog.types().size());
    for (const OwnHtnNode& own : ownHtnNodes) {
        const HtnNode node{.type = own.type, .action = own.action};
        const std::string family = takesChildren(node) ? "Structure" : kindInWords(own.type) + 's';
        choices.push_back(choiceOf(node, own.name, family, own.help));
    }
    for (const NodeType& type : catalog.types()) {
        if (const std::optional<HtnNode> node = htnNodeRunning(type)) {
            choices.push_back(choiceOf(*node, type.type, type.family, type.help));
            choices.back().caption = type.caption;
        }
    }
    return choices;
}

std::vector<NodeChoice> nodeChoicesFor(const Tree& tree, const Catalog& catalog) {
    return isTreeFormOfHtn(tree) ? htnChoices(catalog) : treeChoices(catalog);
}

std::string choiceNameOf(const HtnNode& node) {
    for (const OwnHtnNode& own : ownHtnNodes) {
        if (node.task.empty() && own.type == node.type && own.action == node.action) {
            return own.name;
        }
    }
    return node.task;
}

} // namespace sandtable::ide
