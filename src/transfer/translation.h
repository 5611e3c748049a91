#pragma once

#include "compile/linker.h"
#include "compile/translation_options.h"

namespace sandtable {

/// A place where a plain HTN can behave otherwise than its tree.
struct Caveat {
    /// What it takes for the difference to show.
    enum class Occasion : std::uint8_t {
        Failure, ///< The node fails.
        Replan,  ///< A trigger fires, or should have, while it runs.
        Running, ///< No more than that it runs.
    };

    NodeId node;      ///< Of the tree.
    std::string text; ///< A sentence: when they differ, and how.
    Occasion occasion = Occasion::Running;
};

/// A tree's HTN, with those of its subtrees and of the behaviors that it gives to others.
struct Translation {
    struct File {
        std::string stem; ///< The others refer to it as `STEM.htn.json`, in the same folder.
        Htn htn;
        Path source; ///< The tree that it came from.
        std::vector<Caveat> caveats{};
    };

    std::vector<File> files; ///< The tree's own first.
};

/// `STEM.htn.json`
std::string htnFileNameOf(const Translation::File& file);

/// Nothing if the tree has errors or cannot be translated.
std::optional<Translation> translateTree(const Project& project, const Path& tree,
                                         const Catalog& catalog, Diagnostics& diagnostics,
                                         const TranslationOptions& options = {});

/// The same for several behavior files at once. Theirs come first, in order, each once.
std::optional<Translation> translateTrees(const Project& project, std::span<const Path> trees,
                                          const Catalog& catalog, Diagnostics& diagnostics,
                                          const TranslationOptions& options = {});

/// Adds the translations of these trees to the project, in memory only, and says which HTN stands
/// for which tree. Files that are HTNs already are passed over.
std::optional<Linker::Substitutes> addTranslations(Project& project, std::span<const Path> files,
                                                   const Catalog& catalog, Diagnostics& diagnostics,
                                                   const TranslationOptions& options = {});

} // namespace sandtable
