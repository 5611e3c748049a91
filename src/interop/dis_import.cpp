#include "core/counted.h"
#include "interop/dis/capture.h"
#include "interop/dis/cast.h"
#include "interop/dis/reenactment.h"
#include "interop/import.h"
#include "model/recording_folder.h"
#include "record/recording/recorder.h"
#include "transfer/export/file_batch.h"

#include <fmt/ranges.h>

namespace sandtable {
namespace {

Json factsOf(const dis::Exercise& exercise, const dis::TypeTable& table) {
    Json skipped = Json::Object{};
    for (const auto& [what, count] : exercise.skipped) {
        skipped.set(what, count);
    }
    Json types = Json::Object{};
    for (const auto& [id, states] : exercise.entities) {
        const dis::EntityType& type = states.front().body.type;
        types.set(dis::toString(type), table.rowForEntity(type).name);
    }
    return Json::Object{
        {"datagrams", exercise.datagrams},      {"duration", exercise.duration},
        {"entities", exercise.entities.size()}, {"entity_states", exercise.stateCount()},
        {"fires", exercise.fires.size()},       {"detonations", exercise.detonations.size()},
        {"skipped", std::move(skipped)},        {"types", std::move(types)}};
}

std::string textOf(const dis::Exercise& exercise, const Georeference& earth) {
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
    return text;
}

/// What is heard cannot be had again, so it first makes sure that it could be recorded.
std::optional<dis::Exercise> listenForDis(const DisRequest& request, const dis::TypeTable& table,
                                          const Path& target, Diagnostics& diagnostics) {
    const bool couldRecord = dis::checkPrefabs(table, Project::around(target), diagnostics) &&
                             FileBatch().stage(target, "trial", diagnostics);
    const auto socket =
        couldRecord ? dis::UdpSocket::listeningAt(request.address, diagnostics) : nullptr;
    if (!socket) {
        return std::nullopt;
    }
    const std::string name = dis::toString(socket->address());
    dis::Listener listener(request.hearing, name, diagnostics);
    bool isAtALimit = false;
    socket->listen(listener, [&](Seconds elapsed) {
        constexpr double room = 1.05;
        const dis::Exercise& heard = listener.heard();
        isAtALimit = elapsed + 1 > dis::longestExercise ||
                     room * elapsed * static_cast<double>(heard.entities.size()) > dis::mostPoses;
        return !isAtALimit &&
               request.listensOn(fmt::format("Listening on {}: {}, {}", name,
                                             counted(heard.datagrams, "datagram"),
                                             counted(heard.entities.size(), "entity")),
                                 elapsed);
    });
    if (isAtALimit || listener.isFull()) {
        diagnostics.warning({name}, "the recording ends here, since it can hold no more");
    }
    return listener.finish();
}

std::optional<WrittenFiles> recordExercise(const dis::Exercise& exercise, const std::string& source,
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
    return WrittenFiles{{target},
                        textOf(exercise, run->scenario->earth.value_or(Georeference())),
                        factsOf(exercise, table)};
}

} // namespace

std::optional<WrittenFiles> importDis(const DisRequest& request,
                                      std::optional<dis::Exercise>& exercise, const Path& target,
                                      const ProgressReport& progress, Diagnostics& diagnostics) {
    const Path root = projectRootOf(target);
    std::optional<dis::TypeTable> table = dis::TypeTable::load(root, diagnostics);
    if (!table) {
        return std::nullopt;
    }
    table->entities.insert(table->entities.begin(), request.rows.begin(), request.rows.end());
    const bool isLive = request.file.empty();
    if (!exercise) {
        exercise = isLive ? listenForDis(request, *table, target, diagnostics)
                          : dis::readCapture(request.file, request.hearing, progress, diagnostics);
    }
    if (!exercise) {
        return std::nullopt;
    }
    std::optional<WrittenFiles> written =
        recordExercise(*exercise, isLive ? "live" : displayPath(request.file), *table,
                       request.center, target, progress, diagnostics);
    if (written && !request.rows.empty()) {
        dis::saveEntityRows(root, request.rows, diagnostics);
    }
    return written;
}

} // namespace sandtable
