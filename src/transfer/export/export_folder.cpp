#include "model/project_file.h"
#include "transfer/export.h"
#include "transfer/export/file_batch.h"
#include "transfer/export/marking.h"
#include "transfer/export/profile.h"

#include <fmt/format.h>

#include <algorithm>

// Holds an export against what is in its folder already, and writes it there.

namespace sandtable {
namespace {

constexpr const char* keptFolderName = "replaced";

/// Whether that file of the folder is an HTN that the export was made from. It is left alone.
bool isOwnSource(const Export& prepared, const Path& folder, const std::string& name) {
    return std::ranges::any_of(prepared.translation.files, [&](const Translation::File& file) {
        std::error_code error;
        return !folder.empty() && htnFileNameOf(file) == name &&
               std::filesystem::equivalent(file.source, folder / name, error);
    });
}

std::optional<Htn> htnAt(const Path& path) {
    Diagnostics ignored;
    const auto text = readTextFile(path, ignored);
    auto document = text ? parseDocument(*text, "", ignored) : std::nullopt;
    Htn* htn = document ? std::get_if<Htn>(&*document) : nullptr;
    return htn != nullptr ? std::optional(std::move(*htn)) : std::nullopt;
}

/// Whether the HTN that is at the file's path is one that someone wrote, and differs.
bool clashesWithOwnHtn(const Translation::File& file, const Path& path, const Htn& there) {
    if (std::error_code error; std::filesystem::equivalent(file.source, path, error)) {
        return there.root != file.htn.root || there.nested != file.htn.nested;
    }
    // An earlier copy of an HTN that was written as one is not precious.
    return there.source.empty() && !file.htn.source.empty();
}

enum class FileState : std::uint8_t {
    Current,
    Missing,
    Outdated,   ///< As an earlier export wrote it.
    Edited,     ///< Not as the manifest has it.
    Unrecorded, ///< It differs, and the manifest does not know it.
};

FileState stateOf(const Export::File& file, const Path& folder, const Manifest& manifest) {
    if (std::error_code error; !std::filesystem::is_regular_file(folder / file.name, error)) {
        return FileState::Missing;
    }
    const std::string hash = hashOfExported(bytesOf(folder / file.name).value_or(""));
    const auto recorded = manifest.files.find(file.name);
    if (hash == hashOfExported(file.content)) {
        return FileState::Current;
    }
    if (recorded == manifest.files.end()) {
        return FileState::Unrecorded;
    }
    return hash == recorded->second ? FileState::Outdated : FileState::Edited;
}

bool isGenerated(const Export& prepared, const Path& folder, const Export::File& file) {
    return prepared.record.files.contains(file.name) && !isOwnSource(prepared, folder, file.name);
}

Manifest manifestIn(const Path& folder) {
    Diagnostics reported; // When the export was prepared.
    return Manifest::read(folder, reported);
}

class FolderWriter {
public:
    FolderWriter(const Export& prepared, const Path& folder, Diagnostics& diagnostics)
        : prepared_(prepared),
          folder_(folder),
          diagnostics_(diagnostics),
          before_(manifestIn(folder)),
          after_(manifestAfter(prepared, folder, before_)) {}

    bool write(const std::string& adapter) {
        for (const Export::File& file : prepared_.files) {
            if (isGenerated(prepared_, folder_, file) &&
                !(keepIfPrecious(file) && stage(file.name, file.content))) {
                return false;
            }
        }
        if (!stage(adapterFileName,
                   withMarking(adapterFileName,
                               completeAdapter(adapter, prepared_.adapterFunctions),
                               prepared_.record.marking)) ||
            !stage(manifestFileName, after_.text()) || !batch_.commit(diagnostics_)) {
            return false;
        }
        diagnostics_.add(warnings_);
        warnOfOtherForms();
        for (const auto& entry : before_.files) {
            const Path path = folder_ / entry.first;
            if (std::error_code error;
                !after_.files.contains(entry.first) && std::filesystem::exists(path, error)) {
                diagnostics_.warning({displayPath(path)}, "this is no longer part of the export",
                                     "delete it, unless something of yours still uses it");
            }
        }
        return true;
    }

    std::vector<std::string> kept;

private:
    bool stage(std::string_view name, std::string_view content) {
        return batch_.stage(folder_ / name, content, diagnostics_);
    }

    void warnOfOtherForms() {
        for (const auto& [source, other] : after_.exports) {
            for (const std::string& name : other.files) {
                if (other.options != prepared_.record.options && name.ends_with(".xml") &&
                    prepared_.record.files.contains(name)) {
                    diagnostics_.warning({displayPath(folder_ / name)},
                                         fmt::format("the export of {} shares this file, but has "
                                                     "another form or poll interval",
                                                     source),
                                         "give each its own folder");
                }
            }
        }
    }

