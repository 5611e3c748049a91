#include "ide/shell/studies/run_chart.h"
#include "ide/shell/studies/study_window.h"
#include "ide/shell/window_driver.h"
#include "support/race_study.h"

#include <gmock/gmock.h>

#include <QToolButton>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class StudyInTheWindow : public testing::Test {
protected:
    StudyInTheWindow() {
        session.open(writeRaceStudy(folder));
        settle(session);
        WindowDriver::activate(user.child<StudyWindow>());
    }

    void awaitLabel(const char* name, const std::string& words) {
        ASSERT_TRUE(eventually([&] { return user.label(name).find(words) != std::string::npos; }))
            << user.label(name);
    }

    void pressButton(const char* name) { user.click(user.child<QPushButton>(name)); }

    QLineEdit& studyField(const QString& label) {
        for (QLineEdit* each : user.child<StudyWindow>().findChildren<QLineEdit*>()) {
            if (each->isVisible() && each->accessibleName() == label) {
                return *each;
            }
        }
        throw std::logic_error("no field " + label.toStdString());
    }

    ScratchFolder folder;
    Session session;
    WindowDriver user{session};
};

TEST_F(StudyInTheWindow, GoesFromANumberToTheDebuggerACauseAndAVariant) {
    pressButton("runStudy");
    awaitLabel("studyTally", "24 runs: 18 passed, 6 failed");
    EXPECT_THAT(user.label("findings"), HasSubstr("On paired seeds, “2” less “3” is +2.9"));
    EXPECT_THAT(folder.read("race_results/report.html"), HasSubstr("24 runs"));

    auto& chart = user.child<RunChart>();
    user.click(chart, chart.placeOf(15).value_or(QPointF()).toPoint());
    EXPECT_THAT(user.label("runWords"), HasSubstr("Run 15 failed “in time” at 12 s"));
    EXPECT_EQ(
        std::tuple(session.frame()->time, session.frame()->seed, session.selection().object()),
        std::tuple(12, 2, "A"));
    EXPECT_EQ(session.frame()->scenario->objects[0].walkSpeed, 2);
    EXPECT_EQ(user.child<QAction>("dropOverrides").text(), "3 changed");

    session.editScene(Edit(SetObjectProperty{"A", "heading", 90}));
    user.click(chart, chart.placeOf(15).value_or(QPointF()).toPoint());
    EXPECT_THAT(user.label("runWords"),
                HasSubstr("race.scene.json has changed since the study ran"));

    pressButton("findCause");
    awaitLabel("runWords", "needs speed = 2, pause = 4.");
    pressButton("saveVariant");
    EXPECT_EQ(session.run().settings(), (RunSettings{.seed = 2, .variant = "run 15 fails"}));
    EXPECT_EQ(session.frame()->time, 12);
    EXPECT_GT(glm::distance(positionIn(session, "A"), Vec2(0, 20)), 2);
}

TEST_F(StudyInTheWindow, IsEditedInItsFormAndAsksBeforeLosingAnything) {
    pressButton("runStudy");
    awaitLabel("studyTally", "24 runs:");
    user.fillIn(studyField("Value 3"), "2.5");
    awaitLabel("studyVerdict", "12 × 3 = 36 runs");
    EXPECT_THAT(user.answering("Cancel", [&] { user.window().close(); }),
                HasSubstr("race.study.json"));
    EXPECT_THAT(user.answering("Discard and Run",
                               [&] {
                                   user.child<QPushButton>("runStudy").click();
                                   awaitLabel("studyTally", "36 runs:");
                               }),
                HasSubstr("the factors"));
    EXPECT_THAT(folder.read("race.study.json"), HasSubstr("[3, 2, 2.5]"));
}

TEST(PopulationInTheWindow, AMemberShowsWhatAllShareAndTakesADistribution) {
    ScratchFolder folder;
    Session session;
    const WindowDriver user(session);
    session.open(folder.write("s.scene.json", R"({"format": "sandtable-scene", "objects": [
        {"name": "P", "prefab": "soldier", "count": 3, "heading": {"uniform": [10, 20]}}]})"));
    settle(session);
    session.selection().selectObject("P#2");
    QLineEdit& heading = user.field("inspectorDock", "Heading");
    EXPECT_EQ(heading.text(), "uniform(10, 20)");
    user.fillIn(heading, "choice(90, 270)");
    for (const Object& member : session.frame()->scenario->objects) {
        EXPECT_THAT(member.heading, testing::AnyOf(90, 270));
    }
}

} // namespace
} // namespace sandtable::ide
