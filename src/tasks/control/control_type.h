#pragma once

#include "tasks/node_type.h"

namespace sandtable {

inline constexpr int maxChildren = 1000;

/// Declares a node that the runtimes tick by a rule of their own, and that has no code here.
inline NodeType controlType(NodeKind kind, Control control, std::string type, std::string caption,
                            std::string help, std::vector<Parameter> parameters = {}) {
    const int least = kind == NodeKind::Composite || kind == NodeKind::Decorator ? 1 : 0;
    return {.type = std::move(type),
            .help = std::move(help),
            .caption = std::move(caption),
            .kind = kind,
            .control = control,
            .leastChildren = least,
            .mostChildren = kind == NodeKind::Composite ? maxChildren : least,
            .parameters = std::move(parameters)};
}

inline NodeType drawingAtRandom(NodeType type) {
    type.drawsAtRandom = true;
    return type;
}

} // namespace sandtable
