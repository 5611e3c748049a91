#pragma once

#include "compile/linker.h"

namespace sandtable {

/// Checks and compiles the nodes and expressions of one file, against that file's variables.
/// Problems go to the linker's diagnostics.
class CallCompiler {
public:
    CallCompiler(Linker& linker, Path file, std::span<const Variable> variables);

    [[nodiscard]] const std::vector<DeclaredVariable>& variables() const { return variables_; }

    /// Lets expressions use more built-ins than the catalog's, with which the list must begin.
    void offer(std::span<const Signature> builtins) { builtins_ = builtins; }

    /// Looks at the node's type, arguments and results, but not at its children.
    std::optional<Call> compile(const Node& node);

    /// The place among `variables` of the one with that name, if any.
    [[nodiscard]] std::optional<std::size_t> placeOf(std::string_view name) const;
    /// `wanted`, or else that with the lowest number after it that makes it no variable's name.
    std::string freeName(const std::string& wanted);

    /// Declares one more variable, for the use of a node that Sandtable writes.
    void addVariable(const Variable& variable);
    /// From now on the names in expressions are not checked against the scene, since they only
    /// repeat those of nodes that were.
    void stopNotingNames() { notesNames_ = false; }

    /// `subject` is the node or object that a problem should mark.
    std::optional<Expression> compile(const Json& argument, Type wanted, Expression::Braces braces,
                                      const std::string& subject);

    /// Checks values for the inputs of another behavior file. With `lists`, each is a list of them.
    std::vector<Argument::Entry> compileInputs(const Json& inputs, const Path& callee,
                                               const Location& where, bool lists = false);

    /// Reports each input of `callee` that has no default and is not among `given`.
    void requireInputs(const Path& callee, std::span<const Argument::Entry> given,
                       const Location& where);

    /// Reports it if there is no such variable.
    std::optional<std::size_t> findVariable(const Json& name, const Location& fallback);

    [[nodiscard]] Linker& linker() const { return linker_; }
    [[nodiscard]] const Path& file() const { return file_; }

    /// `fallback`, moved to `at` if that is a real position.
    [[nodiscard]] static Location locate(const Location& fallback, TextPosition at);

private:
    void declare(const Variable& variable);
    void checkSharing(const Variable& variable, const DeclaredVariable& declared);
    void checkChoice(const Path& callee, const std::string& input, const std::string& given,
                     const Location& where);
    void noteSceneNames(const Expression& expression, const Location& where);

    Linker& linker_;
    Path file_;
    std::string shownFile_;
    std::span<const Signature> builtins_;
    std::vector<DeclaredVariable> variables_;
    std::vector<VariableSlot> slots_;
    std::map<std::string, std::size_t, std::less<>> places_;
    std::map<std::string, int> numbers_; ///< For each wanted name, the number that was tried last.
    bool notesNames_ = true;
};

/// Whether expressions have a meaning for the name, so that no variable may take it.
bool isReservedName(std::string_view name, const Catalog& catalog);

/// The variables of a tree or HTN, as its file declares them.
std::span<const Variable> variablesOf(const Project& project, const Path& file);

} // namespace sandtable
