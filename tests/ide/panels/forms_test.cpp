#include "ide/panels/behavior_dialog.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/panel_driver.h"
#include "ide/panels/value_text.h"
#include "ide/panels/variables_panel.h"
#include "tasks/catalog.h"

#include <QComboBox>
#include <QScrollArea>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

TEST(ValueText, ReadsWhatPeopleTypeAndShowsItSoThatItReadsBack) {
    const std::vector<std::tuple<const char*, const char*, const char*>> cases{
        {"number", " 2.5 ", "2.5"},
        {"number", "{a + 1}", R"("{a + 1}")"},
        {"number", "1e999", R"("1e999")"},
        {"bool", "True", "true"},
        {"text", "12", R"("12")"},
        {"entity", "12", R"("12")"},
        {"entity", "None", "null"},
        {"position", "10, -20", "[10,-20]"},
        {"position", "10,200", "[10,200]"},
        {"place", "[10, 20]", "[10,20]"},
        {"place", "Building 3", R"("Building 3")"},
        {"list[entity]", "A 1, B", R"(["A 1","B"])"},
        {"list[text]", R"(["a, b"])", R"(["a, b"])"},
        {"list[number]", "4", "[4]"},
        {"list[number]", "[]", "[]"},
        {"list[position]", "1, 2", "[[1,2]]"},
        {"list[position]", "[1, 2], [3, 4]", "[[1,2],[3,4]]"},
        {"list[entity]", "{unit.members}", R"("{unit.members}")"}};
    for (const auto& [typeName, typed, json] : cases) {
        const Type type = parseType(typeName).value_or(Type());
        const Json value = valueFromText(typed, type).value_or(Json("nothing"));
        EXPECT_EQ(formatJsonLine(value), json);
        EXPECT_EQ(valueFromText(textOfValue(&value, type), type), value) << typed;
    }
}

class Inspector : public PanelDriver<InspectorPanel> {
protected:
    void selectNode(const NodeId& node) {
        session.selection().selectNodes({node});
        catchUp();
    }

    void selectObject(const std::string& object) {
        session.selection().selectObject(object);
        catchUp();
    }
};

TEST_F(Inspector, AnArgumentIsOneStepToUndo) {
    selectNode("rest");
    EXPECT_EQ(textIn("Seconds"), "1");
    enter("Seconds", "25");
    EXPECT_EQ(argumentsOf("rest"), R"({"seconds":25})");
    session.shown()->history().undo();
    catchUp();
    EXPECT_EQ(textIn("Seconds"), "1");
    EXPECT_FALSE(session.shown()->isModified());
}

TEST_F(Inspector, AProblemShowsBesideItsFieldAsItIsTyped) {
    selectNode("rest");
    type("args.seconds", "{cuont}");
    EXPECT_THAT(problemAt("args.seconds"), HasSubstr("'count'"));
    press(Qt::Key_Escape);
    catchUp();
    EXPECT_EQ(problemAt("args.seconds"), "");
    EXPECT_EQ(textIn("args.seconds"), "1");

    enter("args.seconds", "");
    EXPECT_THAT(problemAt("args.seconds"), HasSubstr("needs the argument"));
    enter("args.seconds", "1");
    edit(treeFile, InsertBranch{{.id = "go", .type = "MoveTo"}, NodePlace::under("all")});
    selectNode("go");
    enter("args.target", "Hutt");
    EXPECT_THAT(problemAt("args.target"), HasSubstr("'Hut'"));
}

TEST_F(Inspector, CompletesVariablesAndObjects) {
    edit(treeFile, InsertBranch{{.id = "go", .type = "MoveTo"}, NodePlace::under("all")});
    selectNode("go");
    type("args.target", "hu");
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    EXPECT_EQ(argumentsOf("go"), R"({"target":"Hut"})");

    selectNode("rest");
    type("args.seconds", "{2 * cou");
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    press(Qt::Key_Return);
    EXPECT_EQ(argumentsOf("rest"), R"({"seconds":"{2 * count}"})");
}

