#include "sim/pilot_calls.h"
#include "sim/player_orders.h"
#include "study/played_variant.h"
#include "support/nodes.h"
#include "transfer/htn_twin.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;
using Said = Directive::Kind;

Json jsonOfPilot(std::string_view text) {
    Diagnostics ignored;
    return parseJson(text, "", ignored).value_or(Json());
}

Drive played(Directive::Kind kind, const std::string& task = {}, std::string_view args = "{}") {
    return {"player", {{kind, "A", "it", task, jsonOfPilot(args)}}};
}

Sketch onHisWay() {
    return Sketch()
        .setting("duration", "30")
        .tree("main", inSequence({say("off at {time}"), goTo(0, 90)}))
        .object(R"({"name": "Pair", "prefab": "team", "side": "blue", "commander": "B"})")
        .soldier("A", {0, 0}, "main", R"("parent": "Pair")")
        .soldier("B", {5, 0}, "", R"("parent": "Pair")");
}

void playAround(Trial& trial) {
    trial.runTo(2)
        .command(played(Said::Take))
        .command(played(Said::Order, "MoveTo", R"({"target": [-9, 3]})"));
    trial.runTo(12).command(played(Said::HandBack));
}

TEST(Pilot, HoldsTheBehaviorsWhichThenStartOverAsTreesAndAsHtns) {
    const auto trees = onHisWay().compile();
    for (const auto& setup : {trees, htnTwinOf(*trees)}) {
        Trial trial(setup);
        playAround(trial);
        EXPECT_LT(glm::distance(trial.positionOf("A"), Vec2(-9, 3)), 0.5);
        EXPECT_THAT(trial.finish().logs(), ElementsAre("off at 0.05", "off at 12.05"));
        EXPECT_GT(trial.positionOf("A").y, 20);
    }
}

TEST(Pilot, RewindsAndSurvivesItsOwnEncoding) {
    Trial trial(onHisWay().compile(), 1, {.keyframeInterval = 16});
    playAround(trial);
    const std::uint64_t end = trial.finish().hash();
    EXPECT_EQ(trial.runTo(5).world().pilots.size(), 1);
    EXPECT_EQ(trial.finish().hash(), end);
    const Command command =
        Drive("x", {{Said::Order, "A", "i", "Wait", jsonOfPilot(R"({"seconds": 1})"), "So."}});
    EXPECT_EQ(commandFromJson(toJson(command)), command);
}

TEST(Pilot, AClickMeansWhatSuitsItsModeAndItsObject) {
    Trial trial(onHisWay().object(
        R"({"name": "Foe", "prefab": "soldier", "side": "red", "position": [0, 50]})"));
    trial.command(played(Said::Take));
    const auto tasksOf = [&trial](ClickMode mode, std::string_view clicked) {
        const std::vector<Directive> directives =
            directivesForClick(*trial.frame(), trial.id("A"), mode, {0, 50}, trial.id(clicked));
        trial.command(Drive("player", directives));
        std::vector<std::string> tasks(directives.size());
        std::ranges::transform(directives, tasks.begin(), &Directive::task);
        return tasks;
    };
    EXPECT_THAT(tasksOf(ClickMode::Run, ""), ElementsAre("MoveTo"));
    EXPECT_THAT(tasksOf(ClickMode::Look, "Foe"), ElementsAre("WatchSector"));
    EXPECT_THAT(tasksOf(ClickMode::Fire, "Foe"), ElementsAre("LookAt", "Engage"));
    EXPECT_THAT(tasksOf(ClickMode::Fire, "B"), ElementsAre("Suppress"));
}

TEST(Pilot, AnyTreeOrHtnThatLooksForHisOrdersObeysThem) {
    for (const char* task : {"WaitForMessage", "TakeMessage", "HasMessage"}) {
        const auto lookingFor = [task](std::string_view message) {
            return onHisWay()
                .tree("main", leaf(task, fmt::format(R"({{"message": "{}"}})", message)))
                .compile();
        };
        EXPECT_FALSE(anyoneObeysOrders(*lookingFor("news"))) << task;
        EXPECT_TRUE(anyoneObeysOrders(*lookingFor("order"))) << task;
        EXPECT_TRUE(anyoneObeysOrders(*htnTwinOf(*lookingFor("order")))) << task;
    }
}

TEST(Pilot, RefusesWhatCannotBeOrdered) {
    Trial trial(onHisWay());
    const auto refusalOf = [&trial](const Drive& drive) {
        Diagnostics diagnostics;
        EXPECT_FALSE(trial.give(drive, diagnostics));
        return toString(diagnostics);
    };
    EXPECT_THAT(refusalOf(played(Said::Order, "Surrender")), HasSubstr("has not been taken over"));
    trial.command(played(Said::Take));
    EXPECT_THAT(refusalOf(played(Said::Order, "Sequence")), HasSubstr("part of a tree"));
    EXPECT_THAT(refusalOf(played(Said::Order, "MoveTo")),
                HasSubstr("'target' of MoveTo: it must be"));
    EXPECT_THAT(refusalOf(played(Said::Order, "Wait", R"({"seconds": -1})")),
                HasSubstr("'seconds'"));
    EXPECT_THAT(refusalOf(played(Said::Order, "Wait", R"({"secs": 1})")),
                HasSubstr("no argument 'secs'"));
}

