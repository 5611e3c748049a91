#include "model/reached_files.h"

#include "model/references.h"
#include "model/tree_query.h"

#include <algorithm>

namespace sandtable {
namespace {

std::set<std::string> filesNamedIn(const Document& document) {
    return referencesIn(document).files;
}

std::set<std::string> subtreesNamedIn(const Document& document) {
    std::set<std::string> named;
    for (const Node* node : nodesOf(std::get<Tree>(document))) {
        if (node->type == "Subtree") {
            named.insert(node->args["file"].string());
        }
    }
    return named;
}

std::vector<Path> filesReached(const Project& project, std::span<const Path> files,
                               bool (*isFollowed)(const Document*),
                               std::set<std::string> (*namedIn)(const Document&)) {
    std::vector<Path> all;
    std::set<Path> seen;
    for (std::vector<Path> waiting(files.rbegin(), files.rend()); !waiting.empty();) {
        const Path file = std::move(waiting.back());
        waiting.pop_back();
        if (const Document* document = project.find(file);
            isFollowed(document) && seen.insert(file).second) {
            all.push_back(file);
            const std::set<std::string> named = namedIn(*document);
            std::transform(named.rbegin(), named.rend(), std::back_inserter(waiting),
                           [&](auto& name) { return project.resolve(name, file).value_or(""); });
        }
    }
    return all;
}

} // namespace

std::vector<Path> withNamedFiles(const Project& project, std::span<const Path> files) {
    return filesReached(
        project, files, [](const Document* each) { return each != nullptr; }, filesNamedIn);
}

std::vector<Path> withCalledFiles(const Project& project, std::span<const Path> files) {
    return filesReached(project, files, isBehavior, filesNamedIn);
}

std::vector<Path> withSubtrees(const Project& project, std::span<const Path> files) {
    const auto isTree = [](const Document* each) { return std::get_if<Tree>(each) != nullptr; };
    return filesReached(project, files, isTree, subtreesNamedIn);
}

} // namespace sandtable
