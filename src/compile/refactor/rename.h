#pragma once

#include "compile/refactor/excerpts.h"
#include "compile/refactor/project_edit.h"
#include "compile/refactor/symbol.h"
#include "compile/refactor/whole_project.h"

/// Both of these see only the documents that are in the project, so load all of its files first.
namespace sandtable {

inline constexpr std::size_t maxNameBytes = 200;

/// Where a symbol is declared and used, going by meaning and not by spelling. For a scene's object
/// or variable, that is in the scene and the files that it uses.
std::vector<Excerpt> findUsages(const Project& project, const Catalog& catalog,
                                const ProjectSymbol& symbol);

/// What to do about a tree that names a scene's object or variable, when another scene runs that
/// tree too and has one of the same name.
enum class OtherScenes : std::uint8_t {
    Follow, ///< It is renamed there too, so that every scene works as before.
    Stay,   ///< They and the tree stay as they are, with a caution.
};

struct Rename : Refactoring {
    std::vector<Rewording> changes;
    std::vector<Excerpt> left; ///< Mentions that keep the old name. A caution says why.
    bool involvesOtherScenes = false;
};

Rename planRename(const Project& project, const Catalog& catalog, const ProjectSymbol& symbol,
                  const std::string& name, OtherScenes others = OtherScenes::Follow);

/// The same, with a caution for each study that has the name, and for files that were not listed.
Rename planRename(const WholeProject& whole, const ProjectSymbol& symbol, const std::string& name,
                  OtherScenes others = OtherScenes::Follow);

/// Why a tree could not declare a variable of that name, as a clause. Empty if it could.
std::string objectionToVariableName(const Catalog& catalog, const std::string& name);

/// The same for the stem of a new file at `path`, which must not hide one that is in use.
std::string objectionToNewFile(const Project& project, const std::string& stem, const Path& path);

} // namespace sandtable
