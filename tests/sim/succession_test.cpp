#include "support/nodes.h"
#include "support/replaying.h"
#include "world/command_chain.h"
#include "world/notices.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A Platoon that runs `plan`: PL and PSG, a Squad of SL, ASL and R, and an empty Detail. A `chore`
/// takes four seconds.
Sketch platoonRunning(const std::string& plan) {
    Sketch sketch;
    sketch.object(R"({"name": "Platoon", "prefab": "platoon", "commander": "PL", "second": "PSG",
                      "behaviors": [{"file": "plan.tree.json"}]})");
    sketch.object(R"({"name": "Squad", "prefab": "squad", "parent": "Platoon", "commander": "SL",
                      "second": "ASL"})");
    sketch.object(R"({"name": "Detail", "prefab": "detachment", "parent": "Platoon"})");
    sketch.soldier("PL", {0, 9}, "", R"("parent": "Platoon")");
    sketch.soldier("PSG", {3, 9}, "", R"("parent": "Platoon")");
    sketch.soldier("SL", {0, 0}, "", R"("parent": "Squad")");
    sketch.soldier("ASL", {3, 0}, "", R"("parent": "Squad")");
    sketch.soldier("R", {6, 0}, "", R"("parent": "Squad")");
    return sketch.tree("plan", plan).tree("chore", inSequence({waitFor(4), say("{self} did it")}));
}

Sketch killing(Sketch sketch, std::string_view who, Seconds when) {
    return sketch.setting(
        "director",
        fmt::format(R"([{{"name": "kill", "at": {}, "do": [{{"kill": {}}}]}}])", when, who));
}

std::string squadChore(std::string_view more) {
    return inSequence(
        {leaf("GiveBehaviorAndWait",
              fmt::format(R"({{"to": "Squad", "file": "chore.tree.json", {}}})", more)),
         say("{self} goes on at {time}")});
}

TEST(Succession, WaitsOutliveTheDeathOfEitherLeader) {
    const Sketch sketch =
        killing(platoonRunning(squadChore(R"("in_unit": "commander")")), R"(["PL", "SL"])", 2);
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("ASL did it", "PSG goes on at 4.15"));
    EXPECT_THAT(timedStory(trial, EventKind::TookCommand),
                ElementsAre("2 PSG: took command of Platoon from PL",
                            "2 ASL: took command of Squad from SL"));
    const Notice* notice = lastNotice(trial.world(), trial.id("PSG"), "took_command");
    ASSERT_NE(notice, nullptr);
    EXPECT_EQ(notice->subject, trial.id("PL"));
    EXPECT_EQ(notice->at, 40);
    expectFaithfulReplays(sketch, 1);
}

TEST(Succession, ALeaderShotInMidTickDoesNotFailTheWait) {
    Sketch sketch = platoonRunning(squadChore(R"("in_unit": "commander")"));
    sketch.object(R"({"name": "rifle", "prefab": "rifle", "damage": 500, "hit_chance": [[0, 1]]})");
    sketch.tree("snipe", leaf("Engage", R"({"target": "SL"})"));
    sketch.object(R"({"name": "Sniper", "prefab": "red_soldier", "position": [0, -30],
                      "behaviors": [{"file": "snipe.tree.json"}]})");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("ASL did it", "PL goes on at 4.15"));
    EXPECT_EQ(trial.eventsOf(EventKind::TookCommand).at(0).tick,
              trial.eventsOf(EventKind::Death, "SL").at(0).tick);
    expectFaithfulReplays(sketch, 0.5);
}

TEST(Succession, AUnitThatDiesOutEndsItsSuperiorsWait) {
    Trial trial(killing(platoonRunning(squadChore(R"("in_unit": "commander")")), R"("Squad")", 2));
    EXPECT_THAT(trial.finish().story("PL"),
                Contains("GiveBehaviorAndWait failed: Squad is out of action"));
    EXPECT_THAT(trial.story("SL"), Contains("stopped chore: nobody is left in Squad"));
    EXPECT_LT(trial.time(), 3);
}

