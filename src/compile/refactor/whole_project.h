#pragma once

#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable {

/// Every file of a project, and not only those that one scene uses, with the project's own tasks.
struct WholeProject {
    /// Reads the files that `start` lacks. One that cannot be read is there as a broken one.
    WholeProject(Project start, std::span<const Path> files, std::shared_ptr<const Catalog> base);

    /// Why some of its files may be missing, as a clause. Empty if all are here.
    [[nodiscard]] std::string shortfall() const;

    Project project;
    std::shared_ptr<const Catalog> catalog;
    /// The text of its studies, their designs and its DIS types. No refactoring changes them.
    std::map<Path, std::string> plans;
    /// Whether the project's folder was too deep or too full for all its files to be listed.
    bool mayLackFiles = false;
};

} // namespace sandtable
