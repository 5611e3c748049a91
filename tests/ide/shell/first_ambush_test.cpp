#include "ide/look/text.h"
#include "ide/panels/form_dialog.h"
#include "ide/panels/tests_panel.h"
#include "ide/shell/docks.h"
#include "ide/shell/window_driver.h"
#include "ide/viewport/view_actions.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

/// The manual's page of that name. Each step is one of its headings.
class FirstAmbush : public testing::Test {
protected:
    static std::string printed(const std::string& words) {
        return printedIn("first-ambush.md", words);
    }

    /// Clicks the button that has those words, once it shows.
    void clickButton(const std::string& words) const {
        QAbstractButton* found = nullptr;
        ASSERT_TRUE(eventually([&] {
            for (QAbstractButton* each : user.window().findChildren<QAbstractButton*>()) {
                const bool fits = each->text().remove('&').remove("…") == toQString(words);
                found = fits && each->isVisible() ? each : found;
            }
            return found != nullptr;
        })) << words;
        QApplication::processEvents(); // Which lays it out.
        user.click(*found);
        printed(words);
    }

    /// By shares of the view's width and height.
    void clickGround(double across, double down) const {
        QWidget& canvas = *user.scene().canvas();
        user.click(canvas, QPointF(across * canvas.width(), down * canvas.height()).toPoint());
    }

    void enter(const std::string& text) const {
        user.type(printed(text));
        user.press(Qt::Key_Return);
    }

    void place(const std::string& unit, double across, double down) {
        for (QAction* group : user.scene().viewActions().place->actions()) {
            for (QAction* each : group->menu() ? group->menu()->actions() : QList<QAction*>()) {
                if (each->text() == toQString(unit)) {
                    each->trigger();
                }
            }
        }
        clickGround(across, down);
        ASSERT_EQ(session.selection().object(), printed(unit));
    }

    void fillIn(const std::string& label, const std::string& text) const {
        user.fillIn(user.field("inspectorDock", toQString(printed(label))), printed(text));
    }

    /// Chooses one of the open form's ready-made entries, and takes what it proposes.
    void takeProposal(const std::string& title) {
        auto& form = user.child<FormDialog>();
        WindowDriver::activate(form);
        auto& choice = *form.findChild<QComboBox*>("starter");
        choice.setFocus();
        if (choice.currentText() != toQString(printed(title))) {
            user.type(title.substr(0, title.find(' ')));
        }
        EXPECT_EQ(choice.currentText(), toQString(title));
        QApplication::processEvents();
        user.press(Qt::Key_Return);
        ASSERT_TRUE(eventually([&] { return user.window().findChild<FormDialog*>() == nullptr; }));
        WindowDriver::activate(user.window());
    }

    std::string testSummary() const {
        user.press(Qt::Key_T, Qt::ControlModifier);
        EXPECT_TRUE(eventually(
            [this] { return user.child<QToolButton>("runOrStopTests").text() == "Run Tests"; }));
        return user.label("testSummary");
    }

    void layOutTheGround() {
        user.newProject(toQString(printed("Roadside")), folder.path());
        WindowDriver::activate(user.window());
        ASSERT_TRUE(user.scene().canDraw()) << "this test needs a display with OpenGL";
        EXPECT_TRUE(session.workspace().problems().empty());

        clickButton("Draw a Road");
        clickGround(0.21, 0.47);
        clickGround(0.79, 0.47);
        user.press(Qt::Key_Return);
        clickButton("Draw an Area");
        for (const QPointF corner :
             {QPointF(0.42, 0.43), {0.62, 0.43}, {0.62, 0.51}, {0.42, 0.51}}) {
            clickGround(corner.x(), corner.y());
        }
        user.press(Qt::Key_Return);
        clickButton("Shape the Terrain");
        clickGround(0.52, 0.68);
    }

    void drawTheTree() {
        clickButton("Add Node");
        enter("sequence");
        for (const char* node : {"hide", "hold fire", "await"}) {
            user.press(Qt::Key_Tab);
            enter(node);
        }
        awaiting = session.selection().nodes().at(0);
        clickButton("Choose a condition");
        ASSERT_NO_FATAL_FAILURE(takeProposal("Enemies are seen in an area"));
        user.press(Qt::Key_Tab);
        enter("open fire");
        ASSERT_TRUE(session.workspace().problems().empty())
            << session.workspace().problems().front().message;
    }

    void placeTheForces() {
        ASSERT_NO_FATAL_FAILURE(place("Red rifle squad", 0.22, 0.47));
        fillIn("Add a behavior", "march");
        EXPECT_EQ(user.field("inspectorDock", "route").text(), "Road");
        fillIn("formation", "column");
        ASSERT_NO_FATAL_FAILURE(place("Rifle squad", 0.52, 0.57));
        fillIn("Add a behavior", "roadside");
    }

    void testIt() {
        Docks::reveal(user.child<TestsPanel>());
        for (const char* expectation : {"Holds fire until", "Enemy is destroyed"}) {
            clickButton("Add an Expectation");
            ASSERT_NO_FATAL_FAILURE(takeProposal(expectation));
        }
        EXPECT_EQ(testSummary(), printed("2 passed, 0 failed"));

        session.selection().selectNodes({awaiting}); // Without it, they fire too soon.
        user.graph().setFocus();
        user.press(Qt::Key_X);
        EXPECT_EQ(testSummary(), "1 passed, 1 failed");
        user.press(Qt::Key_Z, Qt::ControlModifier);
    }

    void exportIt() const {
        user.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        EXPECT_THAT(folder.read("Roadside/scenes/roadside.scene.json"), HasSubstr("strokes"));
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.child<QPushButton>("exportButton").click();
        ASSERT_TRUE(eventually([&] { return user.label("exportResult").starts_with("Wrote"); }));
        EXPECT_THAT(folder.read("Roadside/export/roadside.xml"), HasSubstr("count_in"));
    }

    ScratchFolder folder;
    Session session;
    WindowDriver user{session};
    NodeId awaiting;
};

TEST_F(FirstAmbush, IsBuiltTestedAndExportedFromAnEmptyProject) {
    ASSERT_NO_FATAL_FAILURE(layOutTheGround());
    ASSERT_NO_FATAL_FAILURE(drawTheTree());
    ASSERT_NO_FATAL_FAILURE(placeTheForces());
    ASSERT_NO_FATAL_FAILURE(testIt());
    exportIt();
}

TEST_F(FirstAmbush, ABlankTreeThatIsGivenComesIntoTheGraphAndCanBeDrawnByKeys) {
    user.newProject("Roadside", folder.path());
    WindowDriver::activate(user.window());
    const Path blank = session.selection().document();
    ASSERT_NO_FATAL_FAILURE(place("Rifle squad", 0.5, 0.5));
    fillIn("Add a behavior", "return_fire");
    ASSERT_TRUE(eventually([&] { return session.selection().document() != blank; }));
    fillIn("Add a behavior", "roadside");
    ASSERT_EQ(session.selection().document(), blank);
    EXPECT_FALSE(session.workspace().problems().empty());

    clickButton("Add Node");
    user.type("wait");
    user.press(Qt::Key_Return);
    user.press(Qt::Key_Return);
    ASSERT_TRUE(user.field("inspectorDock", "Seconds").hasFocus());
    user.type("5");
    user.press(Qt::Key_Return);
    QApplication::processEvents();
    EXPECT_TRUE(user.graph().hasFocus());
    EXPECT_EQ(session.shown()->tree()->root->args["seconds"], Json(5));
}

} // namespace
} // namespace sandtable::ide
