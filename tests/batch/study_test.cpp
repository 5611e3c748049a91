#include "batch/cause.h"
#include "batch/report/analysis.h"
#include "batch/report/report.h"
#include "batch/runner.h"
#include "core/json_text.h"
#include "model/suffixes.h"
#include "record/recording/database.h"
#include "study/suite.h"
#include "support/race_study.h"
#include "terrain/tile_cache.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RaceStudy : public testing::Test {
protected:
    std::shared_ptr<const Study> load() {
        auto loaded = loadStudy(file, diagnostics);
        if (!loaded) {
            throw std::runtime_error(toString(diagnostics));
        }
        return loaded;
    }

    void edit(const Path& name, const std::string& from, const std::string& to) {
        std::string text = folder.read(name);
        folder.write(name, text.replace(text.find(from), from.size(), to));
    }

    std::vector<RunResult> resultsIn(const char* name, const StudyRunOptions& options = {}) {
        const auto study = load();
        EXPECT_TRUE(runStudy(*study, folder / name, options, diagnostics)) << toString(diagnostics);
        return readResults(*study, folder / name, diagnostics).value_or(std::vector<RunResult>());
    }

    ScratchFolder folder;
    Path file = writeRaceStudy(folder);
    Diagnostics diagnostics;
};

TEST_F(RaceStudy, EachRunIsMeasuredAndJudged) {
    const std::vector<RunResult> results = resultsIn("out");
    ASSERT_EQ(results.size(), 24U);
    EXPECT_NEAR(results[0].measures[0].value_or(0), 18.0 / 3, 1);
    EXPECT_THAT(std::span(results[0].measures).subspan(1), ElementsAre(1, std::nullopt, 1, 1));
    EXPECT_EQ(results[6].status, RunResult::Status::Failed);
    EXPECT_EQ(std::tuple(results[6].expectation, results[6].failedAt, results[6].subject),
              std::tuple("in time", 12, "A"));
    EXPECT_NEAR(results[0].casualties.at(0).position.y, 20, 1);
    EXPECT_EQ(results[0].coverage.at("go.tree.json"), "11110");

    const auto study = load();
    RunResult direct = runTrial(*study, study->sceneChangesOf(7), {}, [] { return false; });
    direct.run = 7;
    EXPECT_EQ(results[6], direct) << "storing it loses nothing";

    const Analysis analysis(*study, results);
    EXPECT_EQ(analysis.tally(), "24 runs: 18 passed, 6 failed");
    const PairedDifference pause = analysis.pairedOn(1, 0).at(0);
    EXPECT_NEAR(pause.difference.mean, 4, 0.06);
    EXPECT_EQ(std::pair(pause.difference.count, pause.higher), std::pair(12UL, 12UL));
    EXPECT_EQ(analysis.effectOf(2, 0).shareExplained, 0);
    EXPECT_GT(analysis.effectOf(1, 0).shareExplained, 0.5);
    EXPECT_THAT(reportOn(*study, results),
                testing::AllOf(HasSubstr("<td>Give up</td>"), HasSubstr("4 of 5")));
}

TEST_F(RaceStudy, AnOutlierIsFound) {
    std::vector<RunResult> results = resultsIn("out");
    const auto study = load();
    EXPECT_THAT(Analysis(*study, results).outliersOf(0), testing::IsEmpty());
    results[9].measures[0] = 60;
    EXPECT_THAT(Analysis(*study, results).outliersOf(0), ElementsAre(&results[9]));
}

TEST_F(RaceStudy, ThreadsChangeNothingAndEachTileIsBuiltOnce) {
    const auto study = load();
    const auto ofOneRun = makeTileCache();
    runTrial(*study, study->sceneChangesOf(1), {.tiles = ofOneRun}, [] { return false; });
    const StudyRunOptions many{.threads = 4};
    EXPECT_EQ(resultsIn("many", many), resultsIn("one"));
    EXPECT_GT(ofOneRun->misses(), 0U);
    EXPECT_EQ(many.tiles->misses(), ofOneRun->misses());
}

