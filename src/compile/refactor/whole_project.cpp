#include "compile/refactor/whole_project.h"

#include "compile/project_catalog.h"
#include "model/project_file.h"
#include "model/study_path.h"

namespace sandtable {

WholeProject::WholeProject(Project start, std::span<const Path> files,
                           std::shared_ptr<const Catalog> base)
    : project(std::move(start)) {
    Diagnostics leftToTheChecker;
    for (const Path& file : files) {
        if (isStudyPath(file)) {
            const std::string& text = plans[file] =
                readTextFile(file, leftToTheChecker).value_or("");
            if (const std::optional<Path> design = designFileOf(text, file)) {
                plans[*design] = readTextFile(*design, leftToTheChecker).value_or("");
            }
        } else {
            project.load(file, leftToTheChecker);
        }
    }
    const Path table = project.root() / typeTableName;
    if (auto text = readTextFile(table, leftToTheChecker)) {
        plans[table] = std::move(*text);
    }
    catalog = catalogFor(project, std::move(base));
}

std::string WholeProject::shortfall() const {
    return mayLackFiles ? "the project's folder is too deep or too full to be searched whole"
                        : project.shortfall();
}

} // namespace sandtable
