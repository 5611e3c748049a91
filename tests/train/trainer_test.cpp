#include "support/maze_project.h"
#include "train/reward_curve.h"
#include "train/trainer.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;

Policy trainedBy(const Path& plan, int threads = 1) {
    Diagnostics diagnostics;
    const std::optional<Training> training = loadTraining(plan, diagnostics);
    const auto policy =
        training ? train(*training, {.threads = threads}, diagnostics) : std::nullopt;
    if (!policy) {
        throw std::runtime_error(toString(diagnostics));
    }
    return *policy;
}

TEST(Training, QLearningFindsTheWayAndItsValues) {
    MazeProject maze;
    const Policy policy = trainedBy(maze.plan(R"("method": "q_learning", "discount": 0.5)"));
    std::vector<std::string> best;
    std::vector<double> values;
    for (const Policy::Row& row : policy.table) {
        best.push_back(policy.actions[policy.bestIn(row)]);
        values.push_back(row.values[policy.bestIn(row)].value_or(0));
    }
    ASSERT_THAT(best, ElementsAre("Left", "Right", "Left"));
    EXPECT_NEAR(values[2], 7, 1);
    EXPECT_NEAR(values[1] / values[2], 0.5, 0.05);
    EXPECT_NEAR(values[0] / values[1], 0.5, 0.05);
    EXPECT_EQ(policy.exploration, 0);
}

TEST(Training, EvolutionFindsTheWayAndItsCurveRises) {
    MazeProject maze;
    const Policy policy = trainedBy(maze.plan(R"("method": "evolution", "generations": 10)"));
    ASSERT_EQ(policy.sequence.size(), 16);
    EXPECT_THAT(std::span(policy.sequence).first(3), ElementsAre(1, 0, 1));
    EXPECT_EQ(policy.runs(), 200);
    EXPECT_GT(policy.curve.back().mean, policy.curve.front().mean + 2);
}

TEST(Training, WeightsCarryOnFromTheirFile) {
    MazeProject maze;
    const Path plan =
        maze.plan(R"("method": "weights", "runs": 40)",
                  R"([{"when": "attribute('A', 'place') > 0", "amount": "-1 / time"}])");
    const Policy first = trainedBy(plan);
    EXPECT_GT(first.weights[0], first.weights[1]);
    maze.write("maze.policy.json", formatPolicy(first));
    const Policy second = trainedBy(plan);
    EXPECT_EQ(second.runs(), 80);
    EXPECT_GT(second.weights[0] / second.weights[1], first.weights[0] / first.weights[1]);
}

TEST(Training, DependsOnItsSeedAndNotOnTheThreads) {
    MazeProject maze;
    for (const char* method :
         {R"("method": "q_learning", "runs": 40)", R"("method": "weights", "runs": 40)",
          R"("method": "evolution", "generations": 3, "runs_per_genome": 2)"}) {
        const auto textOn = [&](int seed, int threads) {
            Policy policy =
                trainedBy(maze.plan(fmt::format(R"({}, "seed": {})", method, seed)), threads);
            policy.description.clear();
            return formatPolicy(policy);
        };
        EXPECT_EQ(textOn(1, 1), textOn(1, 3)) << method;
        EXPECT_NE(textOn(1, 1), textOn(2, 1)) << method;
    }
}

TEST(Training, ItsRateFallsEvenlyAndItsSeedsAreNoStudys) {
    const TrainingPlan plan{.runs = 11, .learningRate = 0.5, .finalLearningRate = 0.1};
    EXPECT_DOUBLE_EQ(plan.learningRateAt(0), 0.5);
    EXPECT_DOUBLE_EQ(plan.learningRateAt(5), 0.3);
    EXPECT_DOUBLE_EQ(plan.learningRateAt(10), 0.1);
    EXPECT_EQ(plan.seedOfRun(0), 1'000'001);
}

TEST(Training, WillNotGuessBetweenPoliciesOfOneName) {
    MazeProject maze;
    maze.write("blue/maze.tree.json", maze.read("maze.tree.json"));
    maze.write("red/maze.tree.json", maze.read("maze.tree.json"));
    maze.write("maze.scene.json", R"({"format": "sandtable-scene", "version": 1, "objects": [
        {"name": "A", "prefab": "soldier", "behaviors": [{"file": "blue/maze.tree.json"}]},
        {"name": "B", "prefab": "soldier", "behaviors": [{"file": "red/maze.tree.json"}]}]})");
    Diagnostics diagnostics;
    EXPECT_FALSE(loadTraining(maze.plan(R"("method": "weights")"), diagnostics));
    EXPECT_THAT(toString(diagnostics), ContainsRegex("more than one LearnedSelector"));
}

TEST(Training, ALongCurveKeepsTheMeansOfWhatItJoins) {
    RewardCurve curve(std::vector<Policy::Progress>{{1, 1}});
    for (int run = 2; run <= 1003; ++run) {
        curve.add({static_cast<double>(run), static_cast<double>(run)});
        ASSERT_LE(curve.points().size(), maxCurvePoints);
        double before = 0;
        for (const auto& [runs, mean] : curve.points()) {
            ASSERT_NEAR(mean, (before + 1 + runs) / 2, 1e-3);
            before = runs;
        }
        ASSERT_EQ(before, run);
    }
}

TEST(Training, StopsWhenAsked) {
    MazeProject maze;
    Diagnostics diagnostics;
    const auto training =
        loadTraining(maze.plan(R"("method": "q_learning", "runs": 1000000)"), diagnostics);
    EXPECT_FALSE(
        training &&
        train(*training, {.interrupted = [](std::size_t runs) { return runs > 20; }}, diagnostics));
    EXPECT_EQ(toString(diagnostics), "");
}

TEST(Training, MistakesInAPlanAreLocated) {
    MazeProject maze;
    const auto problemsWith = [](const Path& plan) {
        Diagnostics diagnostics;
        EXPECT_FALSE(loadTraining(plan, diagnostics));
        return toString(diagnostics);
    };
    for (const auto& [keys, cause] : std::map<std::string, std::string>{
             {R"("method": "qlearning")", "no method 'qlearning'"},
             {R"("method": "evolution", "runs": 5)", "runs"},
             {R"("method": "q_learning", "discount": 2)", "discount"},
             {R"("method": "q_learning", "runs": 0.5)", "runs"}}) {
        EXPECT_THAT(problemsWith(maze.plan(keys)), ContainsRegex("training.json:2:.*" + cause));
    }
    EXPECT_THAT(problemsWith(maze.plan(R"("method": "weights")", R"([{"amount": "tmie"}])")),
                ContainsRegex("training.json:2:.*tmie"));
    EXPECT_THAT(
        problemsWith(maze.plan(R"("method": "evolution", "generations": 9999, "genomes": 999)")),
        ContainsRegex("the limit is 1000000"));
}

TEST(Training, TheBundledTablesAreWhatTheirPlansGive) {
    for (const std::string name : {"q_alive", "q_kill"}) {
        Diagnostics diagnostics;
        EXPECT_EQ(
            formatPolicy(trainedBy(bundledFolder() / "studies" / (name + ".training.json"), 2)),
            readTextFile(bundledFolder() / "trees/take_cover" / (name + ".policy.json"),
                         diagnostics))
            << "train it again";
    }
}

} // namespace
} // namespace sandtable
