#include "compile/refactor/inline_subtree.h"

#include "compile/call.h"
#include "compile/refactor/data_flow.h"
#include "compile/refactor/moved_markup.h"
#include "compile/refactor/node_walk.h"
#include "core/json_text.h"
#include "expr/parser.h"
#include "model/edit.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Brings a subtree's variables into its caller.
class VariableMerger {
public:
    VariableMerger(const Tree& caller, const Node& call, const Tree& callee, const Catalog& catalog)
        : caller_(caller),
          callee_(callee),
          inputs_(call.args["inputs"]),
          outputs_(call.args["outputs"]),
          flow_(dataFlowOf(*callee.root, catalog)),
          context_(contextOf(caller, call.id, catalog)) {}

    /// Returns why it cannot be done, or else nothing.
    std::string merge(std::vector<std::string>& remarks) {
        for (const Variable& variable : callee_.variables) {
            const Variable* same = findVariable(caller_, variable.name);
            if (variable.shared.empty()) {
                mergeOwn(variable, remarks);
            } else if (same == nullptr) {
                declared.push_back(variable);
            } else if (same->shared != variable.shared || same->type != variable.type ||
                       same->initial != variable.initial) {
                return fmt::format("the subtree shares '{}', and this tree declares it otherwise",
                                   variable.name);
            }
        }
        for (const Json::Member& output : outputs_.members()) {
            const auto name = names.find(output.key);
            if (name != names.end() && name->second != withoutBraces(output.value.string())) {
                after.push_back(
                    assignment(withoutBraces(output.value.string()), '{' + name->second + '}'));
            }
        }
        return {};
    }

    std::map<std::string, std::string> names; ///< The subtree's, to the caller's.
    std::vector<Variable> declared;           ///< New to the caller.
    std::vector<Node> before;
    std::vector<Node> after;

private:
    static Node assignment(const std::string& variable, const Json& value) {
        return {.type = "Set", .args = Json::Object{{"variable", variable}, {"value", value}}};
    }

    void mergeOwn(const Variable& variable, std::vector<std::string>& remarks) {
        if (const std::string alias = aliasFor(variable); !alias.empty()) {
            names[variable.name] = alias;
            return;
        }
        Variable own = variable;
        own.input = own.output = false;
        own.name = names[variable.name] = freeName(variable.name);
        if (own.name != variable.name) {
            remarks.push_back(
                fmt::format("The subtree's '{}' is now '{}'.", variable.name, own.name));
        }
        const Json* given = inputs_.find(variable.name);
        const Json first = given != nullptr ? *given : variable.initial;
        const bool isComputed = formatJsonLine(first).find('{') != std::string::npos;
        const bool isNeeded =
            flow_.dependsOn(variable.name, outputs_.find(variable.name) != nullptr);
        // An expression is worked out even if nothing reads it, since it may fail the node.
        if (isComputed || (isNeeded && flow_.written.contains(variable.name))) {
            before.push_back(assignment(own.name, first));
        }
        if (!isComputed) {
            own.initial = first;
        } else if (given == nullptr) {
            own.initial = {};
        }
        declared.push_back(std::move(own));
    }

    /// The caller's variable that can stand for this one, with no copying. Empty if none can.
    [[nodiscard]] std::string aliasFor(const Variable& variable) const {
        const Json* given = inputs_.find(variable.name);
        const std::string source(bracedExpression(inputs_[variable.name].string()).value_or(""));
        const std::string target = withoutBraces(outputs_[variable.name].string());
        const std::string alias = target.empty() ? source : target;
        const Variable* outer = findVariable(caller_, alias);
        const bool isWritten = flow_.written.contains(variable.name);
        const bool startsRight =
            source == alias || (given == nullptr && !variable.initial.string().starts_with('{') &&
                                !flow_.dependsOn(variable.name, true));
        const auto isClaimed = [&](const auto& name) { return name.second == alias; };
        const auto isTargetOfAnother = [&](const Json::Member& output) {
            return output.key != variable.name && withoutBraces(output.value.string()) == alias;
        };
        if (outer == nullptr || outer->type != variable.type || !outer->shared.empty() ||
            !startsRight || std::ranges::any_of(names, isClaimed) ||
            std::ranges::any_of(outputs_.members(), isTargetOfAnother)) {
            return {};
        }
        // Under the subtree's name for it.
        BranchContext context{.mayRepeat = context_.mayRepeat, .mayBeHalted = context_.mayBeHalted};
        const auto carry = [&](VariableNames BranchContext::* set) {
            if ((context_.*set).contains(alias)) {
                (context.*set).insert(variable.name);
            }
        };
        carry(&BranchContext::readElsewhere);
        carry(&BranchContext::readMeanwhile);
        carry(&BranchContext::writtenMeanwhile);
        if (!target.empty() || (context.mayRepeat && isWritten)) {
            context.readElsewhere.insert(variable.name);
        }
        DataFlow flow = flow_;
        if (!target.empty()) {
            flow.written.insert(variable.name); // Handing it back is a write, changed or not.
        }
        const bool leaks = target.empty() && context.needs(variable.name, flow);
        const bool clobbers =
            isWritten && flow.mayRun && context.writtenMeanwhile.contains(variable.name);
        return leaks || clobbers || !copyingHazard(variable.name, flow, context).empty() ? ""
                                                                                         : alias;
    }

