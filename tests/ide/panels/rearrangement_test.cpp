#include "compile/refactor/rearrangement.h"
#include "compile/scenario_builder.h"
#include "ide/panels/form_driver.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/object_tree.h"
#include "ide/panels/scene_objects.h"

#include <QDropEvent>
#include <QMimeData>
#include <QUrl>
#include <random>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ChainOfCommand : public FormDriver<HierarchyPanel> {
protected:
    void SetUp() override {
        FormDriver::SetUp();
        addObject("Cy", "soldier", R"({"position": [10, 10]})");
        addObject("Bravo", "team", R"({"starts_empty": true})");
    }

    void controlClick(const QString& name) {
        QTest::mouseClick(list().viewport(), Qt::LeftButton, Qt::ControlModifier,
                          list().visualItemRect(row(name)).center());
        catchUp();
    }

    void dropOn(const QString& name, const QMimeData& data) {
        const QPoint at = list().visualItemRect(row(name)).center();
        QDragEnterEvent entering(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent dropping(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(list().viewport(), &entering);
        QApplication::sendEvent(list().viewport(), &dropping);
        catchUp();
    }

    void dropSelectionOn(const QString& name) {
        QMimeData rows;
        rows.setData(ObjectTree::rowsFormat, {});
        dropOn(name, rows);
    }

    void change(const std::function<Rearrangement(const Rearranger&)>& plan) {
        rearrange(session, plan);
        catchUp();
    }
};

TEST_F(ChainOfCommand, SeveralMembersAreDraggedInOneStepAndLeaveNoCommanderBehind) {
    const std::string before = sceneText();
    clickRow(row("Cy"));
    controlClick("Ann");
    EXPECT_THAT(session.selection().objects(), ElementsAre("Cy", "Ann"));
    dropSelectionOn("Bravo");
    EXPECT_EQ(propertyOf("Cy", "parent"), R"("Bravo")");
    EXPECT_EQ(propertyOf("Ann", "parent"), R"("Bravo")");
    EXPECT_EQ(propertyOf("Team", "commander"), "null");
    EXPECT_THAT(notices, HasSubstr("Ann is no longer the commander of Team"));
    EXPECT_EQ(list().selectedItems().size(), 2);
    EXPECT_EQ(errors(), "");
    undo();
    EXPECT_EQ(sceneText(), before);
}

TEST_F(ChainOfCommand, ADropOnAMemberJoinsHisUnitAndNoUnitGoesUnderItself) {
    select({"Bravo"});
    dropSelectionOn("Bob");
    EXPECT_EQ(propertyOf("Bravo", "parent"), R"("Team")");
    const std::string before = sceneText();
    select({"Team"});
    dropSelectionOn("Bravo");
    setPropertyOf(session, {"Team"}, "parent", Json("Bravo"));
    EXPECT_THAT(notices, HasSubstr("Team cannot be under itself"));
    EXPECT_EQ(sceneText(), before);
}

TEST_F(ChainOfCommand, ACommanderAndHisSecondChangePlaces) {
    change([](const auto& chain) { return chain.appointing("Bob", "second", "Team"); });
    change([](const auto& chain) { return chain.appointing("Bob", "commander", "Team"); });
    EXPECT_EQ(propertyOf("Team", "commander"), R"("Bob")");
    EXPECT_EQ(propertyOf("Team", "second"), R"("Ann")");
    change([](const auto& chain) { return chain.appointing("Cy", "commander", "Team"); });
    EXPECT_THAT(notices, HasSubstr("Only a person in a unit"));
}

TEST_F(ChainOfCommand, GroupingMakesTheNextEchelonAndUngroupingTakesItAway) {
    const std::string before = sceneText();
    change([](const auto& chain) { return chain.grouping({"Team", "Bob", "Cy", "Hut"}); });
    EXPECT_EQ(inRun("Squad").echelon, Echelon::Squad);
    EXPECT_EQ(inRun("Squad").members.size(), 2U);
    EXPECT_EQ(propertyOf("Squad", "commander"), R"("Ann")");
    EXPECT_EQ(propertyOf("Bob", "parent"), R"("Team")");
    EXPECT_EQ(session.selection().object(), "Squad");
    change([](const auto& chain) { return chain.ungrouping({"Squad"}); });
    EXPECT_EQ(sceneText(), before);
}

TEST_F(ChainOfCommand, VariantsFollowAndAUnitThatIsStillNamedStays) {
    setSetting("variants",
               R"({"a": {"without": ["Team"]}, "b": {"set": {"Team.commander": "Bob"}}})");
    change([](const auto& chain) { return chain.moving({"Bob"}, "Bravo"); });
    EXPECT_EQ(setting("variants"), R"({"a":{"without":["Team"]},"b":{"set":{}}})");
    setSetting("expect", R"([{"always": "strength('Team') > 0"}])");
    change([](const auto& chain) { return chain.ungrouping({"Team"}); });
    EXPECT_THAT(notices, HasSubstr("still names Team"));
    setSetting("expect", "[]");
    change([](const auto& chain) { return chain.ungrouping({"Team"}); });
    EXPECT_EQ(setting("variants"), R"({"a":{"without":["Ann"]},"b":{"set":{}}})");
    EXPECT_EQ(errors(), "");
}

TEST_F(ChainOfCommand, NoSequenceOfRearrangementsLeavesAnErrorAndEachUndoesExactly) {
    Project project = session.workspace().projectOf(sceneFile);
    Document document = scene();
    std::mt19937 random(7);
    int made = 0;
    for (int round = 0; round < 300; ++round) {
        const auto any = [&] {
            const std::vector<SceneObject>& objects = std::get<Scene>(document).objects;
            return objects[random() % objects.size()].name;
        };
        const Rearranger chain(project, sceneFile);
        const std::array names{any(), any(), any()};
        const std::array plans{chain.moving({names[0], names[1]}, names[2]),
                               chain.appointing(names[0], "commander", names[1]),
                               chain.appointing(names[0], "second", names[1]),
                               chain.grouping({names[0], names[1]}),
                               chain.ungrouping({names[0], names[1]})};
        const Rearrangement& plan = plans.at(random() % plans.size());
        const std::string before = formatDocument(document);
        const EditResult result = applyEdit(plan.edit, document);
        ASSERT_TRUE(result) << result.refusal;
        made += formatDocument(document) != before ? 1 : 0;
        Document undone = document;
        applyEdit(*result.inverse, undone);
        ASSERT_EQ(formatDocument(undone), before);
        project.put(sceneFile, document);
        Diagnostics diagnostics;
        buildScenario(project, sceneFile, {}, diagnostics);
        ASSERT_FALSE(diagnostics.hasErrors()) << plan.edit.description << toString(diagnostics);
    }
    EXPECT_GT(made, 60);
}

TEST_F(ChainOfCommand, ADroppedTreeAsksForItsInputsAndProposesThem) {
    addObject("Far", "waypoint", R"({"position": [40, 40]})");
    addObject("Near", "waypoint", R"({"position": [-12, 0]})");
    addObject("Rally point", "waypoint", R"({"position": [-40, 40]})");
    addObject("Raider", "red_soldier", R"({"position": [45, -45]})");
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(toQString(folder.write("trees/guard.tree.json", R"({
        "format": "sandtable-tree", "version": 1,
        "variables": {"post": {"type": "position", "input": true},
                      "rally": {"type": "position", "input": true},
                      "enemy": {"type": "entity", "input": true},
                      "pause": {"type": "number", "input": true, "default": 3}},
        "root": {"type": "MoveTo", "args": {"target": "{post}"}}})")))});
    const std::string before = sceneText();
    select({"Bob", "Ann"});
    dropOn("Bob", files);
    EXPECT_EQ(sceneText(), before);
    EXPECT_EQ(shown("behavior.args.post"), "Near");
    answer("behavior.args.pause", "5");
    answer("to", "Bob, Hut");
    EXPECT_THAT(confirm(), HasSubstr("“Hut” is no unit"));
    answer("to", "Bob, Ann");
    widget<QAbstractButton>("replace").click();
    EXPECT_EQ(confirm(), "");
    EXPECT_EQ(propertyOf("Ann", "behaviors"),
              R"([{"file":"guard.tree.json","args":{"post":"Near","rally":"Rally point",)"
              R"("enemy":"Raider","pause":5}}])");
    EXPECT_EQ(propertyOf("Bob", "behaviors"), propertyOf("Ann", "behaviors"));
    EXPECT_EQ(errors(), "");
    undo();
    EXPECT_EQ(sceneText(), before);
}

} // namespace
} // namespace sandtable::ide