TEST(Succession, AWaitForABehaviorFollowsItToTheSuccessorOrFails) {
    const Sketch sketch = platoonRunning(inSequence(
        {leaf("GiveBehavior",
              R"({"to": "Squad", "in_unit": "commander", "file": "chore.tree.json"})"),
         leaf("WaitForBehavior", R"({"who": "Squad", "behavior": "chore"})"), say("after")}));
    EXPECT_THAT(Trial(killing(sketch, R"("SL")", 2)).finish().logs(),
                ElementsAre("ASL did it", "after"));
    EXPECT_THAT(Trial(killing(sketch, R"("Squad")", 2)).finish().story("PL"),
                Contains("WaitForBehavior failed: nobody that it names is in action"));
}

TEST(Succession, AWaitCanGoOnDespiteLosses) {
    const Sketch sketch = platoonRunning(squadChore(R"("despite_losses": true)"));
    EXPECT_THAT(Trial(killing(sketch, R"("R")", 2)).finish().logs(),
                ElementsAre("SL did it", "ASL did it", "PL goes on at 4.15"));
    EXPECT_THAT(Trial(killing(sketch, R"("Squad")", 2)).finish().story("PL"),
                Contains("GiveBehaviorAndWait failed: all of them are out of action"));
}

TEST(Succession, UnreadMessagesPassOnButNoneTwice) {
    const std::string take = leaf("TakeMessage", R"({"message": "news"})");
    Sketch sketch = platoonRunning(
        inSequence({waitFor(3), over("Repeat", {inSequence({take, say("{self}: {event.n}")})})}));
    const auto send = [](std::string_view to, int number) {
        return leaf(
            "SendMessage",
            fmt::format(R"({{"to": "{}", "message": "news", "data": {{"n": {}}}}})", to, number));
    };
    sketch.tree("tell", inSequence({send("Platoon", 1), send("PL", 2)}))
        .soldier("X", {9, 9}, "tell");
    EXPECT_THAT(Trial(killing(sketch, R"("PL")", 2)).finish().logs(),
                ElementsAre("PSG: 1", "PSG: 2"));
}

TEST(Succession, AMessageThatAWaitHadJustClaimedIsNotLost) {
    Sketch sketch = platoonRunning(inSequence(
        {leaf("WaitForMessage", R"({"message": "news"})"), say("{self} read {event.n}")}));
    sketch.tree("tell",
                leaf("SendMessage", R"({"to": "Platoon", "message": "news", "data": {"n": 7}})"));
    EXPECT_THAT(Trial(killing(sketch.soldier("X", {9, 9}, "tell"), R"("PL")", 0.1)).finish().logs(),
                ElementsAre("PSG read 7"));
}

TEST(Succession, OneWhoCommandsTwoUnitsRunsTheSameBehaviorForEach) {
    Sketch sketch = platoonRunning(
        leaf("GiveBehavior",
             R"({"to": ["Platoon", "Squad"], "in_unit": "commander", "file": "lead.tree.json"})"));
    sketch.tree("lead", inSequence({waitFor(4), say("{self} led {unit}")}));
    EXPECT_THAT(Trial(killing(sketch, R"(["PL", "PSG"])", 2)).finish().logs(),
                UnorderedElementsAre("SL led Squad", "SL led Platoon"));
}

TEST(Strength, AReserveCountsOnceItIsSwitchedOn) {
    Sketch sketch = platoonRunning(waitFor(9));
    sketch.soldier("Spare", {9, 0}, "", R"("parent": "Squad", "active": false)");
    sketch.setting("director", R"([{"name": "a", "at": 1, "do": [{"kill": "R"}]},
                                   {"name": "b", "at": 2, "do": [{"spawn": "Spare"}]},
                                   {"name": "c", "at": 3, "do": [{"remove": "Spare"}]}])");
    Trial trial(sketch);
    const auto strengthAt = [&trial](Seconds time) {
        return strengthOf(*trial.setup().scenario, trial.runTo(time).world(), trial.id("Squad"));
    };
    EXPECT_EQ(strengthAt(0), 1);
    EXPECT_EQ(strengthAt(1), 2.0 / 3);
    EXPECT_EQ(strengthAt(2), 0.75);
    EXPECT_EQ(strengthAt(3), 0.5);
}

