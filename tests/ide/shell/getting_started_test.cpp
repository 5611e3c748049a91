#include "ide/look/text.h"
#include "ide/shell/files/welcome_page.h"
#include "ide/shell/keys_dialog.h"
#include "ide/shell/window_driver.h"
#include "ide/state/recent_files.h"
#include "ide/state/samples.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QKeySequenceEdit>
#include <QListWidget>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class GettingStarted : public PatrolProject {
protected:
    [[nodiscard]] bool isWelcoming() const {
        const auto* page = user.window().findChild<WelcomePage*>();
        return page != nullptr && page->isVisible();
    }

    /// Returns what the dialog asked, if anything.
    std::string rebind(std::string_view command, Qt::Key key, const QString& answer = "Cancel") {
        user.child<QAction>("changeKeys").trigger();
        auto* dialog = qobject_cast<KeysDialog*>(QApplication::activeModalWidget());
        WindowDriver::activate(*dialog);
        user.type(command);
        user.press(Qt::Key_Return);
        return user.answering(answer, [&] {
            user.press(key);
            EXPECT_TRUE(eventually(
                [&] { return dialog->findChild<QKeySequenceEdit*>()->keySequence().isEmpty(); }));
            dialog->reject();
        });
    }

    WindowDriver user{session};
};

TEST_F(GettingStarted, TheWelcomePageOpensASampleAndGivesWayToPlay) {
    user.window().showWelcome();
    user.press(Qt::Key_Space);
    EXPECT_TRUE(eventually([&] { return !isWelcoming(); }));
    user.press(Qt::Key_Space);

    user.child<QAction>("welcome").trigger();
    ASSERT_TRUE(isWelcoming());
    auto* list = user.child<WelcomePage>().findChild<QListWidget*>();
    const QList<QListWidgetItem*> duel = list->findItems("Duel", Qt::MatchExactly);
    ASSERT_EQ(duel.size(), 1);
    list->scrollToItem(duel.front());
    user.click(*list->viewport(), list->visualItemRect(duel.front()).center());
    EXPECT_EQ(session.run().scene(), usualSamplesFolder() / "scenes/duel.scene.json");
    EXPECT_FALSE(isWelcoming());
}

TEST_F(GettingStarted, TheHelpMenuOpensACopyOfASampleThatIsRecentWorkOnceSaved) {
    const QList<QAction*> actions = user.window().findChildren<QAction*>();
    const auto duel = std::ranges::find(actions, QString("duel"), &QAction::text);
    ASSERT_NE(duel, actions.end());
    (*duel)->trigger();
    EXPECT_EQ(session.run().scene(), usualSamplesFolder() / "scenes/duel.scene.json");
    EXPECT_THAT(user.label("notice"), HasSubstr("Sandtable Samples"));
    EXPECT_THAT(recentFiles(), testing::Not(testing::Contains(session.run().scene())));

    ASSERT_TRUE(session.scene()->apply({"Remove", {RemoveObject{"East"}}}));
    user.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(recentFiles(), testing::Contains(usualSamplesFolder() / "scenes/duel.scene.json"));
}

TEST_F(GettingStarted, ANewProjectOpensWithItsSceneAndItsTreeAndNothingElse) {
    user.newProject("Nuit d'été", folder.path());
    const Path root = folder / "Nuit d'été";
    EXPECT_EQ(session.workspace().root(), root);
    EXPECT_EQ(session.run().scene(), root / "scenes/nuit_d'été.scene.json");
    EXPECT_EQ(session.selection().document(), root / "trees/nuit_d'été.tree.json");
    EXPECT_EQ(session.workspace().documents().size(), 2);
    EXPECT_TRUE(session.playback().canPlay());

    EXPECT_THAT(user.answering("OK", [&] { user.newProject("trees", folder.path()); }),
                HasSubstr("not empty"));
    EXPECT_EQ(session.workspace().root(), root);
}

TEST_F(GettingStarted, AKeyCanBeChangedTakenFromAnotherCommandAndReset) {
    const auto tickAfter = [&](Qt::Key key) {
        user.press(key);
        return session.frame()->tick;
    };
    EXPECT_EQ(rebind("step forward", Qt::Key_F24), "");
    EXPECT_EQ(tickAfter(Qt::Key_Period), 0);
    EXPECT_EQ(tickAfter(Qt::Key_F24), 1);
    EXPECT_THAT(user.child<QAction>("stepForward").toolTip().toStdString(), HasSubstr("F24"));

    EXPECT_THAT(rebind("step forward", Qt::Key_Comma, "Reassign"), HasSubstr("Step Back"));
    user.start();
    EXPECT_EQ(tickAfter(Qt::Key_Comma), 2);

    user.child<KeyBindings>().resetAll();
    EXPECT_EQ(tickAfter(Qt::Key_Comma), 1);
    user.start();
    EXPECT_EQ(tickAfter(Qt::Key_Period), 2);
}

} // namespace
} // namespace sandtable::ide