TEST_F(RaceStudy, MoreSeedsOnlyAddRunsAndOtherChangesAreRefusedByName) {
    resultsIn("out");
    writeRaceStudy(folder, 4);
    edit("race.scene.json", R"("duration")", R"("variants": {"other": {}}, "duration")");
    EXPECT_EQ(runStudy(*load(), folder / "out", {}, diagnostics), 8U);
    edit("go.tree.json", "no way", "lost");
    EXPECT_FALSE(runStudy(*load(), folder / "out", {}, diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("What differs: go.tree.json\n"));
    EXPECT_TRUE(discardResults(folder / "out", {}, diagnostics));
    EXPECT_EQ(runStudy(*load(), folder / "out", {}, diagnostics), 32U);
}

TEST_F(RaceStudy, ARunThatCannotStartIsARowWithItsCause) {
    edit("race.study.json", "[3, 2]", "[3, 200]");
    const std::vector<RunResult> results = resultsIn("out");
    EXPECT_THAT(toString(diagnostics),
                HasSubstr("race.study.json:2:19: warning: some runs cannot start"));
    EXPECT_EQ(results.at(4).status, RunResult::Status::Error);
    EXPECT_THAT(results.at(4).cause, HasSubstr("'walk_speed' must be from 0.1 to 100"));
}

TEST_F(RaceStudy, WhatTheSceneLacksIsRefusedBeforeAnyRun) {
    for (const auto& [from, to, problem] : std::vector<std::array<std::string, 3>>{
             {"A.walk_speed", "A.walk_sped",
              "race.study.json:2:19: error: no property 'walk_sped'"},
             {"count('death')", "count('deaht')", "did you mean 'death'"},
             {"count('death')", "'B'.health", "has no object 'B'"},
             {"count('death')", "'A'.position", "must be a number or a bool"},
             {"race.scene", "other.scene", "cannot find 'other.scene.json'"}}) {
        writeRaceStudy(folder);
        edit("race.study.json", from, to);
        Diagnostics found;
        EXPECT_FALSE(loadStudy(file, found));
        EXPECT_THAT(toString(found), HasSubstr(problem));
    }
}

TEST_F(RaceStudy, AProfileBesideTheStudyComesBeforeTheLibrarys) {
    const Path own = folder.write("studies/veteran.human.json",
                                  R"({"format": "sandtable-human", "version": 1})");
    file = folder.write("studies/s.study.json",
                        R"({"format": "sandtable-study", "scene": "race.scene.json",
        "factors": [{"name": "who", "path": "A.profile", "levels": ["veteran.human.json"]}]})");
    EXPECT_NE(load()->project.find(own), nullptr);

    folder.write("profiles/x.human.json", folder.read(own));
    file = folder.write("s.study.json",
                        R"({"format": "sandtable-study", "scene": "scenes/in.scene.json",
        "factors": [{"name": "who", "path": "A.profile", "levels": ["profiles/x.human.json"]}]})");
    folder.write("scenes/in.scene.json", folder.read("race.scene.json"));
    EXPECT_THAT(load()->sceneChangesOf(1).settings,
                ElementsAre(R"(A.profile="profiles/x.human.json")"))
        << "the spelling is in the hash of stored results";
}

