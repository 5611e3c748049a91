#pragma once

#include "compile/call.h"
#include "debug/breaks/breakpoint.h"
#include "model/project.h"
#include "tasks/world_host.h"

namespace sandtable {

/// A breakpoint's condition or expression, compiled. An empty one always holds.
class BreakCondition {
public:
    BreakCondition(const std::string& source, std::span<const VariableSlot> variables,
                   const Catalog& catalog);

    /// Why it does not compile. Empty if it does.
    [[nodiscard]] const std::string& error() const { return error_; }
    /// Whether its answer depends on whom it is asked of.
    [[nodiscard]] bool isPersonal() const { return isPersonal_; }

    /// True or false, or why neither.
    [[nodiscard]] Outcome ask(std::span<const Value> variables, const WorldHost& host) const;

private:
    std::optional<Expression> expression_;
    std::string error_;
    bool isPersonal_ = false;
};

/// They point into the declarations.
std::vector<VariableSlot> slotsOfDeclared(std::span<const DeclaredVariable> variables);

/// The name of a breakpoint's node, or else its sentence. Nothing if it is gone.
std::optional<std::string> nameOfNodeAt(const Breakpoint& breakpoint, const Project& project,
                                        const Catalog& catalog);

/// Why the breakpoint cannot work in a scene and its project. Empty if it can.
std::string problemOf(const Breakpoint& breakpoint, const Project& project, const Path& scene,
                      const Scenario& scenario, const Catalog& catalog);

} // namespace sandtable
