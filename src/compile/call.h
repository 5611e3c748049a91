#pragma once

#include "core/files.h"
#include "expr/expression.h"
#include "tasks/catalog.h"

#include <optional>

namespace sandtable {

/// A variable of a tree or HTN, checked.
struct DeclaredVariable {
    std::string name;
    Type type;
    Expression initial;
    bool input = false;
    bool output = false;
    std::string shared{}; ///< As in Variable. Its place in a behavior's memory then goes unused.
    Expression reading{}; ///< If it is shared: `unit.NAME`.
};

/// One argument of a node, compiled. Which members count depends on the parameter's form.
struct Argument {
    struct Entry {
        Text name;
        Expression value;
        std::size_t input = 0; ///< For Inputs: the index of the variable in the other file.
    };

    bool given = false;
    Expression value;           ///< The default, if it was not given.
    std::vector<Entry> entries; ///< For Fields, Inputs and InputLists.
    Path file;                  ///< For File: resolved.
    ProgramId program;          ///< For File, except a Subtree's.
    /// The value of a literal that its parameter accepts, which then needs no evaluating.
    std::optional<Value> settled;
};

/// Where a result goes.
struct Binding {
    Text result;
    std::size_t variable = 0;
    Type type;
    std::size_t output = 0; ///< For a Subtree: the index of the variable in the other file.
};

/// A node's type and arguments, checked and compiled. Trees and HTNs run the same Calls.
struct Call {
    TaskId task;
    const NodeType* type = nullptr;
    NodeLabel label;
    std::vector<Argument> arguments; ///< One for each of the type's parameters.
    std::vector<Binding> bindings;   ///< From `"out"`, and from a Variable or Outputs argument.
    /// Equal for nodes of one type with the same raw arguments.
    std::uint64_t fingerprint = 0;

    /// The type must have a parameter of that name.
    [[nodiscard]] const Argument& argument(std::string_view name) const;

    /// Whether it is a condition, or a query whose results go nowhere.
    [[nodiscard]] bool changesNothing() const {
        return type->kind == NodeKind::Condition ||
               (type->kind == NodeKind::Query && bindings.empty());
    }

    /// Whether an argument can lack a usable value, if only the marked variables can hold None.
    [[nodiscard]] bool mayFault(const std::vector<bool>& mayBeNone) const;

    /// A copy labeled for a behavior, inside the Subtree nodes at `prefix` ("" or "a/b/").
    [[nodiscard]] Call within(const Text& behavior, std::string_view prefix) const;
};

/// An argument as its author typed it, without the braces and blanks around it.
std::string withoutBraces(std::string_view argument);

} // namespace sandtable
