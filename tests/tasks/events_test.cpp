#include "support/nodes.h"
#include "transfer/htn_twin.h"
#include "world/notices.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* eventVariables =
    R"({"who": {"type": "entity"}, "where": {"type": "position"}, "what": {"type": "place"}})";

std::string ring(std::string_view more = "") {
    return leaf("RaiseEvent", fmt::format(R"({{"event": "bell", "to": "A"{}}})", more));
}

std::string awaitBell(std::string_view more = "") {
    return leaf("WaitForEvent", fmt::format(R"({{"event": "bell"{}}})", more),
                R"("out": {"subject": "who", "position": "where", "place": "what"})");
}

/// A runs `listening`, and B `ringing`, in ticks of a second.
Sketch belfry(const std::string& listening, const std::string& ringing) {
    Sketch sketch;
    sketch.setting("tick", "1").setting("duration", "20");
    sketch.tree("listen", listening, eventVariables).tree("ring", ringing);
    return sketch.soldier("A", {0, 0}, "listen").soldier("B", {5, 0}, "ring");
}

/// What is logged, which must be the same with HTNs.
std::vector<std::string> heardIn(const Sketch& sketch) {
    const auto setup = sketch.compile();
    EXPECT_EQ(differenceIn(compareRuns(setup, htnTwinOf(*setup), 1, sharedTiles())), "");
    return Trial(setup).finish().logs();
}

TEST(Events, AWaitTellsWhoAndWhere) {
    EXPECT_THAT(heardIn(belfry(inSequence({awaitBell(), say("{time} {who} {where} {what}")}),
                               inSequence({waitFor(3), ring()}))),
                ElementsAre("6 B [5, 0] B"));
    EXPECT_THAT(heardIn(belfry(inSequence({awaitBell(), say("{who} {where} {what}")}),
                               ring(R"(, "about": [7, 8])"))),
                ElementsAre("None [7, 8] [7, 8]"));
}

TEST(Events, AnEarlierOneCountsOnlyIfAskedFor) {
    const auto late = [](std::string_view more) {
        return heardIn(belfry(inSequence({waitFor(5), awaitBell(more), say("heard")}), ring()));
    };
    EXPECT_THAT(late(""), IsEmpty());
    EXPECT_THAT(late(R"(, "within": 3)"), IsEmpty());
    EXPECT_THAT(late(R"(, "within": 4)"), ElementsAre("heard"));
}

TEST(Events, ALoopOfWaitsHearsEachOnceEvenOnSuccessiveTicks) {
    const std::string listening = over("Forever", {inSequence({awaitBell(), say("{who}")})});
    EXPECT_THAT(heardIn(belfry(listening, inSequence({ring(), waitFor(1), ring(R"(, "about": "A")"),
                                                      waitFor(1), ring(), waitFor(4), ring()}))),
                ElementsAre("B", "A", "B", "B"));
}

TEST(Events, OneRaisedOnEveryTickStillEndsAWait) {
    EXPECT_THAT(
        heardIn(belfry(inSequence({awaitBell(), say("{time}")}), over("Forever", {ring()}))),
        ElementsAre("3"));
}

TEST(Events, AUnitHearsItsMemberAndStandsForHim) {
    Sketch sketch;
    sketch.tree("shout", leaf("RaiseEvent", R"({"event": "bell"})"));
    sketch.tree("listen", inSequence({awaitBell(R"(, "about": "Team")"), say("{self} {who}")}),
                eventVariables);
    sketch.tree("picky", inSequence({awaitBell(R"(, "about": "A")"), say("wrong")}),
                eventVariables);
    sketch.object(R"({"name": "Team", "prefab": "team", "side": "blue", "commander": "A"})");
    const std::string member = R"("parent": "Team")";
    sketch.soldier("A", {0, 0}, "listen", member).soldier("B", {3, 0}, "shout", member);
    sketch.soldier("C", {6, 0}, "picky", member).soldier("D", {9, 0}, "listen");
    sketch.object(R"({"name": "Truck", "prefab": "truck", "side": "blue", "parent": "Team",
                      "position": [0, 20], "behaviors": [{"file": "listen.tree.json"}]})");
    EXPECT_THAT(heardIn(sketch.setting("duration", "1")), ElementsAre("A B", "Truck B"));
}

TEST(Events, HappenedWithinAndSinceLookBack) {
    const std::string lately = leaf("HappenedWithin", R"({"event": "bell", "seconds": 2})");
    EXPECT_THAT(
        heardIn(belfry(
            inSequence({say("{since('bell')}"),
                        over("Forever", {inSequence({lately, say("{time} {since('bell')}")})})}),
            inSequence({waitFor(3), ring()}))),
        ElementsAre("1000000000", "5 0", "6 1", "7 2"));
}

TEST(Events, AFloodOfOneNameLeavesTheOthersRemembered) {
    World world = Trial(belfry(waitFor(1), waitFor(1))).world();
    const ObjectId hearer(0);
    notify(world, hearer, "bell", {}, {});
    for (std::size_t shooter = 0; shooter < 2 * maxNotices; ++shooter) {
        notify(world, hearer, Happening::ShotHeard, ObjectId(shooter), {});
    }
    EXPECT_NE(lastNotice(world, hearer, "bell"), nullptr);
    EXPECT_EQ(world.awareness(hearer).notices.size(), maxNoticesOfOneName + 1);
}

TEST(Events, AWaitRewinds) {
    Trial trial(belfry(inSequence({awaitBell(), waitFor(9)}), inSequence({waitFor(3), ring()})));
    const auto hash = trial.runTo(8).hash();
    EXPECT_EQ(trial.runTo(4).variable("A", "who"), "null");
    EXPECT_EQ(trial.runTo(8).hash(), hash);
    EXPECT_EQ(trial.variable("A", "who"), R"("B")");
}

TEST(Events, ANameThatNothingRaisesGetsAWarning) {
    const auto awaiting = [](std::string_view name) {
        return leaf("WaitForEvent", fmt::format(R"({{"event": "{}"}})", name));
    };
    EXPECT_EQ(belfry(awaiting("bell"), ring()).problems(), "");
    EXPECT_EQ(belfry(awaiting("under_fire"), ring())
                  .setting("expect", R"json([{"name": "calm", "never": "happened('death')"}])json")
                  .problems(),
              "");
    EXPECT_THAT(belfry(awaiting("bel"), ring()).problems(), HasSubstr("'bell'"));
    EXPECT_THAT(belfry(when("since('underfire') < 1"), ring()).problems(),
                HasSubstr("'under_fire'"));
    EXPECT_THAT(belfry(awaiting("whistle"), ring()).problems(),
                HasSubstr("warning: nothing in the scene raises the event 'whistle'"));
    EXPECT_EQ(belfry(awaiting("whistle"), leaf("RaiseEvent", R"({"event": "{self}"})")).problems(),
              "");
}

} // namespace
} // namespace sandtable
