#include "cli/commands.h"
#include "support/maze_project.h"

#include <gmock/gmock.h>

namespace sandtable::cli {
namespace {

using testing::HasSubstr;

/// All that it prints.
std::string printedFor(std::vector<std::string> words, Exit expected = Exit::Success) {
    std::string text;
    const auto keep = [&](std::string_view more) { text += more; };
    Console console({.out = keep, .err = keep});
    EXPECT_EQ(runCommandLine(std::move(words), console), expected) << text;
    return text;
}

TEST(TrainCommand, WritesAPolicyWithWhichTheScenePassesAndVerifies) {
    MazeProject maze;
    const Path plan = maze.plan(R"("method": "q_learning")");
    const Path scene = maze / "maze.scene.json";
    EXPECT_THAT(printedFor({"test", scene}, Exit::BadInput), HasSubstr("maze.policy.json"));
    EXPECT_THAT(printedFor({"train", plan, "--to", maze.path()}), HasSubstr("place 1: Right"));
    EXPECT_THAT(printedFor({"test", scene}), HasSubstr("1 passed"));
    EXPECT_THAT(printedFor({"verify", scene}), HasSubstr("identical over 5 ticks"));
    EXPECT_THAT(printedFor({"check", maze.path()}), HasSubstr("5 files checked: 0 errors"));
}

TEST(TrainCommand, KeepsTheCommentsOfThePolicyThatItReplaces) {
    MazeProject maze;
    const std::vector<std::string> train{"train", maze.plan(R"("method": "q_learning")"), "--to",
                                         maze.path()};
    printedFor(train);
    const std::string first = maze.read("maze.policy.json");
    maze.write("maze.policy.json", "// Approved.\n{\n\"x-draft\": 1, // Gone.\n" + first.substr(2));
    EXPECT_THAT(printedFor(train), HasSubstr("no place for the comment // Gone."));
    EXPECT_EQ(maze.read("maze.policy.json"), "// Approved.\n" + first);
}

TEST(TrainCommand, ALearnerThatNamesNoFileIsNotTheOneToTrain) {
    for (const char* file : {R"("")", "3", R"("a\u0000")"}) {
        MazeProject maze;
        std::string tree = maze.read("maze.tree.json");
        const std::string named = R"("maze.policy.json")";
        maze.write("maze.tree.json", tree.replace(tree.find(named), named.size(), file));
        EXPECT_THAT(
            printedFor({"train", maze.plan(R"("method": "q_learning")"), "--to", maze.path()},
                       Exit::BadInput),
            HasSubstr("no LearnedSelector"));
    }
}

TEST(TrainCommand, LeavesThePolicyAloneIfThePlanIsWrong) {
    MazeProject maze;
    maze.write("maze.policy.json", "mine");
    EXPECT_THAT(printedFor({"train", maze.plan(R"("method": "magic")"), "--to", maze.path()},
                           Exit::BadInput),
                HasSubstr("no method 'magic'"));
    EXPECT_EQ(maze.read("maze.policy.json"), "mine");
}

} // namespace
} // namespace sandtable::cli