TEST_F(RaceStudy, AnotherReleasesRunsAreReadAndMergedButNotAddedTo) {
    for (const std::size_t number : {1, 2}) {
        const Shard shard{number, 2};
        runStudy(*load(), folder / "out", {.shard = shard}, diagnostics);
        Database(folder / "out" / shard.fileName(), Database::Mode::Study)
            .run({"UPDATE inputs SET hash = '0.0.9' WHERE name = 'the release of Sandtable'"});
    }
    EXPECT_TRUE(mergeShards(*load(), folder / "out", diagnostics)) << toString(diagnostics);
    const std::vector<RunResult> old = resultsIn("out");
    EXPECT_EQ(old, resultsIn("new"));

    writeRaceStudy(folder, 4);
    EXPECT_FALSE(runStudy(*load(), folder / "out", {}, diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("Sandtable 0.0.9 and "));
    EXPECT_FALSE(runStudy(*load(), folder / "out", {.shard = Shard{1, 3}}, diagnostics));
    EXPECT_EQ(readResults(*load(), folder / "out", diagnostics), old);
}

TEST_F(RaceStudy, AMergeNamesEachShardThatIsMissingUnfinishedOrOfAnotherStudy) {
    const auto runShard = [&](std::size_t number) {
        return runStudy(*load(), folder / "out", {.shard = Shard{number, 4}}, diagnostics);
    };
    writeRaceStudy(folder, 1);
    runShard(2);
    edit("race.study.json", "time > 99", "time > 98");
    runShard(3);
    writeRaceStudy(folder);
    runShard(1);
    Diagnostics problems;
    EXPECT_FALSE(mergeShards(*load(), folder / "out", problems));
    EXPECT_THAT(toString(problems),
                testing::AllOf(HasSubstr("shard 2 of 4 is unfinished: it lacks 4"),
                               HasSubstr("shard-3-of-4.sqlite: error: these results do not match "
                                         "the study. What differs: the measures"),
                               HasSubstr("shard 4 of 4 is missing"),
                               testing::Not(HasSubstr("shard-1"))));
    discardResults(folder / "out", Shard{3, 4}, diagnostics);
    EXPECT_THAT((std::array{runShard(1), runShard(2), runShard(3), runShard(4)}),
                ElementsAre(0, 4, 6, 6));
    EXPECT_TRUE(mergeShards(*load(), folder / "out", diagnostics)) << toString(diagnostics);
    EXPECT_EQ(readResults(*load(), folder / "out", diagnostics), resultsIn("whole"));
}

TEST_F(RaceStudy, NoRunIsRepeatedBetweenTheWholeAndItsShards) {
    writeRaceStudy(folder, 1);
    EXPECT_EQ(runStudy(*load(), folder / "out", {}, diagnostics), 8U);
    writeRaceStudy(folder, 3);
    EXPECT_EQ(runStudy(*load(), folder / "out", {.shard = Shard{1, 2}}, diagnostics), 8U);
    EXPECT_EQ(runStudy(*load(), folder / "out", {}, diagnostics), 8U);
    EXPECT_TRUE(mergeShards(*load(), folder / "out", diagnostics)) << toString(diagnostics);
    EXPECT_EQ(readResults(*load(), folder / "out", diagnostics), resultsIn("whole"));
}

TEST_F(RaceStudy, ACellThatDoesNotSuitItsFactorIsNamed) {
    file = folder.write(
        "a.study.json",
        R"({"format": "sandtable-study", "scene": "race.scene.json", "design": {"csv": "rows.csv"},
        "factors": [{"name": "speed", "path": "A.walk_speed"}, {"name": "health", "path": "A.health", "range": [1, 9]}]})");
    for (const auto& [rows, problem] :
         {std::pair("1,1\nn/a,2", "rows.csv:3:1: error: 'speed' must be a number, not n/a"),
          std::pair("1,10",
                    "rows.csv:2:3: error: 'health' must be a number from 1 to 9, not 10")}) {
        folder.write("rows.csv", std::string("speed,health\n") + rows);
        Diagnostics found;
        EXPECT_FALSE(loadStudy(file, found));
        EXPECT_THAT(toString(found), HasSubstr(problem));
    }
}

TEST_F(RaceStudy, TwoProgramsCannotWriteOneFile) {
    const auto study = load();
    Diagnostics second;
    writeResults(
        *study, folder / "out", {},
        [&](ResultsFile& /*file*/) { runStudy(*study, folder / "out", {}, second); }, diagnostics);
    EXPECT_THAT(toString(second), HasSubstr("another program is writing"));
}

