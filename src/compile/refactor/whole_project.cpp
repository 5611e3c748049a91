#include "compile/refactor/whole_project.h"

#include "compile/project_catalog.h"
#include "model/study_path.h"

namespace sandtable {

WholeProject::WholeProject(Project start, std::span<const Path> files,
                           std::shared_ptr<const Catalog> base)
    : project(std::move(start)) {
    Diagnostics leftToTheChecker;
    for (const Path& file : files) {
        if (isStudyPath(file)) {
            studies[file] = readTextFile(file, leftToTheChecker).value_or("");
        } else {
            project.load(file, leftToTheChecker);
        }
    }
    catalog = catalogFor(project, std::move(base));
}

} // namespace sandtable
