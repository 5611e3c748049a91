#include "ide/graph/node_choices.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/htn_node_editing.h"
#include "ide/panels/pages.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"
#include "model/htn_query.h"
#include "model/htn_references.h"
#include "model/htn_tree_form.h"
#include "model/object_format.h"
#include "model/suffixes.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

/// Each trigger that a goal can declare, and when it fires.
constexpr auto declarableTriggers = std::to_array<std::pair<std::string_view, const char*>>({
    {"contacts_changed", "The entity sees, loses, learns of or forgets an enemy."},
    {"inbox_changed", "A message arrives, is taken or expires."},
    {"event_noticed", "The entity notices an event."},
    {"status_changed", "Its stance, rules of engagement, weapon or suppression changes."},
    {"unit_changed", "A unit's strength or commander changes."},
    {"unit_variable_changed", "Anyone writes a unit's variable."},
    {"carrying_changed", "Anyone picks up or drops an item, or gets in or out of a vehicle."},
    {"object_switched", "An object is switched on or off."},
    {trigger::timer, "Any of the behavior's timers runs out."},
    {trigger::changed, "The tick after a walk that acted or changed something."},
    {trigger::nextTick, "The tick after the walk."},
    {trigger::poll, "Every tick, or at the HTN's poll interval: for times and distances."},
});

bool canStack(const HtnNode& node) {
    return ordersTask(node) || node.action == HtnAction::AddGoal;
}

/// A lasting action that is not stacked is an interrupt goal. Drops what the node can no longer
/// have.
void setStacked(HtnNode& node, bool stacked) {
    if (ordersTask(node)) {
        node.type = stacked ? HtnNodeType::Primitive : HtnNodeType::InterruptGoal;
    }
    node.stacked = stacked;
    if (node.type == HtnNodeType::InterruptGoal) {
        node.result.clear();
    } else if (!stacked) {
        node.triggers.clear();
    }
}

/// Gives the node another kind, and keeps whatever both kinds have.
void turnInto(HtnNode& node, HtnNode fresh) {
    fresh.id = node.id;
    fresh.name = node.name;
    fresh.comment = node.comment;
    fresh.source = node.source;
    fresh.unknown = node.unknown;
    if (!fresh.task.empty() && !node.task.empty()) {
        fresh.args = node.args;
        fresh.out = node.out;
    }
    if (takesTest(fresh) && fresh.test.kind == HtnTest::Kind::True) {
        fresh.test = node.test;
    }
    if (node.stacked && canStack(fresh)) {
        setStacked(fresh, true);
        fresh.result = node.result;
    }
    if (fresh.type == HtnNodeType::InterruptGoal || fresh.stacked) {
        fresh.triggers = node.triggers;
    }
    node = std::move(fresh);
}

bool hasOutcome(const HtnNode& node) {
    return !node.result.empty() || node.action == HtnAction::Remember ||
           node.action == HtnAction::AddGoal ||
           (node.type == HtnNodeType::Primitive && node.action == HtnAction::Plain);
}

void include(std::vector<std::string>& names, const std::string& name, bool isIncluded) {
    std::erase(names, name);
    if (isIncluded) {
        names.push_back(name);
    }
}

class HtnNodePage {
    Q_DECLARE_TR_FUNCTIONS(HtnNodePage)

public:
    HtnNodePage(Session& session, const Path& file, const Htn& htn, HtnNode node)
        : session_(session), htn_(htn), hasChildren_(!node.children.empty()) {
        node.children.clear();
        at_ = std::make_shared<InspectedHtnNode>(
            InspectedHtnNode{&session, file, std::move(node), dataMapOf(htn)});
    }

    FormRows build() {
        addTitle();
        const std::size_t afterTitle = rows_.size();
        if (takesTest(node())) {
            std::ranges::move(testRows(at_, problems_), std::back_inserter(rows_));
        }
        addOperation();
        if (canStack(node())) {
            addStacking();
        }
        if (hasOutcome(node())) {
            addResult();
        }
        if (node().type == HtnNodeType::InterruptGoal || node().stacked) {
            addTriggers();
        }
        addIdentity();
        addProblemsOfWhole();
        placeProblems(rows_, afterTitle, problems_);
        return std::move(rows_);
    }

private:
    [[nodiscard]] const HtnNode& node() const { return at_->node; }

