#include "compile/tree_program.h"

#include "expr/term.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<std::size_t> flagAskedBy(const Call& call) {
    if (call.type->type != "Condition" || call.arguments.empty()) {
        return std::nullopt;
    }
    const Term& test = call.arguments.front().value.code().root;
    return test.op == Op::Variable && !test.known ? std::optional(test.index) : std::nullopt;
}

class Flattener {
public:
    explicit Flattener(Text behavior) : behavior_(std::move(behavior)) {}

    /// False if the program would pass a limit.
    bool addTree(const CheckedTree& tree, std::string prefix, std::size_t parent,
                 std::size_t depth) {
        program_.scopes.push_back(
            {{tree.file, std::move(prefix), tree.variables, program_.variableCount},
             program_.nodes.size()});
        program_.variableCount += tree.variables.size();
        return addNode(tree.root, program_.scopes.size() - 1, parent, depth);
    }

    TreeProgram take() { return std::move(program_); }

private:
    bool addNode(const CheckedNode& checked, std::size_t scope, std::size_t parent,
                 std::size_t depth) {
        const std::size_t index = program_.nodes.size();
        if (index == maxProgramNodes || depth > maxProgramDepth ||
            program_.variableCount > maxProgramNodes) {
            return false;
        }
        program_.nodes.push_back({.control = checked.call.type->control,
                                  .lasting = checked.call.type->kind == NodeKind::Lasting,
                                  .parent = static_cast<std::uint32_t>(parent),
                                  .scope = static_cast<std::uint32_t>(scope),
                                  .counters = static_cast<std::uint32_t>(program_.counterCount)});
        program_.counterCount += countersOf(program_.nodes.back());
        if (checked.call.type->control == Control::ForEach) {
            program_.nodes.back().extra = static_cast<std::uint32_t>(program_.variableCount++);
        }
        if (const auto flag = flagAskedBy(checked.call)) {
            program_.nodes.back().flag =
                static_cast<std::uint32_t>(program_.scopes[scope].firstVariable + *flag);
        }
        program_.calls.push_back(checked.call.within(behavior_, program_.scopes[scope].prefix));

        if (checked.subtree != nullptr &&
            !addTree(*checked.subtree, program_.calls.back().label.address.string() + '/', index,
                     depth + 1)) {
            return false;
        }
        for (const CheckedNode& child : checked.children) {
            if (!addNode(child, scope, index, depth + 1)) {
                return false;
            }
        }
        program_.nodes[index].end = static_cast<std::uint32_t>(program_.nodes.size());
        addTables(checked, index, scope);
        return true;
    }

    void addTables(const CheckedNode& checked, std::size_t index, std::size_t scope) {
        TreeProgram::Node& node = program_.nodes[index];
        if (checked.decision) {
            node.extra = static_cast<std::uint32_t>(program_.decisions.size());
            program_.decisions.push_back(
                checked.decision->within(behavior_, program_.scopes[scope].prefix));
        } else if (node.control == Control::State || node.control == Control::Transition) {
            places_[&checked] = static_cast<std::uint32_t>(index);
        } else if (node.control == Control::States) {
            node.extra = static_cast<std::uint32_t>(program_.networks.size());
            program_.networks.emplace_back();
            for (const StateNetwork::Way& way : StateNetwork(checked).ways) {
                program_.networks.back().push_back(
                    {places_[way.transition], places_[way.from], places_[way.to], way.terms});
            }
        }
    }

    Text behavior_;
    TreeProgram program_;
    std::map<const CheckedNode*, std::uint32_t> places_; ///< Of states and transitions.
};

void indexTree(const TreeProgram& tree, Program& program) {
    for (const ProgramScope& scope : tree.scopes) {
        program.scopes.push_back(&scope);
    }
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        const ProgramScope& scope = tree.scopes[tree.nodes[i].scope];
        const NodeLabel& label = tree.calls[i].label;
        program.nodes.push_back({&scope, label.address.view().substr(scope.prefix.size()), &label});
        program.calls.push_back(&tree.calls[i]);
    }
}

} // namespace

std::size_t countersOf(const TreeProgram::Node& node) {
    switch (node.control) {
    case Control::Task: return node.lasting ? 1 : 0; // Its order.
    case Control::SequenceWithMemory:                // The rank of its current child.
    case Control::Repeat:
    case Control::Retry:              // The turns left.
    case Control::Timeout:            // Its deadline.
    case Control::Delay:              // When its child may start.
    case Control::RunOnce:            // How its child ended.
    case Control::ForEach:            // How many items it has finished.
    case Control::Choice:             // When it chooses next.
    case Control::State:              // Whether it has been interrupted.
    case Control::Scripted: return 1; // Its next letter.
    case Control::Hold:               // When it lets go, and how long it will hold next.
    case Control::Cooldown: return 2; // When it is ready, and how long it will refuse next.
    default: return 0;
    }
}

std::optional<Program> buildTreeProgram(Linker& linker, const Path& file) {
    const CheckedTree* tree = linker.checkTree(file, {displayPath(file)});
    if (tree == nullptr) {
        return std::nullopt;
    }
    const Text name = tree->source->name.empty() ? stemOf(file) : tree->source->name;
    Flattener flattener(name);
    if (!flattener.addTree(*tree, "", 0, 1)) {
        linker.diagnostics().error(
            {displayPath(file), tree->root.source->at, tree->root.source->id},
            fmt::format("with its subtrees, the tree has more than {} nodes or variables, or more "
                        "than {} levels",
                        maxProgramNodes, maxProgramDepth));
        return std::nullopt;
    }
    const auto body = std::make_shared<const TreeProgram>(flattener.take());
    Program program{file, name, tree->variables, body};
    indexTree(*body, program);
    return program;
}

} // namespace sandtable
