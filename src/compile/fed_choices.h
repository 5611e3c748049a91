#pragma once

#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable {

/// The choices, such as a formation, that a tree hands its variables to as they are, itself or
/// through its subtrees. By variable.
using FedChoices = std::map<std::string, const Parameter*>;

class InputTracer {
public:
    /// Both must outlive it.
    InputTracer(const Project& project, const Catalog& catalog)
        : project_(project), catalog_(catalog) {}

    /// Empty unless the file is a tree.
    const FedChoices& fedIn(const Path& file, std::size_t depth = 0);

private:
    void trace(const Node& node, const Path& file, std::size_t depth, FedChoices& choices);

    const Project& project_;
    const Catalog& catalog_;
    std::map<Path, FedChoices> known_;
};

} // namespace sandtable