    void addTitle() {
        const std::string kind = choiceNameOf(node());
        const NodeLook look = lookOf(node());
        rows_.push_back({.kind = FormRow::Kind::Title,
                         .key = "title",
                         .label = toQString(node().name.empty() ? kind : node().name),
                         .icon = icon(look.icon, look.color)});
        const std::vector<NodeChoice> choices = htnChoices(session_.catalog());
        const auto choice = std::ranges::find(choices, kind, &NodeChoice::name);
        if (node().stacked) {
            rows_.push_back(noteRow("help", tr("Primitive task that takes time. It is held until "
                                               "it ends, and then the walk goes on from it.")));
        } else if (choice != choices.end()) {
            rows_.push_back(noteRow("help", toQString(choice->help)));
        }
    }

    void addOperation() {
        switch (node().action) {
        case HtnAction::Set: addAssignments(); break;
        case HtnAction::StartTimer:
            addText("timer", tr("Timer"), &HtnNode::target).placeholder = tr("any name");
            addTask("Timeout");
            break;
        case HtnAction::Collect:
            addText("from", tr("From"), &HtnNode::target).hasList = true;
            rows_.back().placeholder = tr("an interrupt goal");
            rows_.back().suggest = [at = at_] { return Suggestions{at->namesOf(ordersTask)}; };
            break;
        case HtnAction::AddGoal: addNestedHtn(); break;
        case HtnAction::Drop:
        case HtnAction::Suspend:
        case HtnAction::Wait: addAwaited(); break;
        case HtnAction::Again:
            if (!node().awaited.empty()) {
                addAwaited();
            }
            break;
        default:
            if (!node().task.empty()) {
                addTask(node().task);
            }
        }
    }

    void addTask(const std::string& type) {
        const InspectedNode task = at_->asTask(type);
        std::ranges::move(taskRows(task), std::back_inserter(rows_));
        problems_.merge(checkNode(session_, at_->file, task.node));
    }

    FormRow& addText(const std::string& key, const QString& label, std::string HtnNode::* part) {
        FormRow row{.key = key, .label = label, .text = toQString(node().*part)};
        row.commit = [at = at_, key, part](const QString& text) {
            at->revise("Set " + key,
                       [&](HtnNode& revised) { revised.*part = toStdString(text.trimmed()); });
            return QString();
        };
        widenIfLong(row);
        return rows_.emplace_back(std::move(row));
    }

    /// Whether the name is in one of the node's lists.
    FormRow& addMembership(const std::string& key, const std::string& name,
                           std::vector<std::string> HtnNode::* list) {
        FormRow row{.kind = FormRow::Kind::Check,
                    .key = key + '.' + name,
                    .label = toQString(name),
                    .text = std::ranges::count(node().*list, name) > 0 ? "true" : "false",
                    .labelShare = 80};
        row.commit = [at = at_, name, list](const QString& text) {
            at->revise((text == "true" ? "Add " : "Remove ") + name,
                       [&](HtnNode& revised) { include(revised.*list, name, text == "true"); });
            return QString();
        };
        return rows_.emplace_back(std::move(row));
    }

    /// The listed names that have no row yet, so that they can be removed.
    void addOtherMembers(const std::string& key, std::vector<std::string> HtnNode::* list) {
        const std::string prefix = key + '.';
        for (const std::string& name : node().*list) {
            if (std::ranges::count(rows_, prefix + name, &FormRow::key) == 0) {
                addMembership(key, name, list);
            }
        }
    }

