#include "batch/slurm.h"

#include "batch/shell_words.h"
#include "platform/child_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace sandtable {
namespace {

constexpr std::size_t usualShardCount = 16;

class SlurmSubmitter {
public:
    SlurmSubmitter(const Study& study, const Path& folder, const SlurmRequest& request,
                   Diagnostics& diagnostics)
        : study_(study),
          folder_(normalPath(folder)),
          own_(folder_ / "slurm"),
          request_(request),
          diagnostics_(diagnostics),
          errorsBefore_(diagnostics.errorCount()) {}

    std::optional<SlurmSubmission> submit() {
        for (const auto step : {&SlurmSubmitter::lookAtQueue, &SlurmSubmitter::lookAtResults,
                                &SlurmSubmitter::chooseShards, &SlurmSubmitter::submitShards,
                                &SlurmSubmitter::submitMerge}) {
            if (!hasFailed() && submission_.state == SlurmSubmission::State::Submitted) {
                (this->*step)();
            }
        }
        return hasFailed() ? std::nullopt : std::optional(submission_);
    }

private:
    [[nodiscard]] bool hasFailed() const { return diagnostics_.errorCount() != errorsBefore_; }

    /// The lines that one of Slurm's commands prints. If it fails, they are reported.
    std::vector<std::string> ask(const std::vector<std::string>& words) {
        const platform::ShellResult result = platform::runInShell(shellCommand(words));
        std::vector<std::string> lines;
        std::istringstream stream(result.said);
        for (std::string line; std::getline(stream, line);) {
            lines.push_back(line);
        }
        if (result.isProgramMissing) {
            diagnostics_.error({"sandtable"},
                               fmt::format("cannot find the program '{}'", words.front()),
                               "use --slurm on a machine that can submit to the cluster");
        } else if (!result.succeeded) {
            diagnostics_.error({"sandtable"}, fmt::format("{} failed", words.front()),
                               fmt::format("{}", fmt::join(lines, "\n  ")));
        }
        return lines;
    }

    /// Job numbers are used again, so only those with the study's name count.
    void lookAtQueue() {
        Diagnostics none;
        std::istringstream earlier(readTextFile(own_ / "jobs", none).value_or(""));
        const std::vector<std::string> queued = ask({"squeue", "--noheader", "--all", "--format=%F",
                                                     "--name=sandtable-shards,sandtable-merge"});
        for (std::string kind, job; earlier >> kind >> job;) {
            if (std::ranges::count(queued, job) > 0) {
                submission_.state = SlurmSubmission::State::StillQueued;
                (kind == "shards" ? submission_.arrayJob : submission_.mergeJob) = job;
            }
        }
        if (request_.fresh && submission_.state == SlurmSubmission::State::StillQueued) {
            diagnostics_.error({displayPath(folder_)},
                               "its jobs are still in the queue, so nothing was discarded",
                               "cancel them with scancel first");
        } else if (request_.fresh && !hasFailed()) {
            discardResults(folder_, {}, diagnostics_);
        }
    }

    void lookAtResults() {
        const auto missing = missingRuns(study_, folder_, {}, diagnostics_);
        if (missing && missing->empty()) {
            submission_.state = SlurmSubmission::State::Complete;
        }
    }

    void chooseShards() {
        const std::vector<Shard> earlier = shardsIn(folder_);
        const std::size_t count = submission_.shardCount = request_.shards.value_or(
            earlier.empty() ? std::min(usualShardCount, study_.plan.runCount())
                            : earlier.front().count);
        const auto other =
            std::ranges::find_if(earlier, [&](const Shard& shard) { return shard.count != count; });
        if (other != earlier.end()) {
            diagnostics_.error(
                {displayPath(folder_ / other->fileName())},
                fmt::format("this is one of {} shards, and not of {}", other->count, count),
                "leave out --shards, or discard the results with --fresh");
        }
        for (std::size_t number = 1; number <= count && !hasFailed(); ++number) {
            const auto missing = missingRuns(study_, folder_, Shard{number, count}, diagnostics_);
            if (missing && !missing->empty()) {
                submission_.shards.push_back(number);
            }
        }
    }

    /// The script sends its own output to a log, since Slurm reads `%` in a path as a pattern.
    /// `ending` and `log` are shell text of ours.
    std::string submitJob(const std::string& kind, std::string_view ending, std::string_view log,
                          const std::vector<std::string>& options) {
        std::vector<std::string> command = request_.program;
        command.insert(command.end(), {"study", study_.plan.file, "--to", folder_});
        const Path script = own_ / (kind + ".sh");
        const std::string text =
            fmt::format("#!/bin/sh\nexec {} {} >>{}/{} 2>&1\n", shellCommand(command), ending,
                        shellCommand(std::array{own_.string()}), log);
        if (!writeFile(script, text, diagnostics_)) {
            return {};
        }
        std::vector<std::string> words{"sbatch"};
        words.insert(words.end(), request_.options.begin(), request_.options.end());
        words.insert(words.end(), options.begin(), options.end());
        words.insert(words.end(),
                     {"--parsable", "--job-name=sandtable-" + kind, "--output=/dev/null", script});
        for (const std::string& line : ask(words)) {
            const std::string job = line.substr(0, line.find(';')); // A cluster's name may follow.
            if (!hasFailed() && !job.empty() &&
                job.find_first_not_of("0123456789") == std::string::npos) {
                jobs_ += fmt::format("{} {}\n", kind, job);
                writeFile(own_ / "jobs", jobs_, diagnostics_);
                return job;
            }
        }
        if (!hasFailed()) {
            diagnostics_.error({"sandtable"}, "sbatch gave no number of a job");
        }
        return {};
    }

    void submitShards() {
        if (!submission_.shards.empty()) {
            submission_.arrayJob = submitJob(
                "shards",
                fmt::format(
                    R"(--shard "$SLURM_ARRAY_TASK_ID/{}" --threads "${{SLURM_CPUS_PER_TASK:-1}}")",
                    submission_.shardCount),
                R"("shard-$SLURM_ARRAY_TASK_ID.log")",
                {fmt::format("--array={}", fmt::join(submission_.shards, ","))});
        }
    }

    /// After any ending: if it waited for success, one failed shard would leave it queued for ever.
    void submitMerge() {
        std::vector<std::string> options;
        if (!submission_.arrayJob.empty()) {
            options.push_back("--dependency=afterany:" + submission_.arrayJob);
        }
        submission_.mergeJob = submitJob("merge", "--merge", "merge.log", options);
    }

    const Study& study_;
    Path folder_;
    Path own_;
    const SlurmRequest& request_;
    Diagnostics& diagnostics_;
    std::size_t errorsBefore_;
    SlurmSubmission submission_;
    std::string jobs_; ///< What the file of that name has.
};

} // namespace

std::optional<SlurmSubmission> submitToSlurm(const Study& study, const Path& folder,
                                             const SlurmRequest& request,
                                             Diagnostics& diagnostics) {
    return SlurmSubmitter(study, folder, request, diagnostics).submit();
}

} // namespace sandtable
