#include "debug/breaks/traps.h"

#include "minds/places.h"

#include <algorithm>

namespace sandtable {
namespace {

Trap trapWith(std::span<const Breakpoint> breakpoints, std::size_t index,
              std::span<const DeclaredVariable> variables, const Catalog& catalog) {
    const Breakpoint& breakpoint = breakpoints[index];
    const std::vector<VariableSlot> slots = slotsOfDeclared(variables);
    return {.breakpoint = index,
            .variableCount = slots.size(),
            .condition = {breakpoint.condition, slots, catalog},
            .expression = {breakpoint.on == BreakOn::Expression ? breakpoint.subject : "", slots,
                           catalog}};
}

/// Nothing if the scope is of another file or lacks the subject.
std::optional<std::size_t> placeInScope(const Breakpoint& breakpoint, const ProgramScope& scope,
                                        const Setup& setup, const Outline& outline) {
    if (!runsAs(setup, breakpoint.file, scope.file)) {
        return std::nullopt;
    }
    if (breakpoint.isOnNode()) {
        const bool standsIn = scope.file != breakpoint.file;
        return standsIn ? outline.withAddress(scope.prefix + breakpoint.subject)
                        : findNode(outline.program(), scope.prefix, breakpoint.subject);
    }
    if (breakpoint.on == BreakOn::Expression) {
        return 0;
    }
    const auto found =
        std::ranges::find(scope.variables, breakpoint.subject, &DeclaredVariable::name);
    if (!breakpoint.needsFile() || found == scope.variables.end()) {
        return std::nullopt;
    }
    return scope.firstVariable + static_cast<std::size_t>(found - scope.variables.begin());
}

} // namespace

Trap trapOutsideFiles(std::span<const Breakpoint> breakpoints, std::size_t index,
                      const Catalog& catalog) {
    return trapWith(breakpoints, index, {}, catalog);
}

std::vector<Trap> layTraps(std::span<const Breakpoint> breakpoints, const Setup& setup,
                           const Outline& outline) {
    std::vector<Trap> traps;
    for (const ProgramScope* scope : outline.program().scopes) {
        for (std::size_t index = 0; index < breakpoints.size(); ++index) {
            const auto place = placeInScope(breakpoints[index], *scope, setup, outline);
            if (place && breakpoints[index].enabled) {
                traps.push_back(trapWith(breakpoints, index, scope->variables, *setup.catalog));
                traps.back().place = *place;
                traps.back().firstVariable = scope->firstVariable;
            }
        }
    }
    return traps;
}

} // namespace sandtable