    void addAssignments() {
        for (const Json::Member& assignment : node().args.members()) {
            addAssignment(assignment);
        }
        FormRow row{.kind = FormRow::Kind::BareLine,
                    .key = "add assignment",
                    .label = tr("Add a variable to set")};
        offerVariables(row, at_->asTask("Set"), {});
        row.placeholder = tr("Name a variable to set…");
        row.commit = [at = at_](const QString& text) {
            const std::string name = toStdString(text.trimmed());
            if (at->node.args.find(name) != nullptr) {
                return tr("It is set here already.");
            }
            if (!name.empty()) {
                at->revise("Set " + name, [&](HtnNode& revised) { revised.args.set(name, {}); });
            }
            return QString();
        };
        rows_.push_back(std::move(row));
    }

    void addAssignment(const Json::Member& assignment) {
        const std::string& name = assignment.key;
        const auto declared = std::ranges::find(at_->variables, name, &Variable::name);
        const Type type = declared != at_->variables.end() ? typeOf(*declared) : Type();
        const auto problemsWith = [at = at_, name](const Json& value) {
            const Json args = Json::Object{{"variable", name, {}}, {"value", value, {}}};
            return checkNode(*at->session, at->file,
                             {.id = at->node.id, .type = "Set", .args = args});
        };
        const auto set = [at = at_, name](const std::optional<Json>& value) {
            at->revise("Set " + name,
                       [&](HtnNode& revised) { setMember(revised.args, name, value); });
        };
        FormRow row{.kind = FormRow::Kind::WideLine,
                    .key = "args." + name,
                    .label = tr("%1 =").arg(toQString(name)),
                    .text =
                        textOfValue(assignment.value.isNull() ? nullptr : &assignment.value, type),
                    .placeholder = "None",
                    .hasList = isUsuallyPicked(type)};
        row.commit = [set, type](const QString& text) {
            set(valueFromText(text, type).value_or(Json()));
            return QString();
        };
        row.check = [problemsWith, type](const QString& text) {
            const FieldProblems found = problemsWith(valueFromText(text, type).value_or(Json()));
            return found.empty() ? QString() : textOfProblem(found.begin()->second);
        };
        row.suggest = [at = at_, type] {
            return suggestionsFor(*at->session, type, at->variables);
        };
        row.button = {"close", tr("Remove %1").arg(toQString(name)), [set] { set(std::nullopt); }};
        for (const auto& entry : problemsWith(assignment.value)) {
            problems_.emplace(row.key, entry.second);
        }
        rows_.push_back(std::move(row));
    }

    /// Either a nested HTN of this file, or another file.
    void addNestedHtn() {
        const bool hasFile = !node().args.members().empty();
        if (!hasFile || !node().target.empty()) {
            FormRow& row = addText("htn", tr("Nested HTN"), &HtnNode::target);
            row.help = tr("One of this file. To make one, select a branch and press N.");
            row.hasList = true;
            const HtnReferences references(htn_);
            Suggestions nested;
            for (const HtnNode& root : htn_.nested) {
                nested.values.append(toQString(references.spell(node(), root)));
            }
            row.suggest = [nested] { return nested; };
        }
        if (hasFile) {
            addTask("Subtree");
        } else if (node().target.empty()) {
            std::ranges::move(taskRows(at_->asTask("Subtree")), std::back_inserter(rows_));
        }
        if (const auto row = std::ranges::find(rows_, "args.file", &FormRow::key);
            row != rows_.end()) {
            row->label = hasFile ? tr("File") : tr("Or another file");
            row->placeholder = tr("choose an HTN");
            row->suggest = [all = row->suggest] {
                return Suggestions{all().values.filter(htnSuffix)};
            };
        }
    }

    void addAwaited() {
        rows_.push_back(headingRow("for", node().action == HtnAction::Wait ? tr("Wait for")
                                                                           : tr("Nested HTNs")));
        const QStringList adders =
            at_->namesOf([](const HtnNode& other) { return other.action == HtnAction::AddGoal; });
        const HtnReferences references(htn_);
        for (const QString& adder : adders) {
            const HtnNode* meant = references.find(node(), toStdString(adder));
            FormRow& row = addMembership("for", toStdString(adder), &HtnNode::awaited);
            if (meant != nullptr && meant->name.empty()) {
                row.label = toQString(captionOf(*meant));
            }
        }
        addOtherMembers("for", &HtnNode::awaited);
    }

