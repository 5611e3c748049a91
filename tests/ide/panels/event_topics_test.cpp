#include "ide/panels/event_topics.h"
#include "support/sketch.h"

namespace sandtable::ide {
namespace {

TEST(Milestones, HaveTheNamedStepsOfUnitsButNotOfSoldiers) {
    Sketch sketch;
    sketch.tree("plan", R"({"type": "Sequence", "children": [
        {"type": "Wait", "name": "Pause", "args": {"seconds": 0.1}},
        {"type": "MoveTo", "args": {"target": [0, 2]}},
        {"type": "MoveTo", "name": "Advance", "args": {"target": [0, 4]}}]})");
    sketch.object(R"({"name": "Squad", "prefab": "squad", "commander": "A",
                      "behaviors": [{"file": "plan.tree.json"}]})");
    sketch.soldier("A", {0, 0}, {}, R"("parent": "Squad")").soldier("B", {2, 0}, "plan");
    Trial trial(sketch);
    std::vector<Event> events = trial.finish().eventsOf(std::nullopt);
    std::erase_if(events, [&](const Event& event) {
        return !isAbout(event, EventTopic::Milestones, *trial.setup().scenario);
    });
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events.front().entity, trial.id("A"));
    EXPECT_EQ(events.front().label.node.view(), "Advance");
}

TEST(Milestones, LeaveOutSingleDeathsShellsAndTeamLeaders) {
    const Scenario scenario{
        .objects = {{.name = "IED", .kind = ObjectKind::Ied},
                    {.name = "Man", .kind = ObjectKind::Person},
                    {.name = "Squad", .kind = ObjectKind::Unit},
                    {.name = "Team", .kind = ObjectKind::Unit, .echelon = Echelon::Team},
                    {.name = "Truck", .kind = ObjectKind::Vehicle}}};
    const auto counts = [&](EventKind kind, const char* entity, const char* unit = "") {
        const Event event{
            .kind = kind, .entity = scenario.find(entity), .details = Json::Object{{"unit", unit}}};
        return isAbout(event, EventTopic::Milestones, scenario);
    };
    EXPECT_TRUE(counts(EventKind::Death, "Truck"));
    EXPECT_FALSE(counts(EventKind::Death, "Man"));
    EXPECT_TRUE(counts(EventKind::Detonation, "IED"));
    EXPECT_FALSE(counts(EventKind::Detonation, "Man"));
    EXPECT_TRUE(counts(EventKind::TookCommand, "Man", "Squad"));
    EXPECT_FALSE(counts(EventKind::TookCommand, "Man", "Team"));
}

} // namespace
} // namespace sandtable::ide
