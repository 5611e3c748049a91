#include "support/parade_ground.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::ElementsAre;

Sketch keysOnTheGround() {
    Sketch sketch;
    sketch.object(R"({"name": "Keys", "prefab": "keys", "position": [0, 6]})");
    return sketch;
}

TEST(PickUp, TheFirstToGetThereHasIt) {
    Sketch sketch = keysOnTheGround();
    sketch.tree("fetch", R"({"type": "PickUp", "args": {"item": "Keys"}})");
    Trial trial(sketch.soldier("Far", {0, -9}, "fetch").soldier("Near", {0, 0}, "fetch"));
    trial.finish();
    EXPECT_EQ(trial.body("Keys").carrier, trial.id("Near"));
    EXPECT_THAT(trial.positionOf("Near"), isWithin(0.7, 0, 6));
    EXPECT_THAT(trial.story("Far", EventKind::ActionFinished),
                ElementsAre("PickUp failed: Near has Keys"));
}

TEST(Drop, LeavesTheItemWhereItWasCarriedToAndOnlyOnce) {
    Sketch sketch = keysOnTheGround();
    sketch.tree("move", R"({"type": "Sequence", "children": [
        {"type": "PickUp", "args": {"item": "Keys"}}, {"type": "MoveTo", "args": {"target": [5, 5]}},
        {"type": "Drop", "args": {"item": "Keys"}}, {"type": "MoveTo", "args": {"target": [9, 5]}},
        {"type": "Drop", "args": {"item": "Keys"}}]})");
    Trial trial(sketch.soldier("A", {0, 0}, "move"));
    trial.finish();
    EXPECT_THAT(trial.positionOf("Keys"), isWithin(0.1, 5, 5));
    EXPECT_EQ(trial.story("A").back(), "move failed");
}

TEST(IsCarrying, HoldsFromPickingUpUntilTheItemIsSwitchedOff) {
    Sketch sketch = keysOnTheGround();
    sketch.tree("guard", R"({"type": "Sequence", "children": [
        {"type": "Inverter", "children": [{"type": "IsCarrying", "args": {"item": "Keys"}}]},
        {"type": "PickUp", "args": {"item": "Keys"}},
        {"type": "ReactiveSequence", "children": [
            {"type": "IsCarrying", "args": {"item": "Keys"}}, {"type": "Wait", "args": {"seconds": 50}}]}]})");
    Trial trial(sketch.soldier("A", {0, 0}, "guard"));
    trial.runTo(8).command(SetProperty{"Keys", "active", false}).finish();
    EXPECT_THAT(trial.story("A", EventKind::ActionCancelled), ElementsAre("cancelled Wait"));
    EXPECT_NEAR(trial.time(), 8, 0.3);
}

bool sees(std::string_view moreOfKeys, std::string_view moreOfHut, Meters range = 50) {
    Sketch sketch;
    sketch
        .object(fmt::format(R"({{"name": "Keys", "prefab": "keys", "position": [0, 20]{}}})",
                            moreOfKeys))
        .object(fmt::format(R"({{"name": "Hut", "prefab": "building", {}}})", moreOfHut))
        .soldier("B", {3, 20})
        .tree(
            "look",
            fmt::format(R"({{"type": "CanSeeObject", "args": {{"target": "Keys", "range": {}}}}})",
                        range));
    Trial trial(sketch.soldier("A", {0, 0}, "look"));
    return trial.finish().story("A").back() == "look succeeded";
}

TEST(CanSeeObject, NeedsRangeAndAClearLine) {
    const std::string aside = R"("position": [20, 10])";
    EXPECT_TRUE(sees("", aside));
    EXPECT_FALSE(sees("", aside, 19));
    EXPECT_FALSE(sees("", R"("position": [0, 10])"));
    EXPECT_TRUE(sees("", R"("position": [0, 10], "active": false)"));
    EXPECT_TRUE(sees("", R"("position": [0, 3], "size": [9, 1, 1])")) << "over a low wall";
    EXPECT_FALSE(sees(R"(, "active": false)", aside));
    EXPECT_FALSE(sees(R"(, "carrier": "B")", aside));
}

/// The count, the list and the nearest that a query gives to someone at [60, 0] who faces west.
std::string findings(std::string_view type, std::string_view args) {
    Sketch sketch;
    const auto hut = [&sketch](std::string_view name, Vec2 at, bool active = true) {
        sketch.object(fmt::format(
            R"({{"name": "{}", "prefab": "building", "position": [{}, {}], "size": [6, 6, 3], "active": {}}})",
            name, at.x, at.y, active));
    };
    hut("East", {40, -10});
    hut("Far", {0, 70});
    hut("Mid", {0, 12});
    hut("Off", {20, 10}, false);
    hut("West", {-40, 10});
    sketch.object(R"({"name": "Road", "prefab": "road", "points": [[-80, 0], [80, 0]]})");
    sketch.tree(
        "find",
        fmt::format(R"({{"type": "Sequence", "children": [
        {{"type": "{}", "args": {{{}}}, "out": {{"count": "n", "objects": "all", "nearest": "one"}}}},
        {{"type": "Wait", "args": {{"seconds": 9}}}}]}})",
                    type, args),
        R"({"n": {"type": "number"}, "all": {"type": "list[entity]"}, "one": {"type": "entity"}})");
    Trial trial(sketch.soldier("A", {60, 0}, "find", R"("heading": 270)"));
    trial.runTo(0.1);
    std::string text = fmt::format("{} {} {}", trial.variable("A", "n"), trial.variable("A", "all"),
                                   trial.variable("A", "one"));
    std::erase_if(text, [](char letter) { return letter == '"' || letter == ' '; });
    return text;
}

TEST(FindAlongRoute, ListsActiveObjectsInOrderAlongIt) {
    const auto along = [](std::string_view more) {
        return findings("FindAlongRoute", fmt::format(R"("route": "Road", {})", more));
    };
    EXPECT_EQ(along(R"("kind": "building")"), "3[West,Mid,East]East");
    EXPECT_EQ(along(R"("kind": "building", "side": "left")"), "2[West,Mid]Mid");
    EXPECT_EQ(along(R"("kind": "building", "within": 8)"), "2[West,East]East");
    EXPECT_EQ(along(R"("kind": "soldier")"), "0[]null");
}

TEST(FindInSector, ListsWhatIsAheadByDistance) {
    const auto inSector = [](std::string_view more) {
        return findings("FindInSector", fmt::format(R"("kind": "building", {})", more));
    };
    EXPECT_EQ(inSector(R"("range": 200)"), "3[East,Mid,West]East");
    EXPECT_EQ(inSector(R"("range": 95, "angle": 360)"), "3[East,Mid,Far]East");
    EXPECT_EQ(inSector(R"("direction": 320, "angle": 20)"), "1[Far]Far");
    EXPECT_EQ(inSector(R"("direction": 90)"), "0[]null");
}

} // namespace
} // namespace sandtable