TEST_F(RaceStudy, TheCauseIsTheFactorsThatAreNeededAndItsVariantFails) {
    const auto study = load();
    const auto never = [] { return false; };
    const FailureCause cause = findCause(*study, 16, never, diagnostics).value_or(FailureCause());
    EXPECT_THAT(cause.needed, ElementsAre(0, 1));
    EXPECT_THAT(
        describe(cause, *study),
        HasSubstr("needs speed = 2, pause = 4.\nThe rest can be as the scene has them: color"));
    edit("race.scene.json", R"("duration")",
         fmt::format(R"("variants": {{"late": {}}}, "duration")",
                     formatJsonLine(variantFor(cause, *study))));
    Project project = Project::around(study->scene);
    project.load(study->scene, diagnostics);
    std::array suites{
        Suite(compileScene(project, study->scene, standardCatalog(), diagnostics, {"late"}))};
    runSuites(suites, {});
    EXPECT_EQ(suites[0].scores.at(0).failures.at(0).seed, 2U);
    EXPECT_EQ(toString(diagnostics), "");
    EXPECT_FALSE(findCause(*study, 1, never, diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("run 1 meets every expectation"));
}

TEST_F(RaceStudy, ANamesakeOfTheFailedExpectationIsNotTheSameFailure) {
    edit("race.scene.json", R"("expect": [)",
         R"("expect": [{"name": "in time", "never": "distance('A', [0, 20]) < 2", "within": 8},)");
    const auto study = load();
    const auto never = [] { return false; };
    ASSERT_EQ(runTrial(*study, study->sceneChangesOf(9), {}, never).expectation, "in time");
    EXPECT_THAT(findCause(*study, 16, never, diagnostics).value_or(FailureCause()).needed,
                ElementsAre(0, 1));
}

TEST_F(RaceStudy, ARangeOfFractionsForAWholePropertyGetsAHint) {
    edit("race.study.json", R"("A.walk_speed", "levels": [3, 2])",
         R"("Hut.floors", "range": [1, 2], "steps": 3)");
    load();
    EXPECT_THAT(toString(diagnostics), HasSubstr(R"(if it has "whole": true)"));
}

TEST_F(RaceStudy, ASpreadsheetGivesPointsAndATreeBesideTheStudyIsFound) {
    folder.write(
        "studies/idle.tree.json",
        R"({"format": "sandtable-tree", "root": {"type": "Wait", "args": {"seconds": 1}}})");
    folder.write(
        "studies/rows.csv",
        "\xEF\xBB\xBFPlan;\r\n;\r\nspeed;tree\r\n2,5;go.tree.json\r\n2,5;idle.tree.json\r\n");
    file = folder.write(
        "studies/a.study.json",
        R"({"format": "sandtable-study", "scene": "race.scene.json", "design": {"csv": "rows.csv"},
        "factors": [{"name": "speed", "path": "A.walk_speed"}, {"name": "tree", "path": "A.behaviors.0.file"}]})");
    const std::vector<RunResult> results = resultsIn("out");
    EXPECT_THAT(load()->sceneChangesOf(2).settings,
                ElementsAre("A.walk_speed=2.5", R"(A.behaviors.0.file="studies/idle.tree.json")"));
    EXPECT_EQ(std::pair(results.at(0).status, results.at(1).status),
              std::pair(RunResult::Status::Passed, RunResult::Status::Failed));
}

TEST(BundledStudies, AreSoundAndTheirFirstRunsHaveEveryMeasure) {
    for (const char* name : {"overwatch_or_wedge", "patrol_sensitivity"}) {
        Diagnostics diagnostics;
        const auto study =
            loadStudy(bundledFolder() / "studies" / (std::string(name) + studySuffix), diagnostics);
        ASSERT_EQ(toString(diagnostics), "");
        const RunResult result =
            runTrial(*study, study->sceneChangesOf(1), {}, [] { return false; });
        EXPECT_THAT(result.measures, testing::Each(testing::Ne(std::nullopt))) << name;
        EXPECT_FALSE(result.casualties.empty()) << name;
    }
}

} // namespace
} // namespace sandtable
