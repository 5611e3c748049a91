#include "study/jython_replay.h"

#include "core/json_text.h"
#include "study/jython.h"
#include "study/testimony.h"
#include "transfer/export.h"
#include "transfer/export/profile.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

bool isThere(const Path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

/// An export on disk, and the setup whose runs it must match.
struct ReplaySubject {
    std::shared_ptr<const Setup> setup;
    Path folder;
    std::vector<std::string> files{}; ///< The XML, by ProgramId.
    std::vector<bool> present{};
};

std::shared_ptr<const Setup> setupToRecord(const JythonRequest& request, Diagnostics& diagnostics) {
    if (request.followsTrees()) {
        return request.setup;
    }
    return request.against.empty() ? withHtns(*request.setup, diagnostics, request.translation)
                                   : withExportedHtns(*request.setup, request.against, diagnostics);
}

std::optional<ReplaySubject> subjectOf(const JythonRequest& request, const Path& fresh,
                                       Diagnostics& diagnostics) {
    if (request.setup->programFiles.empty()) {
        return ReplaySubject{request.setup, bundledFolder() / "assets/export"};
    }
    const bool own = request.against.empty();
    const auto prepared = prepareSceneExport(*request.setup, {}, diagnostics, request.translation);
    if (!prepared || (own && !writeExport(*prepared, fresh, diagnostics))) {
        return std::nullopt;
    }
    ReplaySubject subject{setupToRecord(request, diagnostics),
                          own ? fresh : std::filesystem::absolute(request.against)};
    if (!subject.setup) {
        return std::nullopt;
    }
    const std::vector<Translation::File>& translated = prepared->translation.files;
    for (const Path& program : subject.setup->programFiles) {
        const auto file = std::ranges::find(translated, program, &Translation::File::source);
        const std::string& xml = subject.files.emplace_back(
            (file != translated.end() ? file->stem : stemOf(program)) + ".xml");
        subject.present.push_back(isThere(subject.folder / xml));
        if (!subject.present.back()) {
            diagnostics.warning({displayPath(subject.folder)},
                                fmt::format("there is no {} here, so it is not replayed", xml));
        }
    }
    if (!own && std::ranges::count(subject.present, true) == 0) {
        diagnostics.error({displayPath(subject.folder)},
                          "it has no XML for any of the scene's behaviors");
        return std::nullopt;
    }
    return subject;
}

std::optional<JythonReplay> recordRun(const ReplaySubject& subject, Seed seed, const Path& file,
                                      const JythonOptions& options, Diagnostics& diagnostics) {
    GrowingFile out(file, diagnostics);
    const std::shared_ptr<const Setup> drawn = drawnFor(subject.setup, seed);
    Testimony testimony(*drawn, subject.files, subject.present, out);
    RunOptions run = options.run;
    run.witness = &testimony;
    Simulation simulation(drawn, run);
    World world = simulation.begin(seed);
    while (!simulation.isOver(world)) {
        if (options.interrupted && options.interrupted()) {
            return std::nullopt;
        }
        simulation.step(world);
        if (testimony.bytes() > maxRecordingBytes) {
            diagnostics.error({displayPath(subject.setup->file)},
                              fmt::format("by tick {}, the run's recording is larger than {} MiB",
                                          world.tick, maxRecordingBytes >> 20U),
                              "give the scene a shorter duration");
            return std::nullopt;
        }
    }
    testimony.close();
    if (!out.close(diagnostics)) {
        return std::nullopt;
    }
    return JythonReplay{world.tick, testimony.behaviors(), 0, {}, {}};
}

/// An export from an earlier release has neither the tracker nor its names.
std::optional<Json> jobFor(const ReplaySubject& subject, const Path& recording,
                           Diagnostics& diagnostics) {
    const Scenario& scenario = *subject.setup->scenario;
    Json::Object objects;
    objects.reserve(scenario.objects.size());
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        objects.push_back(
            {scenario.objects[i].name, toString(Type{scenario.refTo(ObjectId(i)).kind})});
    }
    const Path trackers = isThere(subject.folder / trackerFileName)
                              ? subject.folder
                              : bundledFolder() / "assets/export";
    Json job = Json::Object{{"folder", subject.folder.string()},
                            {"support", (subject.folder / supportFileName).string()},
                            {"tracker", (trackers / trackerFileName).string()},
                            {"recording", recording.string()},
                            {"tick", scenario.tickLength},
                            {"objects", std::move(objects)}};
    if (!isThere(subject.folder / namesFileName)) {
        const auto profile = TargetProfile::load(subject.folder, diagnostics);
        if (!profile) {
            return std::nullopt;
        }
        job.set("names", profile->names());
    }
    return job;
}

/// "Walk, at go_to_store.xml:41"
std::string placeOfElement(const Json& element) {
    const std::string& name = element[element["name"].isNull() ? "source" : "name"].string();
    return fmt::format("{}{}:{}", name.empty() ? "" : name + ", at ", element["file"].string(),
                       formatNumber(element["line"].number()));
}

Divergence divergenceIn(const Json& report) {
    Divergence divergence{static_cast<Tick>(report["tick"].number()), report["entity"].string(),
                          report["expected"].string(), report["actual"].string()};
    if (const Json& node = report["node"]; !node.isNull()) {
        divergence.first += fmt::format(" [{}, node {} of {}]", node["name"].string(),
                                        node["address"].string(), report["behavior"].string());
    }
    if (const Json& element = report["element"]; !element.isNull()) {
        divergence.second += fmt::format(" [{}]", placeOfElement(element));
    }
    return divergence;
}

