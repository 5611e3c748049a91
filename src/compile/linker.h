#pragma once

#include "compile/checked_tree.h"
#include "compile/fed_choices.h"
#include "model/project.h"

#include <set>

namespace sandtable {

struct Programs;

inline constexpr std::size_t maxSubtreeDepth = 64;

/// Follows the references among behavior files, checks each file once, and numbers the programs.
class Linker {
public:
    /// Files to run in place of others: how `--as htn` swaps trees for their translations.
    using Substitutes = std::map<Path, Path>;

    /// A name in a file that only a scene can vouch for.
    struct SceneName {
        Referent referent = Referent::Object;
        std::string name;
        Location where;
        Type type; ///< What an object must convert to.
        std::string hint;
    };

    /// The project and the catalog must outlive the linker.
    Linker(const Project& project, const Catalog& catalog, Diagnostics& diagnostics,
           Substitutes substitutes = {});

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    [[nodiscard]] Diagnostics& diagnostics() const { return diagnostics_; }

    /// The tree or HTN that a file argument names. Reports it at `where` if there is none.
    std::optional<Path> resolveBehavior(std::string_view reference, const Path& holder,
                                        const Location& where);

    /// Null if the tree or one of its subtrees has errors. `where` is the node that calls it.
    const CheckedTree* checkTree(const Path& file, const Location& where = {});

    /// Gives a tree or HTN a place among the programs, to be built by `link`.
    ProgramId require(const Path& file);

    /// The files required so far, by ProgramId.
    [[nodiscard]] const std::vector<Path>& required() const { return required_; }

    /// Builds every required program, and those that they require. Null if there were errors.
    std::shared_ptr<const Programs> link();

    /// Makes the programs that `holder` goes into depend on a task's file, or on data.
    void noteDependency(const Path& holder, const Path& file) { references_[holder].insert(file); }

    void noteSceneName(SceneName name) { sceneNames_.push_back(std::move(name)); }
    [[nodiscard]] const std::vector<SceneName>& sceneNames() const { return sceneNames_; }

    /// The first declaration of each shared variable, and the file that has it.
    struct Sharing {
        Variable variable;
        std::string file;
    };
    /// Warns if another file shares that name at that level with another type or default.
    void noteShared(const Variable& variable, const Location& where);
    [[nodiscard]] const std::vector<Sharing>& sharings() const { return sharings_; }

    /// Null if that input feeds none.
    const Parameter* choiceFedBy(const Path& file, const std::string& input);

private:
    struct Entered {
        Path file;
        Location from; ///< The node that calls it.
        bool isReported = false;
    };

    /// `closing` is the call from its last tree back to its first.
    void reportCycle(std::span<Entered> cycle, const Location& closing);
    std::uint64_t contentOf(const Path& file);

    const Project& project_;
    const Catalog& catalog_;
    Diagnostics& diagnostics_;
    Substitutes substitutes_;
    std::map<Path, std::unique_ptr<CheckedTree>> trees_;
    std::vector<Entered> calling_; ///< The trees being checked, outermost first.
    std::vector<Path> required_;
    std::map<Path, ProgramId> programIds_;
    std::map<Path, std::set<Path>> references_; ///< By the file that holds them.
    std::map<Path, std::uint64_t> hashes_;
    std::vector<SceneName> sceneNames_;
    std::vector<Sharing> sharings_;
    InputTracer choices_{project_, catalog_};
};

} // namespace sandtable
