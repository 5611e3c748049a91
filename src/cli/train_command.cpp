#include "cli/train_command.h"

#include "core/json_comments.h"
#include "core/json_text.h"
#include "study/suite.h"
#include "train/trainer.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable::cli {
namespace {

/// A line for each state, or one for the sequence or the weights.
std::string linesOfPolicy(const Policy& policy) {
    constexpr std::size_t mostRows = 24;
    std::string lines;
    for (const Policy::Row& row :
         std::span(policy.table).first(std::min(policy.table.size(), mostRows))) {
        std::vector<std::string> state;
        state.reserve(row.state.size());
        for (std::size_t i = 0; i < row.state.size(); ++i) {
            state.push_back(policy.observes.members()[i].key + ' ' + formatJsonLine(row.state[i]));
        }
        lines += fmt::format("  {}: {}\n",
                             state.empty() ? "always" : fmt::format("{}", fmt::join(state, ", ")),
                             policy.actions[policy.bestIn(row)]);
    }
    if (policy.table.size() > mostRows) {
        lines += fmt::format("  and {} more\n", counted(policy.table.size() - mostRows, "state"));
    }
    std::vector<std::string> parts;
    std::ranges::transform(policy.sequence, std::back_inserter(parts),
                           [&](std::size_t gene) { return policy.actions[gene]; });
    for (std::size_t action = 0; action < policy.weights.size(); ++action) {
        parts.push_back(fmt::format("{} {:.2f}", policy.actions[action], policy.weights[action]));
    }
    return parts.empty() ? lines : fmt::format("  {}\n", fmt::join(parts, ", "));
}

/// With the comments of the file that it replaces, and a warning for each that has lost its place.
bool writePolicy(const Policy& policy, const Path& file, Diagnostics& diagnostics) {
    Diagnostics ignored;
    const Recommented fresh =
        withCommentsOf(readTextFile(file, ignored).value_or(""), formatPolicy(policy));
    if (!writeFile(file, fresh.text, diagnostics)) {
        return false;
    }
    for (const std::string& comment : fresh.dropped) {
        diagnostics.warning({displayPath(file)},
                            "the new policy has no place for the comment " + comment);
    }
    return true;
}

} // namespace

Exit trainPolicy(const TrainOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::optional<Training> training =
        loadTraining(options.file, diagnostics, {.folder = options.to});
    if (training) {
        training->plan.seed = options.seed.value_or(training->plan.seed);
        console.markFor(std::array{training->plan.file, training->setup->file}, diagnostics);
    }
    if (!console.report(std::exchange(diagnostics, {})) || !training) {
        return Exit::BadInput;
    }

    const std::size_t runs = training->plan.runCount();
    const auto interrupted = [&](std::size_t done) { return console.interruptedAfter(done, runs); };
    const std::optional<Policy> policy =
        train(*training, {options.threads.value_or(coreCount()), interrupted}, diagnostics);
    const Path file = normalPath(Path(options.to) / training->policyFile.filename());
    if (!policy || !writePolicy(*policy, file, diagnostics)) {
        return console.report(diagnostics) ? console.giveUp() : Exit::BadInput;
    }

    console.report(diagnostics);
    const double first = policy->trendAt(0);
    const double last = policy->trendAt(policy->curve.size() - 1);
    if (options.json) {
        console.printJson(Json::Object{{"training", training->plan.name},
                                       {"runs", runs},
                                       {"first_reward", first},
                                       {"last_reward", last},
                                       {"policy", displayPath(file)},
                                       {"in_use", file == training->policyFile}});
        return Exit::Success;
    }
    console.print(fmt::format("{}\nIn {}, the mean reward went from {:.1f} to {:.1f} (on few "
                              "seeds: try it on others)\n{}Wrote {}\n",
                              training->plan.name, counted(runs, "run"), first, last,
                              linesOfPolicy(*policy), displayPath(file)));
    if (file != training->policyFile) {
        console.print(fmt::format("To use it, copy it to {}\n", displayPath(training->policyFile)));
    }
    return Exit::Success;
}

} // namespace sandtable::cli
