#include "interop/import.h"

#include "core/counted.h"
#include "core/json_text.h"
#include "interop/btcpp/import.h"
#include "interop/dis/capture.h"
#include "transfer/export/file_batch.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::optional<ImportKind> kindOfFile(const Path& file, std::string_view start) {
    using namespace std::string_view_literals;
    constexpr std::array rasterMarks{"II*\0"sv,        "MM\0*"sv, "II+\0"sv, "MM\0+"sv, "\x89PNG"sv,
                                     "\xFF\xD8\xFF"sv, "UHL"sv,   "VOL"sv,   "HDR"sv,   "P5"sv};
    const auto hasMark = [start](std::string_view mark) { return start.starts_with(mark); };
    if (isMapData(start) || std::ranges::any_of(rasterMarks, hasMark)) {
        return ImportKind::Terrain;
    }
    if (firstElementIn(start) == "root") {
        return ImportKind::Trees;
    }
    // A damaged file gets the best account of its fault from the reader that its name asks for.
    static const std::map<std::string, ImportKind> endings{{".xml", ImportKind::Trees},
                                                           {".btproj", ImportKind::Trees},
                                                           {".dislog", ImportKind::Dis},
                                                           {".hgt", ImportKind::Terrain},
                                                           {".osm", ImportKind::Terrain}};
    if (const auto found = endings.find(lowerExtensionOf(file)); found != endings.end()) {
        return found->second;
    }
    return dis::captureKindOf(start) ? std::optional(ImportKind::Dis) : std::nullopt;
}

} // namespace

std::optional<ImportKind> importKindOf(std::span<const Path> files, Diagnostics& diagnostics) {
    constexpr std::size_t enoughToTell = 65'536;
    std::optional<ImportKind> shared;
    for (const Path& file : files) {
        const std::optional<std::string> start = readStartOf(file, enoughToTell, diagnostics);
        if (!start) {
            return std::nullopt;
        }
        const std::optional<ImportKind> kind =
            start->empty() ? std::nullopt : kindOfFile(file, *start);
        if (!kind) {
            diagnostics.error(
                {displayPath(file)},
                start->empty() ? "the file is empty"
                               : "this is no kind of file that can be imported",
                "those are BehaviorTree.CPP XML; DTED, GeoTIFF, HGT, PNG, JPEG, PGM and "
                "OpenStreetMap; and DIS as .dislog, pcap or raw PDUs. Unpack an archive first");
            return std::nullopt;
        }
        if (shared && (kind != shared || kind == ImportKind::Dis)) {
            diagnostics.error({displayPath(file)}, "this cannot be imported together with " +
                                                       displayPath(files.front()));
            return std::nullopt;
        }
        shared = kind;
    }
    return shared;
}

std::optional<WrittenFiles> importTrees(std::span<const Path> files, const Path& folder,
                                        bool replaces, const ProgressReport& progress,
                                        Diagnostics& diagnostics) {
    progress("Reading the trees", 0);
    // The project that the trees will see, whether or not their folder is there yet.
    Project project = Project::around(normalPath(folder) / "any.tree.json");
    project.loadTasks();
    const auto read =
        btcpp::readTrees(files, folder, std::move(project), *standardCatalog(), diagnostics);
    if (!read) {
        return std::nullopt;
    }
    WrittenFiles imported{read->trees};
    imported.files.insert(imported.files.end(), read->tasks.begin(), read->tasks.end());
    FileBatch batch;
    double staged = 0;
    for (const Path& file : imported.files) {
        if (!progress("Writing the trees", ++staged / static_cast<double>(imported.files.size()))) {
            return std::nullopt;
        }
        const std::string text = formatDocument(*read->project.find(file));
        if (!replaces && isTreePath(file) && holdsOtherThan(file, text)) {
            diagnostics.error({displayPath(file)}, "another tree of this name is there already",
                              "import to another folder, or replace it with --force");
            return std::nullopt;
        }
        if (!batch.stage(file, text, diagnostics)) {
            return std::nullopt;
        }
    }
    imported.text = fmt::format("{}, and {} for the program's own leaves.\n",
                                counted(read->trees.size(), "tree"),
                                counted(read->tasks.size(), "placeholder"));
    imported.facts =
        Json::Object{{"trees", read->trees.size()},
                     {"placeholders", read->tasks.size()},
                     {"main", read->main.empty() ? Json() : Json(displayPath(read->main))}};
    return batch.commit(diagnostics) ? std::optional(std::move(imported)) : std::nullopt;
}

Path targetFor(const Path& to, const Path& source, std::string_view ending) {
    if (std::error_code ignored; !to.has_filename() || std::filesystem::is_directory(to, ignored)) {
        return to / source.stem().stem().concat(ending);
    }
    return to.native().ends_with(ending)
               ? to
               : Path(to.extension() == ".json" ? to.parent_path() / stemOf(to) : to)
                     .concat(ending);
}

} // namespace sandtable
