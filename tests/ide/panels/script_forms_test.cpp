#include "compile/setup.h"
#include "ide/panels/form_driver.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/script/starters.h"
#include "study/suite.h"

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class ScriptForms : public FormDriver<InspectorPanel> {
protected:
    void SetUp() override {
        FormDriver::SetUp();
        select({});
    }

    std::shared_ptr<const sandtable::Setup> compiled() {
        Diagnostics diagnostics;
        auto setup = compileScene(session.workspace().projectOf(sceneFile), sceneFile,
                                  session.workspace().catalog(), diagnostics);
        EXPECT_TRUE(setup) << toString(diagnostics);
        return setup;
    }

    /// Whether the expectation that a starter makes of the answers holds in the scene.
    bool holds(const std::string& answers) {
        Diagnostics diagnostics;
        const Json given = *parseJson(answers, "test", diagnostics);
        const Scenario& scenario = *session.frame()->scenario;
        const Starter& starter = chosenStarter(expectationStarters(), given);
        EXPECT_EQ(toStdString(starter.title), given["starter"].string());
        const Json filled = withProposals(starter, given, scenario, {});
        EXPECT_EQ(toStdString(objectionTo(starter, filled, scenario)), "") << answers;
        edit(sceneFile, SetSetting{"expect", Json(Json::Array(1, starter.make(scenario, filled)))});
        const auto setup = compiled();
        if (!setup) {
            return false;
        }
        Suite suite(setup, 1);
        runSuites({&suite, 1}, {});
        return suite.scores.at(0).passed();
    }
};

TEST_F(ScriptForms, ADialogShowsWhatIsPickedAndStopsAskingWhenItCloses) {
    choose("expect.starter", "Reaches a place");
    widget<QAbstractButton>("place:aside").click();
    catchUp();
    session.picker().answer(Picked{"", {3, 4}});
    EXPECT_EQ(shown("place"), "3, 4");

    widget<QAbstractButton>("place:aside").click();
    ASSERT_TRUE(session.picker().request());
    dialog()->reject();
    EXPECT_FALSE(session.picker().request());
}

TEST_F(ScriptForms, TheStartersTellWhatHappensFromWhatDoesNot) {
    addObject("O'Gate", "waypoint", R"({"position": [0, 30]})");
    addObject("Line", "phase_line", R"({"points": [[-5, 10], [5, 10]]})");
    addObject("Yard", "area", R"({"points": [[-5, 20], [5, 20], [0, 35]]})");
    addObject("Raider", "red_soldier",
              R"({"position": [-15, 40], "heading": 180, "rules_of_engagement": "hold"})");
    setSetting("director",
               R"([{"name": "Loss", "at": 5, "do": [{"kill": "Raider"}, {"kill": "Bob"}]}])");
    for (const char* place : {R"("O'Gate")", R"("Line")", R"("Yard")", "[0, 25]"}) {
        const std::string reaches =
            std::string(R"({"starter": "Reaches a place", "place": )") + place;
        EXPECT_TRUE(holds(reaches + "}")) << place;
        EXPECT_FALSE(holds(reaches + R"(, "within": 2})")) << place;
    }
    EXPECT_TRUE(holds(R"({"starter": "Survives", "who": "Ann"})"));
    EXPECT_FALSE(holds(R"({"starter": "Survives", "who": "Team"})"));
    EXPECT_TRUE(holds(R"({"starter": "Takes few losses", "most": 1})"));
    EXPECT_FALSE(holds(R"({"starter": "Takes few losses", "most": 0})"));
    EXPECT_TRUE(holds(R"({"starter": "Enemy is destroyed"})"));
    EXPECT_FALSE(holds(R"({"starter": "Enemy is destroyed", "enemy": "Team"})"));
    EXPECT_TRUE(holds(R"({"starter": "Spots the enemy"})"));
    EXPECT_FALSE(holds(R"({"starter": "Stays unseen"})"));
    EXPECT_TRUE(holds(R"({"starter": "Spares civilians"})"));

    folder.write("trees/shoot.tree.json", R"({"format": "sandtable-tree", "version": 1,
        "root": {"type": "Sequence", "children": [
          {"type": "Wait", "args": {"seconds": 2}}, {"type": "Engage"}]}})");
    addObject("Sniper", "soldier",
              R"({"position": [-15, 0], "behaviors": [{"file": "shoot.tree.json"}]})");
    const std::string waits =
        R"({"starter": "Holds fire until", "who": "Sniper", "until": {"starter": "A time has come")";
    EXPECT_TRUE(holds(waits + R"(, "time": 2}})"));
    EXPECT_FALSE(holds(waits + R"(, "time": 20}})"));
    EXPECT_FALSE(holds(R"({"starter": "Returns fire", "who": "Raider", "enemy": "Sniper"})"));
}

TEST_F(ScriptForms, EveryConditionServesAsTheEndOfARun) {
    addObject("Raider", "red_soldier", R"({"position": [-30, -30]})");
    addObject("Mine", "ied", R"({"position": [30, 30]})");
    std::set<std::string> written;
    for (const Starter& starter : conditionStarters()) {
        widget<QAbstractButton>("end:button").click();
        choose("starter", starter.title);
        EXPECT_EQ(confirm(), "");
        EXPECT_EQ(errors(), "") << setting("end");
        written.insert(setting("end"));
    }
    EXPECT_EQ(written.size(), conditionStarters().size());
}

