#include "counting_sketch.h"
#include "debug/timeline/moment_expectation.h"
#include "study/expectations.h"

namespace sandtable {
namespace {

bool passesIn(Sketch sketch, const Json& expectation) {
    const auto setup = sketch.setting("expect", formatJsonLine(Json::Array{expectation})).compile();
    const Verdict verdict = checkExpectations(setup, 1, sharedTiles()).at(0);
    EXPECT_EQ(verdict.warning, "");
    return verdict.passed;
}

TEST(MomentExpectation, PassesOnItsRunAndFailsOnceTheBehaviorIsChanged) {
    Trial trial(countingSketch());
    trial.runTo(20);
    Replay replay(trial.history());
    const std::vector<MomentSubject> subjects{"A",
                                              "Team",
                                              trial.eventsOf(EventKind::Log).at(0),
                                              trial.eventsOf(EventKind::ActionFinished).at(0),
                                              watchOfA("self.position.y"),
                                              watchOfA("self.position"),
                                              watchOfA("moving(unit)"),
                                              Watch{"count('log')"}};
    for (const MomentSubject& subject : subjects) {
        const auto made = expectationOfMoment(replay, subject, trial.tick());
        ASSERT_TRUE(std::holds_alternative<Json>(made)) << std::get<Fault>(made).reason;
        const Json& expectation = std::get<Json>(made);
        EXPECT_TRUE(passesIn(countingSketch(), expectation)) << formatJsonLine(expectation);
        EXPECT_FALSE(passesIn(countingSketch(30), expectation)) << formatJsonLine(expectation);
    }
}

TEST(MomentExpectation, AWatchOfTheOpeningBehaviorsMakesOneThatPasses) {
    Trial trial(countingSketch());
    trial.runTo(5);
    Replay replay(trial.history());
    const auto made = expectationOfMoment(replay, Watch{"count('behavior_started')"}, trial.tick());
    EXPECT_TRUE(passesIn(countingSketch(), std::get<Json>(made)));
}

TEST(MomentExpectation, RefusesWhatATestCannotSee) {
    Trial trial(countingSketch());
    trial.runTo(1).command(SetSceneVariable{"alarm", 1}).runTo(2);
    Replay replay(trial.history());
    const auto refusalOf = [&](const MomentSubject& subject) {
        return std::get<Fault>(expectationOfMoment(replay, subject, trial.tick())).reason;
    };
    EXPECT_THAT(refusalOf(watchOfA("n")), testing::HasSubstr("its variables"));
    EXPECT_THAT(refusalOf(watchOfA("'open")), testing::HasSubstr("no value"));
    EXPECT_THAT(refusalOf(trial.eventsOf(EventKind::Command).at(0)),
                testing::HasSubstr("no commands"));
}

TEST(MomentExpectation, EveryKindOfEventInASampleMakesOneThatPasses) {
    Trial trial(sample("basic_engage"));
    trial.finish();
    Replay replay(trial.history());
    std::map<EventKind, Event> lastOfKind;
    for (const Event& event : trial.eventsOf(std::nullopt)) {
        lastOfKind[event.kind] = event;
    }
    ASSERT_GT(lastOfKind.size(), 6);
    Scene scene = *trial.setup().project.find<Scene>(trial.setup().file);
    Json expected;
    for (const auto& [kind, event] : lastOfKind) {
        expected.push(std::get<Json>(expectationOfMoment(replay, event, 0)));
    }
    scene.settings.set("expect", expected);
    Project project = trial.setup().project;
    project.put(trial.setup().file, scene);
    Diagnostics diagnostics;
    const auto setup = compileScene(project, trial.setup().file, testCatalog(), diagnostics);
    ASSERT_NE(setup, nullptr) << toString(diagnostics);
    for (const Verdict& verdict : checkExpectations(setup, 1, sharedTiles())) {
        EXPECT_TRUE(verdict.passed) << explain(verdict);
    }
}

} // namespace
} // namespace sandtable
