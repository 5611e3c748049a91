#include "compile/object_draft.h"
#include "core/json_text.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string outpost = R"(
    "variables": {"alarm": false}, "terrain": {"size": [200, 100]},
    "objects": [
      {"name": "Platoon", "prefab": "platoon", "second": "A1"},
      {"name": "Squad", "prefab": "squad", "parent": "Platoon", "commander": "A2"},
      {"name": "A2", "prefab": "soldier", "parent": "Squad", "carrier": "Truck"},
      {"name": "A1", "prefab": "sentry", "parent": "Squad", "health": 80, "tags": ["medic"]},
      {"name": "Truck", "prefab": "truck", "position": [10, 20], "key": "Keys", "seats": 1},
      {"name": "Keys", "prefab": "keys", "carrier": "A2"},
      {"name": "St. Lo", "prefab": "waypoint", "position": [-30, 5]},
      {"name": "Lane", "prefab": "route", "points": ["St. Lo", [0, 1]]}],
    "variants": {"hurt": {"set": {"A1.health": 40, "A1.heading": -90, "scene.alarm": true}}})";

class ScenarioBuilderTest : public testing::Test {
protected:
    ScenarioBuilderTest() {
        writePrefab("sentry", R"("extends": "soldier", "properties": {"health": 90, "run_speed": 5,
            "behaviors": [{"file": "watch.tree.json", "args": {"post": [1, 2]}}]})");
    }

    Path writePrefab(const std::string& name, const std::string& members) {
        return folder.write("prefabs/" + name + ".prefab.json",
                            R"({"format": "sandtable-prefab", "version": 1, )" + members + "}");
    }

    /// Returns the problems.
    std::string build(const std::string& members, const SceneChanges& changes = {}) {
        folder.write(file, R"({"format": "sandtable-scene", "version": 1, )" + members + "}");
        Diagnostics diagnostics;
        project = Project::around(file);
        EXPECT_TRUE(project.load(file, diagnostics)) << toString(diagnostics);
        for (const std::string& setting : changes.settings) {
            project.loadSetting(setting, file, diagnostics);
        }
        built = buildScenario(project, file, changes, diagnostics);
        return toString(diagnostics);
    }

    [[nodiscard]] ObjectId id(std::string_view name) const { return built.scenario->find(name); }
    [[nodiscard]] const Object& object(std::string_view name) const {
        return (*built.scenario)[id(name)];
    }

    ScratchFolder folder;
    Path file = folder / "scenes/test.scene.json";
    Project project;
    BuiltScenario built;
};

TEST_F(ScenarioBuilderTest, AVariantLeavesOutAUnitWithItsMembersAndTheLinksToThem) {
    const std::string scene = R"("objects": [
        {"name": "Platoon", "prefab": "platoon", "commander": "A1"},
        {"name": "Squad", "prefab": "squad", "parent": "Platoon"},
        {"name": "A1", "prefab": "soldier", "parent": "Squad"},
        {"name": "Medic", "prefab": "soldier", "parent": "Platoon"}],
        "variants": {"few": {"without": ["Squad"]}, "typo": {"without": ["Sqaud"]}})";
    ASSERT_EQ(build(scene, {"few", {}}), "");
    EXPECT_EQ(built.scenario->objects.size(), 2U);
    EXPECT_EQ(object("Platoon").commander, id("Medic"));
    EXPECT_THAT(build(scene, {"typo", {}}), HasSubstr("did you mean 'Squad'?"));
}

TEST_F(ScenarioBuilderTest, AVariantCannotLeaveARouteWithNoPoints) {
    const std::string scene = R"("objects": [
        {"name": "Gate", "prefab": "waypoint", "position": [9, 9]},
        {"name": "Way", "prefab": "route", "points": ["Gate"]}],
        "variants": {"half": {"without": ["Gate"]}, "whole": {"without": ["Gate", "Way"]}})";
    EXPECT_EQ(build(scene, {"whole", {}}), "");
    EXPECT_THAT(build(scene, {"half", {}}), HasSubstr("leaves the route 'Way' too few points"));
}

