#include "support/nodes.h"
#include "support/sketch.h"
#include "tasks/reference.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;

TEST(LogicTasks, SetAndConditionAndLogWorkOnVariables) {
    Sketch sketch;
    sketch.tree(
        "main",
        inSequence({assign("n", "n + 2"), when("n == 3"), say("{n} at {post}, {{braces}}"),
                    leaf("Set", R"({"variable": "post", "value": null})"), when("post is None"),
                    when("n > 3"), say("no")}),
        R"({"n": {"type": "number", "default": 1}, "post": {"type": "position", "default": "A"}})");
    sketch.soldier("A", {4, 5}, "main");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("3 at [4, 5], {braces}"));
    EXPECT_EQ(trial.variable("A", "post"), "null");
}

TEST(LogicTasks, ChanceDependsOnSeedAndEntityAlone) {
    Sketch sketch;
    sketch.tree(
        "dice",
        over("Forever", {inSequence({leaf("Chance", R"({"probability": 0.25})"), say("{time}")})}));
    sketch.soldier("B", {0, 0}, "dice");
    const auto luck = [](const Sketch& scene, Seed seed, std::string_view who) {
        return Trial(scene, seed).runTo(20).logs(who);
    };
    const auto alone = luck(sketch, 1, "B");
    EXPECT_NEAR(static_cast<double>(alone.size()), 100, 35);
    EXPECT_NE(luck(sketch, 2, "B"), alone);

    sketch.soldier("A", {5, 0}, "dice");
    EXPECT_EQ(luck(sketch, 1, "B"), alone);
    EXPECT_NE(luck(sketch, 1, "A"), alone);

    sketch.tree("coin", over("Forever", {leaf("Chance", R"({"probability": 0.5})")}));
    const auto busier = sketch.compile(
        {.settings = {R"(B.behaviors=[{"file": "coin.tree.json"}, {"file": "dice.tree.json"}])"}});
    EXPECT_EQ(Trial(busier).runTo(20).logs("B"), alone);
}

TEST(Builtins, ReadTheWorld) {
    const auto valueOf = [](std::string_view expression) {
        Sketch sketch;
        sketch.setting("variables", R"({"night": true})");
        sketch.object(R"({"name": "Squad", "prefab": "squad", "commander": "B", "second": "A"})");
        sketch.object(R"({"name": "Team", "prefab": "team", "parent": "Squad"})");
        sketch.object(
            R"({"name": "Road", "prefab": "road", "points": [[0, 0], [0, 30], [40, 30]]})");
        sketch.object(
            R"({"name": "Yard", "prefab": "area", "points": [[1, 1], [9, 1], [9, 9], [1, 9]]})");
        sketch.object(R"({"name": "Map", "prefab": "item", "carrier": "B"})");
        sketch.tree("main", say(fmt::format("{{{}}}", expression)));
        sketch.soldier("A", {3, 4}, "main", R"("parent": "Team", "heading": 90)");
        sketch.soldier("B", {0, 0}, "", R"("parent": "Squad")");
        return Trial(sketch).finish().story("A").front();
    };
    EXPECT_EQ(valueOf("[self.name, self.side, unit.name, unit.parent.echelon]"),
              valueOf("['A', 'blue', 'Team', 'squad']"));
    EXPECT_EQ(
        valueOf("[self.heading, self.speed, self.health, unit.parent.size, unit.parent.strength]"),
        "[90, 0, 100, 2, 1]");
    EXPECT_EQ(valueOf("unit.parent.members == [unit.parent.commander, unit.parent.second]"),
              "True");
    EXPECT_EQ(valueOf("unit.parent.subunits[0].commander"), "A");
    EXPECT_EQ(
        valueOf(
            "[distance(self, 'Squad'), bearing([0, 0], [-5, 0]), distance_along('Road', [9, 33])]"),
        "[5, 270, 39]");
    EXPECT_EQ(
        valueOf("[offset(self, 180, 4), point_along('Road', 40), point_along('Road', 10, -2)]"),
        "[[3, 0], [10, 30], [-2, 10]]");
    EXPECT_EQ(valueOf("[inside(self, 'Yard'), inside('B', 'Yard'), scene.night == True]"),
              "[True, False, True]");
    EXPECT_EQ(valueOf("[carrying('B', 'Map'), carrying(self, 'Map'), self.mounted, alive('B')]"),
              "[True, False, False, True]");
    EXPECT_EQ(valueOf("[running(self, 'main'), completed(self, 'main'), moving('Squad'), "
                      "doing('Squad', 'Wait')]"),
              "[True, False, False, False]");
}

TEST(Catalog, NodesReadAsSentences) {
    const auto caption = [](std::string_view type, std::string_view args) {
        Diagnostics diagnostics;
        return captionOf(*testCatalog()->find(type),
                         parseJson(args, "", diagnostics).value_or(Json()));
    };
    EXPECT_EQ(caption("Wait", R"({"seconds": 2.5})"), "Wait 2.5 s");
    EXPECT_EQ(caption("Wait", "{}"), "Wait …");
    EXPECT_EQ(caption("Repeat", "{}"), "Repeat");
    EXPECT_EQ(caption("Repeat", R"({"times": "{laps + 1}"})"), "Repeat laps + 1 times");
    EXPECT_EQ(caption("Subtree", R"({"file": "drills/cross.tree.json"})"), "Run cross");
}

TEST(Catalog, EveryTypeIsFullyDeclared) {
    for (const NodeType& type : testCatalog()->types()) {
        EXPECT_TRUE(type.help.ends_with('.')) << type.type;
        EXPECT_NE(captionOf(type, {}), "") << type.type;
        for (const Parameter& parameter : type.parameters) {
            EXPECT_TRUE(parameter.help.ends_with('.')) << type.type << '.' << parameter.name;
        }
    }
}

TEST(Catalog, TheManualsReferenceIsCurrent) {
    Diagnostics diagnostics;
    EXPECT_TRUE(readTextFile(bundledFolder() / "docs/nodes.md", diagnostics) ==
                referenceFor(*testCatalog()))
        << "run tools/references";
}

} // namespace
} // namespace sandtable
