#include "model/tree_query.h"
#include "support/random_choices.h"
#include "transfer/carried_words.h"
#include "transfer/htn_twin.h"

#include <algorithm>
#include <cstdlib>

namespace sandtable {
namespace {

constexpr int randomShards = 10;
/// So many are enough to tell what the trees are like.
constexpr Seed surveyedTrees = 100;

/// SANDTABLE_RANDOM_TREES asks for another number in all.
Seed randomTreesPerShard() {
#ifdef __OPTIMIZE__
    constexpr Seed usual = 5'000;
#else
    constexpr Seed usual = 500;
#endif
    const char* wanted = std::getenv("SANDTABLE_RANDOM_TREES"); // NOLINT(concurrency-mt-unsafe)
    return (wanted != nullptr ? std::stoull(wanted) : usual) / randomShards;
}

const Htn& mainHtnOf(const Setup& twin) {
    return *twin.project.find<Htn>(twin.substitutes.at(Sketch::pathOf("main.tree.json")));
}

const Tree& mainTreeOf(const Setup& setup) {
    return *setup.project.find<Tree>(Sketch::pathOf("main.tree.json"));
}

class RandomTranslation : public testing::TestWithParam<int> {};

TEST_P(RandomTranslation, RunsExactlyAsItsTree) {
    const Seed count = randomTreesPerShard();
    const Seed first = count * static_cast<Seed>(GetParam());
    for (Seed seed = first; seed < first + count; ++seed) {
        const auto setup = randomBehavior(seed).compile();
        const auto twin = htnTwinOf(*setup);
        ASSERT_EQ(differenceIn(compareRuns(setup, twin, seed, sharedTiles())), "")
            << "seed " << seed << '\n'
            << formatDocument(mainTreeOf(*setup)) << outlineOf(mainHtnOf(*twin));
        ASSERT_THAT(whatIsMissing(mainTreeOf(*setup), mainHtnOf(*twin)), testing::IsEmpty())
            << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTranslation, testing::Range(0, randomShards));

TEST(RandomTrees, CoverEveryInnerNodeAndKeepTheirHtnsBusy) {
    const Seed count = surveyedTrees;
    std::set<std::string> types;
    std::map<std::string, Seed> runsWith;
    std::size_t walks = 0;
    Tick ticks = 0;
    for (Seed seed = 0; seed < count; ++seed) {
        const auto twin = htnTwinOf(*randomBehavior(seed).compile());
        for (const Node* node : nodesOf(mainTreeOf(*twin))) {
            types.insert(node->type);
        }
        Trial trial(twin, seed);
        trial.finish();
        std::set<std::string> seen;
        Tick lastTick = trial.tick();
        for (const Event& event : trial.eventsOf(std::nullopt, "A")) {
            if (event.label.behavior == Text("main")) {
                seen.insert(std::string(toString(event.kind)) + event.details["result"].string());
                seen.insert(event.details["trigger"].string());
                walks += event.kind == EventKind::Replan ? 1 : 0;
                lastTick = event.kind == EventKind::BehaviorFinished ? event.tick : lastTick;
            }
        }
        ticks += lastTick;
        for (const std::string& what : seen) {
            ++runsWith[what];
        }
    }
    for (const NodeType& type : testCatalog()->types()) {
        EXPECT_TRUE(type.control == Control::Task || types.contains(type.type)) << type.type;
    }
    EXPECT_GT(runsWith["action_started"], count / 2);
    EXPECT_GT(runsWith["action_cancelled"], count / 8);
    EXPECT_GT(runsWith["action_finishedfailure"], count / 20);
    for (const char* trigger : {"poll", "timer", "changed", "next_tick", "inbox_changed"}) {
        EXPECT_GT(runsWith[trigger], 0U) << trigger;
    }
    EXPECT_LT(static_cast<double>(walks), 0.7 * static_cast<double>(ticks));
    RecordProperty("runs_that_cancel", static_cast<int>(runsWith["action_cancelled"]));
    RecordProperty("runs_that_fail", static_cast<int>(runsWith["action_finishedfailure"]));
    RecordProperty("walked_percent",
                   static_cast<int>(100 * walks / static_cast<std::size_t>(ticks)));
}

TEST(RandomTrees, TranslateToAtMostTwoAndAHalfHtnNodesForEachOfTheirs) {
    std::vector<double> ratios;
    for (Seed seed = 0; seed < surveyedTrees; ++seed) {
        Diagnostics diagnostics;
        const Project project = RandomTrees(seed).sketch().project(diagnostics);
        const Path file = Sketch::pathOf("main.tree.json");
        const Translation translation =
            translateTree(project, file, *testCatalog(), diagnostics).value_or(Translation());
        ratios.push_back(static_cast<double>(nodesOf(translation.files.at(0).htn).size()) /
                         static_cast<double>(nodesOf(*project.find<Tree>(file)).size()));
    }
    std::ranges::sort(ratios);
    EXPECT_LE(ratios[ratios.size() / 2], 2.5);
    RecordProperty("median", fmt::format("{:.2f}", ratios[ratios.size() / 2]));
    RecordProperty("most", fmt::format("{:.2f}", ratios.back()));
}

class MissingTrigger : public testing::TestWithParam<const char*> {};

TEST_P(MissingTrigger, IsCaughtByRandomTrees) {
    const auto removeTrigger = [](Htn& htn) {
        for (HtnNode* node : nodesOf(htn)) {
            std::erase(node->triggers, GetParam());
        }
    };
    bool caught = false;
    for (Seed seed = 0; seed < 500 && !caught; ++seed) {
        const auto setup = RandomTrees(seed).sketch().compile();
        caught = compareRuns(setup, htnTwinOf(*setup, removeTrigger), seed, sharedTiles())
                     .divergence.has_value();
    }
    EXPECT_TRUE(caught);
}

INSTANTIATE_TEST_SUITE_P(Each, MissingTrigger,
                         testing::Values("changed", "timer", "next_tick", "inbox_changed", "poll",
                                         "unit_variable_changed", "event_noticed"));

} // namespace
} // namespace sandtable
