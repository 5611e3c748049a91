#pragma once

#include "compile/call_compiler.h"
#include "compile/checked_tree.h"
#include "compile/decisions/decision.h"
#include "expr/literal.h"
#include "model/data_file.h"

namespace sandtable {

/// Writes the Decision of one node, as text that it compiles as it goes.
class DecisionWriter {
public:
    /// The variables that it adds go to `declarations`.
    DecisionWriter(CallCompiler& calls, const CheckedNode& node,
                   std::vector<Variable>& declarations);

    /// Null if there are errors.
    std::shared_ptr<const Decision> write();

    // For the writers of each kind of choice.

    [[nodiscard]] CallCompiler& calls() const { return calls_; }
    [[nodiscard]] const CheckedNode& node() const { return node_; }
    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] std::span<const Variable> declarations() const { return declarations_; }
    [[nodiscard]] Decision& decision() { return decision_; }

    [[nodiscard]] std::size_t childCount() const { return node_.children.size(); }
    [[nodiscard]] const Json& argument(std::string_view name) const {
        return node_.source->args[name];
    }
    /// An argument of a child that is an Option. Null for any other child.
    [[nodiscard]] const Json& optionArgument(std::size_t child, std::string_view name) const;
    /// Reports each Option that has this argument, which this kind of choice would ignore.
    void refuseOptionArgument(std::string_view name);
    /// Whether no two children go by one name. Reports it if they do.
    bool haveOwnNames();
    /// The text of the node's "file", and its path. Nothing, and an error, if there is none.
    std::optional<std::pair<std::string, Path>> dataFile(DataKind kind);

    /// Returns its name, which is made from `words`.
    std::string addVariable(const std::string& words, std::string type, Json initial,
                            std::string help);

    Decision::Step step(Node node);
    Decision::Step assignment(const std::string& variable, Json value);
    void assign(const std::string& variable, const std::string& expression);
    Expression compile(const std::string& expression);
    void pick(std::size_t child, std::string test, std::string note = {});

    /// Copies what the node observes to variables of this type, and returns those by its names.
    std::map<std::string, std::string> observe(const std::string& type);
    /// Makes the node choose again after a failure. Returns the list of those that have failed.
    std::string fallBack();
    /// A test of whether the child may be weighed: it has not failed, and its own test holds.
    std::string isOpen(std::size_t child);
    /// Gives the child a variable for its score, and returns its name.
    std::string score(std::size_t child, const std::string& value, const std::string& condition);
    /// Picks by those scores, with the node's margin and period. Returns the variable that holds
    /// the winner's number, or 0.
    std::string pickHighest();
    /// Picks the child whose number, from 1, is in a new variable, and returns its name.
    std::string pickByNumber();

    void error(const Node& node, TextPosition at, std::string message, Hint hint = {});

private:
    // Each is in the file of its name.
    void writeUtility();
    void writeFuzzy();
    void writeLearned();
    void writeVersions();
    void writeSwitch();

    CallCompiler& calls_;
    const CheckedNode& node_;
    std::vector<Variable>& declarations_;
    std::string title_;
    std::string failed_;
    std::vector<std::string> scores_;
    Decision decision_;
};

/// What rules and policies call a child of a choice: its name, or else its type. An Option with no
/// name goes by its own child.
std::string nameAsChoice(const Node& child);

/// An argument that is a number, a bool or an expression, as a term of a longer expression.
std::string asTerm(const Json& argument);
} // namespace sandtable
