#include "train/trainer.h"

#include "compile/data/data_reader.h"
#include "study/jobs.h"
#include "terrain/tile_cache.h"
#include "train/learner.h"
#include "train/reward_curve.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class Trainer {
public:
    Trainer(const Training& training, const TrainerOptions& options, Diagnostics& diagnostics)
        : training_(training),
          options_(options),
          diagnostics_(diagnostics),
          curve_(training.first.curve) {
        constexpr std::array methods{qLearning, evolution, reweighting};
        learner_ = methods.at(static_cast<std::size_t>(training.plan.method))(training);
    }

    std::optional<Policy> run() {
        bool choseEver = false;
        for (auto round = learner_->nextRound(); !round.empty(); round = learner_->nextRound()) {
            const std::optional<std::vector<Episode>> episodes = runRound(round);
            if (!episodes) {
                return std::nullopt;
            }
            if (const std::string fault = learner_->learnFrom(*episodes); !fault.empty()) {
                return refuse(fault);
            }
            choseEver = choseEver || !std::ranges::all_of(*episodes, [](const Episode& each) {
                            return each.choices.empty();
                        });
            notePoint(*episodes);
            const Policy policy = policySoFar();
            if (formatPolicy(policy).size() > maxDataFileBytes) {
                return refuse(fmt::format(
                    "the policy has grown past {} bytes; observe less, or have fewer actions",
                    maxDataFileBytes));
            }
            if (options_.learned) {
                options_.learned(policy);
            }
        }
        if (choseEver && lowest_ == highest_) {
            diagnostics_.warning(
                {displayPath(training_.plan.file)},
                fmt::format("every run earned {}, so there was nothing to learn from", lowest_));
        }
        return choseEver ? std::optional(policySoFar())
                         : refuse("no run reached the LearnedSelector, so nothing was learned");
    }

private:
    std::optional<std::vector<Episode>> runRound(const std::vector<Learner::Attempt>& round) {
        std::vector<std::pair<std::shared_ptr<const Setup>, Seed>> runs;
        for (const Learner::Attempt& attempt : round) {
            Diagnostics problems;
            const auto setup = training_.setupWith(attempt.policy, problems);
            if (!setup) {
                diagnostics_.add(problems);
                return std::nullopt;
            }
            for (std::size_t run = 0; run < attempt.runs; ++run) {
                runs.emplace_back(setup, training_.plan.seedOfRun(attempt.firstRun + run));
            }
        }
        std::vector<Episode> episodes(runs.size());
        const auto work = [&](std::size_t run, const Jobs::Stopped& stopped) -> Jobs::Delivery {
            episodes[run] = runEpisode(training_, runs[run].first, runs[run].second,
                                       {.tiles = tiles_}, stopped);
            return [] {};
        };
        const auto interrupted = [this](std::size_t done, std::size_t /*all*/) {
            return options_.interrupted && options_.interrupted(runs_ + done);
        };
        if (!runJobs({runs.size(), options_.threads, work, interrupted, false})) {
            return std::nullopt;
        }
        for (std::size_t run = 0; run < runs.size(); ++run) {
            if (!episodes[run].fault.empty()) {
                return refuse(fmt::format("on seed {}, {}", runs[run].second, episodes[run].fault));
            }
        }
        return episodes;
    }

    void notePoint(std::span<const Episode> episodes) {
        runs_ += episodes.size();
        double earned = 0;
        for (const Episode& episode : episodes) {
            earned += episode.reward;
            lowest_ = std::min(lowest_, episode.reward);
            highest_ = std::max(highest_, episode.reward);
        }
        curve_.add({training_.first.runs() + static_cast<double>(runs_),
                    roundedForPolicy(earned / static_cast<double>(episodes.size()))});
    }

    [[nodiscard]] Policy policySoFar() const {
        Policy policy = learner_->policy();
        policy.curve = curve_.points();
        policy.description = fmt::format("Trained by {} on seed {}, in {} runs.",
                                         training_.plan.file.filename().string(),
                                         training_.plan.seed, policy.runs());
        return policy;
    }

    std::nullopt_t refuse(std::string cause) {
        diagnostics_.error({displayPath(training_.plan.file)}, std::move(cause));
        return std::nullopt;
    }

    const Training& training_;
    const TrainerOptions& options_;
    Diagnostics& diagnostics_;
    std::unique_ptr<Learner> learner_;
    std::shared_ptr<TileCache> tiles_ = makeTileCache();
    RewardCurve curve_;
    std::size_t runs_ = 0;
    double lowest_ = std::numeric_limits<double>::infinity(); ///< Of the rewards of all runs.
    double highest_ = -lowest_;
};

} // namespace

std::optional<Policy> train(const Training& training, const TrainerOptions& options,
                            Diagnostics& diagnostics) {
    return Trainer(training, options, diagnostics).run();
}

} // namespace sandtable
