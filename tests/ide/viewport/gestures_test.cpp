#include "ide/viewport/framing.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/village.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class GesturesTest : public testing::Test {
protected:
    GesturesTest() {
        stage.show(frameOf(village(), {.relief = 10}), false);
        camera.resize({1000, 800});
        frameEverything(camera, stage);
    }

    [[nodiscard]] Pixel over(Vec2 place) const {
        return camera.project(stage.onGround(place)).value();
    }

    [[nodiscard]] Pixel over(std::string_view name) const {
        return pixelOn(stage, camera, stage.scenario().find(name)).value();
    }

    void click(Pixel pixel, bool shift = false) {
        gestures.press(pixel, Gestures::Button::Primary);
        gestures.release(shift);
    }

    void drag(Pixel from, Pixel to) {
        gestures.press(from, Gestures::Button::Primary);
        gestures.move((from + to) / 2.0);
        gestures.move(to);
    }

    GestureOutcomes listeners() {
        using Name = const std::string&;
        const auto hear = [this](auto&&... words) {
            heard.push_back(fmt::to_string(fmt::join(std::vector{fmt::to_string(words)...}, " ")));
        };
        return {[=](Name name) { hear("picked", name); },
                [=](Name name, Vec2 to) { hear("moved", name, to.x, to.y); },
                [=](Name name, Degrees to) { hear("turned", name, to); },
                [=](Name name, std::size_t i, Vec2 to) { hear("point", name, i, to.x, to.y); },
                [=](Name name, const auto& at) { hear("placed", name, at.size(), at.back().x); },
                [] {}};
    }

    Stage stage;
    Camera camera;
    std::vector<std::string> heard;
    Gestures gestures{stage, camera, listeners()};
};

TEST_F(GesturesTest, AClickPicksEveryKindOfObjectFarAndNear) {
    for (const ObjectId id : stage.ids()) {
        const std::string& name = stage.object(id).name;
        frameEverything(camera, stage);
        click(over(name));
        stage.select({name});
        frameSelection(camera, stage);
        stage.select({});
        click(over(name));
        EXPECT_THAT(std::exchange(heard, {}), ElementsAre("picked " + name, "picked " + name));
    }
    frameEverything(camera, stage);
    click(over(Vec2{70, 0}));
    EXPECT_THAT(heard, ElementsAre("picked "));
}

TEST_F(GesturesTest, ADraggedObjectStaysOnTheGroundAndIsReportedOnce) {
    drag(over("SL"), over(Vec2{60, 120}));
    EXPECT_EQ(stage.pose(stage.scenario().find("SL")).position, stage.onGround({60, 120}));
    gestures.release();
    EXPECT_THAT(heard, ElementsAre("picked SL", "moved SL 60 120"));
}

