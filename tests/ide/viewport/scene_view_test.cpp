#include "ide/look/theme.h"
#include "ide/viewport/scene_view.h"
#include "ide/viewport/view_actions.h"
#include "ide/viewport/village.h"

#include <gtest/gtest.h>

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSignalSpy>
#include <QTest>

namespace sandtable::ide {
namespace {

/// How many pixels near the point are clearly the given color.
int countNear(const QImage& image, QPoint point, const auto& matches) {
    int count = 0;
    for (int y = -8; y <= 8; ++y) {
        for (int x = -8; x <= 8; ++x) {
            const QPoint pixel = (point + QPoint{x, y}) * image.devicePixelRatio();
            count += matches(image.pixelColor(pixel)) ? 1 : 0;
        }
    }
    return count;
}

bool isBlue(const QColor& color) {
    return color.blue() > color.red() + 50;
}

bool isRed(const QColor& color) {
    return color.red() > color.green() + 50;
}

class SceneViewTest : public testing::Test {
protected:
    void SetUp() override {
        applyTheme(ThemeKind::Dark);
        view = new SceneView;
        dock = new QDockWidget;
        dock->setWidget(view);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        window.resize(520, 430);
        view->showFrame(frameOf(village(), {.relief = 8}));
        window.show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
        if (!view->canDraw()) {
            ASSERT_TRUE(view->grabView().isNull());
            GTEST_SKIP() << "This display has no OpenGL.";
        }
        ASSERT_FALSE(view->grabView().isNull());
    }

    [[nodiscard]] QPoint at(const QString& name) const {
        return view->screenPositionOf(name).value();
    }

    void click(QPoint point) { QTest::mouseClick(view->canvas(), Qt::LeftButton, {}, point); }

