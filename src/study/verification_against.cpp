// Finds each tree's HTN in an export that someone may have edited.

#include "model/document.h"
#include "model/suffixes.h"
#include "study/verification.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

struct ExportedHtn {
    Path file;
    std::string source;
    std::string name;
};

/// Problems in a file matter only if a tree turns out to need it, and are reported then.
std::vector<ExportedHtn> htnsIn(const Path& place, const Project& around) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(place, error), end; !error && entry != end;
         entry.increment(error)) {
        files.push_back(entry->path());
    }
    if (files.empty() && std::filesystem::is_regular_file(place, error)) {
        files.push_back(place);
    }
    std::erase_if(files, [](const Path& file) { return !file.string().ends_with(htnSuffix); });
    std::ranges::sort(files);

    Project project = around;
    std::vector<ExportedHtn> htns;
    for (const Path& file : files) {
        Diagnostics later;
        const std::optional<Path> loaded = project.load(file, later);
        const Htn* htn = loaded ? project.find<Htn>(*loaded) : nullptr;
        htns.push_back(htn != nullptr ? ExportedHtn{file, htn->source, htn->name}
                                      : ExportedHtn{file, {}, {}});
    }
    return htns;
}

/// The one with the tree's stem, or else one that says that it came from the tree. Trees in
/// different folders can share a stem, and then the name decides.
const ExportedHtn* counterpartOf(const Path& file, const Tree* tree,
                                 std::span<const ExportedHtn> htns) {
    const auto rank = [&](const ExportedHtn& htn) {
        const bool sameStem = stemOf(htn.file) == stemOf(file);
        const bool sameSource = htn.source == file.filename().string();
        const bool numbered = stemOf(htn.file).starts_with(stemOf(file) + '_');
        return std::tuple(sameStem || sameSource,
                          (sameStem || numbered) && tree != nullptr && htn.name == tree->name,
                          sameStem);
    };
    const auto best = std::ranges::max_element(htns, {}, rank);
    return best != htns.end() && std::get<0>(rank(*best)) ? &*best : nullptr;
}

} // namespace

std::shared_ptr<const Setup> withExportedHtns(const Setup& setup, const Path& folder,
                                              Diagnostics& diagnostics) {
    if (std::error_code ignored; !std::filesystem::exists(folder, ignored)) {
        diagnostics.error({displayPath(folder)}, "there is no such folder",
                          "name the one that 'sandtable export' wrote to");
        return nullptr;
    }
    if (std::error_code ignored;
        !std::filesystem::is_directory(folder, ignored) && !folder.string().ends_with(htnSuffix)) {
        diagnostics.error({displayPath(folder)}, "this is neither a folder nor an .htn.json file",
                          "name the export's folder; the check under Jython runs the XML there");
        return nullptr;
    }
    const std::size_t errors = diagnostics.errorCount();
    Project project = setup.project;
    const std::vector<ExportedHtn> htns = htnsIn(folder, project);
    Linker::Substitutes substitutes;
    for (const Path& tree : setup.programFiles) {
        const ExportedHtn* htn = counterpartOf(tree, setup.project.find<Tree>(tree), htns);
        if (htn == nullptr) {
            diagnostics.warning({displayPath(folder)},
                                fmt::format("there is no {}{} here, so {} runs on both sides",
                                            stemOf(tree), htnSuffix, tree.filename().string()));
        } else if (const auto loaded = project.load(htn->file, diagnostics)) {
            substitutes.emplace(tree, *loaded);
        }
    }
    if (substitutes.empty() && diagnostics.errorCount() == errors) {
        diagnostics.error({displayPath(folder)}, "it has no HTN for any of the scene's trees");
    }
    return diagnostics.errorCount() == errors
               ? compileScene(project, setup.file, setup.catalog, diagnostics, setup.changes,
                              substitutes)
               : nullptr;
}

} // namespace sandtable
