#include "core/json_text.h"
#include "ide/state/scene_commands.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SceneCommands : public PatrolProject {
protected:
    [[nodiscard]] const Scene& scene() const { return *session.scene()->scene(); }

    [[nodiscard]] std::string written(std::string_view object, std::string_view property) const {
        const SceneObject* found = findObject(scene(), object);
        return found ? formatJsonLine(found->properties[property]) : "no such object";
    }

    /// It must be one step, which undoes exactly and leaves a scene that runs.
    void once(const std::function<void()>& command) {
        QUndoStack& history = session.scene()->history();
        const std::string before = formatDocument(scene());
        const int steps = history.index();
        command();
        ASSERT_EQ(history.index(), steps + 1) << notices << failures;
        const ObjectNames selected = session.selection().objects();
        history.undo();
        EXPECT_EQ(formatDocument(scene()), before);
        history.redo();
        session.selection().selectObjects(selected);
        settle(session);
        EXPECT_TRUE(session.playback().canPlay());
    }
};

TEST_F(SceneCommands, AGroupKeepsItsFormationAtTheEdgeAndGetsFreeNames) {
    once([&] { session.placeObject("red_fire_team", std::vector<Vec2>{{49, 0}}); });
    once([&] { session.placeObject("red_fire_team", std::vector<Vec2>{{0, 30}}); });
    EXPECT_EQ(written("Red fire team/Leader", "position"), "[35,0]");
    EXPECT_EQ(written("Red fire team/Rifleman", "position"), "[49,-14]");
    EXPECT_EQ(written("Red fire team 2", "commander"), R"("Red fire team 2/Leader")");
    EXPECT_THAT(session.selection().objects(), ElementsAre("Red fire team 2"));
    once([&] { session.placeObject("convoy", std::vector<Vec2>{{-30, 0}}); });
    EXPECT_EQ(written("Convoy/Driver 1", "carrier"), R"("Convoy/Truck 1")");
}

TEST_F(SceneCommands, ACopyOfAUnitRefersToItselfAndLeavesTheOriginal) {
    once([&] { duplicateObjects(session, {"Ann", "Bob"}); });
    EXPECT_EQ(written("Team 2", "commander"), R"("Ann 2")");
    EXPECT_EQ(written("Bob 2", "parent"), R"("Team 2")");
    EXPECT_EQ(written("Team", "commander"), R"("Ann")");
    once([&] { duplicateObjects(session, {"Bob"}); });
    EXPECT_EQ(written("Bob 3", "parent"), R"("Team")");
}

TEST_F(SceneCommands, WhatIsPastedLosesItsLinksToWhatHasGone) {
    const std::string bob = copyObjects(session, {"Bob"});
    once([&] { removeObjects(session, {"Team"}); });
    EXPECT_EQ(scene().objects.size(), 1U);
    once([&] { pasteObjects(session, bob, Vec2{7, 8}); });
    EXPECT_EQ(written("Bob", "position"), "[7,8]");
    EXPECT_EQ(written("Bob", "parent"), "null");
    pasteObjects(session, "{\"format\": 3", {});
    EXPECT_THAT(notices, HasSubstr("holds no objects"));
}

TEST_F(SceneCommands, ManyObjectsTurnAndSpreadAboutOnePivot) {
    once([&] { arrangeObjects(session, {"Team", "Hut"}, {.turn = 90, .scale = 2}); });
    EXPECT_EQ(written("Bob", "position"), "[0,20]");
    EXPECT_EQ(written("Bob", "heading"), "90");
    EXPECT_EQ(written("Hut", "position"), "[0,-40]");
    EXPECT_EQ(written("Hut", "size"), "[12,12,3]");
}

TEST_F(SceneCommands, MovesAddUpEvenBeforeTheirFramesArrive) {
    arrangeObjects(session, {"Team"}, {.shift = {1, 0}});
    arrangeObjects(session, {"Team"}, {.shift = {0, 2}});
    EXPECT_EQ(written("Ann", "position"), "[1,2]");
}

TEST_F(SceneCommands, InMidRunMovingManyIsACommandAndNoEdit) {
    seek(20);
    arrangeObjects(session, {"Bob", "Hut"}, {.shift = {0, -9}});
    settle(session);
    EXPECT_EQ(positionIn(session, "Bob"), Vec2(-10, -9));
    EXPECT_FALSE(session.scene()->isModified());
}

TEST_F(SceneCommands, AWallIsARunOfSegmentsThatCanBeSplit) {
    once([&] { session.placeObject("wall", std::vector<Vec2>{{-30, -20}, {0, -20}, {0, -40}}); });
    EXPECT_EQ(written("Wall#1", "size"), "[30.4,0.4,2.5]");
    EXPECT_EQ(written("Wall#2", "heading"), "90");
    once([&] { splitWall(session, "Wall#1", {-10, -21}); });
    EXPECT_EQ(written("Wall#1", "position"), "[-20,-20]");
    EXPECT_EQ(written("Wall#3", "size"), "[10.4,0.4,2.5]");
}

TEST_F(SceneCommands, ALineGainsAndLosesPointsButKeepsEnough) {
    session.placeObject("road", std::vector<Vec2>{{0, 0}, {9, 0}});
    settle(session);
    once([&] { insertPoint(session, "Road", 1, {4, 4}); });
    once([&] { removePoint(session, "Road", 0); });
    removePoint(session, "Road", 0);
    EXPECT_EQ(written("Road", "points"), "[[4,4],[9,0]]");
    EXPECT_THAT(notices, HasSubstr("needs 2 points"));
}

TEST_F(SceneCommands, TheSlitToAHoleMovesAsOneAndCannotBeDeleted) {
    session.placeObject(
        "area",
        std::vector<Vec2>{{0, 0}, {9, 0}, {9, 4}, {6, 4}, {5, 3}, {5, 4}, {6, 4}, {9, 4}, {9, 9}});
    settle(session);
    once([&] { session.movePoint("Area", 7, {12, 5}); });
    removePoint(session, "Area", 3);
    EXPECT_THAT(notices, HasSubstr("holds a hole in place"));
    EXPECT_EQ(written("Area", "points"),
              "[[0,0],[9,0],[12,5],[6,4],[5,3],[5,4],[6,4],[12,5],[9,9]]");
    once([&] { removePoint(session, "Area", 1); });
}

TEST_F(SceneCommands, AStrokeIsOneReadableLine) {
    once([&] { sculptTerrain(session, {GroundStroke::Brush::Lower, 20, 3, {{0, 0}}}); });
    EXPECT_THAT(formatDocument(scene()),
                HasSubstr(R"({"brush": "lower", "radius": 20, "height": 3, "points": [[0, 0]]})"));
    EXPECT_NEAR(session.frame()->scenario->ground->heightAt({}), -3, 1e-9);
    once([&] { removeStrokes(session); });
    EXPECT_EQ(session.frame()->scenario->ground->relief(), 0);
}

} // namespace
} // namespace sandtable::ide
