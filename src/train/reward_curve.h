#pragma once

#include "compile/data/policy.h"

#include <span>

namespace sandtable {

/// A policy's curve as it grows. Neighbors are joined until there are at most `maxCurvePoints`.
class RewardCurve {
public:
    explicit RewardCurve(std::span<const Policy::Progress> earlier);

    void add(Policy::Progress point);

    [[nodiscard]] const std::vector<Policy::Progress>& points() const { return levels_.back(); }

private:
    /// Every point, and then the level before joined in pairs. A new point changes only their ends.
    std::vector<std::vector<Policy::Progress>> levels_;
};

} // namespace sandtable
