#pragma once

#include "compile/linker.h"

namespace sandtable {

/// A tree's HTN, with those of its subtrees and of the behaviors that it gives to others.
struct Translation {
    struct File {
        std::string stem; ///< The others refer to it as `STEM.htn.json`, in the same folder.
        Htn htn;
        Path source; ///< The tree that it came from.
    };

    std::vector<File> files; ///< The tree's own first.
};

/// Nothing if the tree has errors or cannot be translated.
std::optional<Translation> translateTree(const Project& project, const Path& tree,
                                         const Catalog& catalog, Diagnostics& diagnostics);

/// Adds the translations of these trees to the project, in memory only, and says which HTN stands
/// for which tree. Files that are HTNs already are passed over.
std::optional<Linker::Substitutes> addTranslations(Project& project, std::span<const Path> files,
                                                   const Catalog& catalog,
                                                   Diagnostics& diagnostics);

} // namespace sandtable
