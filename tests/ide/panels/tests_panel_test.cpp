#include "compile/event_functions.h"
#include "ide/look/icons.h"
#include "ide/panels/event_topics.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/panel_driver.h"
#include "ide/panels/tests_panel.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QSpinBox>

namespace sandtable::ide {
namespace {

class TestsPanelOnYard : public PanelDriver<TestsPanel> {
protected:
    void SetUp() override {
        PanelDriver::SetUp();
        panel.resize(900, 400);
    }

    void expect(const std::string& expectations) {
        Diagnostics diagnostics;
        edit(sceneFile, SetSetting{"expect", parseJson(expectations, "test", diagnostics)});
    }

    void runToTheEnd(int seeds) {
        find<QSpinBox>("Number of seeds")->setValue(seeds);
        panel.runTests();
        ASSERT_TRUE(eventually([this] { return find<QAbstractButton>("Run Tests") != nullptr; }));
    }

    std::string summary() { return toStdString(find<QLabel>("testSummary")->text()); }
    bool isStale() { return find<QLabel>("testsAreStale") != nullptr; }

    QTreeWidgetItem* rowStarting(const QString& text) {
        return list().findItems(text, Qt::MatchStartsWith | Qt::MatchRecursive).value(0);
    }
};

TEST_F(TestsPanelOnYard, AClickOnAFailureOpensItsVariantSeedTickAndEntity) {
    expect(R"j([{"name": "near", "eventually": "distance('Bob', 'Ann') < 12", "within": 1},
                {"name": "idle", "after": "happened('death')", "never": true}])j");
    runToTheEnd(4);
    EXPECT_EQ(row("2 more seeds")->childCount(), 2);
    EXPECT_EQ(summary(), "3 passed, 1 failed, 2 with warnings");
    EXPECT_EQ(row("yard: far")->child(0)->text(1), "0 of 4 seeds");
    QTreeWidgetItem* failure = rowStarting("Seed 2, tick 20");
    ASSERT_NE(failure, nullptr);
    EXPECT_THAT(toStdString(failure->text(0)), testing::HasSubstr("distance('Bob', 'Ann') was 2"));

    clickRow(failure);
    EXPECT_EQ(session.run().settings(), (RunSettings{2, "far"}));
    EXPECT_EQ(session.frame()->seed, 2);
    EXPECT_EQ(session.frame()->tick, 20);
    EXPECT_EQ(session.selection().entity(), "Bob");

    click("Hide passed");
    EXPECT_TRUE(row("yard")->child(0)->isHidden());
    EXPECT_FALSE(failure->isHidden());
}

TEST_F(TestsPanelOnYard, TheMarkingIsOverTheResultsAndInTheirCopy) {
    EXPECT_EQ(find<QLabel>("marking"), nullptr);
    folder.write("sandtable-project.json",
                 R"({"format": "sandtable-project", "version": 1, "marking": "DRAFT"})");
    session.workspace().refresh();
    expect(R"j([{"name": "lives", "always": "alive('Ann')"}])j");
    runToTheEnd(1);
    ASSERT_NE(find<QLabel>("marking"), nullptr);
    EXPECT_EQ(find<QLabel>("marking")->text(), "DRAFT");
    list().actions().front()->trigger();
    EXPECT_THAT(toStdString(QGuiApplication::clipboard()->text()),
                testing::StartsWith("Marking: DRAFT\nyard"));
}

TEST_F(TestsPanelOnYard, TestsTheWholeProjectAndOpensAnotherScene) {
    const Path other = folder.write("scenes/gate.scene.json", R"j({
        "format": "sandtable-scene", "version": 1, "terrain": {"size": [100, 100]}, "seeds": 3,
        "objects": [{"name": "Abe", "prefab": "soldier", "behaviors": [{"file": "leg.tree.json"}]},
                    {"name": "Zed", "prefab": "soldier", "position": [9, 9]}],
        "expect": [{"name": "brief", "always": "time < 1 and alive('Zed')"}]})j");
    folder.write("scenes/broken.scene.json", "{");
    runToTheEnd(0);
    EXPECT_EQ(hint(), "No expectations");

