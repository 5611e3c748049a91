#pragma once

#include "sim/simulation.h"
#include "train/training.h"

namespace sandtable {

/// One run, as a learner sees it.
struct Episode {
    struct Choice {
        Json::Array state;
        std::size_t action = 0;
        double reward = 0; ///< All that was paid from then until the same learner chose again.
    };

    /// For each entity and node that chose by the policy, in order. For evolution, only the first.
    std::vector<std::vector<Choice>> choices;
    double reward = 0;
    std::string fault; ///< Why nothing can be learned from it, if so.
};

/// If it is stopped, the result means nothing.
Episode runEpisode(const Training& training, const std::shared_ptr<const Setup>& setup, Seed seed,
                   const RunOptions& options, const std::function<bool()>& stopped);

} // namespace sandtable
