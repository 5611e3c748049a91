#pragma once

#include "compile/refactor/rename.h"
#include "compile/refactor/whole_project.h"
#include "ide/state/joint_edit.h"

/// Carries out the plans of `compile/refactor` on the open documents.
namespace sandtable::ide {

class Workspace;

/// What it takes to read the whole project around a file, unsaved changes included. Any thread
/// may `read` it.
struct ProjectSources {
    ProjectSources(const Workspace& workspace, const Path& file);

    [[nodiscard]] WholeProject read() const;

    Project open;
    std::vector<Path> files;
    std::shared_ptr<const Catalog> catalog;
};

/// As one step. False, with a notice, if the plan is refused or its files are no longer those of
/// `basis`, which it was made from.
bool applyRefactoring(Session& session, const Project& basis, const Refactoring& plan,
                      const JointFollower& follower = {});

/// Breakpoints, watches and the selected object follow, and so they do on undo.
bool applyRename(Session& session, const WholeProject& basis, const ProjectSymbol& symbol,
                 const std::string& name, const Rename& plan);

/// For a name typed over the old one, as `findSymbol` takes it. It renames everywhere at once, or
/// asks for a preview if there is something to weigh. Returns why not, as a sentence, or nothing.
QString renameInPlace(Session& session, const Path& file, const std::string& from,
                      const std::string& to);

/// Changes a declaration, or with nothing deletes it. Callers follow if it stops being a port.
void redeclare(Session& session, const Path& file, const std::string& name,
               const std::optional<Variable>& variable);

/// "There is no such node." for "there is no such node".
QString sentenceOf(const std::string& clause);

} // namespace sandtable::ide