TEST_F(ScenarioBuilderTest, PrecedenceRisesFromPrefabToObjectToVariantToSet) {
    ASSERT_EQ(build(outpost), "");
    EXPECT_EQ(object("A1").side, Side::Blue);
    EXPECT_EQ(object("A1").runSpeed, 5);
    EXPECT_EQ(object("A1").health, 80);
    EXPECT_THAT(object("A1").tags, ElementsAre("sentry", "soldier", "person", "medic"));

    ASSERT_EQ(build(outpost, {"hurt", {}}), "");
    EXPECT_EQ(object("A1").health, 40);
    EXPECT_TRUE(built.variables["alarm"].boolean());

    ASSERT_EQ(build(outpost, {"hurt", {"A1.health=7", "A1.side=red", "Truck.side=blue"}}), "");
    EXPECT_EQ(object("A1").health, 7);
    EXPECT_EQ(object("A1").heading, 270);
    EXPECT_EQ(object("A1").side, Side::Red);
}

TEST_F(ScenarioBuilderTest, LinksUnitsCarriersAndPoints) {
    ASSERT_EQ(build(outpost), "");
    EXPECT_THAT(object("Squad").members, ElementsAre(id("A1"), id("A2")));
    EXPECT_EQ(object("Platoon").commander, id("A2"));
    EXPECT_EQ(object("Platoon").echelon, Echelon::Platoon);
    EXPECT_EQ(object("Platoon").side, Side::Blue);
    EXPECT_EQ(object("Truck").key, id("Keys"));
    EXPECT_EQ(object("Keys").position, Vec2(10, 20));
    EXPECT_EQ(object("Squad").position, Vec2(10, 20));
    EXPECT_THAT(object("Lane").points, ElementsAre(Vec2(-30, 5), Vec2(0, 1)));
    EXPECT_THAT(object("Lane").via, ElementsAre(id("St. Lo"), ObjectId()));

    ASSERT_EQ(build(outpost, {"", {"Squad.commander=null"}}), "");
    EXPECT_EQ(object("Squad").commander, id("A1"));
}

TEST_F(ScenarioBuilderTest, PathsReachIntoListsObjectsAndTheScene) {
    ASSERT_EQ(build(outpost,
                    {"",
                     {"\"St. Lo\".position.0=44", "A1.behaviors.0.args.post=St. Lo",
                      "A1.behaviors.1.file=drill.tree.json", "A2.prefab=civilian",
                      "scene.duration=9", "scene.terrain.relief=12", "scene.terrain.size.1=300"}}),
              "");
    EXPECT_EQ(object("Lane").position, Vec2(44, 5));
    EXPECT_EQ(object("A2").side, Side::Civilian);
    EXPECT_EQ(built.scenario->duration, 9);
    EXPECT_EQ(built.scenario->ground->plan(), (GroundPlan{.size = {200, 300}, .relief = 12}));
    ASSERT_EQ(built.behaviors.size(), 2U);
    EXPECT_EQ(built.behaviors[0].entry["args"]["post"].string(), "St. Lo");
    EXPECT_EQ(built.behaviors[0].holder, folder / "prefabs/sentry.prefab.json");
    EXPECT_EQ(built.behaviors[1].holder, file);
}

TEST_F(ScenarioBuilderTest, SaysWhatIsWrongWithAChange) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"A1", "expected OBJECT.PROPERTY=VALUE"},
        {"\"A1.health=1", "expected OBJECT.PROPERTY=VALUE"},
        {"Truk.seats=2", "did you mean 'Truck'?"},
        {"A1.helth=1", "did you mean 'health'?"},
        {"A1.health=full", "--set A1.health=full: error: 'health' must be a number"},
        {"A1.health.x=1", "a number has no part 'x'"},
        {"A1.position.7=1", "has no item '7'"},
        {"A1.side=bleu", "did you mean 'blue'?"},
        {"A1.color=red", "must be a color"},
        {"A1.prefab=solider", "did you mean 'soldier'?"},
        {"A1.position=[0,51]", "[0, 51] is off the terrain"},
        {"A1.seats=3", "warning: 'seats' has no effect"},
        {"A1.carrier=A1", "only a vehicle can carry a person"},
        {"A1.carrier=Truck", "has no seat left"},
        {"A1.behaviors.0.priority=1.5", "'priority' must be a whole number"},
        {"A1.behaviors=[\"a.tree.json\"]", "a behavior must be an object"},
        {"Keys.carrier=Keys", "must name an object of kind person or vehicle"},
        {"A2.parent=Platoon", "the commander 'A2' is not in 'Squad'"},
        {"Platoon.parent=Squad", "Platoon -> Squad -> Platoon"},
        {"Lane.points=[]", "needs at least 1"},
        {"Lane.points.0=St Lo", "did you mean 'St. Lo'?"},
        {"Truck.size=[1,2]", "[width, length, height]"},
        {"scene.alram=1", "did you mean 'alarm'?"},
        {"scene.tick=0", "'tick' must be from 0.001 to 1 s"},
        {"scene.duration=1e300", "'duration' must be from"},
        {"scene.terrain.size=[1e9,100]", "'size' must be from"},
        {"scene.terrain.releif=1", "did you mean 'relief'?"},
    };
    for (const auto& [setting, problem] : cases) {
        EXPECT_THAT(build(outpost, {"", {setting}}), HasSubstr(problem)) << setting;
    }
    EXPECT_THAT(build(outpost, {"hrt", {}}), HasSubstr("the scene has 'hurt'"));
}

