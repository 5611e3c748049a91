#include "ide/viewport/appearance.h"
#include "ide/viewport/framing.h"
#include "ide/viewport/overlay/label_layout.h"
#include "ide/viewport/picking.h"
#include "ide/viewport/village.h"

#include <gtest/gtest.h>

namespace sandtable::ide {
namespace {

Camera obliqueCamera() {
    Camera camera;
    camera.resize({500, 400});
    camera.lookAt({10, 20, 0});
    camera.lookFrom(70, 35);
    return camera;
}

Stage stageOf(std::vector<Object> objects, const GroundPlan& plan = {}) {
    Stage stage;
    stage.show(frameOf(std::move(objects), plan), false);
    return stage;
}

TEST(Camera, RaysProjectionAndMatricesAgree) {
    const Camera camera = obliqueCamera();
    const Pixel pixel{83, 310};
    const Vec3 point = camera.rayThrough(pixel).at(57);
    EXPECT_LT(glm::distance(camera.project(point).value(), pixel), 1e-6);

    const glm::dvec4 clip = camera.projectionMatrix() * camera.viewMatrix() * glm::dvec4{point, 1};
    EXPECT_NEAR((clip.x / clip.w + 1) * 250, pixel.x, 1e-6);
    EXPECT_NEAR((1 - clip.y / clip.w) * 200, pixel.y, 1e-6);
    EXPECT_FALSE(camera.project(camera.rayThrough(pixel).at(-5)));
}

TEST(Camera, PanningAndZoomingKeepTheGroundUnderTheCursor) {
    Camera camera = obliqueCamera();
    const Vec3 grabbed = groundAlong(camera.rayThrough({100, 300}), Ground{{}}).value();
    camera.pan({100, 300}, {320, 180});
    EXPECT_LT(glm::distance(camera.project(grabbed).value(), Pixel{320, 180}), 1e-3);

    camera.zoom(0.25, grabbed);
    EXPECT_EQ(camera.span(), 25);
    EXPECT_LT(glm::distance(camera.project(grabbed).value(), Pixel{320, 180}), 1e-3);
}

TEST(Camera, TopDownHasNorthUpAndGivesTheOrbitBack) {
    Camera camera = obliqueCamera();
    const Camera before = camera;
    camera.setTopDown(true);
    EXPECT_LT(glm::distance(camera.project({20, 45, 0}).value(), Pixel{290, 100}), 1e-6);
    camera.orbit(30, 10);
    camera.setTopDown(false);
    EXPECT_TRUE(camera == before);
}

TEST(Camera, StaysAboveTheHills) {
    const Ground hills{{.relief = 120, .hillSpacing = 150}};
    int lifted = 0;
    for (int heading = 0; heading < 360; heading += 20) {
        Camera camera;
        camera.lookAt(hills.surfaceAt(directionOf(heading * 7) * 100.0));
        camera.lookFrom(heading, 0);
        camera.keepOver(hills);
        EXPECT_GT(camera.eye().z, hills.heightAt(Vec2{camera.eye()}));
        lifted += camera.pitch() > Camera::minPitch ? 1 : 0;
    }
    EXPECT_GT(lifted, 0);
}

TEST(Camera, CutsALineThatPassesBehindTheEye) {
    Camera camera;
    camera.lookFrom(0, 20);
    const auto stretches = camera.projectLine(std::array{Vec3{0, -900, 0}, Vec3{}});
    ASSERT_EQ(stretches.size(), 1U);
    EXPECT_NEAR(stretches[0].front().y, camera.size().y, 20);
    EXPECT_LT(glm::distance(stretches[0].back(), camera.size() / 2.0), 1e-6);
}

TEST(Framing, TheOpeningViewShowsSoldiersWithTheirGroundBehindThem) {
    const Stage stage = stageOf(village(), {.relief = 8});
    Camera camera = obliqueCamera();
    frameOpening(camera, stage);
    const auto heightInView = [&](const char* name) {
        return pixelOn(stage, camera, stage.scenario().find(name)).value().y;
    };
    for (const char* name : {"SL", "Left", "Right"}) {
        const Appearance seen = appearanceOf(stage, camera, stage.scenario().find(name));
        EXPECT_GT(seen.foot.y - seen.head.y, 20) << name;
        EXPECT_GT(heightInView(name), heightInView("House")) << name;
    }
}

TEST(Framing, WhatIsSwitchedOffDoesNotCount) {
    Object reserve = soldier("Reserve", {0, -900});
    reserve.active = false;
    Camera camera = obliqueCamera();
    frameOpening(camera, stageOf({soldier("A", {0, -80}), soldier("B", {0, 80}), reserve}));
    EXPECT_LT(camera.span(), 400);
}

TEST(Framing, EverythingFitsFromAnySide) {
    const Stage stage = stageOf(village(), {.relief = 20});
    for (int heading = 0; heading < 360; heading += 45) {
        Camera camera = obliqueCamera();
        camera.lookFrom(heading, 10);
        camera.setTopDown(heading == 0);
        frameEverything(camera, stage);
        EXPECT_LT(camera.span(), 450);
        for (const ObjectId id : stage.ids()) {
            EXPECT_TRUE(camera.projectInView(stage.pose(id).position)) << stage.object(id).name;
        }
    }
}

TEST(Appearance, ASoldierBecomesASymbolFromAfarOrBehindAWall) {
    const Stage stage = stageOf({soldier("A", {0, 0}), building("Wall", {0, 4}, {10, 1, 6})});
    const auto seenFrom = [&](Degrees heading, Meters span) {
        Camera camera;
        camera.lookFrom(heading, 20);
        camera.setSpan(span);
        return appearanceOf(stage, camera, stage.scenario().find("A"));
    };
    EXPECT_TRUE(seenFrom(0, 20).model);
    EXPECT_FALSE(seenFrom(0, 20).symbol);
    EXPECT_TRUE(seenFrom(180, 20).symbol);
    EXPECT_FALSE(seenFrom(0, 500).model);
    EXPECT_TRUE(seenFrom(0, 500).symbol);
}

TEST(Stage, GlidesTheShortWayRoundAndJumpsBackward) {
    const auto first = frameOf({soldier("A", {0, 0})});
    stateOf(*first, "A").heading = 350;
    const auto second = std::make_shared<Frame>(*first);
    second->tick = 1;
    stateOf(*second, "A") = {.position = {4, 0, 0}, .heading = 30};

    Stage stage;
    stage.show(first, true);
    stage.show(second, true);
    stage.advance(0.5);
    EXPECT_DOUBLE_EQ(stage.pose(ObjectId{0}).position.x, 2);
    EXPECT_DOUBLE_EQ(stage.pose(ObjectId{0}).heading, 10);
    stage.show(first, true);
    EXPECT_EQ(stage.pose(ObjectId{0}).position.x, 0);
}

TEST(LabelLayout, LabelsInACrowdNeverOverlap) {
    LabelLayout layout{{500, 400}};
    const RandomStream random{1, "crowd", "place"};
    std::vector<PixelRect> placed;
    for (std::uint64_t i = 0; i < 100; ++i) {
        const Pixel at{200 * random.uniform(2 * i), 100 * random.uniform(2 * i + 1)};
        if (const auto label = layout.place({at, at}, {40, 15})) {
            EXPECT_TRUE(std::ranges::none_of(
                placed, [&](const PixelRect& other) { return other.overlaps(*label); }));
            EXPECT_GE(std::min(label->low.x, label->low.y), 0);
            placed.push_back(*label);
        }
    }
    EXPECT_GT(placed.size(), 10U);
    EXPECT_LT(placed.size(), 100U);
}

} // namespace
} // namespace sandtable::ide
