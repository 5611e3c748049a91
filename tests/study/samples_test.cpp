#include "minds/tracer.h"
#include "sim/replay.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::ElementsAre;

/// Notes each leaf as it answers, but a lasting action only once for each time that it runs.
class Visits final : public Tracer {
public:
    std::vector<std::string> leaves;

    void answered(const TracedNode& node, Status answer) override {
        if (node.call->type->mostChildren == 0 &&
            (answer != Status::Running || node.call->type->kind == NodeKind::Goal)) {
            leaves.push_back(node.label.node.string() + (answer == Status::Failure ? ": no" : ""));
        }
    }
    void halted(const TracedNode& node) override {
        leaves.push_back("halted " + node.label.node.string());
    }
};

std::vector<std::string> visitsIn(const std::string& variant) {
    Replay replay(Timeline(sample("go_to_store", {variant}), 1, sharedTiles()).history());
    Visits visits;
    while (!replay.finished()) {
        replay.step(&visits);
    }
    return visits.leaves;
}

TEST(GoToStore, VisitsItsNodesInTheOrderThatMillerTraces) {
    EXPECT_THAT(visitsIn("home with the keys"),
                ElementsAre("At store: no", "At home", "Has keys", "Get in car", "Drive to store",
                            "At store", "Arrive at store"));
}

TEST(GoToStore, TakesEachOtherBranchWhenItShould) {
    EXPECT_THAT(visitsIn("at the store"), ElementsAre("At store", "Arrive at store"));
    EXPECT_THAT(visitsIn("on the way"), ElementsAre("At store: no", "At home: no", "Walk on",
                                                    "At store", "Arrive at store"));
    EXPECT_THAT(visitsIn("home without the keys"),
                ElementsAre("At store: no", "At home", "Has keys: no", "Walk to store", "At store",
                            "Arrive at store"));
    EXPECT_THAT(visitsIn("corrected"),
                ElementsAre("At store: no", "At home", "Has keys: no", "Sees keys", "Pick up keys",
                            "Get in car", "Drive to store", "At store", "Arrive at store"));
}

TEST(BoundingOverwatch, TheHalvesAlternateAndNeverMoveAtOnce) {
    Trial trial(sample("bounding_overwatch"));
    std::string turns;
    while (trial.step()) {
        const auto moves = [&](std::initializer_list<const char*> team) {
            return std::ranges::any_of(
                team, [&](const char* name) { return trial.body(name).velocity != Vec2(0, 0); });
        };
        const bool alpha = moves({"SL", "A1", "A2", "A3"});
        const bool bravo = moves({"ASL", "B1", "B2", "B3"});
        ASSERT_FALSE(alpha && bravo) << trial.tick();
        if (const char team = alpha ? 'A' : 'B'; (alpha || bravo) && !turns.ends_with(team)) {
            turns += team;
        }
    }
    EXPECT_EQ(turns, "ABABABAB");
}

TEST(Samples, AreSavedInTheCanonicalForm) {
    int files = 0;
    for (const char* folder : {"scenes", "trees"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(bundledFolder() / folder)) {
            if (entry.is_directory()) {
                continue;
            }
            Diagnostics diagnostics;
            const std::string text = readTextFile(entry.path(), diagnostics).value_or("");
            EXPECT_EQ(
                formatDocument(parseDocument(text, entry.path(), diagnostics).value_or(Tree{})),
                text)
                << entry.path();
            ++files;
        }
    }
    EXPECT_GT(files, 0);
}

} // namespace
} // namespace sandtable