TEST(Pilot, LeavesHisLeadersFormationAndRejoinsIt) {
    Trial trial(
        Sketch()
            .tree("lead", leaf("MoveInFormation", R"({"target": [0, 60]})"))
            .object(R"({"name": "Pair", "prefab": "team", "side": "blue", "commander": "B"})")
            .soldier("A", {0, 0}, "", R"("parent": "Pair")")
            .soldier("B", {5, 0}, "lead", R"("parent": "Pair")"));
    const Vec2 left = trial.runTo(5).command(played(Said::Take)).runTo(7).positionOf("A");
    EXPECT_EQ(trial.runTo(30).positionOf("A"), left);
    EXPECT_GT(trial.positionOf("B").y, left.y + 15);
    EXPECT_GT(trial.command(played(Said::HandBack)).finish().positionOf("A").y, 45);
}

TEST(Pilot, StartsOnlyTheLastOfATicksOrdersForOneChannel) {
    Trial trial(onHisWay());
    const Json there = jsonOfPilot(R"({"target": [9, 9]})");
    trial
        .command(Drive("x", {{Said::Take, "A"},
                             {Said::Order, "A", "1", "MoveTo", there},
                             {Said::Order, "A", "2", "Face", there}}))
        .step();
    EXPECT_THAT(trial.story("A", EventKind::ActionStarted), ElementsAre(HasSubstr("Face")));
    EXPECT_EQ(trial.world().pilots.front().feedback.at(0).reason,
              Text("displaced by a later order"));
}

TEST(Pilot, LosesHisOrdersWhenHeFalls) {
    Trial trial(onHisWay());
    trial.command(played(Said::Take)).command(played(Said::Order, "Wait", R"({"seconds": 99})"));
    trial.runTo(1).command(SetProperty{"A", "health", 0}).finish();
    EXPECT_TRUE(trial.world().agent(trial.id("A")).orders.empty());
    EXPECT_LT(trial.time(), 2);
}

Json anyArgumentFor(const Parameter& parameter) {
    const std::map<TypeKind, Json> byKind{{TypeKind::Number, 1},    {TypeKind::Text, "main"},
                                          {TypeKind::Entity, "B"},  {TypeKind::Unit, "Pair"},
                                          {TypeKind::Route, "Way"}, {TypeKind::Group, "Pair"},
                                          {TypeKind::Place, "B"},   {TypeKind::Any, 1}};
    const auto found = byKind.find(parameter.type.kind);
    return parameter.form == Parameter::Form::File ? "main.tree.json"
           : found != byKind.end()                 ? found->second
                                                   : Json();
}

TEST(Pilot, CanOrderEveryTaskThatNeedsNoVariablesAndHearsHowItEnds) {
    const auto setup =
        onHisWay().object(R"({"name": "Way", "prefab": "route", "points": [[0, 2]]})").compile();
    std::vector<std::string> refused;
    for (const NodeType& type : testCatalog()->types()) {
        Json args;
        for (const Parameter& parameter : type.parameters) {
            if (parameter.required ||
                (!parameter.insteadOf.empty() && args[parameter.insteadOf].isNull())) {
                args.set(parameter.name, anyArgumentFor(parameter));
            }
        }
        Trial trial(setup);
        Diagnostics diagnostics;
        if (!trial.command(played(Said::Take))
                 .give(played(Said::Order, type.type, formatJsonLine(args)), diagnostics)) {
            refused.insert(refused.end(), type.control == Control::Task ? 1 : 0, type.type);
            continue;
        }
        std::size_t feedback = 0;
        while (trial.time() < 3 && trial.step()) {
            feedback += trial.world().pilots.front().feedback.size();
        }
        EXPECT_EQ(feedback + static_cast<std::size_t>(std::ranges::count_if(
                                 trial.world().agent(trial.id("A")).orders, isPilots)),
                  1)
            << type.type;
    }
    EXPECT_THAT(refused, ElementsAre("Condition", "Set"));
}

TEST(Pilot, APlayedRunBecomesAVariantThatDoesTheSame) {
    Trial trial(onHisWay(), 7);
    playAround(trial);
    trial.runTo(15);
    const Json variant = std::get<Json>(variantReplaying(*trial.history(), trial.world()));
    const auto again = onHisWay()
                           .setting("variants", formatJsonLine(Json::Object{{"Played", variant}}))
                           .compile({.variant = "Played"});
    EXPECT_EQ(again->firstSeed, 7);
    EXPECT_EQ(again->expectations.size(), 2);
    Trial replayed(again, 7);
    EXPECT_EQ(replayed.finish().positionOf("A"), trial.positionOf("A"));
    EXPECT_EQ(replayed.logs(), trial.logs());
}

} // namespace
} // namespace sandtable
