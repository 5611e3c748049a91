#pragma once

#include "model/document.h"
#include "model/project.h"

#include <algorithm>

namespace sandtable {

/// Every tree, state network and HTN of the library, in order.
inline std::vector<Path> libraryBehaviors() {
    std::vector<Path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(bundledFolder() / "trees")) {
        if (isBehaviorPath(entry.path())) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace sandtable
