#include "model/reached_files.h"

#include "model/references.h"

#include <algorithm>

namespace sandtable {
namespace {

std::vector<Path> filesReached(const Project& project, std::span<const Path> files,
                               bool (*isFollowed)(const Document*)) {
    std::vector<Path> all;
    std::set<Path> seen;
    for (std::vector<Path> waiting(files.rbegin(), files.rend()); !waiting.empty();) {
        const Path file = std::move(waiting.back());
        waiting.pop_back();
        if (const Document* document = project.find(file);
            isFollowed(document) && seen.insert(file).second) {
            all.push_back(file);
            const std::set<std::string> named = referencesIn(*document).files;
            std::transform(named.rbegin(), named.rend(), std::back_inserter(waiting),
                           [&](auto& name) { return project.resolve(name, file).value_or(""); });
        }
    }
    return all;
}

} // namespace

std::vector<Path> withNamedFiles(const Project& project, std::span<const Path> files) {
    return filesReached(project, files, [](const Document* each) { return each != nullptr; });
}

std::vector<Path> withCalledFiles(const Project& project, std::span<const Path> files) {
    return filesReached(project, files, isBehavior);
}

} // namespace sandtable