void reportStuck(const Json& report, Seconds patience, Diagnostics& diagnostics) {
    std::string what = "loading the export's Python";
    if (!report["tick"].isNull()) {
        what = fmt::format("tick {} of {}", formatNumber(report["tick"].number()),
                           report["entity"].string());
    }
    if (!report["element"].isNull()) {
        what += fmt::format(" [{}]", placeOfElement(report["element"]));
    }
    diagnostics.error(
        {"sandtable"},
        fmt::format("under Jython, {} took more than {} s", what, formatNumber(patience)),
        "look there for a loop that never ends");
}

bool readResults(const Json& results, const Json& runs, std::vector<JythonReplay>& replays,
                 Diagnostics& diagnostics) {
    const Json::Array& each = results["runs"].items();
    if (each.size() != replays.size()) {
        diagnostics.error({"sandtable"}, fmt::format("Jython gave results for {} of {} runs",
                                                     each.size(), replays.size()));
        return false;
    }
    for (std::size_t i = 0; i < each.size(); ++i) {
        if (const Json& error = each[i]["error"]; !error.isNull()) {
            diagnostics.error({displayPath(runs.items()[i]["folder"].string())}, error.string());
            return false;
        }
        replays[i].deeds = static_cast<std::size_t>(each[i]["deeds"].number());
        for (const Json& file : each[i]["files"].items()) {
            replays[i].files.push_back(file.string());
        }
        if (const Json& report = each[i]["difference"]; !report.isNull()) {
            replays[i].divergence = divergenceIn(report);
        }
    }
    return true;
}

/// Records the first requests, and at least one, and replays them under one Jython.
std::optional<std::vector<JythonReplay>> replayBatch(const Path& jython,
                                                     std::span<const JythonRequest> requests,
                                                     const JythonOptions& options,
                                                     Diagnostics& diagnostics) {
    const TemporaryFolder scratch(diagnostics);
    if (scratch.path().empty()) {
        return std::nullopt;
    }
    std::vector<JythonReplay> replays;
    Json runs = Json::Array{};
    Json functions;
    std::optional<ReplaySubject> subject;
    std::uintmax_t recorded = 0;
    for (std::size_t i = 0; i < requests.size() && recorded <= options.batchBytes; ++i) {
        const auto source = [&](std::size_t n) {
            return std::tie(requests[n].setup, requests[n].translation, requests[n].against);
        };
        if (i == 0 || source(i) != source(i - 1)) {
            subject = subjectOf(requests[i], scratch.path() / std::to_string(i), diagnostics);
        }
        const Path recording = scratch.path() / fmt::format("{}.jsonl", i);
        auto job = subject ? jobFor(*subject, recording, diagnostics) : std::nullopt;
        auto replay = subject && job
                          ? recordRun(*subject, requests[i].seed, recording, options, diagnostics)
                          : std::nullopt;
        if (!job || !replay) {
            return std::nullopt;
        }
        std::error_code ignored;
        recorded += std::filesystem::file_size(recording, ignored);
        runs.push(std::move(*job));
        replays.push_back(std::move(*replay));
        const Json own = Testimony::functionsOf(*requests[i].setup->catalog);
        for (const Json::Member& function : own.members()) {
            functions.set(function.key, function.value);
        }
    }
    const Json job =
        Json::Object{{"patience", options.patience}, {"functions", functions}, {"runs", runs}};
    const auto results = runReplayScript(jython, job, scratch.path(), options.silence,
                                         options.interrupted, diagnostics);
    if (results && results->find("stuck") != nullptr) {
        reportStuck((*results)["stuck"], options.patience, diagnostics);
        return std::nullopt;
    }
    if (!results || !readResults(*results, runs, replays, diagnostics)) {
        return std::nullopt;
    }
    return replays;
}

} // namespace

std::vector<JythonRequest> jythonRequestsFor(std::span<const VerifiedRun> runs) {
    std::vector<JythonRequest> requests;
    for (const VerifiedRun& run : runs) {
        const VerifyChoices& choices = run.pairing->choices;
        std::vector<Seconds> polls{0};
        if (choices.against.empty()) {
            polls.insert(polls.end(), choices.polls.begin(), choices.polls.end());
        } else if (!choices.polls.empty()) {
            polls = {choices.polls.front()}; // An export's XML has the one that it was made with.
        }
        for (const Seconds poll : polls) {
            requests.push_back(
                {run.pairing->trees, run.seed, {choices.form, poll}, choices.against});
        }
    }
    return requests;
}

std::optional<std::vector<JythonReplay>> replayUnderJython(std::span<const JythonRequest> requests,
                                                           Diagnostics& diagnostics,
                                                           const JythonOptions& options) {
    const auto jython = findJython(options.jython, diagnostics);
    if (!jython) {
        return std::nullopt;
    }
    std::vector<JythonReplay> replays;
    while (replays.size() < requests.size()) {
        auto batch = replayBatch(*jython, requests.subspan(replays.size()), options, diagnostics);
        if (!batch) {
            return std::nullopt;
        }
        std::ranges::move(*batch, std::back_inserter(replays));
    }
    return replays;
}

} // namespace sandtable