TEST_F(ScriptForms, AReadyMadeExpectationIsAddedAndAnnotated) {
    choose("expect.starter", "Reaches a place");
    EXPECT_EQ(shown("who"), "Team");
    answer("place", "Nowhere");
    EXPECT_THAT(confirm(), HasSubstr("“Place” needs"));
    answer("place", "0, 30");
    answer("within", "60");
    EXPECT_EQ(confirm(), "");
    answer("expect.0.comment", "On foot");
    answer("expect.0.doctrine", "SOP 3-2");
    answer("expect.0.on_seeds", "7");
    EXPECT_THAT(problemAt("expect.0.on_seeds"), HasSubstr("to 1"));
    EXPECT_EQ(setting("expect"),
              R"([{"name":"Team reaches [0,30]","eventually":"distance('Team', [0,30]) < 10",)"
              R"("within":60,"comment":"On foot","doctrine":"SOP 3-2"}])");
    EXPECT_EQ(compiled()->expectations.at(0).doctrine, "SOP 3-2");
}

TEST_F(ScriptForms, AStepHasAllItsKeys) {
    setSetting("expect", R"([{"in_order": ["time > 1", "time > 2"]}])");
    answer("expect.0.step 1.name", "later");
    answer("expect.0.step 1.within", "4");
    widget<QAbstractButton>("expect.0.step 1.ignore_earlier").click();
    EXPECT_EQ(setting("expect"), R"([{"in_order":["time > 1",{"test":"time > 2","name":"later",)"
                                 R"("within":4,"ignore_earlier":true}]}])");
}

TEST_F(ScriptForms, AVariantIsMadeWithNoJson) {
    setSetting("variants", "{}");
    setSetting("expect",
               R"([{"name": "lasts", "always": true}, {"name": "other", "always": true}])");
    answer("add variant", "night");
    click("Add a change");
    answer("object", "Hut");
    answer("property", "active");
    EXPECT_EQ(confirm(), "");
    click("Add a change");
    answer("object", "scene");
    answer("property", "terrain.relief");
    answer("value", "3");
    EXPECT_EQ(confirm(), "");
    answer("variants.night.without.0", "Bob");
    answer("variants.night.drop.0", "lasts");
    click("Add a cue to the variant");
    choose("variants.night.expect.starter", "Spares civilians");
    EXPECT_EQ(confirm(), "");
    answer("variants.night.seeds", "4");
    answer("expect.0.name", "endures");
    answer("variants.night", "dark");
    EXPECT_EQ(
        setting("variants"),
        R"x({"dark":{"set":{"Hut.active":false,"scene.terrain.relief":3},"without":["Bob"],)x"
        R"x("drop":["endures"],"director":[{"name":"Extra cue 1","at":0}],"expect":[{"name":)x"
        R"x("no civilian dies","never":"happened('death', 'side', 'civilian')"}],"seeds":4}})x");
    EXPECT_EQ(errors(), "");
    widget<QAbstractButton>("expect.0.name:button").click();
    EXPECT_EQ(errors(), "");
    EXPECT_TRUE(scene().settings["variants"]["dark"]["drop"].isNull());
}

TEST_F(ScriptForms, ACueTakesEveryKindOfStep) {
    setSetting("variants", "{}");
    click("Add a cue");
    answer("director.0.at", "2");
    const std::vector<std::vector<QString>> steps{
        {"Take out of play", "remove", "Bob"},
        {"Bring into play", "spawn", "Bob", "at", "5, 5"},
        {"Give a behavior", "order", "Ann, Bob", "file", "leg.t"},
        {"Stop a behavior", "stop", "Bob", "behavior", "Leg"},
        {"Send a message", "send", "go", "to", "Team", "data", "size", "data.size", "3"},
        {"Raise an event", "raise", "alarm", "to", "Team"},
        {"Kill", "kill", "Bob"},
        {"Change values"}};
    for (int index = 0; const std::vector<QString>& step : steps) {
        choose("director.0.do", step.front());
        for (std::size_t at = 1; at < step.size(); at += 2) {
            answer(QString("director.0.do.%1.%2").arg(index).arg(step[at]), step[at + 1]);
        }
        ++index;
    }
    click("Add a change");
    answer("object", "Ann");
    answer("property", "health");
    answer("value", "30");
    EXPECT_EQ(confirm(), "");
    EXPECT_EQ(setting("director"),
              R"([{"name":"Cue 1","at":2,"do":[{"remove":"Bob"},{"spawn":"Bob","at":[5,5]},)"
              R"({"order":["Ann","Bob"],"file":"leg.tree.json"},{"stop":"Bob","behavior":"Leg"},)"
              R"({"send":"go","to":"Team","data":{"size":3}},{"raise":"alarm","to":"Team"},)"
              R"({"kill":"Bob"},{"set":{"Ann.health":30}}]}])");
    EXPECT_EQ(errors(), "");
}

TEST_F(ScriptForms, ADialogThatStaysOpenUndoesNoOtherEdit) {
    choose("expect.starter", "Survives");
    setSetting("expect", R"([{"always": true}])");
    EXPECT_EQ(confirm(), "");
    EXPECT_EQ(scene().settings["expect"].items().size(), 2U);
}

TEST_F(ScriptForms, SettingsOfTheWrongShapeAreShownAndLeftAlone) {
    setSetting("expect", R"([3, {"in_order": 5, "name": []}])");
    setSetting("director", R"([null, {"do": [7, {"set": 1}, {"order": {}, "args": 2}]}])");
    setSetting("variants", R"({"a": 1, "b": {"set": {"": 1, "No.body": 2}, "drop": "x"}})");
    const std::string before = sceneText();
    EXPECT_EQ(shown("variants.b.set.No.body"), "2");
    EXPECT_EQ(sceneText(), before);
}

} // namespace
} // namespace sandtable::ide
