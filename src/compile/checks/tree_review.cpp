#include "compile/checks/tree_review.h"

#include "compile/checks/dead_branches.h"
#include "compile/checks/idle_variables.h"
#include "model/reached_files.h"

#include <algorithm>
#include <iterator>

namespace sandtable {

std::vector<Remark> reviewTree(Linker& linker, const Path& file) {
    const CheckedTree* tree =
        linker.project().find<Tree>(file) != nullptr ? linker.checkTree(file) : nullptr;
    if (tree == nullptr) {
        return {};
    }
    std::vector<Remark> remarks = remarksOnVariables(*tree);
    std::ranges::move(remarksOnDeadBranches(*tree), std::back_inserter(remarks));
    return remarks;
}

void reviewTreesOf(const Project& project, const Path& file, const Catalog& catalog,
                   Diagnostics& diagnostics) {
    Diagnostics reportedAlready;
    Linker linker(project, catalog, reportedAlready);
    for (const Path& reached : withNamedFiles(project, std::span(&file, 1))) {
        for (Remark& remark : reviewTree(linker, reached)) {
            diagnostics.add(std::move(remark.problem));
        }
    }
}

} // namespace sandtable
