#include "interop/import.h"

#include "core/counted.h"
#include "core/json_text.h"
#include "interop/btcpp/import.h"
#include "interop/dis/capture.h"
#include "interop/dis/cast.h"
#include "interop/dis/reenactment.h"
#include "model/recording_folder.h"
#include "record/recording/recorder.h"
#include "transfer/export/file_batch.h"

#include <fmt/ranges.h>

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

Json factsOf(const dis::Exercise& exercise, const dis::TypeTable& table) {
    Json skipped = Json::Object{};
    for (const auto& [what, count] : exercise.skipped) {
        skipped.set(what, count);
    }
    Json types = Json::Object{};
    for (const auto& [id, states] : exercise.entities) {
        const dis::TypeTable::Row* row = dis::rowFor(table.entities, states.front().body.type);
        types.set(dis::toString(states.front().body.type), row != nullptr ? row->name : "item");
    }
    return Json::Object{
        {"datagrams", exercise.datagrams},      {"duration", exercise.duration},
        {"entities", exercise.entities.size()}, {"entity_states", exercise.stateCount()},
        {"fires", exercise.fires.size()},       {"detonations", exercise.detonations.size()},
        {"skipped", std::move(skipped)},        {"types", std::move(types)}};
}

std::string textOf(const dis::Exercise& exercise, const Json& facts, const Georeference& earth) {
    std::string text = fmt::format(
        "{} over {:.2f} s: {} Entity State, {} Fire and {} Detonation PDUs, of {} round {}.\n",
        counted(exercise.datagrams, "datagram"), exercise.duration, exercise.stateCount(),
        exercise.fires.size(), exercise.detonations.size(),
        counted(exercise.entities.size(), "entity"), formatLatLon(earth.center));
    std::vector<std::string> skipped;
    skipped.reserve(exercise.skipped.size());
    for (const auto& [what, count] : exercise.skipped) {
        skipped.push_back(fmt::format("{} {}", count, what));
    }
    text += skipped.empty() ? "" : fmt::format("Skipped: {}.\n", fmt::join(skipped, ", "));
    for (const Json::Member& type : facts["types"].members()) {
        text += fmt::format("Type {} is shown as {}.\n", type.key, type.value.string());
    }
    return text;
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
        if (!replaces && isTreePath(file) && bytesOf(file).value_or(text) != text) {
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

std::optional<dis::Exercise> listenForDis(const dis::Address& address, const dis::Hearing& hearing,
                                          const Path& target, const ListeningReport& goesOn,
                                          Diagnostics& diagnostics) {
    const auto table = dis::TypeTable::load(projectRootOf(target), diagnostics);
    const bool couldRecord = table &&
                             dis::checkPrefabs(*table, Project::around(target), diagnostics) &&
                             FileBatch().stage(target, "trial", diagnostics);
    const auto socket = couldRecord ? dis::UdpSocket::listeningAt(address, diagnostics) : nullptr;
    if (!socket) {
        return std::nullopt;
    }
    const std::string name = dis::toString(socket->address());
    dis::Listener listener(hearing, name, diagnostics);
    bool isAtALimit = false;
    socket->listen(listener, [&](Seconds elapsed) {
        constexpr double room = 1.05;
        const dis::Exercise& heard = listener.heard();
        isAtALimit = elapsed + 1 > dis::longestExercise ||
                     room * elapsed * static_cast<double>(heard.entities.size()) > dis::mostPoses;
        return !isAtALimit && goesOn(fmt::format("Listening on {}: {}, {}", name,
                                                 counted(heard.datagrams, "datagram"),
                                                 counted(heard.entities.size(), "entity")),
                                     elapsed);
    });
    if (isAtALimit || listener.isFull()) {
        diagnostics.warning({name}, "the recording ends here, since it can hold no more");
    }
    return listener.finish();
}

std::optional<WrittenFiles> importExercise(const dis::Exercise& exercise, const std::string& source,
                                           const dis::TypeTable& table,
                                           std::optional<LatLon> center, const Path& target,
                                           const ProgressReport& progress,
                                           Diagnostics& diagnostics) {
    const auto run =
        dis::reenact(exercise, source, table, Project::around(target), center, diagnostics);
    if (!run) {
        return std::nullopt;
    }
    if (run->scenario->objects.empty() && exercise.detonations.empty()) {
        if (std::error_code ignored; std::filesystem::exists(target, ignored)) {
            diagnostics.error(
                {source},
                fmt::format("it has no Entity State, Fire or Detonation, so {} is not replaced",
                            displayPath(target)));
            return std::nullopt;
        }
        diagnostics.warning(
            {source}, "it has no Entity State, Fire or Detonation, so the recording is empty");
    }
    double ticks = 0;
    const auto interrupted = [&] {
        return !progress("Recording", ++ticks / static_cast<double>(run->lastTick + 1));
    };
    if (!saveFrames(target, run->scenario, run->feed, diagnostics, interrupted)) {
        return std::nullopt;
    }
    Json facts = factsOf(exercise, table);
    return WrittenFiles{{target},
                        textOf(exercise, facts, run->scenario->earth.value_or(Georeference())),
                        std::move(facts)};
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