TEST_F(ScenarioBuilderTest, ABrokenSceneStillGivesSomethingToDraw) {
    const std::string problems = build(R"("tick": "fast", "objects": [
{"name": "Ghost", "prefab": "sqaud"},
{"name": "A", "prefab": "soldier", "parent": "Ghost", "position": [9000, 0], "helth": 1},
{"name": "Zone", "prefab": "area", "x-source": "survey"}])");
    EXPECT_THAT(problems, HasSubstr("test.scene.json:2:29: error: no prefab 'sqaud'"));
    EXPECT_THAT(problems, HasSubstr("test.scene.json:3:67: error: [9000, 0] is off the terrain"));
    EXPECT_THAT(problems, HasSubstr("test.scene.json:3:78: error: no property 'helth'"));
    EXPECT_THAT(problems,
                testing::Not(testing::AnyOf(HasSubstr("'Ghost'"), HasSubstr("x-source"))));
    EXPECT_FALSE(id("Ghost"));
    EXPECT_EQ(object("A").position, Vec2(300, 0));
    EXPECT_EQ(object("Zone").points.size(), 3U);
    EXPECT_EQ(built.scenario->tickLength, 0.05);
}

TEST_F(ScenarioBuilderTest, NamesACycleOfPrefabs) {
    const Path hen = writePrefab("hen", R"("extends": "egg")");
    writePrefab("egg", R"("extends": "hen")");
    EXPECT_THAT(build(R"("objects": [{"name": "A", "prefab": "hen"}])"),
                HasSubstr("hen -> egg -> hen"));
    Diagnostics diagnostics;
    checkPrefab(project, hen, diagnostics);
    EXPECT_THAT(toString(diagnostics), HasSubstr("hen -> egg -> hen"));
}

TEST_F(ScenarioBuilderTest, AProjectsPrefabCanExtendTheLibrarysOfTheSameName) {
    writePrefab("soldier", R"("extends": "soldier", "properties": {"walk_speed": 1})");
    ASSERT_EQ(build(outpost), "");
    EXPECT_EQ(object("A2").walkSpeed, 1);
    EXPECT_EQ(object("A2").side, Side::Blue);
}

TEST_F(ScenarioBuilderTest, OffersEverySoundPrefab) {
    writePrefab("broken", R"("extends": "nothing")");
    ASSERT_EQ(build(outpost), "");
    project.loadPrefabs(file);
    std::map<std::string, ObjectKind> kinds;
    for (const PrefabChoice& choice : availablePrefabs(project, file)) {
        kinds[choice.name] = choice.kind;
    }
    EXPECT_EQ(kinds.at("sentry"), ObjectKind::Person);
    EXPECT_EQ(kinds.at("car"), ObjectKind::Vehicle);
    EXPECT_FALSE(kinds.contains("broken"));
}

TEST_F(ScenarioBuilderTest, TellsOverriddenPropertiesFromInheritedOnes) {
    ASSERT_EQ(build(outpost), "");
    std::map<std::string, EffectiveProperty> shown;
    for (const EffectiveProperty& entry :
         effectiveProperties(project, file, *findObject(*project.find<Scene>(file), "A1"))) {
        shown[entry.property->name] = entry;
    }
    EXPECT_TRUE(shown.at("health").overridden);
    EXPECT_EQ(shown.at("health").value.number(), 80);
    EXPECT_EQ(shown.at("health").inherited.number(), 90);
    EXPECT_FALSE(shown.at("run_speed").overridden);
    EXPECT_EQ(shown.at("run_speed").value.number(), 5);
    EXPECT_FALSE(shown.contains("seats"));
}

} // namespace
} // namespace sandtable