    find<QComboBox>("What to test")->setCurrentIndex(1);
    runToTheEnd(0);
    EXPECT_EQ(summary(), "Some could not run · 0 passed, 1 failed");
    EXPECT_NE(rowStarting("broken.scene.json: "), nullptr);
    clickRow(rowStarting("Seed 3"));
    EXPECT_EQ(session.run().scene(), other);
    EXPECT_EQ(session.frame()->tick, 20);
    EXPECT_EQ(session.selection().entity(), "Zed");
    EXPECT_FALSE(isStale());

    const ScratchFolder another;
    session.workspace().setRoot(another.path());
    EXPECT_EQ(rowStarting("broken.scene.json: "), nullptr);
    EXPECT_THAT(summary(), testing::Not(testing::HasSubstr("failed")));
}

TEST_F(TestsPanelOnYard, ResultsAreStaleAfterAnEditUntilItIsUndone) {
    expect(R"([{"eventually": true}])");
    runToTheEnd(1);
    EXPECT_FALSE(isStale());
    edit(subtreeFile, SetDocumentName{"Stride"});
    EXPECT_TRUE(isStale());
    session.workspace().find(subtreeFile)->history().undo();
    EXPECT_FALSE(isStale());
}

TEST_F(TestsPanelOnYard, CanBeStopped) {
    expect(R"([{"always": true}])");
    find<QSpinBox>("Number of seeds")->setValue(1'000'000);
    click("Run Tests");
    ASSERT_TRUE(eventually([this] { return summary().ends_with("of 2000000 runs"); }));
    click("Stop");
    EXPECT_EQ(summary(), "Stopped");
    expect(R"([{"eventually": true}])");
    runToTheEnd(1);
    EXPECT_EQ(summary(), "2 passed, 0 failed");
}

using ExpectationFields = PanelDriver<InspectorPanel>;

TEST_F(ExpectationFields, BuildAnOrderOfStepsWithATrigger) {
    session.selection().selectObject({});
    catchUp();
    click("Add an expectation");
    auto* kind = find<QComboBox>("expect.0.kind");
    ASSERT_NE(kind, nullptr);
    kind->setCurrentText("in_order");
    emit kind->textActivated(kind->currentText());
    catchUp();
    enter("expect.0.step 1.test", "time > 2");
    enter("expect.0.after", "time > 1");
    enter("expect.0.on_seeds", "0.9");
    EXPECT_EQ(formatJsonLine(scene().settings["expect"].items().at(0)),
              R"({"name":"expectation 1","in_order":[{"test":"time > 0"},{"test":"time > 2"}],)"
              R"("after":"time > 1","on_seeds":0.9})");
}

TEST_F(ExpectationFields, KeepTheirKindWhileTheirTestIsEmpty) {
    Diagnostics diagnostics;
    edit(sceneFile, SetSetting{"expect", parseJson(R"([{"never": "time > 1"},
        {"in_order": ["time > 1"]}])",
                                                   "test", diagnostics)});
    session.selection().selectObject({});
    catchUp();
    enter("expect.0.test", "");
    enter("expect.0.test", "time > 2");
    click("Remove step 1");
    enter("expect.1.step 0.test", "time > 3");
    EXPECT_EQ(formatJsonLine(scene().settings["expect"]),
              R"([{"never":"time > 2"},{"in_order":[{"test":"time > 3"}]}])");
}

TEST(EventTopics, EveryKindHasAnIconAndATopicOfItsOwn) {
    for (const std::string& name : eventKindNames()) {
        const Event event{.kind = *findEventKind(name)};
        EXPECT_TRUE(hasIcon(markOfEvent(event).icon)) << name;
        int topics = 0;
        for (auto topic = static_cast<int>(EventTopic::Actions); topic < eventTopicNames().size();
             ++topic) {
            topics += isAbout(event, static_cast<EventTopic>(topic), Scenario{}) ? 1 : 0;
        }
        EXPECT_EQ(topics, event.kind == EventKind::NodeFault ? 2 : 1) << name;
    }
}

TEST(EventTopics, ShotsAndSightingsDoNotDrownTheRest) {
    EXPECT_FALSE(isAbout({.kind = EventKind::Shot}, EventTopic::Usual, Scenario{}));
    EXPECT_FALSE(isAbout({.kind = EventKind::Detected}, EventTopic::Usual, Scenario{}));
    EXPECT_TRUE(isAbout({.kind = EventKind::Death}, EventTopic::Usual, Scenario{}));
}

} // namespace
} // namespace sandtable::ide
