#include "compile/checks/idle_variables.h"

#include "compile/checks/declaring.h"
#include "compile/checks/respelling.h"
#include "compile/decisions/decision.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

class VariableSurvey {
public:
    explicit VariableSurvey(const CheckedTree& tree) : tree_(tree), uses_(tree.variables.size()) {
        survey(tree.root);
        resting_ = nodesOf(*tree.source);
        std::erase_if(resting_, [this](const Node* node) { return running_.contains(node->id); });
    }

    std::vector<Remark> remarks() {
        std::vector<Remark> remarks;
        for (std::size_t index = 0; index < tree_.source->variables.size(); ++index) {
            const Variable& variable = tree_.source->variables[index];
            const Use& use = uses_[index];
            const bool hasValue = use.isWritten || variable.input || !variable.initial.isNull();
            const bool isWanted = use.firstReader != nullptr || variable.output;
            if (!variable.shared.empty() || use.isWritten || (hasValue && isWanted) ||
                awaitsConnection(variable.name)) {
                continue;
            }
            remarks.push_back(isWanted ? neverSet(variable, use.firstReader) : unused(variable));
        }
        return remarks;
    }

private:
    struct Use {
        const Node* firstReader = nullptr;
        bool isWritten = false;
    };

    void survey(const CheckedNode& node) {
        running_.insert(node.source->id);
        const auto note = [&](const Expression& expression) {
            for (const std::size_t variable : expression.uses().variables) {
                if (uses_[variable].firstReader == nullptr) {
                    uses_[variable].firstReader = node.source;
                }
            }
        };
        for (const Argument& argument : node.call.arguments) {
            note(argument.value);
            std::ranges::for_each(argument.entries, note, &Argument::Entry::value);
        }
        for (const Binding& binding : node.call.bindings) {
            uses_[binding.variable].isWritten = true;
        }
        for (const Call* step :
             node.decision ? node.decision->calls() : std::vector<const Call*>()) {
            uses_[step->bindings.front().variable].isWritten = true;
        }
        for (const CheckedNode& child : node.children) {
            survey(child);
        }
    }

    /// Whether a node that does not run for now, such as a loose one, names it.
    [[nodiscard]] bool awaitsConnection(const std::string& name) const {
        return std::ranges::any_of(resting_,
                                   [&](const Node* node) { return mentionsWord(*node, name); });
    }

    [[nodiscard]] Remark neverSet(const Variable& variable, const Node* reader) const {
        const std::string shown = displayPath(tree_.file);
        Remark remark{{Severity::Warning,
                       reader != nullptr ? Location{shown, reader->at, reader->id}
                                         : Location{shown, variable.at},
                       fmt::format("'{}' is {} but never set, so it is always None", variable.name,
                                   reader != nullptr ? "read" : "an output"),
                       reader != nullptr ? "set it, give it a default or make it an input"
                                         : "set it, or give it a default"}};
        const auto offer = [&](std::string title, const Variable& changed) {
            remark.fixes.push_back(
                {tree_.file, {std::move(title), {ChangeVariable{variable.name, changed}}}});
        };
        Variable changed = variable;
        if (reader != nullptr) {
            changed.input = true;
            offer(fmt::format("Make {} an input", variable.name), changed);
        }
        changed = variable;
        changed.initial = blankValueOf(parseType(variable.type).value_or(Type()));
        if (!changed.initial.isNull()) {
            offer(fmt::format("Give {} a default", variable.name), changed);
        }
        return remark;
    }

    /// Removing an input would break whoever gives it a value.
    [[nodiscard]] Remark unused(const Variable& variable) const {
        Remark remark{{Severity::Warning,
                       {displayPath(tree_.file), variable.at},
                       fmt::format("the {} '{}' is never used",
                                   variable.input ? "input" : "variable", variable.name)}};
        remark.fixes.push_back(
            {.file = tree_.file,
             .edit = {"Remove " + variable.name, {RemoveVariable{variable.name}}},
             .isSafe = !variable.input});
        return remark;
    }

    const CheckedTree& tree_;
    std::vector<Use> uses_; ///< By variable.
    std::set<NodeId> running_;
    std::vector<const Node*> resting_; ///< All the others.
};

} // namespace

std::vector<Remark> remarksOnVariables(const CheckedTree& tree) {
    return VariableSurvey(tree).remarks();
}

} // namespace sandtable
