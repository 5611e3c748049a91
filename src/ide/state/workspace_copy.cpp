#include "compile/model_reference.h"
#include "ide/state/workspace.h"
#include "model/project_file.h"
#include "model/study_path.h"
#include "record/recording/marking.h"
#include "transfer/export/file_batch.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

/// By source. Nothing for a file that cannot be read.
using CopiedFiles = std::map<Path, std::optional<std::string>>;

void addModelsToCopy(const Project& project, const Path& holder, const std::string& text,
                     CopiedFiles& files) {
    Diagnostics ignored;
    const std::optional<Document> document = parseDocument(text, holder.string(), ignored);
    for (const std::string& name : document ? modelNamesIn(*document) : std::set<std::string>()) {
        if (const Path model = locateModel(project, name, holder).file;
            !model.empty() && !files.contains(model)) {
            for (const Path& part : filesOfModel(model)) {
                files[part] = bytesOf(part);
            }
        }
    }
}

/// A recording has no project file, but may have a marking.
void addSettingsToCopy(const Path& root, CopiedFiles& files, Diagnostics& diagnostics) {
    if (auto table = bytesOf(root / typeTableName)) {
        files[root / typeTableName] = std::move(table);
    }
    const Path file = root / projectFileName;
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
        files[file] = bytesOf(file);
    } else if (const std::string marking = recordedMarkingOf(root, diagnostics); !marking.empty()) {
        files[file] = formatProjectFile({.marking = marking});
    }
}

} // namespace

bool Workspace::saveProjectCopy(const Path& folder, Diagnostics& diagnostics) {
    std::vector<Path> sources = projectFiles();
    std::ranges::copy(documentsUnder(root_, isStudyPath), std::back_inserter(sources));
    for (const auto& document : documents_) {
        sources.push_back(document->path());
    }
    const Project project = projectAround(root_);
    CopiedFiles files;
    for (const Path& source : sources) {
        if (!belongsInCopy(source) || files.contains(source)) {
            continue;
        }
        const OpenDocument* document = find(source);
        const Document* recorded = project.find(source);
        const auto text = document   ? document->text()
                          : recorded ? formatDocument(*recorded)
                                     : readTextFile(source, diagnostics);
        if (!text) {
            return false;
        }
        files[source] = text;
        addModelsToCopy(project, source, *text, files);
        if (const auto design = isStudyPath(source) ? designFileOf(*text, source) : std::nullopt) {
            files[*design] = bytesOf(*design);
        }
    }
    addSettingsToCopy(root_, files, diagnostics);

    std::map<Path, Path> copies;
    for (const auto& [source, bytes] : files) {
        if (!belongsInCopy(source)) {
            continue;
        }
        const Path& copy = copies[source] = normalPath(folder / source.lexically_relative(root_));
        if (std::error_code ignored; std::filesystem::exists(copy, ignored)) {
            diagnostics.error({displayPath(copy)}, "there is a file of that name already",
                              "choose an empty folder");
            return false;
        }
        if (!bytes) {
            diagnostics.error({displayPath(source)}, "cannot read the file");
            return false;
        }
    }
    for (const auto& [source, copy] : copies) {
        if (!writeFile(copy, *files.at(source), diagnostics)) {
            return false;
        }
    }
    emit projectCopied(folder);
    setRoot(normalPath(folder));
    return std::ranges::all_of(documents(), [&](OpenDocument* document) {
        const auto copy = copies.find(document->path());
        return copy == copies.end() || save(*document, copy->second, diagnostics);
    });
}

bool Workspace::belongsInCopy(const Path& file) const {
    return liesUnder(file, root_) &&
           (!liesUnder(file, root_ / "assets") || root_ != normalPath(bundledFolder()));
}

} // namespace sandtable::ide
