#include "minds/places.h"

#include <algorithm>

namespace sandtable {

PlaceInFile locateNode(const Program& program, std::size_t mark) {
    const ProgramNode& node = program.nodes[mark];
    return {node.scope->file, node.scope->prefix, std::string(node.id)};
}

std::optional<std::size_t> findNode(const Program& program, std::string_view prefix,
                                    std::string_view id) {
    const auto found = std::ranges::find_if(program.nodes, [&](const ProgramNode& node) {
        return node.id == id && node.scope->prefix == prefix;
    });
    return found != program.nodes.end() ? std::optional<std::size_t>(found - program.nodes.begin())
                                        : std::nullopt;
}

std::optional<PlaceInFile> locateVariable(const Program& program, std::size_t variable) {
    for (const ProgramScope* scope : program.scopes) {
        if (variable >= scope->firstVariable &&
            variable < scope->firstVariable + scope->variables.size()) {
            return PlaceInFile{scope->file, scope->prefix,
                               scope->variables[variable - scope->firstVariable].name};
        }
    }
    return std::nullopt;
}

} // namespace sandtable
