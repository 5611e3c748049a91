#include "ide/viewport/appearance.h"
#include "ide/viewport/rendering/figures.h"
#include "ide/viewport/rendering/ground_paint.h"
#include "ide/viewport/village.h"

#include <gtest/gtest.h>

namespace sandtable::ide {
namespace {

class FiguresTest : public testing::Test {
protected:
    FiguresTest() {
        camera.resize({1000, 800});
        camera.setSpan(25);
        camera.lookFrom(0, 35);
    }

    std::optional<Figure> figureOf(FigureShape shape) {
        stage.show(frame, false);
        const auto figures = figuresOf(stage, camera, std::nullopt);
        const auto found =
            std::ranges::find(figures, shape, [](const Figure& f) { return f.model.shape; });
        return found == figures.end() ? std::nullopt : std::optional{*found};
    }

    /// The height of its highest vertex in the scene.
    Meters topOf(FigureShape shape) {
        const Figure figure = figureOf(shape).value();
        Meters top = -HUGE_VAL;
        for (const glm::vec3& position : meshOf(figure.model).positions) {
            top = std::max(top, (figure.placement * glm::dvec4{position, 1}).z);
        }
        return top;
    }

    Degrees headingOfFigure(FigureShape shape) {
        return headingOf(Vec2{figureOf(shape).value().placement[1]});
    }

    std::string pickedAt(Vec3 point) {
        const ObjectId id = pick(stage, camera, camera.project(point).value()).object;
        return id ? stage.object(id).name : "";
    }

