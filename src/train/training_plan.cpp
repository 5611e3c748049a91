#include "train/training_plan.h"

#include "compile/data/data_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class TrainingReader {
public:
    TrainingReader(const Path& file, const Json& json, DataReader& reader)
        : json_(json), reader_(reader), keys_(reader.keysOf(json, "a training")) {
        plan_.file = normalPath(file);
    }

    TrainingPlan read() {
        keys_.header();
        keys_.text("description");
        plan_.name = keys_.text("name");
        plan_.name = plan_.name.empty() ? plan_.file.stem().stem().string() : plan_.name;
        keys_.requiredText("scene");
        plan_.scene = json_["scene"];
        plan_.variant = keys_.text("variant");
        if (const std::string policy = keys_.requiredText("policy");
            !policy.empty() && dataKindOf(policy) != DataKind::Policy) {
            reader_.error(json_["policy"].at, fmt::format("'{}' is no *.policy.json file", policy));
        }
        plan_.policy = json_["policy"];
        readCount("seed", 1, 1'000'000, plan_.seed);
        readRewards();
        if (readMethod()) {
            readSettings();
            reader_.refuseOtherKeys(keys_);
        }
        if (plan_.runCount() > maxTrainingRuns) {
            reader_.error(json_.at, fmt::format("that makes {} runs; the limit is {}",
                                                plan_.runCount(), maxTrainingRuns));
        }
        return std::move(plan_);
    }

private:
    template <class Count>
    void readCount(const char* key, double least, double most, Count& count) {
        count = static_cast<Count>(reader_.number(keys_.any(key), key, {least, most, "", true},
                                                  static_cast<double>(count)));
    }

    void readShare(const char* key, double& share) {
        share = reader_.number(keys_.any(key), key, {0, 1}, share);
    }

    bool readMethod() {
        const std::string method = keys_.requiredText("method");
        const auto known = std::ranges::find(learningMethodNames(), method);
        if (known == learningMethodNames().end()) {
            if (!method.empty()) {
                reader_.error(json_["method"].at, fmt::format("no method '{}'", method),
                              hintFrom(method, learningMethodNames()));
            }
            return false;
        }
        plan_.method = static_cast<LearningMethod>(known - learningMethodNames().begin());
        return true;
    }

    void readSettings() {
        if (plan_.method == LearningMethod::Evolution) {
            readCount("genes", 1, maxGenes, plan_.genes);
            readCount("genomes", 3, 1000, plan_.genomes);
            readCount("generations", 1, 10'000, plan_.generations);
            readCount("runs_per_genome", 1, 1000, plan_.runsPerGenome);
            readShare("mutation", plan_.mutation);
            return;
        }
        readCount("runs", 1, maxTrainingRuns, plan_.runs);
        readCount("batch", 1, 1000, plan_.batch);
        readShare("learning_rate", plan_.learningRate);
        plan_.finalLearningRate = plan_.learningRate;
        readShare("final_learning_rate", plan_.finalLearningRate);
        if (plan_.method == LearningMethod::QLearning) {
            readShare("discount", plan_.discount);
            readShare("exploration", plan_.exploration);
        }
    }

    void readRewards() {
        const Json::Array& rewards = keys_.list("rewards");
        if (rewards.empty()) {
            reader_.error(
                json_.at, "there are no 'rewards' to learn from",
                R"json(write, for example, [{"when": "not alive('A11')", "amount": -100}])json");
        }
        for (const Json& reward : reader_.isWithin(json_["rewards"], maxRewards, "rewards")
                                      ? std::span(rewards)
                                      : std::span<const Json>()) {
            ObjectReader keys = reader_.keysOf(reward, "a reward");
            plan_.rewards.push_back({keys.text("name"), keys.any("when"), keys.any("amount")});
            if (reward.isObject() && reward["amount"].isNull()) {
                reader_.error(reward.at, "a reward needs an 'amount'");
            }
            reader_.refuseOtherKeys(keys);
        }
    }

    const Json& json_;
    DataReader& reader_;
    ObjectReader keys_;
    TrainingPlan plan_;
};

} // namespace

double TrainingPlan::learningRateAt(std::size_t run) const {
    return learningRate + (finalLearningRate - learningRate) * static_cast<double>(run) /
                              static_cast<double>(std::max<std::size_t>(runs - 1, 1));
}

Seed TrainingPlan::seedOfRun(std::size_t run) const {
    return seed * maxTrainingRuns + 1 + run % maxTrainingRuns;
}

std::optional<TrainingPlan> readTrainingPlan(std::string_view text, const Path& file,
                                             Diagnostics& diagnostics) {
    DataReader reader(file, diagnostics);
    const std::optional<Json> json = reader.open(text, formatOf(DataKind::Training));
    if (!json) {
        return std::nullopt;
    }
    TrainingPlan plan = TrainingReader(file, *json, reader).read();
    return reader.isSound() ? std::optional(std::move(plan)) : std::nullopt;
}

} // namespace sandtable
