#include "train/reward_curve.h"

#include "train/learner.h"

namespace sandtable {
namespace {

/// Brings `coarse` up to date with `fine`, which has changed only from its former last point on.
void joinInPairs(std::span<const Policy::Progress> fine, std::vector<Policy::Progress>& coarse) {
    if (!coarse.empty()) {
        coarse.pop_back();
    }
    for (std::size_t first = 2 * coarse.size(); first < fine.size(); first += 2) {
        const Policy::Progress& one = fine[first];
        const Policy::Progress& other = fine[std::min(first + 1, fine.size() - 1)];
        const double before = coarse.empty() ? 0 : coarse.back().runs;
        const double earned = one.mean * (one.runs - before) + other.mean * (other.runs - one.runs);
        coarse.push_back(
            {other.runs, roundedForPolicy(earned / std::max(other.runs - before, 1.0))});
    }
}

} // namespace

RewardCurve::RewardCurve(std::span<const Policy::Progress> earlier) : levels_(1) {
    for (const Policy::Progress& point : earlier) {
        add(point);
    }
}

void RewardCurve::add(Policy::Progress point) {
    levels_.front().push_back(point);
    for (std::size_t level = 0; levels_[level].size() > maxCurvePoints; ++level) {
        if (level + 1 == levels_.size()) {
            levels_.emplace_back();
        }
        joinInPairs(levels_[level], levels_[level + 1]);
    }
}

} // namespace sandtable