    std::shared_ptr<Frame> frame = frameOf({soldier("A", {0, 0})});
    Stage stage;
    Camera camera;
};

TEST_F(FiguresTest, EachStanceIsLowerThanTheLast) {
    EXPECT_NEAR(topOf(FigureShape::Soldier), 1.8, 0.01);
    Meters before = 1.8;
    for (const Stance stance : {Stance::Crouching, Stance::Prone, Stance::Hidden}) {
        stateOf(*frame, "A").stance = stance;
        EXPECT_LT(topOf(FigureShape::Soldier), before - 0.05);
        before = topOf(FigureShape::Soldier);
    }
}

TEST_F(FiguresTest, AModelIsScaledAndTurnedOnceItIsReadAndGivesWayToThePosesItLacks) {
    Object modeled = soldier("A", {0, 0});
    modeled.model = {.name = "a.obj", .holder = "here", .scale = 3, .turn = 90};
    frame = frameOf({modeled});
    EXPECT_TRUE(figureOf(FigureShape::Soldier));

    Mesh post;
    post.addBox({{}, {1, 1}}, 2, 0xffffff);
    stage.setModels({{{"here", "a.obj"}, std::make_shared<const Mesh>(post)}});
    EXPECT_FALSE(figureOf(FigureShape::Soldier));
    EXPECT_NEAR(topOf(FigureShape::FromFile), 6, 0.01);
    EXPECT_NEAR(headingOfFigure(FigureShape::FromFile), 90, 0.01);
    stateOf(*frame, "A").stance = Stance::Prone;
    EXPECT_FALSE(figureOf(FigureShape::FromFile));
}

TEST_F(FiguresTest, TheWeaponFollowsTheLookAndTheLegsTheHeading) {
    stateOf(*frame, "A").heading = 20;
    stateOf(*frame, "A").look = 75;
    EXPECT_NEAR(headingOfFigure(FigureShape::Soldier), 75, 0.01);
    EXPECT_NEAR(headingOfFigure(FigureShape::Legs), 20, 0.01);
}

TEST_F(FiguresTest, AHelicopterIsPickedInTheAirAndItsRotorStopsWhenItIsDown) {
    frame = frameOf({{.name = "Hawk", .kind = ObjectKind::Aircraft, .size = {3, 14, 4}}});
    stateOf(*frame, "Hawk").position.z = 6;
    EXPECT_GT(topOf(FigureShape::Rotor), 9);
    EXPECT_EQ(topOf(FigureShape::BlobShadow), 0);
    EXPECT_EQ(pickedAt({0, 0, 8}), "Hawk");
    stateOf(*frame, "Hawk").health = 0;
    EXPECT_FALSE(figureOf(FigureShape::Rotor));
}

TEST_F(FiguresTest, AHouseIsCutOpenAtTheFloorOfWhoeverIsInside) {
    Object house = building("House", {0, 0}, {12, 9, 6});
    house.construction = {.enterable = true, .floors = 2};
    frame = frameOf({house, soldier("A", {0, -8}), soldier("B", {3, -8})});
    EXPECT_GT(topOf(FigureShape::Masonry), 5.9);

    stateOf(*frame, "A").position = {0, 1, 3};
    stateOf(*frame, "A").floor = 1;
    EXPECT_NEAR(topOf(FigureShape::Masonry), 3.9, 0.01);
    EXPECT_FALSE(appearanceOf(stage, camera, frame->scenario->find("A")).symbol);
    EXPECT_EQ(pickedAt({0, 1, 4}), "A");

    stateOf(*frame, "B").position = {3, -2, 0};
    EXPECT_NEAR(topOf(FigureShape::Masonry), 0.9, 0.01);
    stage.select({"A"});
    EXPECT_NEAR(topOf(FigureShape::Masonry), 3.9, 0.01);
    stage.setOptions({.opensBuildings = false});
    EXPECT_GT(topOf(FigureShape::Masonry), 5.9);
}

TEST_F(FiguresTest, WhoeverIsAboveTheCutKeepsHisFloor) {
    Object house = building("House", {0, 0}, {12, 9, 6});
    house.construction = {.enterable = true, .floors = 2};
    frame = frameOf({house, soldier("A", {0, 1}), soldier("B", {3, -2})});
    EXPECT_FALSE(figureOf(FigureShape::KeptFloor));

    stateOf(*frame, "A").position.z = 3;
    stateOf(*frame, "A").floor = 1;
    EXPECT_LT(topOf(FigureShape::Masonry), 1);
    EXPECT_GE(topOf(FigureShape::KeptFloor), 3);
    EXPECT_LT(topOf(FigureShape::KeptFloor), 4.5);
    stage.select({"A"});
    EXPECT_FALSE(figureOf(FigureShape::KeptFloor));
}

TEST_F(FiguresTest, PassengersOverheadDoNotOpenAHouse) {
    Object house = building("House", {0, 0}, {12, 9, 6});
    house.construction = {.enterable = true, .floors = 2};
    frame = frameOf({house, soldier("A", {0, 1}), {.name = "Huey", .kind = ObjectKind::Aircraft}});
    ASSERT_LT(topOf(FigureShape::Masonry), 1);
    stateOf(*frame, "A").carrier = frame->scenario->find("Huey");
    stateOf(*frame, "A").position.z = 60;
    EXPECT_GT(topOf(FigureShape::Masonry), 5.9);
}

TEST_F(FiguresTest, WeaponsAndNetsAreNeitherDrawnNorPicked) {
    frame = frameOf(
        {{.name = "rifle", .kind = ObjectKind::Weapon}, {.name = "Net", .kind = ObjectKind::Net}});
    stage.show(frame, false);
    EXPECT_TRUE(figuresOf(stage, camera, std::nullopt).empty());
    EXPECT_EQ(pickedAt({}), "");
}

TEST_F(FiguresTest, AThinWallIsPickedOnTheMapThoughNarrowerThanAPixel) {
    frame = frameOf({{.name = "Fence", .kind = ObjectKind::Wall, .size = {80, 0.1, 2}}});
    stage.show(frame, false);
    camera.setTopDown(true);
    camera.setSpan(800);
    EXPECT_EQ(pickedAt({20, 2, 0}), "Fence");
    EXPECT_EQ(pickedAt({20, 9, 0}), "");
}

TEST_F(FiguresTest, AnIedHasATriggerBoxUntilItGoesOff) {
    frame = frameOf({{.name = "IED", .kind = ObjectKind::Ied, .heading = 30, .trigger = {12, 6}}});
    stage.show(frame, false);
    const ObjectId ied = frame->scenario->find("IED");
    EXPECT_EQ(triggerBoxOf(stage, ied), (Box{{}, {12, 6}, 30}));
    stateOf(*frame, "IED").fighter.firedAt = 4;
    EXPECT_FALSE(triggerBoxOf(stage, ied));
}

} // namespace
} // namespace sandtable::ide