    QMainWindow window;
    QDockWidget* dock = nullptr;
    SceneView* view = nullptr;
};

TEST_F(SceneViewTest, AResizeAfterAnEditDoesNotFrameTheSceneAnew) {
    view->viewActions().follow->setChecked(false);
    view->showFrame(frameOf({soldier("SL", {0, -2}), soldier("Left", {-5, -7})}, {.relief = 8}));
    const QPoint before = at("Left");
    const int height = view->canvas()->height();
    window.resize(window.width(), window.height() - 2);
    ASSERT_TRUE(QTest::qWaitFor([&] { return view->canvas()->height() != height; }));
    EXPECT_LT((at("Left") - before).manhattanLength(), 5);
}

TEST_F(SceneViewTest, SelectingAnEntityBringsItIntoView) {
    view->viewActions().follow->setChecked(false);
    view->showFrame(frameOf({soldier("SL", {0, -2}), soldier("Far", {0, -90})}, {.relief = 8}));
    ASSERT_FALSE(view->screenPositionOf("Far"));
    view->setSelected("Far");
    EXPECT_TRUE(view->screenPositionOf("Far"));
}

TEST_F(SceneViewTest, DrawsTheFrameDockedAndFloating) {
    for (const bool floating : {false, true, false}) {
        dock->setFloating(floating);
        ASSERT_TRUE(QTest::qWaitForWindowExposed(view->window()));
        const QImage image = view->grabView();
        EXPECT_GT(countNear(image, at("Left"), isBlue), 15);
        EXPECT_GT(countNear(image, at("Enemy"), isRed), 15);
        EXPECT_TRUE(isBlue(image.pixelColor(image.width() / 2, 1))) << "the sky";
    }
    const QPoint vacated = at("Left");
    view->showFrame(frameOf({}, {.relief = 8}));
    EXPECT_EQ(countNear(view->grabView(), vacated, isBlue), 0);
}

TEST_F(SceneViewTest, KeepsTheCameraUntilAnotherSceneOpens) {
    const QPoint before = at("SL");
    view->showFrame(frameOf({soldier("SL", {0, -2})}, {.relief = 8}));
    EXPECT_EQ(at("SL"), before);
    view->showFrame(frameOf({soldier("SL", {200, -250})}, {}, "Elsewhere"));
    EXPECT_TRUE(view->screenPositionOf("SL"));
}

TEST_F(SceneViewTest, FollowsTheSelectionThroughTimeButNotThroughEdits) {
    const auto showAt = [&](Vec2 position, Seconds time) {
        const auto frame = frameOf({soldier("SL", position)});
        frame->time = time;
        view->showFrame(frame);
        return view->screenPositionOf("SL");
    };
    view->setSelected("SL");
    const auto start = showAt({0, -2}, 1);
    ASSERT_TRUE(start);
    EXPECT_EQ(showAt({200, -250}, 2), start);
    EXPECT_NE(showAt({203, -250}, 2), start);

    view->viewActions().follow->trigger();
    EXPECT_FALSE(showAt({-200, -250}, 3));
    view->viewActions().follow->trigger();
    EXPECT_LT((at("SL") - view->canvas()->rect().center()).manhattanLength(), 15);
}

TEST_F(SceneViewTest, SomeoneWhoIsSelectedAtTheEdgeComesToTheMiddle) {
    view->setSelected("SL");
    const int edge = view->canvas()->width() - 20;
    double east = 0;
    do {
        view->showFrame(frameOf({soldier("SL", {0, -2}), soldier("A1", {east += 0.1, -2})}));
    } while (view->screenPositionOf("A1") && at("A1").x() < edge);
    ASSERT_TRUE(view->screenPositionOf("A1"));
    view->canvas()->setAttribute(Qt::WA_UnderMouse, false);
    view->setSelected("A1");
    EXPECT_LT((at("A1") - view->canvas()->rect().center()).manhattanLength(), 15);
}

TEST_F(SceneViewTest, TheOverlayTakesEveryClickBetweenTwoRepaints) {
    const QSignalSpy toggles{view->viewActions().topDown, &QAction::toggled};
    const QSignalSpy picks{view, &SceneView::picked};
    const QPoint thirdButton{74, 22};
    for (int i = 0; i < 10; ++i) {
        click(thirdButton);
    }
    EXPECT_EQ(toggles.size(), 10);
    EXPECT_EQ(picks.size(), 0);
    click(at("Right"));
    ASSERT_EQ(picks.size(), 1);
    EXPECT_EQ(picks[0][0].toString(), "Right");
}

TEST_F(SceneViewTest, ANameIsOnlyText) {
    const auto pictureOf = [&](const std::string& name) {
        view->showFrame(frameOf({soldier(name, {0, -2})}));
        view->setSelected(QString::fromStdString(name));
        return view->grabView();
    };
    EXPECT_EQ(pictureOf("Отряд"), pictureOf("Отряд"));
    EXPECT_NE(pictureOf("Отряд"), pictureOf("Взвод"));
    EXPECT_NE(pictureOf("%s%n##one"), pictureOf("%s%n##two"));
    EXPECT_NE(pictureOf(std::string(5000, 'x')), pictureOf("a\nb"));
}

TEST_F(SceneViewTest, LightsOnlyThePathOfTheGivenNodeOrSubtree) {
    const auto frame = frameOf(village());
    stateOf(*frame, "SL").path = {{0, 40}};
    stateOf(*frame, "SL").moving.address = "bound/move";
    view->showFrame(frame);
    const auto litBy = [&](const QString& address) {
        view->highlightNode(address);
        return view->grabView();
    };
    EXPECT_NE(litBy("bound/move"), litBy(""));
    EXPECT_EQ(litBy("bound"), litBy("bound/move"));
    EXPECT_EQ(litBy("bou"), litBy(""));
}

/// Blue and Red face each other, at 10 s. Blue is inspected.
std::shared_ptr<Frame> skirmishFrame() {
    Object ied{.name = "IED", .kind = ObjectKind::Ied, .position = {-14, 10}, .trigger = {8, 6}};
    auto frame = frameOf({soldier("Blue", {0, -2}), soldier("Red", {6, 25}, Side::Red), ied,
                          line("Gold", ObjectKind::PhaseLine, {{-40, 18}, {40, 18}})},
                         {}, "Skirmish");
    auto scenario = std::make_shared<Scenario>(*frame->scenario);
    scenario->weapons = {{.name = "shell", .fullDamageRadius = 3, .blastRadius = 9}};
    scenario->visibility.light = 0.5;
    frame->scenario = scenario;
    frame->tick = 200;
    frame->time = 10;
    frame->inspected = scenario->find("Blue");
    return frame;
}

TEST_F(SceneViewTest, EachLayerOfTheFightDrawsSomethingAndCanBeSwitchedOff) {
    const auto frame = skirmishFrame();
    const ObjectId blue = frame->inspected;
    const ObjectId red = frame->scenario->find("Red");
    const WeaponId shell{0U};
    frame->combat = {.shots = {{199, blue, red, shell, {0, -2, 1.5}, {6, 25, 1}}},
                     .blasts = {{190, red, shell, {14, 12, 0}}},
                     .smokes = {{{-8, 30}, 5, 5, 100, 900}}};
    frame->awareness.contacts = {{.who = red, .position = {-4, 14}, .knownAt = 100}};
    frame->sight = {{0, 90}, 30, {{{0, 20}, 0, 30}}};
    stateOf(*frame, "Red").health = 0;
    ObjectFrame& state = stateOf(*frame, "Blue");
    state.health = 40;
    state.sectorOfFire = Sector{0, 60};
    state.cover = CoverMark{{3, 2, 0}};
    state.nextWaypoint = Vec2{-5, 4};
    view->showFrame(frame);
    view->setSelected("Blue");
    const QStringList switchedHere{"Active Waypoints", "Phase Lines and Objectives"};
    for (const bool map : {false, true}) {
        view->viewActions().topDown->setChecked(map);
        const QImage whole = view->grabView();
        bool ofTheFight = false;
        for (QAction* layer : view->viewActions().layers->actions()) {
            if (ofTheFight || switchedHere.contains(layer->text()) ||
                (!map && layer->text() == "Night and Fog")) {
                layer->setChecked(false);
                EXPECT_NE(view->grabView(), whole) << layer->text().toStdString() << map;
                layer->setChecked(true);
            }
            ofTheFight = ofTheFight || layer->isSeparator();
        }
        EXPECT_EQ(view->grabView(), whole);
    }
}

TEST_F(SceneViewTest, EffectsAgeBySimulatedTimeAlone) {
    const auto quiet = skirmishFrame();
    const auto pictureAt = [&](Seconds time) {
        const auto frame = std::make_shared<Frame>(*quiet);
        frame->time = time;
        frame->combat.blasts = {{200, {}, WeaponId{0U}, {4, 12, 0}}};
        view->showFrame(frame);
        return view->grabView();
    };
    view->showFrame(quiet);
    const QImage calm = view->grabView();
    const QImage fresh = pictureAt(10.1);
    EXPECT_NE(fresh, calm);
    EXPECT_NE(pictureAt(11), fresh);
    EXPECT_EQ(pictureAt(20), calm);
    EXPECT_EQ(pictureAt(10.1), fresh);
}

TEST_F(SceneViewTest, AWeaponIsAddedWithoutAClick) {
    view->setPlaceables({{.prefab = "rifle", .kind = ObjectKind::Weapon}});
    const QSignalSpy placed{view, &SceneView::placed};
    view->startPlacing("rifle");
    EXPECT_EQ(placed.size(), 1);
}

TEST_F(SceneViewTest, TheMenuPlacesARoadThatEnterFinishes) {
    view->setPlaceables({{.prefab = "squad", .kind = ObjectKind::Unit},
                         {.prefab = "road", .kind = ObjectKind::Road}});
    ASSERT_EQ(view->viewActions().place->actions().size(), 1);
    std::vector<Vec2> road;
    QObject::connect(view, &SceneView::placed,
                     [&](const QString&, const std::vector<Vec2>& points) { road = points; });
    view->viewActions().place->actions().front()->menu()->actions().front()->trigger();
    click({100, 300});
    click({300, 250});
    QTest::keyClick(view->canvas(), Qt::Key_Return);
    EXPECT_EQ(road.size(), 2U);
}

} // namespace
} // namespace sandtable::ide
