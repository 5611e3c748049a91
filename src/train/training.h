#pragma once

#include "compile/setup.h"
#include "train/training_plan.h"

namespace sandtable {

/// A plan with its scene, checked and ready to run.
struct Training {
    struct Reward {
        std::optional<SceneTest> when;
        SceneTest amount;
    };

    TrainingPlan plan;
    Path policyFile; ///< Where the scene's trees look for it. It need not exist.
    /// To start from. Only weights carry on from the file; the other methods begin afresh.
    Policy first;
    std::shared_ptr<const Setup> setup; ///< With that policy.
    std::vector<Reward> rewards;

    /// Null if there are errors.
    [[nodiscard]] std::shared_ptr<const Setup> setupWith(const Policy& policy,
                                                         Diagnostics& diagnostics) const;
};

struct TrainingSources {
    /// Documents to use in place of those on disk, such as those with unsaved changes.
    std::map<Path, Document> documents{};
    /// A folder whose copy of the policy, if it has one, is the one to carry on from.
    Path folder{};
};

/// Nothing if there are errors.
std::optional<Training> loadTraining(const Path& file, Diagnostics& diagnostics,
                                     const TrainingSources& sources = {});

} // namespace sandtable