    void addStacking() {
        FormRow row{.kind = FormRow::Kind::Check,
                    .key = "stacked",
                    .label = tr("Stacked"),
                    .text = node().stacked ? "true" : "false"};
        row.help = tr("The walk waits here until this ends, and then goes on to the next node.");
        row.commit = [at = at_](const QString& text) {
            const bool stacked = text == "true";
            at->revise(stacked ? "Stack" : "Unstack",
                       [&](HtnNode& revised) { setStacked(revised, stacked); });
            return QString();
        };
        rows_.push_back(std::move(row));
    }

    void addResult() {
        const bool remembers = node().action == HtnAction::Remember;
        rows_.push_back(headingRow("outcome", remembers ? tr("Store the answer in")
                                                        : tr("Store whether it succeeded in")));
        offerVariables(addText("result", tr("Result"), &HtnNode::result), at_->asTask({}),
                       {TypeKind::Bool});
    }

    void addTriggers() {
        rows_.push_back(headingRow("replan_on", tr("Replan on")));
        rows_.back().help = tr("While this goal is held, the HTN is walked again only when one of "
                               "these fires, or its task ends.");
        for (const auto& [name, help] : declarableTriggers) {
            addMembership("replan_on", std::string(name), &HtnNode::triggers).help = help;
        }
        addOtherMembers("replan_on", &HtnNode::triggers);
    }

    void addIdentity() {
        const Node named{.id = node().id, .name = node().name, .comment = node().comment};
        rows_.push_back(headingRow("node", tr("Node")));
        rows_.push_back(nodeNameRow(session_, at_->file, named));
        rows_.back().help = tr("Tests call the node by this name, or else by its id, %1.")
                                .arg(toQString(node().id));
        addType();
        rows_.push_back(nodeCommentRow(session_, at_->file, named));
    }

    void addType() {
        const auto choices = [at = at_, hasChildren = hasChildren_] {
            std::vector<NodeChoice> all = htnChoices(at->session->catalog());
            std::erase_if(
                all, [&](const NodeChoice& each) { return hasChildren && !each.takesChildren; });
            return all;
        };
        FormRow row{.key = "type",
                    .label = tr("Type"),
                    .text = toQString(choiceNameOf(node())),
                    .hasList = true};
        row.commit = [at = at_, choices](const QString& text) {
            const std::vector<NodeChoice> all = choices();
            const auto choice =
                std::ranges::find(all, toStdString(text.trimmed()), &NodeChoice::name);
            Diagnostics ignored;
            const auto fresh =
                choice != all.end() ? htnNodeOf(choice->node, ignored) : std::nullopt;
            if (!fresh) {
                return tr("No such type of node can stand here.");
            }
            if (choice->name != choiceNameOf(at->node)) {
                at->revise("Change to " + choice->name,
                           [&](HtnNode& revised) { turnInto(revised, *fresh); });
            }
            return QString();
        };
        row.suggest = [choices] {
            Suggestions suggestions;
            for (const NodeChoice& choice : choices()) {
                suggestions.values.append(toQString(choice.name));
            }
            return suggestions;
        };
        widenIfLong(row);
        rows_.push_back(std::move(row));
    }

    /// Those that take the whole HTN to find, such as a reference that leads nowhere.
    void addProblemsOfWhole() {
        addProjectProblems(session_, at_->file,
                           {.id = node().id, .args = node().args, .out = node().out}, problems_);
        while (node().type == HtnNodeType::Constraint && problems_.contains("")) {
            auto entry = problems_.extract("");
            entry.key() = "test";
            problems_.insert(std::move(entry));
        }
    }

    Session& session_;
    const Htn& htn_;
    bool hasChildren_;
    std::shared_ptr<const InspectedHtnNode> at_;
    FormRows rows_;
    FieldProblems problems_;
};

} // namespace

FormRows htnNodeRows(Session& session, const Path& file, const Htn& htn, const HtnNode& node) {
    return HtnNodePage(session, file, htn, node).build();
}

} // namespace sandtable::ide