TEST_F(Inspector, CompletesEventsThatAreBuiltInOrRaised) {
    edit(treeFile,
         InsertBranch{
             {.id = "blow", .type = "RaiseEvent", .args = Json::Object{{"event", "whistle"}}},
             NodePlace::under("all")});
    edit(treeFile, InsertBranch{{.id = "await", .type = "WaitForEvent"}, NodePlace::under("all")});
    selectNode("await");
    for (const auto& [typed, name] :
         {std::pair("whis", "whistle"), std::pair("under", "under_fire")}) {
        type("args.event", typed);
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        catchUp();
        EXPECT_EQ(findNode(tree(), "await")->args["event"].string(), name);
    }
}

TEST_F(Inspector, ASubtreeOffersItsInputsAndOutputs) {
    edit(subtreeFile, AddVariable{{.name = "goal", .type = "position", .input = true}});
    edit(subtreeFile, SetArgument{"walk", "target", "{goal}"});
    edit(subtreeFile,
         AddVariable{{.name = "done", .type = "bool", .initial = true, .output = true}});
    selectNode("leg");
    EXPECT_THAT(problemAt("args.inputs.goal"), HasSubstr("needs the input 'goal'"));
    enter("args.inputs.goal", "5, 6");
    enter("args.outputs.done", "arrived");
    EXPECT_EQ(argumentsOf("leg"),
              R"({"file":"leg.tree.json","inputs":{"goal":[5,6]},"outputs":{"done":"arrived"}})");
    click("Declare arrived as bool");
    EXPECT_THAT(session.workspace().problems(), testing::IsEmpty());
}

TEST_F(Inspector, EveryTypeOfNodeFitsTheDockWithANamedFieldForEachArgument) {
    selectNode("rest");
    for (const NodeType& type : session.catalog().types()) {
        SCOPED_TRACE(type.type);
        ASSERT_TRUE(session.editShown(Edit(ReplaceNode{{.id = "rest", .type = type.type}})));
        QTest::qWait(1);
        for (const Parameter& parameter : type.parameters) {
            if (parameter.form < Parameter::Form::Fields) {
                const QLineEdit* field = find(toQString("args." + parameter.name));
                ASSERT_NE(field, nullptr) << parameter.name;
                EXPECT_FALSE(field->accessibleName().isEmpty());
            }
        }
        EXPECT_LE(panel.findChild<QScrollArea*>()->widget()->width(), panel.width());
    }
}

TEST_F(Inspector, AnOverrideCanBeMadeAndReverted) {
    selectObject("Bob");
    EXPECT_EQ(textIn("walk_speed"), "1.5");
    EXPECT_EQ(find<QAbstractButton>("walk_speed:button"), nullptr);
    enter("walk_speed", "-3");
    EXPECT_THAT(problemAt("walk_speed"), HasSubstr("from 0.1 to 100 m/s"));
    EXPECT_EQ(propertyOf("Bob", "walk_speed"), "null");
    enter("walk_speed", "2");
    EXPECT_EQ(propertyOf("Bob", "walk_speed"), "2");
    click("Revert walk speed to 1.5");
    EXPECT_EQ(textIn("walk_speed"), "1.5");
    EXPECT_EQ(propertyOf("Bob", "walk_speed"), "null");

    enter("position", "900, 0");
    EXPECT_THAT(problemAt("position"), HasSubstr("off the terrain"));
}

TEST_F(Inspector, WeaponsAreAddedAndRemovedOneByOne) {
    edit(sceneFile, SetObjectProperty{"Bob", "weapons", Json(Json::Array{"rifle"})});
    selectObject("Bob");
    enter("weapons.1", "machine_gun");
    EXPECT_EQ(propertyOf("Bob", "weapons"), R"(["rifle","machine_gun"])");
    click("Remove rifle");
    EXPECT_EQ(propertyOf("Bob", "weapons"), R"(["machine_gun"])");
    enter("weapons.0", "sling");
    EXPECT_THAT(problemAt("weapons.0"), HasSubstr("sling"));
}

TEST_F(Inspector, AFoldedSectionShowsOnlyWhatTheObjectSetsItself) {
    edit(sceneFile, SetObjectProperty{"Bob", "sight_range", Json(250)});
    selectObject("Bob");
    EXPECT_EQ(textIn("sight_range"), "250");
    EXPECT_EQ(find("field_of_view"), nullptr);
    click("Unfold Sight");
    EXPECT_NE(find("field_of_view"), nullptr);
}