    [[nodiscard]] std::string freeName(const std::string& wanted) const {
        const auto isTaken = [&](const std::string& name) {
            return findVariable(caller_, name) != nullptr ||
                   std::ranges::count(declared, name, &Variable::name) > 0 ||
                   (name != wanted && findVariable(callee_, name) != nullptr);
        };
        std::string name = wanted;
        for (int number = 2; isTaken(name); ++number) {
            name = fmt::format("{}_{}", wanted, number);
        }
        return name;
    }

    const Tree& caller_;
    const Tree& callee_;
    const Json& inputs_;
    const Json& outputs_;
    DataFlow flow_;
    BranchContext context_;
};

/// Makes the branch's references lead from `to` where they led from `from`.
void keepFileReferences(Node& branch, const Project& project, const Path& from, const Path& to) {
    forEachNode(branch, [&](Node& node) {
        const std::string reference = node.args["file"].string();
        const std::optional<Path> meant = project.resolve(reference, from);
        if (!meant || project.resolve(reference, to) == meant) {
            return;
        }
        const std::string bare = meant->filename().string();
        node.args.set("file", project.resolve(bare, to) == meant
                                  ? bare
                                  : meant->lexically_relative(to.parent_path()).generic_string());
    });
}

/// The nodes that replace the call, without ids.
std::vector<Node> replacementFor(const Node& call, const Node* parent, Node body,
                                 const VariableMerger& merger) {
    if (!merger.before.empty() || !merger.after.empty() ||
        (!call.name.empty() && !body.name.empty() && call.name != body.name)) {
        Node sequence{.type = "Sequence", .children = merger.before};
        sequence.children.push_back(std::move(body));
        sequence.children.insert(sequence.children.end(), merger.after.begin(), merger.after.end());
        body = std::move(sequence);
    }
    for (std::string Node::* note : {&Node::comment, &Node::doctrine}) {
        body.*note =
            call.*note + ((call.*note).empty() || (body.*note).empty() ? "" : "\n") + body.*note;
    }
    if (body.name.empty() && !body.children.empty()) {
        body.name = call.name; // An action's name would show in its events.
    }
    body.disabled = call.disabled;
    const bool isMereGroup = parent != nullptr && parent->type == body.type && body.name.empty() &&
                             body.comment.empty() && body.doctrine.empty() && !body.disabled &&
                             (body.type == "Sequence" || body.type == "Selector");
    return isMereGroup ? body.children : std::vector{body};
}

} // namespace

Inlining inlineSubtree(const Project& project, const Catalog& catalog, const Path& file,
                       const NodeId& call) {
    const auto* caller = project.find<Tree>(file);
    const Node* node = caller != nullptr ? findNode(*caller, call) : nullptr;
    if (node == nullptr || node->type != "Subtree") {
        return {Refactoring::refused("select one Subtree node")};
    }
    const std::string& reference = node->args["file"].string();
    const std::optional<Path> path = project.resolve(reference, file);
    const Tree* callee = path ? project.find<Tree>(*path) : nullptr;
    if (callee == nullptr || !callee->root || callee->root->disabled) {
        return {Refactoring::refused(fmt::format("'{}' is no tree that can run", reference))};
    }
    if (*path == file) {
        return {Refactoring::refused("the tree calls itself")};
    }
    Inlining plan{{{"Inline " + stemOf(*path), {}}}};
    VariableMerger merger(*caller, *node, *callee, catalog);
    if (std::string objection = merger.merge(plan.remarks); !objection.empty()) {
        return {Refactoring::refused(std::move(objection))};
    }
    remarkOnLuck(project, catalog, *path, *callee->root, plan.remarks);
    Node body = *callee->root;
    renameVariables(body, catalog, merger.names);
    keepFileReferences(body, project, *path, file);

    Edit edit(RemoveBranch{call});
    for (const Variable& variable : merger.declared) {
        edit.changes.emplace_back(AddVariable{variable});
    }
    FreshIds ids(*caller);
    std::map<NodeId, NodeId> copies;
    NodePlace place = *placeOf(*caller, call);
    for (const Node& branch : replacementFor(*node, parentOf(*caller, call), body, merger)) {
        const Node copy = copyWithNewIds(branch, ids, &copies);
        plan.branches.push_back(copy.id);
        edit.changes.emplace_back(InsertBranch{copy, place});
        ++place.rank;
    }
    Markup markup = caller->markup;
    replaceInMarkup(markup, {call}, plan.branches);
    copyMarkup(callee->markup, copies, markup);
    edit.changes.emplace_back(SetMarkup{std::move(markup)});
    if (const auto placed = caller->layout.find(call);
        placed != caller->layout.end() && plan.branches.size() == 1) {
        edit.changes.emplace_back(SetLayout{{{plan.branches.front(), placed->second}}});
    }
    Document edited = *caller;
    if (const EditResult result = applyEdit(edit, edited); !result) {
        return {Refactoring::refused(result.refusal)};
    }
    plan.edit.files = {{file, std::move(edited)}};
    return plan;
}

} // namespace sandtable
