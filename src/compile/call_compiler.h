#pragma once

#include "compile/linker.h"

namespace sandtable {

/// Checks and compiles the nodes and expressions of one file, against that file's variables.
/// Problems go to the linker's diagnostics.
class CallCompiler {
public:
    CallCompiler(Linker& linker, Path file, std::span<const Variable> variables);

    [[nodiscard]] const std::vector<DeclaredVariable>& variables() const { return variables_; }

    /// Looks at the node's type, arguments and results, but not at its children.
    std::optional<Call> compile(const Node& node);

    /// `subject` is the node or object that a problem should mark.
    std::optional<Expression> compile(const Json& argument, Type wanted, Expression::Braces braces,
                                      const std::string& subject);

    /// Checks values for the inputs of another behavior file, and that none is missing.
    std::optional<std::vector<Argument::Entry>>
    compileInputs(const Json& inputs, const Path& callee, const Location& where);

private:
    class NodeCompiler;

    [[nodiscard]] Location locate(TextPosition at, const std::string& subject) const;
    void declare(const Variable& variable);

    Linker& linker_;
    Path file_;
    std::vector<DeclaredVariable> variables_;
    std::vector<VariableSlot> slots_;
};

} // namespace sandtable