TEST_F(Inspector, ShowsASoldierAsHeIsAtThePlayhead) {
    selectObject("Bob");
    seek(10);
    session.setObjectProperty("Bob", "health", Json(40));
    catchUp();
    ASSERT_NE(find<QLabel>("now.health"), nullptr);
    EXPECT_TRUE(find<QLabel>("now.health")->text().startsWith("40 of 100"));
    ASSERT_NE(find<QLabel>("now.arm.rifle"), nullptr);
    EXPECT_TRUE(find<QLabel>("now.arm.rifle")->text().startsWith("30 + "));
    seek(5);
    catchUp();
    EXPECT_EQ(find<QLabel>("now.health")->text(), "100 of 100");
}

TEST_F(Inspector, MovingAUnitMovesItsMembersInOneEdit) {
    session.moveObject("Team", {5, 20});
    catchUp();
    EXPECT_EQ(propertyOf("Ann", "position"), "[5,20]");
    EXPECT_EQ(propertyOf("Bob", "position"), "[-5,20]");
}

TEST_F(Inspector, MovingAUnitInAVariantMovesItAsTheSceneHasIt) {
    Diagnostics diagnostics;
    edit(sceneFile, SetSetting{"variants", parseJson(R"({"alone": {"without": ["Bob"],
        "set": {"Ann.position": [0, -20]}}})",
                                                     "test", diagnostics)});
    session.run().setSettings({.variant = "alone"});
    selectObject("Bob");
    EXPECT_TRUE(std::ranges::any_of(panel.findChildren<QLabel*>(), [](const QLabel* label) {
        return label->text().endsWith("does without it.");
    }));

    session.moveObject("Team", {5, -20});
    catchUp();
    EXPECT_EQ(propertyOf("Ann", "position"), "[5,0]");
    EXPECT_EQ(propertyOf("Bob", "position"), "[-5,0]");
    EXPECT_THAT(notices, testing::HasSubstr("overrides that value"));
}

TEST_F(Inspector, GivesAnObjectABehaviorWithItsInputs) {
    edit(subtreeFile, AddVariable{{.name = "goal", .type = "place", .input = true}});
    selectObject("Bob");
    type("Add a behavior", "leg.t");
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    catchUp();
    EXPECT_THAT(propertyOf("Bob", "behaviors"), HasSubstr(R"("args":{"goal":)"));
    enter("goal", " ");
    catchUp();
    EXPECT_THAT(problemAt("behaviors.0.args.goal"), HasSubstr("needs the input"));
    enter("goal", "Hut");
    enter("Priority", "2");
    EXPECT_EQ(propertyOf("Bob", "behaviors"),
              R"([{"file":"leg.tree.json","args":{"goal":"Hut"},"priority":2}])");
    click("Remove leg.tree.json");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), "null");
}

TEST_F(Inspector, EnterTakesTheOneBehaviorThatFits) {
    selectObject("Bob");
    enter("Add a behavior", "leg.t");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), R"([{"file":"leg.tree.json"}])");
    enter("Behavior file", "patrol");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), R"([{"file":"patrol.tree.json"}])");
    enter("Behavior file", "tree");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), R"([{"file":"tree"}])");

    session.showDocument(treeFile);
    selectNode("leg");
    enter("File", "team_bounds");
    EXPECT_EQ(argumentsOf("leg"), R"({"file":"team_bounds.tree.json"})");
}

TEST_F(Inspector, LeadsFromACommanderToTheUnitWhoseBehaviorsItRuns) {
    EXPECT_EQ(find<QAbstractButton>("Select Team"), nullptr);
    offerBehavior(session, {"Team"}, subtreeFile);
    selectObject("Ann");
    click("Select Team");
    EXPECT_EQ(textIn("Behavior file"), "leg.tree.json");
}

TEST_F(Inspector, EditsARoutesPoints) {
    session.placeObject("route", std::vector<Vec2>{{0, 0}, {5, 5}});
    catchUp();
    click("Add a point");
    enter("Point 3", "7, 8");
    click("Remove point 1");
    EXPECT_EQ(propertyOf("Route", "points"), "[[5,5],[7,8]]");
}

