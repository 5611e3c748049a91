#include "study/verification.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::HasSubstr;

using Script = std::vector<std::pair<Seconds, Command>>;

/// Runs the trees and their HTNs under the same commands, and returns what they agree happened.
std::vector<std::string> agreedStory(const Sketch& sketch, const Script& script = {}) {
    const auto storyOf = [&script](const std::shared_ptr<const Setup>& setup) {
        Trial trial(setup);
        for (const auto& [time, command] : script) {
            trial.runTo(time).command(command);
        }
        std::vector<std::string> story;
        for (const Event& event : trial.runTo(20).eventsOf(std::nullopt)) {
            if (event.kind != EventKind::Replan && event.kind != EventKind::NodeFault) {
                story.push_back(fmt::format("{}: {}", event.tick, describe(event)));
            }
        }
        return story;
    };
    const auto trees = sketch.compile();
    Diagnostics diagnostics;
    const auto htns = withHtns(*trees, diagnostics);
    EXPECT_EQ(toString(diagnostics), "");
    std::vector<std::string> story = storyOf(trees);
    EXPECT_EQ(htns ? storyOf(htns) : std::vector<std::string>(), story);
    return story;
}

/// A, in a team with B, waits until `guard` holds, and then says so.
Sketch waitingFor(const std::string& guard) {
    Sketch sketch;
    sketch.tree("watch", inSequence({over("ReactiveSelector", {guard, waitFor(50)}), say("now")}),
                R"({"alarm": {"type": "bool", "default": false}})");
    sketch.object(R"({"name": "Team", "prefab": "team", "commander": "B"})");
    sketch.object(R"({"name": "Map", "prefab": "item", "position": [3, 3]})");
    sketch.soldier("A", {0, 0}, "watch", R"("parent": "Team")");
    return sketch.setting("variables", R"({"night": false})")
        .soldier("B", {3, 0}, "", R"("parent": "Team")");
}

TEST(HtnsInARun, ReplanOnEachKindOfChangeAsTheirTreesDo) {
    EXPECT_THAT(agreedStory(waitingFor(leaf("IsCommander")), {{2, SetProperty{"B", "health", 0}}}),
                Contains("41: now"));
    EXPECT_THAT(
        agreedStory(waitingFor(when("alarm")), {{2, SetVariable{"A", "watch", "", "alarm", true}}}),
        Contains("41: now"));
    EXPECT_THAT(
        agreedStory(waitingFor(when("scene.night")), {{2, SetSceneVariable{"night", true}}}),
        Contains("41: now"));

    Sketch fetching = waitingFor(when("carrying('C', 'Map')"));
    fetching.tree("fetch", leaf("PickUp", R"({"item": "Map"})")).soldier("C", {3, 9}, "fetch");
    EXPECT_THAT(agreedStory(fetching), Contains(HasSubstr(": now")));
}

TEST(HtnsInARun, SurviveASwitchAndAChangeOfCommandAsTheirTreesDo) {
    Sketch sketch;
    sketch.tree("lead", inSequence({goTo(0, 8), waitFor(2), say("{self} is done")}));
    sketch.object(
        R"({"name": "Team", "prefab": "team", "behaviors": [{"file": "lead.tree.json"}]})");
    sketch.soldier("A", {0, 0}, "", R"("parent": "Team")")
        .soldier("B", {3, 0}, "", R"("parent": "Team")");
    const Script script{{1, SetProperty{"A", "active", false}},
                        {2, SetProperty{"B", "active", false}},
                        {4, SetProperty{"B", "active", true}}};
    EXPECT_THAT(agreedStory(sketch, script), Contains(HasSubstr("B is done")));
}

} // namespace
} // namespace sandtable
