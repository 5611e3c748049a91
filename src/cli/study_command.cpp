#include "cli/study_command.h"

#include "batch/cause.h"
#include "batch/report/analysis.h"
#include "batch/runner.h"
#include "batch/slurm.h"
#include "core/json_comments.h"
#include "platform/this_process.h"
#include "study/suite.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable::cli {
namespace {

Json jsonOfMeasures(const Analysis& analysis) {
    Json measures = Json::Array{};
    for (std::size_t measure = 0; measure < analysis.study().measures.size(); ++measure) {
        const Estimate estimate = analysis.overall(measure);
        Json entry = Json::Object{{"name", analysis.study().measures[measure].name},
                                  {"runs", estimate.count},
                                  {"mean", {}},
                                  {"interval", {}}};
        if (estimate.count > 0) {
            entry.set("mean", estimate.mean);
        }
        if (const std::optional<Interval> interval = estimate.interval) {
            entry.set("interval", Json::Array{interval->low, interval->high});
        }
        measures.push(std::move(entry));
    }
    return measures;
}

std::string linesOfMeasures(const Analysis& analysis) {
    std::string lines;
    for (std::size_t measure = 0; measure < analysis.study().measures.size(); ++measure) {
        const Measure& described = analysis.study().measures[measure];
        const Estimate estimate = analysis.overall(measure);
        if (described.kind != Measure::Kind::OneMet || estimate.mean < 1) {
            lines += fmt::format(
                "  {}: {}{}\n", described.name, analysis.spoken(estimate, measure),
                estimate.count < analysis.results().size() && estimate.count > 0
                    ? fmt::format(", in the {} that have it", counted(estimate.count, "run"))
                    : "");
        }
    }
    return lines;
}

/// Writes the table and the report of a folder whose runs are all there, and sums them up.
Exit publishStudy(const Study& study, const StudyOptions& options, std::size_t ranNow,
                  Console& console) {
    using enum RunResult::Status;
    const Path folder = options.to;
    Diagnostics diagnostics;
    const auto results = readResults(study, folder, diagnostics);
    if (!results || !publishResults(study, *results, folder, diagnostics)) {
        return console.refuse(diagnostics);
    }
    const Analysis analysis(study, *results);
    if (options.json) {
        console.printJson(Json::Object{{"study", study.plan.name},
                                       {"runs", results->size()},
                                       {"ran", ranNow},
                                       {"passed", analysis.countOf(Passed)},
                                       {"failed", analysis.countOf(Failed)},
                                       {"errors", analysis.countOf(Error)},
                                       {"measures", jsonOfMeasures(analysis)}});
    } else {
        console.print(fmt::format("{}\n{}\n{}Wrote {}, with {} and {} beside it\n", study.plan.name,
                                  analysis.tally(), linesOfMeasures(analysis),
                                  displayPath(folder / resultsReportName), resultsTableName,
                                  resultsDatabaseName));
    }
    return Exit::Success;
}

Exit runStudyHere(const Study& study, const StudyOptions& options, std::optional<Shard> shard,
                  Console& console) {
    Diagnostics diagnostics;
    bool isFirst = true;
    const auto interrupted = [&](const StudyProgress& progress) {
        if (std::exchange(isFirst, false) && progress.earlier > 0) {
            console.say(
                fmt::format("resuming after {} of {} runs\n", progress.earlier, progress.total));
        }
        return console.interrupted([&] { return describe(progress); });
    };
    const std::optional<std::size_t> ran =
        runStudy(study, options.to,
                 {.shard = shard,
                  .threads = options.threads.value_or(coreCount()),
                  .interrupted = interrupted},
                 diagnostics);
    if (!ran && !diagnostics.hasErrors()) {
        console.say("the runs so far are kept, and the same command goes on from there\n");
        return console.giveUp();
    }
    if (!ran) {
        return console.refuse(diagnostics);
    }
    if (!shard) {
        return publishStudy(study, options, *ran, console);
    }
    if (options.json) {
        console.printJson(Json::Object{{"study", study.plan.name},
                                       {"shard", shard->number},
                                       {"shards", shard->count},
                                       {"ran", *ran}});
    } else {
        console.print(fmt::format("Shard {} of {} is complete, after {} now: {}\n", shard->number,
                                  shard->count, counted(*ran, "run"),
                                  displayPath(Path(options.to) / shard->fileName())));
    }
    return Exit::Success;
}

Exit submitStudy(const Study& study, const StudyOptions& options, Console& console) {
    SlurmRequest request{{platform::programPath()}, options.shards, options.sbatch, options.fresh};
    for (const std::string& plugin : options.plugins) {
        request.program.insert(request.program.end(), {"--plugin", normalPath(plugin)});
    }
    Diagnostics diagnostics;
    const std::optional<SlurmSubmission> jobs =
        submitToSlurm(study, options.to, request, diagnostics);
    if (!jobs) {
        return console.refuse(diagnostics);
    }
    if (jobs->state == SlurmSubmission::State::Complete) {
        return publishStudy(study, options, 0, console);
    }
    const bool isNew = jobs->state == SlurmSubmission::State::Submitted;
    if (options.json) {
        console.printJson(
            Json::Object{{"study", study.plan.name},
                         {"state", isNew ? "submitted" : "queued"},
                         {"shards", Json::Array(jobs->shards.begin(), jobs->shards.end())},
                         {"array_job", jobs->arrayJob},
                         {"merge_job", jobs->mergeJob}});
    } else if (!isNew) {
        console.print(fmt::format("Job {} is still in the queue, so nothing was submitted\n",
                                  jobs->arrayJob.empty() ? jobs->mergeJob : jobs->arrayJob));
    } else {
        console.print(
            fmt::format("Submitted {}the merge as job {}. The logs are in {}\n",
                        jobs->shards.empty()
                            ? ""
                            : fmt::format("{} of {} shards as job {}, and ", jobs->shards.size(),
                                          jobs->shardCount, jobs->arrayJob),
                        jobs->mergeJob, displayPath(Path(options.to) / "slurm")));
    }
    return Exit::Success;
}

void addVariantTo(const Path& file, const std::string& name, const Json& variant,
                  Diagnostics& diagnostics) {
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    auto document = text ? parseDocument(*text, displayPath(file), diagnostics) : std::nullopt;
    auto* scene = document ? std::get_if<Scene>(&*document) : nullptr;
    if (!text || scene == nullptr) {
        return;
    }
    Json variants = scene->settings["variants"];
    if (const Json* other = variants.find(name)) {
        diagnostics.error({displayPath(file), other->at},
                          fmt::format("there is a variant '{}' already", name));
        return;
    }
    variants.set(name, variant);
    scene->settings.set("variants", variants);
    writeFile(file, withCommentsOf(*text, formatDocument(*scene)).text, diagnostics);
}

Exit findCauseOfRun(const Study& study, std::size_t run, const StudyOptions& options,
                    Console& console) {
    Diagnostics diagnostics;
    if (run > study.plan.runCount()) {
        diagnostics.error(
            {displayPath(study.plan.file)},
            fmt::format("there is no run {}: the study has {}", run, study.plan.runCount()));
        return console.refuse(diagnostics);
    }
    const auto stopped = [&] { return console.interrupted([] { return "putting factors back"; }); };
    const std::optional<FailureCause> cause = findCause(study, run, stopped, diagnostics);
    if (!cause) {
        return diagnostics.hasErrors() ? console.refuse(diagnostics) : console.giveUp();
    }
    const Json variant = variantFor(*cause, study);
    const bool isBorrowed = liesUnder(study.scene, study.project.library() / "scenes") &&
                            !liesUnder(normalPath(study.plan.file), study.project.library());
    if (!options.saveVariant.empty() && isBorrowed) {
        diagnostics.error({displayPath(study.scene)}, "it is in the library, which is read-only",
                          "copy the scene into the study's project");
    } else if (!options.saveVariant.empty()) {
        addVariantTo(study.scene, options.saveVariant, variant, diagnostics);
    }
    if (options.json) {
        Json needed = Json::Array{};
        for (const std::size_t factor : cause->needed) {
            needed.push(study.plan.factors[factor].name);
        }
        console.printJson(Json::Object{{"run", run},
                                       {"expectation", cause->result.expectation},
                                       {"needed", needed},
                                       {"trials", cause->trials},
                                       {"variant", variant}});
    } else {
        console.print(describe(*cause, study));
        if (!options.saveVariant.empty() && !diagnostics.hasErrors()) {
            console.print(fmt::format("Saved as the variant '{}' of {}\n", options.saveVariant,
                                      displayPath(study.scene)));
        }
    }
    return console.report(diagnostics) ? Exit::Success : Exit::BadInput;
}

} // namespace

Exit study(const StudyOptions& options, Console& console) {
    Diagnostics diagnostics;
    const std::optional<Shard> shard = parseShard(options.shard);
    if (options.to.empty() && !options.cause) {
        diagnostics.error({"sandtable"}, "--to is required", "it names the folder for the results");
    }
    const std::shared_ptr<const Study> loaded = loadStudy(options.file, diagnostics);
    if (!loaded || diagnostics.hasErrors()) {
        return console.refuse(diagnostics);
    }
    console.markFor(std::array{loaded->plan.file, loaded->scene}, diagnostics);
    if (options.fresh && !options.slurm) {
        discardResults(options.to, shard, diagnostics);
    }
    if (options.merge) {
        mergeShards(*loaded, options.to, diagnostics);
    }
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }
    if (options.cause) {
        return findCauseOfRun(*loaded, *options.cause, options, console);
    }
    if (options.merge) {
        return publishStudy(*loaded, options, 0, console);
    }
    return options.slurm ? submitStudy(*loaded, options, console)
                         : runStudyHere(*loaded, options, shard, console);
}

} // namespace sandtable::cli
