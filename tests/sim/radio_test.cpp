#include "support/nodes.h"
#include "support/replaying.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A runs `talk`. Near and Far listen on the Net, 30 and 90 m away, and Off has no radio.
Sketch onTheAir(const std::string& talk, std::string_view net) {
    Sketch sketch;
    sketch.object(fmt::format(R"({{"name": "Net", "prefab": "radio_net", {}}})", net));
    sketch.object(R"({"name": "Team", "prefab": "team", "nets": ["Net"]})");
    sketch.tree("talk", talk)
        .tree("listen", inSequence({leaf("WaitForMessage", R"({"message": "hi"})"),
                                    say("{self} at {time}")}));
    sketch.soldier("A", {0, 0}, "talk", R"("nets": ["Net"])").soldier("Off", {5, 0});
    sketch.soldier("Near", {30, 0}, "listen", R"("parent": "Team")");
    return sketch.soldier("Far", {90, 0}, "", R"("parent": "Team")").setting("duration", "20");
}

std::string radioTo(std::string_view to) {
    return leaf("SendMessage", fmt::format(R"({{"to": {}, "message": "hi", "net": "Net"}})", to));
}

TEST(Radio, ANetDelaysAMessageAndSaysWhoMissedItAndWhy) {
    const Sketch sketch = onTheAir(radioTo(R"(["Team", "Off"])"), R"("range": 50, "delay": 2)");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("Near at 2.1"));
    EXPECT_THAT(timedStory(trial, EventKind::MessageReceived),
                ElementsAre("2.05 Near: received 'hi' from A on Net"));
    EXPECT_THAT(timedStory(trial, EventKind::MessageLost),
                ElementsAre("0.05 Far: missed 'hi' from A: out of range, at 90 m",
                            "0.05 Off: missed 'hi' from A: Off is not on Net"));
    expectFaithfulReplays(sketch, 1);
}

TEST(Radio, WithNoNetAMessageIsInstantAndSure) {
    Trial trial(onTheAir(leaf("SendMessage", R"({"to": "Team", "message": "hi"})"),
                         R"("range": 1, "loss": 1)"));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("Near at 0.1"));
}

TEST(Radio, ANetStandsForAllWhoAreOnItAndARunWaitsForIt) {
    Trial trial(
        onTheAir(leaf("SendMessage", R"({"to": "Net", "message": "hi"})"), R"("delay": 3)"));
    trial.command(SetProperty{"Near", "active", false}).finish();
    EXPECT_THAT(timedStory(trial, EventKind::MessageReceived),
                ElementsAre("3.05 Far: received 'hi' from A on Net"));
}

TEST(Radio, ANetThatIsSwitchedOffCarriesNothing) {
    Trial trial(onTheAir(radioTo(R"("Near")"), R"("active": false)"));
    EXPECT_THAT(trial.finish().story("Near"), Contains(HasSubstr("Net is switched off")));
    EXPECT_THAT(trial.logs(), IsEmpty());
}

TEST(Radio, LosesItsShareByTheSeed) {
    const Sketch sketch =
        onTheAir(over("Repeat", {radioTo(R"("Far")")}, R"({"times": 300})"), R"("loss": 0.3)");
    const auto losses = [&](Seed seed) {
        return timedStory(Trial(sketch, seed).finish(), EventKind::MessageLost);
    };
    const std::vector<std::string> first = losses(1);
    EXPECT_NEAR(static_cast<double>(first.size()), 90, 25);
    EXPECT_NE(first, losses(2));
    expectFaithfulReplays(sketch, 7);
}

TEST(Radio, ASuccessorGetsTheRadioAndWhatWasOnItsWay) {
    Sketch sketch = onTheAir(
        inSequence({radioTo(R"("Chief")"), waitFor(3), radioTo(R"("Deputy")")}), R"("delay": 2)");
    sketch.object(R"({"name": "HQ", "prefab": "team", "commander": "Chief"})");
    sketch.soldier("Chief", {0, 9}, "", R"("parent": "HQ", "nets": ["Net"])");
    sketch.soldier("Deputy", {3, 9}, "", R"("parent": "HQ")");
    Trial trial(sketch);
    trial.runTo(1).command(SetProperty{"Chief", "health", 0}).finish();
    EXPECT_THAT(timedStory(trial, EventKind::MessageReceived),
                ElementsAre("2.05 Deputy: received 'hi' from A on Net",
                            "5.05 Deputy: received 'hi' from A on Net"));
    EXPECT_THAT(trial.story("Chief"), Contains("missed 'hi' from A: out of action"));
}

TEST(Radio, AReportGivesAnEnemysPlaceAsItWasAndItsAge) {
    Sketch sketch = onTheAir(
        inSequence({waitFor(1), leaf("ReportContacts", R"({"to": "Blind", "net": "Net"})")}),
        R"("delay": 4)");
    sketch.tree("ponder",
                inSequence({over("ReactiveSelector", {leaf("KnowsOfEnemy"), waitFor(15)}),
                            say("{last_known(self, 'Foe')} {floor(contact_age(self, 'Foe'))}")}));
    sketch.soldier("Blind", {0, -9}, "ponder", R"("nets": ["Net"], "sight_range": 0)");
    sketch.object(R"({"name": "Foe", "prefab": "red_soldier", "position": [0, 60]})");
    sketch.setting("director",
                   R"([{"name": "a", "at": 2, "do": [{"set": {"Foe.position": [9, 70]}}]}])");
    EXPECT_THAT(Trial(sketch).finish().logs(), ElementsAre("[0, 60] 4"));
    expectFaithfulReplays(sketch, 3);
}

TEST(ObserveAndReport, ReportsAtIntervalsOrOnceEvenWithASlowEye) {
    const auto reports = [](bool again) {
        Sketch sketch = onTheAir(waitFor(1), R"("loss": 0)");
        sketch.soldier("Scout", {-9, 0}, "",
                       fmt::format(R"("detection_delay": 1, "field_of_view": 60,
                           "field_of_regard": 120, "behaviors": [{{
                           "file": "observe_and_report.tree.json",
                           "args": {{"report_to": "Off", "interval": 7, "again": {}}}}}])",
                                   again));
        sketch.object(R"({"name": "Foe", "prefab": "red_soldier", "position": [30, 60]})");
        expectFaithfulReplays(sketch, 5);
        return Trial(sketch).finish().eventsOf(EventKind::MessageReceived, "Off").size();
    };
    EXPECT_EQ(reports(true), 3);
    EXPECT_EQ(reports(false), 1);
}

TEST(Radio, NetsMustNameNets) {
    Sketch sketch = onTheAir(waitFor(1), R"("loss": 0)");
    EXPECT_THAT(sketch.soldier("B", {9, 9}, "", R"("nets": ["Team"])").problems(),
                HasSubstr("'nets' must name an object of kind net, but 'Team' is of kind unit"));
}

} // namespace
} // namespace sandtable