TEST(Detachments, HaveACommanderAndAStrengthOfTheirOwnUntilTheyRejoin) {
    Sketch sketch = platoonRunning(inSequence(
        {leaf("Detach", R"({"who": ["SL", "R"], "into": "Detail"})"), waitFor(2),
         say("{leader_of('Squad')} {strength('Squad')}, {leader_of('Detail')} "
             "{strength('Detail')}"),
         leaf("Rejoin", R"({"who": "Detail"})"), waitFor(1),
         say("{leader_of('Squad')} {round(strength('Squad') * 3)}, {leader_of('Detail')}")}));
    sketch = killing(sketch, R"("R")", 1);
    EXPECT_EQ(sketch.problems(), "");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("ASL 1, SL 0.5", "SL 2, None"));
    EXPECT_THAT(trial.story("SL", EventKind::Reassigned),
                ElementsAre("joined Detail from Squad", "joined Squad from Detail"));
    expectFaithfulReplays(sketch, 1.5);
}

TEST(Detachments, TakeUpTheirBehaviorWhenFilledAndDropItWhenEmptied) {
    Sketch sketch = platoonRunning(inSequence({leaf("Detach", R"({"who": "R", "into": "Guard"})"),
                                               waitFor(1), leaf("Rejoin", R"({"who": "R"})")}));
    sketch.object(
        R"({"name": "Guard", "prefab": "detachment", "behaviors": [{"file": "chore.tree.json"}]})");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().story("R"), Contains("began chore"));
    EXPECT_THAT(trial.story("R"), Contains("stopped chore: nobody is left in Guard"));
    EXPECT_THAT(trial.logs(), IsEmpty());
}

TEST(Detachments, AGuardOnMembershipReplans) {
    Sketch sketch = platoonRunning(
        inSequence({leaf("GiveBehavior", R"({"to": "R", "file": "watch.tree.json"})"), waitFor(2),
                    leaf("Detach", R"({"who": "Squad", "into": "Detail"})")}));
    sketch.tree("watch", inSequence({over("ReactiveSelector",
                                          {when("unit.parent.name == 'Detail'"), waitFor(9)}),
                                     say("moved by {time}")}));
    EXPECT_THAT(Trial(sketch).finish().logs(), ElementsAre("moved by 2.1"));
    expectFaithfulReplays(sketch, 1);
}

TEST(Detachments, AUnitCannotJoinAPartOfItself) {
    Trial trial(platoonRunning(leaf("Detach", R"({"who": "Platoon", "into": "Squad"})")));
    EXPECT_THAT(trial.finish().story("PL"), Contains(HasSubstr("which is a part of it")));
    EXPECT_THAT(trial.eventsOf(EventKind::Reassigned), IsEmpty());
}

TEST(Detachments, RejoinUntanglesUnitsThatHaveChangedPlaces) {
    Sketch sketch = platoonRunning(inSequence(
        {leaf("Detach", R"({"who": "Squad", "into": "Loose"})"), waitFor(0.1),
         leaf("Detach", R"({"who": "Platoon", "into": "Squad"})"), waitFor(0.1), leaf("Rejoin")}));
    Trial trial(sketch.object(R"({"name": "Loose", "prefab": "detachment"})"));
    EXPECT_EQ(trial.finish().eventsOf(EventKind::Reassigned).size(), 4);
    EXPECT_EQ(trial.body("Squad").unit, trial.id("Platoon"));
    EXPECT_FALSE(trial.body("Platoon").unit);
}

TEST(Halves, AreLedByTheCommanderAndTheNextInRank) {
    Trial trial(platoonRunning(inSequence({say("{first_half('Squad')} {second_half('Squad')}"),
                                           say("{first_half(unit)} {second_half(unit)}"),
                                           say("{first_half('R')} {second_half('R')}")})));
    EXPECT_THAT(trial.finish().logs(),
                ElementsAre("[SL, R] [ASL]", "[PL, SL, ASL] [PSG, R]", "[R] []"));
}

} // namespace
} // namespace sandtable
