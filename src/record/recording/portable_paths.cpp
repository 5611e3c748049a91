#include "record/recording/portable_paths.h"

#include "model/recording_folder.h"
#include "model/suffixes.h"
#include "record/recording/fault.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::string nameUnder(const Path& top, const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return (relative == "." && !top.empty() ? top : top / relative).generic_string();
}

} // namespace

PortablePaths::PortablePaths(const Setup& setup, std::span<const Path> others)
    : base_(setup.project.root()), library_(setup.project.library()) {
    const auto include = [this](const Path& path) {
        while (!liesUnder(path, library_) && !liesUnder(path, base_) && base_.has_filename()) {
            base_ = base_.parent_path();
        }
    };
    for (const auto& [path, document] : setup.project.documents()) {
        include(path);
    }
    std::ranges::for_each(others, include);
    if (!keepsReferences(setup)) {
        // A document names another by its absolute path, so the whole of each path is kept.
        base_ = recordingAround(setup.file).value_or("/");
        library_.clear();
        top_.clear();
    }
}

std::string PortablePaths::operator()(const Path& path) const {
    if (path.empty()) {
        return {};
    }
    return liesUnder(path, library_) ? nameUnder("library", path, library_)
                                     : nameUnder(top_, path, base_);
}

bool PortablePaths::keepsReferences(const Setup& setup) const {
    const auto moved = [this](const Path& path) {
        return path.empty() ? path : normalPath(folderOfRecording("/trial") / (*this)(path));
    };
    Project project(moved(setup.project.root()), moved(setup.project.library()));
    for (const auto& [path, document] : setup.project.documents()) {
        if (document) {
            project.put(moved(path), *document);
        }
    }
    Diagnostics ignored;
    return compileScene(project, moved(setup.file), setup.catalog, ignored, setup.changes) !=
           nullptr;
}

Path folderOfRecording(const Path& file) {
    Path folder = normalPath(file);
    return folder.extension() == recordingSuffix ? folder : folder += recordingSuffix;
}

Path pathInRecording(const Path& folder, std::string_view name) {
    constexpr std::size_t longest = 4096;
    if (name.empty()) {
        return {};
    }
    if (name.size() > longest) {
        throw RecordingFault::damaged(
            fmt::format("a document's path is longer than {} bytes", longest));
    }
    const Path relative(name);
    if (name.find('\0') != std::string_view::npos || relative.is_absolute() ||
        std::ranges::count(relative, Path("..")) > 0) {
        throw RecordingFault::damaged("a document's path leads out of it");
    }
    return normalPath(folder / relative);
}

} // namespace sandtable