TEST_F(Inspector, WithNothingSelectedEditsTheDocuments) {
    selectObject({});
    enter("tree.name", "<b>Beat</b>");
    enter("Relief", "5");
    enter("variants.far.set.Ann.position", "0, -25");
    click("Add an expectation");
    enter("expect.0.within", "9");
    EXPECT_EQ(tree().name, "<b>Beat</b>");
    EXPECT_EQ(formatJsonLine(scene().settings["terrain"]), R"({"size":[100,100],"relief":5})");
    EXPECT_EQ(formatJsonLine(scene().settings["variants"]["far"]["set"]),
              R"({"Ann.position":[0,-25]})");
    EXPECT_EQ(scene().settings["expect"].items().at(0)["within"].number(), 9);
    EXPECT_THAT(session.workspace().problems(), testing::IsEmpty());
}

TEST_F(Inspector, TypingOutlastsNewFramesAndEndsInACommand) {
    seek(20);
    catchUp();
    const std::string before = textIn("position");
    type("walk_speed", "2.");
    seek(100);
    catchUp();
    EXPECT_NE(textIn("position"), before);
    press(Qt::Key_5);
    press(Qt::Key_Return);
    catchUp();
    EXPECT_EQ(textIn("walk_speed"), "2.5");
    EXPECT_EQ(session.frame()->commands.size(), 1U);
    EXPECT_FALSE(session.scene()->isModified());
}

TEST_F(Inspector, TypedTextReachesItsNodeThoughTheSelectionMovesOn) {
    selectNode("rest");
    type("Seconds", "7");
    session.showDocument(subtreeFile);
    catchUp();
    press(Qt::Key_Return);
    catchUp();
    EXPECT_EQ(argumentsOf("rest"), R"({"seconds":7})");
    EXPECT_EQ(find("Seconds"), nullptr);
}

using Variables = PanelDriver<VariablesPanel>;

TEST_F(Variables, DeclaresAVariable) {
    click("Add a variable to the tree");
    ASSERT_NE(QApplication::focusWidget(), nullptr);
    QTest::keyClicks(QApplication::focusWidget(), "post");
    press(Qt::Key_Return);
    catchUp();
    QTest::keyClicks(find<QComboBox>("Type"), "position");
    catchUp();
    enter("post", "3, 4");
    click("Input");
    EXPECT_EQ(
        tree().variables.back(),
        (Variable{
            .name = "post", .type = "position", .initial = Json::Array{3, 4}, .input = true}));
    enter("Name", "count");
    EXPECT_THAT(problemAt("name"), HasSubstr("already"));
    click("Delete post");
    EXPECT_EQ(tree().variables.size(), 1U);
}

TEST_F(Variables, SharesAVariable) {
    click("Declaration of count");
    QTest::keyClicks(find<QComboBox>("Shared by"), "p");
    catchUp();
    EXPECT_EQ(findVariable(tree(), "count")->shared, "platoon");
    EXPECT_EQ(textIn("unit.count"), "0");
}

TEST_F(Variables, NodesFollowARenamedVariable) {
    click("Declaration of count");
    enter("Name", "laps");
    EXPECT_EQ(argumentsOf("count"), R"({"variable":"laps","value":1})");
}

TEST_F(Variables, ShowThePlayheadAndAChangeThereRewinds) {
    EXPECT_EQ(textIn("count"), "0");
    seek(40);
    catchUp();
    EXPECT_EQ(textIn("count"), "1");
    enter("count", "8");
    seek(50);
    catchUp();
    EXPECT_EQ(textIn("count"), "8");
    seek(30);
    catchUp();
    EXPECT_EQ(textIn("count"), "1");
    EXPECT_FALSE(session.shown()->isModified());
}

TEST_F(Variables, AddsASceneVariable) {
    enter("Add a variable to the scene", "alarm");
    enter("alarm", "true");
    EXPECT_EQ(formatJsonLine(scene().settings["variables"]), R"({"alarm":true})");
}

} // namespace
} // namespace sandtable::ide