TEST_F(GesturesTest, EscapePutsADraggedObjectBack) {
    stage.select({"SL"});
    drag(over("SL"), over(Vec2{60, 120}));
    gestures.escape();
    gestures.release();
    EXPECT_EQ(Vec2{stage.pose(stage.selected()).position}, Vec2(0, -2));
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(GesturesTest, ADragOutlivesARecompiledSceneButNotItsObject) {
    stage.select({"SL"});
    drag(over("SL"), over(Vec2{60, 120}));
    stage.show(frameOf({soldier("SL", {})}, {.relief = 10}), false);
    gestures.move(over(Vec2{50, 100}));
    gestures.release();
    EXPECT_THAT(std::exchange(heard, {}), ElementsAre("moved SL 50 100"));

    drag(over("SL"), over(Vec2{60, 120}));
    stage.show(frameOf({}), false);
    gestures.move(over(Vec2{50, 100}));
    gestures.release();
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(GesturesTest, HandlesTurnAnObjectAndMoveAPoint) {
    stage.select({"House"});
    drag(camera.project(turnHandleOf(stage, camera).value().knob).value(), over(Vec2{45, 30}));
    gestures.release();
    stage.select({"Detour"});
    drag(over(Vec2{40, 40}), over(Vec2{70, 45}));
    gestures.release();
    EXPECT_THAT(heard, ElementsAre("turned House 90", "point Detour 1 70 45"));
}

TEST_F(GesturesTest, ALakeIsPickedByItsWaterAndTheSlitToItsIslandStaysShut) {
    Object lake = line("Lake", ObjectKind::Area,
                       {{-90, 0},
                        {90, 0},
                        {90, 60},
                        {20, 60},
                        {-30, 60},
                        {-30, 110},
                        {20, 60},
                        {90, 60},
                        {90, 150},
                        {-90, 150}});
    lake.water = Water::Deep;
    stage.show(frameOf({lake, line("Bridge", ObjectKind::Road, {{-60, -20}, {-60, 170}})}), false);
    for (const Vec2 place : {Vec2{0, 25}, Vec2{-60, 75}, Vec2{-18, 72}}) {
        click(over(place));
    }
    EXPECT_THAT(heard, ElementsAre("picked Lake", "picked Bridge", "picked "));

    stage.select({"Lake"});
    EXPECT_EQ(pick(stage, camera, over(Vec2{0, 0})).part, Hit::Part::NewPoint);
    EXPECT_EQ(pick(stage, camera, over(Vec2{55, 60})).object, ObjectId());
    EXPECT_FALSE(gestures.doubleClick(over(Vec2{0, 25})));
    drag(over(Vec2{90, 60}), over(Vec2{120, 40}));
    EXPECT_EQ(std::ranges::count(stage.points(stage.selected()), Vec2{120, 40}), 2);
}

TEST_F(GesturesTest, ARoutesPointThatIsAWaypointMovesTheWaypoint) {
    Object route = line("Route", ObjectKind::Route, {{0, 0}, {0, 90}});
    route.via = {ObjectId{}, ObjectId{0}};
    stage.show(frameOf({{.name = "Flag", .position = {0, 90}}, route}), false);
    stage.select({"Route"});
    drag(over(Vec2{0, 90}), over(Vec2{30, 90}));
    gestures.release();
    EXPECT_EQ(heard.back(), "moved Flag 30 90");
}

TEST_F(GesturesTest, DraggingBareGroundMovesOnlyTheCamera) {
    const Vec3 before = camera.target();
    drag(over(Vec2{70, 0}), over(Vec2{50, 0}));
    gestures.release();
    EXPECT_NEAR(camera.target().x - before.x, 20, 2);
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(GesturesTest, ZoomingOutStopsWhileTheTerrainIsStillPlainToSee) {
    gestures.zoom({500, 400}, -100);
    EXPECT_GT(camera.span(), 600);
    EXPECT_LT(camera.span(), 3000);
}

TEST_F(GesturesTest, PlacingEndsAtAClickUnlessShiftIsDown) {
    gestures.startPlacing({.prefab = "soldier", .kind = ObjectKind::Person});
    click(over(Vec2{60, 0}), true);
    click(over(Vec2{70, 0}));
    EXPECT_FALSE(gestures.placing());
    EXPECT_THAT(heard, ElementsAre("placed soldier 1 60", "placed soldier 1 70"));
}

TEST_F(GesturesTest, AnAreaNeedsThreeCorners) {
    gestures.startPlacing({.prefab = "area", .kind = ObjectKind::Area});
    for (const Vec2 corner : {Vec2{60, 0}, Vec2{70, 0}, Vec2{80, 30}}) {
        click(over(corner));
    }
    gestures.takeBackPoint();
    gestures.finishPlacing();
    EXPECT_THAT(heard, IsEmpty());
    click(over(Vec2{65, 30}));
    gestures.finishPlacing();
    EXPECT_THAT(heard, ElementsAre("placed area 3 65"));
}

TEST_F(GesturesTest, NothingLandsOffTheTerrain) {
    camera.setSpan(3000);
    gestures.startPlacing({.prefab = "item", .kind = ObjectKind::Item});
    click(over(Vec2{900, 0}));
    EXPECT_THAT(heard, ElementsAre("placed item 1 299"));
}

} // namespace
} // namespace sandtable::ide
