#include "ide/panels/fix_bar.h"
#include "ide/panels/form_driver.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/panels/row_widget.h"

#include <QScrollArea>
#include <QScrollBar>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class ObjectForms : public FormDriver<InspectorPanel> {
protected:
    /// Of the project's prefab of that name, unsaved.
    std::string prefabProperties(const std::string& name) {
        const OpenDocument* open =
            session.workspace().find(folder / "prefabs" / (name + ".prefab.json"));
        return open != nullptr ? formatJsonLine(std::get<Prefab>(open->content()).properties)
                               : "not open";
    }
};

TEST_F(ObjectForms, SeveralObjectsShowWhatTheyShareAndChangeInOneStep) {
    edit(sceneFile, SetObjectProperty{"Bob", "walk_speed", Json(2)});
    const std::string before = sceneText();
    select({"Ann", "Bob"});
    EXPECT_EQ(shown("health"), "100");
    EXPECT_EQ(shown("walk_speed"), "");
    EXPECT_EQ(find("walk_speed")->placeholderText(), "Mixed");
    EXPECT_EQ(find("position"), nullptr);
    answer("walk_speed", "3");
    EXPECT_EQ(inRun("Ann").walkSpeed, 3);
    EXPECT_EQ(inRun("Bob").walkSpeed, 3);
    undo();
    EXPECT_EQ(sceneText(), before);

    select({"Ann", "Hut"});
    EXPECT_EQ(find("health"), nullptr);
    EXPECT_EQ(widget<QComboBox>("side").currentIndex(), -1);
    choose("side", "red");
    EXPECT_EQ(inRun("Hut").side, Side::Red);
    EXPECT_EQ(inRun("Ann").side, Side::Red);
}

TEST_F(ObjectForms, InMidRunSeveralObjectsGetCommands) {
    const std::string before = sceneText();
    seek(10);
    select({"Ann", "Bob"});
    answer("health", "40");
    EXPECT_EQ(shown("health"), "40");
    EXPECT_EQ(sceneText(), before);
    seek(5);
    EXPECT_EQ(shown("health"), "100");
}

TEST_F(ObjectForms, AnotherFileKeepsOnlyTheArgumentsThatItHas) {
    for (const char* name : {"one", "two"}) {
        folder.write(std::string("trees/") + name + ".tree.json",
                     std::string(R"({"format": "sandtable-tree", "version": 1, "variables": {
            "both": {"type": "number", "input": true}, ")") +
                         name + R"(": {"type": "number", "input": true, "default": 0}},
            "root": {"type": "Goal"}})");
    }
    select({"Bob"});
    answer("behaviors.0.file", "one.tree.json");
    answer("behaviors.0.args.both", "1");
    answer("behaviors.0.args.one", "2");
    answer("behaviors.0.file", "tow.tree.json");
    EXPECT_THAT(propertyOf("Bob", "behaviors"), HasSubstr(R"("one":2)"));
    answer("behaviors.0.file", "two.tree.json");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), R"([{"file":"two.tree.json","args":{"both":1}}])");
}

TEST_F(ObjectForms, AnInputThatFeedsAChoiceListsItsWords) {
    folder.write("trees/duck.tree.json", R"({"format": "sandtable-tree", "version": 1,
        "variables": {"how": {"type": "text", "input": true}},
        "root": {"type": "SetStance", "args": {"stance": "{how}"}}})");
    select({"Bob"});
    answer("behaviors.0.file", "duck.tree.json");
    const auto* how = qobject_cast<RowWidget*>(find("behaviors.0.args.how")->parentWidget());
    ASSERT_NE(how, nullptr);
    EXPECT_TRUE(how->row().hasList);
    EXPECT_TRUE(how->row().suggest().values.contains("prone"));
}

TEST_F(ObjectForms, AMistypedParentIsRefusedUnderItsField) {
    const std::string before = sceneText();
    for (const std::vector<std::string>& objects :
         {std::vector<std::string>{"Bob"}, {"Ann", "Bob"}}) {
        select(objects);
        enter("parent", "Taem");
        EXPECT_EQ(problemAt("parent"), "There is no unit “Taem”. Did you mean “Team”?");
        press(Qt::Key_Escape);
    }
    EXPECT_EQ(sceneText(), before);
}

TEST_F(ObjectForms, ANameThatIsTooLongIsRefusedUnderItsField) {
    const std::string before = sceneText();
    select({"Bob"});
    enter("name", QString(201, 'x'));
    EXPECT_EQ(problemAt("name"), "A name may have at most 200 bytes.");
    EXPECT_EQ(sceneText(), before);
}

TEST_F(ObjectForms, AProblemOfSeveralObjectsShowsOnceWithNoFixForOnlyOne) {
    edit(sceneFile, SetObjectProperty{"Ann", "parent", Json("Taem")});
    edit(sceneFile, SetObjectProperty{"Bob", "parent", Json("Taem")});
    select({"Ann", "Bob"});
    EXPECT_EQ(problemAt("parent"), "No object 'Taem'\nDid you mean 'Team'?");
    EXPECT_EQ(find<QAbstractButton>("Use 'Team'"), nullptr);
    select({"Bob"});
    EXPECT_NE(find<QAbstractButton>("Use 'Team'"), nullptr);
}

