#include "ide/look/text.h"
#include "ide/shell/window_driver.h"
#include "ide/viewport/view_actions.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QAction>
#include <QDropEvent>
#include <QMimeData>
#include <QUrl>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// The yard as a map, with nothing selected.
class SceneTools : public PatrolProject {
protected:
    void SetUp() override {
        PatrolProject::SetUp();
        session.selection().selectObject({});
        view().viewActions().topDown->setChecked(true);
        view().viewActions().frame->trigger();
        view().setFocus();
        ann = view().screenPositionOf("Ann").value();
        pixelsPerMeter = (view().screenPositionOf("Hut").value().x() - ann.x()) / 20.0;
    }

    [[nodiscard]] SceneView& view() const { return user.scene(); }
    [[nodiscard]] QPoint at(Vec2 place) const {
        return ann + (QPointF{place.x, -place.y} * pixelsPerMeter).toPoint();
    }
    void click(Vec2 place) const { user.click(*view().canvas(), at(place)); }
    void drag(Vec2 from, Vec2 to) const { user.drag(*view().canvas(), at(from), at(to)); }

    [[nodiscard]] const Object& shown(std::string_view name) const {
        return (*session.frame()->scenario)[session.frame()->scenario->find(name)];
    }

    /// Whether the view took it.
    [[nodiscard]] bool dropAt(const Path& file, Vec2 place) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toQString(file))});
        QDragEnterEvent enter(at(place), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDragMoveEvent move(at(place), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(at(place), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(view().canvas(), &enter);
        QApplication::sendEvent(view().canvas(), &move);
        if (enter.isAccepted() && move.isAccepted()) {
            QApplication::sendEvent(view().canvas(), &drop);
            QApplication::processEvents();
            settle(session);
        }
        return drop.isAccepted();
    }

    WindowDriver user{session};
    QPoint ann;
    double pixelsPerMeter = 1;
};

TEST_F(SceneTools, ABoxSelectsAndADragThenMovesThemAllInOneStep) {
    user.press(Qt::Key_B);
    drag({-12, -5}, {5, 5});
    ASSERT_THAT(session.selection().objects(), UnorderedElementsAre("Ann", "Bob"));
    drag({0, 0}, {0, -8});
    EXPECT_NEAR(positionIn(session, "Bob").y, -8, 0.5);
    EXPECT_EQ(positionIn(session, "Bob").y, positionIn(session, "Ann").y);
    EXPECT_EQ(session.scene()->history().index(), 1);
    user.press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_THAT(session.selection().objects(), ElementsAre("Team 2"));
    user.press(Qt::Key_Delete);
    EXPECT_EQ(session.scene()->scene()->objects.size(), 4U);
}

TEST_F(SceneTools, AHandleMovesOneSideOfABuilding) {
    click({20, 0});
    drag({17, 0}, {11, 0});
    EXPECT_NEAR(shown("Hut").size.x, 12, 0.5);
    EXPECT_NEAR(shown("Hut").position.x + shown("Hut").size.x / 2, 23, 0.1);
}

TEST_F(SceneTools, WallsThatMeetShareTheEndThatIsDragged) {
    user.child<QAction>("drawWall").trigger();
    for (const Vec2 corner : {Vec2{-8, -6}, Vec2{4, -6}, Vec2{16, -6}}) {
        click(corner);
    }
    user.press(Qt::Key_Return);
    session.selection().selectObject("Wall#1");
    drag({4, -6}, {4, -12});
    EXPECT_NEAR(shown("Wall#1").position.y, -9, 0.5);
    EXPECT_NEAR(shown("Wall#2").position.y, -9, 0.5);
}

TEST_F(SceneTools, TheRulerSaysWhatHidesAndABrushRaisesGroundThatDoes) {
    user.press(Qt::Key_M);
    drag({-10, 0}, {0, 0});
    EXPECT_EQ(view().toolHint().toStdString(), "10.0 m · 090° · In sight");
    drag({0, 0}, {24, 0});
    EXPECT_THAT(view().toolHint().toStdString(), HasSubstr("Hidden by Hut"));

    view().startSculpting({GroundStroke::Brush::Raise, 4, 3, {}});
    drag({-5, -6}, {-5, 6});
    EXPECT_EQ(session.scene()->history().index(), 1);
    user.press(Qt::Key_M);
    drag({-10, 0}, {0, 0});
    EXPECT_THAT(view().toolHint().toStdString(), HasSubstr("Hidden by the ground"));
}

TEST_F(SceneTools, APrefabThatIsDroppedLandsThereAndAnyOtherFileIsRefused) {
    EXPECT_FALSE(dropAt(sceneFile, {5, 5}));
    ASSERT_TRUE(dropAt(bundledFolder() / "assets/prefabs/fire_team.prefab.json", {5, 5}));
    EXPECT_LT(glm::distance(positionIn(session, "Fire team/Leader"), Vec2{5, 5}), 0.5);
    EXPECT_EQ(view().toolKind(), ToolKind::Select);
}

TEST_F(SceneTools, ATreeCanBeDroppedOnlyOnWhoCanRunIt) {
    QObject::disconnect(&view(), &SceneView::behaviorDropped, nullptr, nullptr);
    QString taker;
    QObject::connect(&view(), &SceneView::behaviorDropped,
                     [&](const Path& /*file*/, const QString& name) { taker = name; });
    EXPECT_FALSE(dropAt(treeFile, {20, 0}));
    EXPECT_TRUE(dropAt(treeFile, {-10, 0}));
    EXPECT_EQ(taker, "Bob");
    session.selection().selectObject("Team");
    EXPECT_TRUE(dropAt(treeFile, {-5, 0}));
    EXPECT_EQ(taker, "Team");
}

TEST_F(SceneTools, APanelGetsOneClickAndTheSelectionStays) {
    std::vector<std::string> answers;
    const auto ask = [&] {
        session.picker().ask({.kinds = {ObjectKind::Unit}, .takesPoint = false}, &session,
                             [&](const std::optional<Picked>& picked) {
                                 answers.push_back(picked ? picked->object : "gave up");
                             });
    };
    ask();
    click({20, 0});
    click({-10, 0});
    ask();
    user.press(Qt::Key_Escape);
    EXPECT_THAT(answers, ElementsAre("Team", "gave up"));
    EXPECT_TRUE(session.selection().objects().empty());
}

} // namespace
} // namespace sandtable::ide
