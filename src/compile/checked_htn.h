#pragma once

#include "compile/htn_program.h"

namespace sandtable {

/// One HTN file, compiled on its own. It lives no longer than the project that holds its source.
struct CheckedHtn {
    struct Network {
        /// An AddGoal step's target is a network of this file, unless it has a call to another.
        std::vector<HtnStep> steps;
        std::vector<const HtnNode*> nodes; ///< The source of each step.
    };

    Path file;
    const Htn* source = nullptr;
    std::vector<DeclaredVariable> variables; ///< Its variables, then its memory.
    std::vector<Network> networks;           ///< The root, then the nested ones.
    std::size_t timerCount = 0;
};

/// Does not look into the files that it adds. `file` must be an HTN in the linker's project.
std::optional<CheckedHtn> checkHtn(Linker& linker, const Path& file);

} // namespace sandtable
