#pragma once

#include "train/training.h"

namespace sandtable {

struct TrainerOptions {
    int threads = 1; ///< The policy does not depend on it.
    /// Asked many times a second, with the number of runs that are done.
    std::function<bool(std::size_t runs)> interrupted{};
    /// Told after each round of the policy so far, with its curve.
    std::function<void(const Policy&)> learned{};
};

/// Nothing if it was interrupted, or cannot go on, which is reported.
std::optional<Policy> train(const Training& training, const TrainerOptions& options,
                            Diagnostics& diagnostics);

} // namespace sandtable
