#pragma once

#include "support/nodes.h"
#include "support/scratch_folder.h"

namespace sandtable {

/// A puzzle with one answer: the attribute `place` reaches 0.75 only by Left, Right, Left in a row.
class MazeProject : public ScratchFolder {
public:
    MazeProject() {
        using namespace nodes;
        const auto turning = [](const char* name, double at) {
            const std::string args = fmt::format(
                R"({{"attribute": "place", "by": "{{0.25 if attribute('place') % 0.5 == {} else -1}}"}})",
                at);
            return named(name, inSequence({leaf("ChangeAttribute", args), waitFor(1)}));
        };
        write("maze.tree.json",
              fmt::format(R"({{"format": "sandtable-tree", "version": 1, "root": {}}})",
                          over("Forever", {over("LearnedSelector",
                                                {turning("Right", 0.25), turning("Left", 0)},
                                                R"({"file": "maze.policy.json",
                                                    "observes": {"place": "{4 * attribute('place')}"}})")})));
        write("maze.human.json",
              R"({"format": "sandtable-human", "version": 1, "attributes": {"place": 0}})");
        write("maze.scene.json", R"({"format": "sandtable-scene", "version": 1,
            "duration": 5, "tick": 0.5, "terrain": {"size": [20, 20]},
            "end": "attribute('A', 'place') == 0.75",
            "expect": [{"eventually": "attribute('A', 'place') == 0.75", "within": 3}],
            "objects": [{"name": "A", "prefab": "soldier", "profile": "maze.human.json", "position": [0, 0],
                         "behaviors": [{"file": "maze.tree.json"}]}]})");
    }

    /// `keys` come on the second line.
    Path plan(std::string_view keys, std::string_view rewards = forSpeed) {
        return write("maze.training.json",
                     fmt::format(R"({{"format": "sandtable-training", "version": 1,)"
                                 R"( "scene": "maze.scene.json", "policy": "maze.policy.json",)"
                                 "\n{}, \"rewards\": {}}}",
                                 keys, rewards));
    }

private:
    static constexpr std::string_view forSpeed =
        R"([{"when": "attribute('A', 'place') == 0.75", "amount": "10 - time"}])";
};

} // namespace sandtable
