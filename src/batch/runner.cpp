#include "batch/runner.h"

#include "batch/results/results_file.h"
#include "batch/trial.h"
#include "study/jobs.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <utility>

namespace sandtable {
namespace {

std::optional<std::size_t> fillResults(ResultsFile& file, std::span<const std::size_t> missing,
                                       const Study& study, const StudyRunOptions& options) {
    const Shard shard = options.shard.value_or(Shard());
    StudyProgress progress{.total =
                               (study.plan.runCount() + shard.count - shard.number) / shard.count};
    std::vector<RunResult> unstored;
    const auto work = [&](std::size_t job, const Jobs::Stopped& stopped) -> Jobs::Delivery {
        RunResult result =
            runTrial(study, study.sceneChangesOf(missing[job]), {.tiles = options.tiles}, stopped);
        result.run = missing[job];
        return [&, result = std::move(result)] {
            progress.failed += result.status == RunResult::Status::Passed ? 0 : 1;
            unstored.push_back(result);
        };
    };
    const auto began = std::chrono::steady_clock::now();
    const auto interrupted = [&](std::size_t done, std::size_t total) {
        file.add(std::exchange(unstored, {}), SANDTABLE_VERSION);
        progress.earlier = progress.total - total;
        progress.done = progress.earlier + done;
        if (std::cmp_greater_equal(done, options.threads)) {
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
            progress.timeLeft =
                spent.count() * static_cast<double>(total - done) / static_cast<double>(done);
        }
        return options.interrupted && options.interrupted(progress);
    };
    const bool isDone = runJobs({missing.size(), options.threads, work, interrupted, false});
    file.add(unstored, SANDTABLE_VERSION);
    return isDone ? std::optional(missing.size()) : std::nullopt;
}

} // namespace

std::string describe(const StudyProgress& progress) {
    constexpr Seconds minute = 60;
    std::string text = fmt::format("{} of {} runs", progress.done, progress.total);
    if (progress.failed > 0) {
        text += fmt::format(", {} failed", progress.failed);
    }
    if (const std::optional<Seconds> left = progress.timeLeft) {
        const auto [unit, name] = *left < 2 * minute            ? std::pair(1.0, "s")
                                  : *left < 2 * minute * minute ? std::pair(minute, "min")
                                                                : std::pair(minute * minute, "h");
        text += fmt::format(", about {} {} left", std::ceil(*left / unit), name);
    }
    return text;
}

std::optional<std::size_t> runStudy(const Study& study, const Path& folder,
                                    const StudyRunOptions& options, Diagnostics& diagnostics) {
    std::optional<std::size_t> done;
    const auto fill = [&](ResultsFile& file) {
        if (Diagnostics ofOtherStudies; !options.shard) {
            takeInShards(file, study, folder, SANDTABLE_VERSION, ofOtherStudies);
        }
        if (const auto missing = missingRuns(study, folder, options.shard, diagnostics)) {

            done = fillResults(file, *missing, study, options);
        }
    };
    writeResults(study, folder, options.shard, fill, diagnostics);
    return done;
}

} // namespace sandtable