TEST_F(ObjectForms, FollowingAProblemScrollsToItsField) {
    edit(sceneFile, SetObjectProperty{"Bob", "model", Json("gone.obj")});
    ASSERT_EQ(errors(), "");
    ASSERT_EQ(session.workspace().problems().size(), 1);
    session.jumpTo(Diagnostic(session.workspace().problems().front()));
    catchUp();
    const QLabel& said = widget<QLabel>("model:problem");
    EXPECT_EQ(said.visibleRegion().boundingRect(), said.rect());
    EXPECT_GT(panel.findChild<QScrollArea*>()->verticalScrollBar()->value(), 0);
}

TEST_F(ObjectForms, ALongFixTakesMoreLines) {
    const auto heightOfFix = [this](const std::string& unit) {
        addObject(unit, "team", "{}");
        edit(sceneFile, SetObjectProperty{"Bob", "parent", Json(unit + "s")});
        select({"Bob"});
        return widget<FixBar>({}).height();
    };
    EXPECT_GT(heightOfFix("Second fire team of the first squad of the third platoon"),
              heightOfFix("Scout") + panel.fontMetrics().height() / 2);
}

TEST_F(ObjectForms, TheLibrarysPrefabIsExtendedAndItsInstancesFollow) {
    edit(sceneFile, SetObjectProperty{"Bob", "walk_speed", Json(2)});
    select({"Ann"});
    click("Edit the prefab");
    answer("walk_speed", "2.5");
    EXPECT_EQ(prefabProperties("soldier"), R"({"walk_speed":2.5})");
    EXPECT_EQ(inRun("Ann").walkSpeed, 2.5);
    EXPECT_EQ(inRun("Bob").walkSpeed, 2);
    EXPECT_FALSE(session.workspace()
                     .find(bundledFolder() / "assets/prefabs/soldier.prefab.json")
                     ->isModified());
    answer("health", "80");
    EXPECT_EQ(inRun("Bob").health, 80);
    EXPECT_EQ(errors(), "");

    undo();
    undo();
    EXPECT_EQ(inRun("Ann").walkSpeed, 1.5);
    EXPECT_EQ(prefabProperties("soldier"), "not open");
    EXPECT_EQ(shown("walk_speed"), "1.5");
}

TEST_F(ObjectForms, TheLibraryStaysAsItIsEvenWhenItIsTheProject) {
    Session alone;
    const Path car = bundledFolder() / "assets/prefabs/car.prefab.json";
    ASSERT_TRUE(alone.open(car));
    editPrefab(alone, car, "Describe", [](const Prefab&) { return SetDescription{"Mine"}; });
    EXPECT_FALSE(alone.workspace().find(car)->isModified());
    EXPECT_EQ(alone.workspace().modifiedDocuments().size(), 1U);
}

TEST_F(ObjectForms, AnExtensionMadeInMidRunReachesTheRun) {
    seek(10);
    openPrefab(session, *prefabFileOf(session, "Hut"));
    answer("color", "#102030");
    EXPECT_EQ(inRun("Hut").color, "#102030");
}

TEST_F(ObjectForms, OverridesAreAppliedOrRevertedOneOrAll) {
    select({"Bob"});
    answer("walk_speed", "2");
    answer("run_speed", "5");
    answer("health", "70");
    const std::string before = sceneText();
    click("Apply walk speed to the prefab");
    EXPECT_EQ(prefabProperties("soldier"), R"({"walk_speed":2})");
    EXPECT_EQ(propertyOf("Bob", "walk_speed"), "null");
    EXPECT_EQ(inRun("Ann").walkSpeed, 2);
    click("Apply all overrides to the prefab");
    EXPECT_EQ(prefabProperties("soldier"), R"({"walk_speed":2,"run_speed":5,"health":70})");
    EXPECT_EQ(formatJsonLine(findObject(scene(), "Bob")->properties),
              R"({"parent":"Team","position":[-10,0]})");
    undo();
    undo();
    EXPECT_EQ(sceneText(), before);
    EXPECT_EQ(inRun("Ann").walkSpeed, 1.5);
    click("Revert all overrides");
    EXPECT_EQ(formatJsonLine(findObject(scene(), "Bob")->properties),
              R"({"parent":"Team","position":[-10,0]})");
}

TEST_F(ObjectForms, ANewPrefabTakesOverAnObjectsOverridesAndStillFindsItsFiles) {
    folder.write("scenes/idle.tree.json",
                 R"({"format": "sandtable-tree", "version": 1, "root": {"type": "Goal"}})");
    addObject("Scout", "soldier",
              R"({"position": [5, 5], "run_speed": 6, "behaviors": [{"file": "idle.tree.json"}]})");
    const std::string before = sceneText();
    askForNewPrefab(session, "Scout");
    EXPECT_EQ(shown("name"), "scout");
    answer("name", "../scout");
    EXPECT_THAT(confirm(), HasSubstr("no slash"));
    answer("name", QString(61, 'x'));
    EXPECT_THAT(confirm(), HasSubstr("60 letters"));
    answer("name", "car");
    EXPECT_THAT(confirm(), HasSubstr("already"));
    answer("name", "éclaireur");
    EXPECT_EQ(confirm(), "");
    EXPECT_EQ(prefabProperties("éclaireur"),
              R"({"run_speed":6,"behaviors":[{"file":"../scenes/idle.tree.json"}]})");
    EXPECT_EQ(findObject(scene(), "Scout")->prefab, "éclaireur");
    EXPECT_EQ(inRun("Scout").runSpeed, 6);
    EXPECT_EQ(shown("extends"), "soldier");
    EXPECT_EQ(errors(), "");
    undo();
    EXPECT_EQ(sceneText(), before);
}

} // namespace
} // namespace sandtable::ide