    bool keepIfPrecious(const Export::File& file) {
        const FileState state = stateOf(file, folder_, before_);
        if (state != FileState::Edited && state != FileState::Unrecorded) {
            return true;
        }
        const Path path = folder_ / file.name;
        const auto bytes = bytesOf(path);
        if (!bytes) {
            diagnostics_.error({displayPath(path)}, "cannot read the file, to keep a copy of it",
                               fmt::format("it must be readable, and have at most {} MB",
                                           maxExportedFileBytes >> 20U));
            return false;
        }
        std::string copy;
        std::error_code error;
        for (int n = 1; copy.empty() || (std::filesystem::exists(folder_ / copy, error) &&
                                         bytesOf(folder_ / copy) != bytes);
             ++n) {
            copy = fmt::format("{}/{}.{}", keptFolderName, file.name, n);
        }
        if (state == FileState::Edited) {
            warnings_.warning({displayPath(path)},
                              fmt::format("it was edited by hand; your version is now {}", copy),
                              "make lasting changes in the source, the adapter or the profile");
        }
        kept.push_back(copy);
        return stage(copy, *bytes);
    }

    const Export& prepared_;
    const Path& folder_;
    Diagnostics& diagnostics_;
    Diagnostics warnings_; ///< True only once all is written.
    Manifest before_;
    Manifest after_;
    FileBatch batch_;
};

} // namespace

Manifest manifestAfter(const Export& prepared, const Path& folder, Manifest before) {
    Manifest after{std::move(before.exports), {}};
    after.exports[prepared.source.filename().string()] = prepared.record;
    for (const auto& entry : after.exports) {
        for (const std::string& name : entry.second.files) {
            after.files.insert(before.files.extract(name));
        }
    }
    for (const Export::File& file : prepared.files) {
        if (isGenerated(prepared, folder, file)) {
            after.files[file.name] = hashOfExported(file.content);
        }
    }
    return after;
}

bool writeExport(const Export& prepared, const Path& folder, Diagnostics& diagnostics,
                 std::vector<std::string>* kept) {
    const auto adapter = readAdapter(folder / ".", diagnostics);
    if (!adapter) {
        return false;
    }
    Diagnostics replaced;
    for (const Translation::File& file : prepared.translation.files) {
        const Path path = folder / htnFileNameOf(file);
        const std::optional<Htn> there = htnAt(path);
        if (there && !there->source.empty() && !file.htn.source.empty() &&
            there->source != file.htn.source) {
            replaced.warning({displayPath(path)},
                             fmt::format("it came from {}, and now comes from {}", there->source,
                                         file.htn.source),
                             "to keep both, rename one or give each its own folder");
        }
        if (there && clashesWithOwnHtn(file, path, *there)) {
            diagnostics.error({displayPath(path)},
                              "the export would replace this HTN, which did not come from a tree",
                              "export to another folder, or move the file away");
            return false;
        }
    }
    FolderWriter writer(prepared, folder, diagnostics);
    if (!writer.write(*adapter)) {
        return false;
    }
    diagnostics.add(replaced);
    if (kept != nullptr) {
        *kept = std::move(writer.kept);
    }
    return true;
}

ExportStatus statusOf(const Export& prepared, const Path& folder) {
    const Manifest manifest = manifestIn(folder);
    const ExportRecord* record = manifest.find(prepared.source);
    ExportStatus status{.recorded = record != nullptr};
    if (record != nullptr) {
        for (const auto& [name, hash] : prepared.record.sources) {
            if (const auto old = record->sources.find(name);
                old == record->sources.end() || old->second != hash) {
                status.changedSources.push_back(name);
            }
        }
        if (record->profile != prepared.record.profile) {
            status.changedSources.emplace_back(profileFileName);
        }
        if (record->marking != prepared.record.marking) {
            status.changedSources.emplace_back(projectFileName);
        }
    }
    for (const Export::File& file : prepared.files) {
        if (file.name == manifestFileName || isOwnSource(prepared, folder, file.name)) {
            continue;
        }
        const FileState state = stateOf(file, folder, manifest);
        // The report follows the user's work on the adapter, which makes nothing stale.
        const bool excused = state == FileState::Outdated && file.name.ends_with(".report.md");
        if (state == FileState::Missing) {
            status.missing.push_back(file.name);
        } else if (state == FileState::Edited) {
            status.edited.push_back(file.name);
        } else if (state != FileState::Current && !excused) {
            status.outdated.push_back(file.name);
        }
    }
    return status;
}

bool ExportStatus::isCurrent() const {
    return reasons().empty();
}

std::vector<std::string> ExportStatus::reasons() const {
    std::vector<std::string> lines;
    if (!recorded) {
        lines.emplace_back("The folder's manifest has no record of it.");
    }
    for (const auto& [heading, names] :
         {std::pair("Changed since", &changedSources), std::pair("Missing", &missing),
          std::pair("Edited by hand", &edited), std::pair("Out of date", &outdated)}) {
        if (!names->empty()) {
            lines.push_back(fmt::format("{}: {}.", heading, fmt::join(*names, ", ")));
        }
    }
    return lines;
}

} // namespace sandtable
