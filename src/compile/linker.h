#pragma once

#include "compile/checked_tree.h"
#include "model/project.h"

namespace sandtable {

struct Programs;

/// Follows the references among behavior files, checks each file once, and numbers the programs.
class Linker {
public:
    /// Files to run in place of others: how `--as htn` swaps trees for their translations.
    using Substitutes = std::map<Path, Path>;

    /// A name in a file that the scene must have an object for.
    struct ObjectUse {
        std::string name;
        Type type;
        Location where;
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

    void noteObjectUse(ObjectUse use) { objectUses_.push_back(std::move(use)); }
    [[nodiscard]] const std::vector<ObjectUse>& objectUses() const { return objectUses_; }

private:
    const Project& project_;
    const Catalog& catalog_;
    Diagnostics& diagnostics_;
    Substitutes substitutes_;
    std::map<Path, std::unique_ptr<CheckedTree>> trees_;
    std::vector<Path> calling_; ///< The trees being checked, outermost first.
    std::vector<Path> required_;
    std::vector<ObjectUse> objectUses_;
};

} // namespace sandtable
