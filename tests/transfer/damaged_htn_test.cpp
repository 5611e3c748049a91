#include "model/htn_query.h"
#include "support/random_trees.h"
#include "transfer/htn_twin.h"
#include "transfer/translation/formula.h"

#include <cstdlib>

namespace sandtable {
namespace {

/// A slip that someone could make in one node.
struct Damage {
    const char* name;
    /// False, and no change, if the node is not of the right kind.
    bool (*apply)(HtnNode& node);
    /// Whether a run cannot stay the same once a walk has reached the node.
    bool alwaysShows = false;
};

bool isWait(const HtnNode& node) {
    return node.task == "Wait" && node.args["seconds"].isNumber();
}

bool dropTrigger(HtnNode& node) {
    if (node.triggers.empty()) {
        return false;
    }
    node.triggers.pop_back();
    return true;
}

bool replaceTest(HtnNode& node, HtnTest test) {
    if (node.type != HtnNodeType::Constraint) {
        return false;
    }
    node.test = std::move(test);
    return true;
}

bool confuseAllAndAny(HtnNode& node) {
    using enum HtnTest::Kind;
    if (node.test.kind != All && node.test.kind != Any) {
        return false;
    }
    node.test.kind = node.test.kind == All ? Any : All;
    return true;
}

bool swapChildren(HtnNode& node) {
    if (node.children.size() < 2) {
        return false;
    }
    std::swap(node.children[0], node.children[1]);
    return true;
}

bool changeArgument(HtnNode& node) {
    if (!isWait(node)) {
        return false;
    }
    node.args.set("seconds", node.args["seconds"].number() + 0.1);
    return true;
}

bool changeTask(HtnNode& node) {
    if (!isWait(node)) {
        return false;
    }
    node.task = "MoveTo";
    node.args = Json::Object{{"target", "C"}};
    return true;
}

bool deletePrimitive(HtnNode& node) {
    if (node.type != HtnNodeType::Primitive || node.action == HtnAction::AddGoal ||
        node.action == HtnAction::StartTimer) {
        return false;
    }
    node = HtnNode{.id = node.id};
    return true;
}

bool pauseInsteadOfAgain(HtnNode& node) {
    if (node.action != HtnAction::Again) {
        return false;
    }
    node.action = HtnAction::Pause;
    node.triggers = {std::string(trigger::nextTick)};
    return true;
}

constexpr std::array damages{
    Damage{"DroppedTrigger", dropTrigger},
    Damage{"FlippedConstraint",
           [](HtnNode& node) { return replaceTest(node, negated(node.test)); }},
    Damage{"ConstraintAlwaysTrue", [](HtnNode& node) { return replaceTest(node, {}); }},
    Damage{"AllForAny", confuseAllAndAny},
    Damage{"SwappedChildren", swapChildren},
    Damage{"ChangedArgument", changeArgument, true},
    Damage{"ChangedTask", changeTask, true},
    Damage{"DeletedPrimitive", deletePrimitive},
    Damage{"PauseForAgain", pauseInsteadOfAgain}};

/// What a run shows from outside, gathered with none of verify's code.
std::vector<std::string> visibleStoryOf(const std::shared_ptr<const Setup>& setup, Seed seed) {
    Trial trial(setup, seed);
    std::vector<std::string> lines;
    for (const Event& event : trial.finish().eventsOf(std::nullopt)) {
        if (event.kind != EventKind::Replan && event.kind != EventKind::NodeFault) {
            lines.push_back(formatJsonLine(toJson(event, *setup->scenario)));
        }
    }
    return lines;
}

/// The nodes of the main HTN that A's walks reach, as far as the last walk of each tick shows.
std::set<NodeId> reachedIn(const std::shared_ptr<const Setup>& twin, Seed seed, const Path& file) {
    std::set<NodeId> reached;
    Simulation simulation(twin, sharedTiles());
    for (World world = simulation.begin(seed); !simulation.isOver(world);) {
        simulation.step(world);
        for (const StandingNode& node : standingNodesOf(*twin, world, twin->scenario->find("A"))) {
            if (node.status != Status::Idle && node.place.file == file) {
                reached.insert(node.place.node);
            }
        }
    }
    return reached;
}

/// SANDTABLE_DAMAGED_TREES asks for more than the usual 10.
int damagedTreeCount() {
    const char* wanted = std::getenv("SANDTABLE_DAMAGED_TREES"); // NOLINT(concurrency-mt-unsafe)
    return wanted != nullptr ? std::stoi(wanted) : 10;
}

/// Damages one of the nodes that the run reaches. Null if none is of the right kind.
std::shared_ptr<const Setup> damagedTwinOf(const Setup& setup, Seed seed, const Damage& damage) {
    const auto twin = htnTwinOf(setup);
    const Path file = twin->substitutes.at(Sketch::pathOf("main.tree.json"));
    const std::set<NodeId> reached = reachedIn(twin, seed, file);
    Htn htn = *twin->project.find<Htn>(file);
    std::vector<HtnNode*> candidates = nodesOf(htn);
    std::erase_if(candidates, [&](const HtnNode* node) {
        HtnNode copy = *node;
        // An `again` is never the last walk's end, so there is no telling whether it is reached.
        return (!reached.contains(node->id) && node->action != HtnAction::Again) ||
               !damage.apply(copy);
    });
    if (candidates.empty()) {
        return nullptr;
    }
    damage.apply(
        *candidates[RandomStream(seed, "damage", damage.name).bits(0) % candidates.size()]);
    Project project = twin->project;
    project.put(file, std::move(htn));
    Diagnostics diagnostics;
    auto damaged = relink(*twin, project, twin->substitutes, diagnostics);
    EXPECT_NE(damaged, nullptr) << toString(diagnostics);
    return damaged;
}

class DamagedHtn : public testing::TestWithParam<Damage> {};

TEST_P(DamagedHtn, IsCaughtUnlessItChangesNothingThatHappens) {
    int caught = 0;
    int tried = 0;
    // Some damage seldom shows.
    for (Seed seed = 0; tried < damagedTreeCount() * (caught > 0 ? 1 : 5); ++seed) {
        ASSERT_LT(seed, 50U * static_cast<Seed>(tried + 1)) << "too few trees have such a node";
        const auto setup = RandomTrees(seed).sketch().compile();
        const auto damaged = damagedTwinOf(*setup, seed, GetParam());
        if (!damaged) {
            continue;
        }
        ++tried;
        const Comparison comparison = compareRuns(setup, damaged, seed, sharedTiles());
        if (const auto& first = comparison.divergence) {
            ++caught;
            EXPECT_TRUE(first->entity != "A" ||
                        !(first->firstNode.node.empty() || first->secondNode.node.empty()))
                << "seed " << seed;
        } else {
            EXPECT_EQ(visibleStoryOf(setup, seed), visibleStoryOf(damaged, seed))
                << "seed " << seed;
        }
    }
    EXPECT_GE(caught, GetParam().alwaysShows ? tried : 1);
    RecordProperty("caught", caught);
}

INSTANTIATE_TEST_SUITE_P(Each, DamagedHtn, testing::ValuesIn(damages),
                         [](const auto& info) { return std::string(info.param.name); });

} // namespace
} // namespace sandtable
