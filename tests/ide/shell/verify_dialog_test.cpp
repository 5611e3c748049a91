#include "ide/shell/exporting/verify_dialog.h"
#include "ide/shell/window_driver.h"
#include "ide/state/export_folders.h"
#include "support/patrol_project.h"
#include "support/sketch.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class Verifying : public PatrolProject {
protected:
    void open() { user.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); }

    std::string verdict() {
        user.child<QPushButton>("verifyAgain").click();
        EXPECT_TRUE(eventually([&] { return !user.label("verdict").starts_with("Running"); }));
        return user.label("verdict");
    }
    std::string detail() {
        return user.child<QPlainTextEdit>("verifyDetail").toPlainText().toStdString();
    }

    WindowDriver user{session};
};

TEST_F(Verifying, TriesEachPollIntervalOnEachSeed) {
    open();
    user.child<QSpinBox>("verifySeeds").setValue(2);
    user.child<QLineEdit>("verifyPolls").setText("0.5, 2");
    EXPECT_THAT(verdict(), HasSubstr("exactly what the trees did"));
    EXPECT_EQ(user.child<QTreeWidget>("verifyTable").topLevelItemCount(), 6);
    EXPECT_THAT(user.label("verifySummary"), HasSubstr("Poll every 2 s"));
    EXPECT_FALSE(user.child<QPushButton>("openBothRuns").isEnabled());
}

TEST_F(Verifying, ASceneWithNoTreeIsNoPass) {
    ASSERT_TRUE(
        session.open(folder.write("scenes/bare.scene.json", R"({"format": "sandtable-scene"})")));
    settle(session);
    open();
    EXPECT_EQ(verdict(), "There is no tree to compare with");
    EXPECT_THAT(user.label("verifySummary"), testing::Not(HasSubstr("was compared")));
    EXPECT_EQ(user.child<QTreeWidget>("verifyTable").topLevelItemCount(), 0);
}

TEST_F(Verifying, ShowsTheProjectsMarking) {
    folder.write("sandtable-project.json",
                 R"({"format": "sandtable-project", "version": 1, "marking": "DRAFT"})");
    open();
    EXPECT_EQ(user.child<VerifyDialog>().findChild<QLabel*>("marking")->text(), "DRAFT");
}

TEST_F(Verifying, BlamesACaveatAndOpensBothRuns) {
    edit(subtreeFile, SetNodeType{"walk", "Scripted"});
    edit(subtreeFile, SetArgument{"walk", "target", std::nullopt});
    edit(subtreeFile, SetArgument{"walk", "returns", Json("RRS")});
    open();
    user.child<QComboBox>("verifySource").setCurrentIndex(1);
    EXPECT_THAT(verdict(), HasSubstr("differ")) << detail();
    EXPECT_THAT(detail(), HasSubstr("Caveat on"));
    user.child<QPushButton>("openBothRuns").click();
    EXPECT_NE(user.window().findChild<DifferenceWindow*>(), nullptr);
}

TEST_F(Verifying, SaysWhatIsWrongWithAChoice) {
    open();
    user.child<QLineEdit>("verifyPolls").setText("soon");
    EXPECT_THAT(verdict(), HasSubstr("cannot be verified"));
    EXPECT_THAT(detail(), HasSubstr("'soon' is not a number"));

    user.child<QLineEdit>("verifyPolls").clear();
    user.child<QComboBox>("verifySource").setCurrentIndex(2);
    user.child<QLineEdit>("verifyFolder").setText("/no/such/export");
    EXPECT_THAT(verdict(), HasSubstr("cannot be verified"));
    EXPECT_THAT(detail(), HasSubstr("no such folder"));
}

TEST_F(Verifying, OffersTheLatestExportThatIsStillThere) {
    const ScratchFolder exported;
    rememberExportFolder(session.workspace().root(), exported.path());
    rememberExportFolder(session.workspace().root(), exported / "deleted");
    open();
    EXPECT_EQ(user.child<QLineEdit>("verifyFolder").text().toStdString(), exported.path().string());
}

TEST_F(Verifying, CanBeStoppedAndStartedAgain) {
    open();
    user.child<QSpinBox>("verifySeeds").setValue(1000);
    user.child<QPushButton>("verifyAgain").click();
    user.child<QPushButton>("stopVerifying").click();
    EXPECT_EQ(user.label("verdict"), "Stopped");
    user.child<QSpinBox>("verifySeeds").setValue(1);
    EXPECT_THAT(verdict(), HasSubstr("exactly what the trees did"));
    EXPECT_EQ(user.child<QTreeWidget>("verifyTable").topLevelItemCount(), 1);
}

TEST(VerifyResults, AnExportsReplayFollowsItsOwnSeed) {
    Pairing pairing;
    pairing.trees = sample("go_to_store");
    pairing.choices = {.against = "export", .polls = {1}};
    const std::vector<VerifiedRun> runs{{&pairing, 1, std::vector<Attempt>(2)},
                                        {&pairing, 2, std::vector<Attempt>(2)}};
    const std::vector<JythonReplay> replays(jythonRequestsFor(runs).size());
    std::vector<std::string> replayed;
    for (const VerifyResults::Row& row : resultsOf(runs, replays, nullptr).rows) {
        if (row.cells[1].contains("Jython")) {
            replayed.push_back((row.cells[0] + ' ' + row.cells[1]).toStdString());
        }
    }
    EXPECT_THAT(replayed, testing::ElementsAre("1 Exported, in Jython", "2 Exported, in Jython"));
}

} // namespace
} // namespace sandtable::ide
