#include "compile/refactor/project_edit.h"

namespace sandtable {

Project editedProject(Project project, const ProjectEdit& edit) {
    for (const FileEdit& change : edit.files) {
        project.forget(change.file);
        project.put(change.destination(), change.content);
    }
    return project;
}

bool isLibraryFile(const Project& project, const Path& file) {
    const Path& library = project.library();
    // The samples are a project too, whose root is the library's.
    return !library.empty() && (liesUnder(file, library / "assets") ||
                                (project.root() != library && liesUnder(file, library / "trees")));
}

} // namespace sandtable
