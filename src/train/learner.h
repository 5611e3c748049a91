#pragma once

#include "train/episode.h"

#include <cmath>

namespace sandtable {

/// A method of learning. It asks for runs a round at a time, and no run of a round depends on
/// another, so the result is the same on any number of threads.
class Learner {
public:
    /// A policy, and the numbers of the seeds to run it on.
    struct Attempt {
        Policy policy;
        std::size_t firstRun = 0;
        std::size_t runs = 1;
    };

    virtual ~Learner() = default;

    /// Empty once it has finished.
    virtual std::vector<Attempt> nextRound() = 0;
    /// The round's episodes, attempt by attempt. Returns why it cannot go on, or nothing.
    virtual std::string learnFrom(std::span<const Episode> episodes) = 0;
    /// The best that it knows so far, with no curve.
    [[nodiscard]] virtual Policy policy() const = 0;
};

// Each is in the file of its name. The training must outlive it.
std::unique_ptr<Learner> qLearning(const Training& training);
std::unique_ptr<Learner> evolution(const Training& training);
std::unique_ptr<Learner> reweighting(const Training& training);

/// To four decimal places, so that a policy's file reads well.
inline double roundedForPolicy(double number) {
    return std::round(number * 1e4) / 1e4 + 0.0;
}

} // namespace sandtable
