#include "cli/commands.h"
#include "core/json_text.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace sandtable::cli {
namespace {

using testing::HasSubstr;

/// What worked in the first release must go on working. The files in `first_release` use only what
/// that release had. If one of these tests fails, mend the product and not the files.
class FirstRelease : public testing::Test {
protected:
    FirstRelease() {
        std::filesystem::copy(bundledFolder() / "tests/cli/first_release", folder.path(),
                              std::filesystem::copy_options::recursive);
    }

    /// What a command prints. It must succeed, and say nothing but `warning` if that is given.
    static std::string outputOf(std::vector<std::string> words, const std::string& warning = {}) {
        std::string out;
        std::string err;
        Console console({.out = [&](std::string_view text) { out += text; },
                         .err = [&](std::string_view text) { err += text; },
                         .interrupted = [] { return false; }});
        EXPECT_EQ(runCommandLine(std::move(words), console), Exit::Success) << out << err;
        EXPECT_EQ(err.empty(), warning.empty()) << err;
        EXPECT_THAT(err, HasSubstr(warning));
        return out;
    }

    static Json parsed(const std::string& text) {
        Diagnostics diagnostics;
        return parseJson(text, "output", diagnostics).value_or(Json());
    }

    static void expectKeys(const Json& object, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            EXPECT_NE(object.find(key), nullptr) << key << " in " << formatJsonLine(object);
        }
    }

    ScratchFolder folder;
    std::string scene = folder / "depot.scene.json";
    std::string tree = folder / "errand.tree.json";
    std::string exported = folder / "export";
};

TEST_F(FirstRelease, ItsFilesAreSoundAndDoWhatTheyExpect) {
    outputOf({"check", folder.path(), "--json"});
    const Json report =
        parsed(outputOf({"test", scene, "--seeds", "1", "--junit", folder / "j.xml", "--json"}));
    EXPECT_EQ(report["passed"], 8);
    EXPECT_EQ(report["failed"], 0);
    expectKeys(report["expectations"].items().at(0), {"scene", "variant", "name", "passed"});
    EXPECT_THAT(folder.read("j.xml"), HasSubstr(R"(tests="8" failures="0")"));
}

TEST_F(FirstRelease, RunTakesItsFlagsAndPrintsItsKeys) {
    const Json summary =
        parsed(outputOf({"run", scene, "--seed", "2", "--until", "1", "--variant", "no hut",
                         "--set", "scene.director=A12", "--set", "grenade.position=[4, 4]", "--as",
                         "htn", "--threads", "2", "--events", folder / "events.jsonl", "--json"}));
    expectKeys(summary, {"scene", "seed", "ticks", "time", "state_hash"});
    expectKeys(summary["entities"].items().at(0),
               {"name", "side", "alive", "active", "health", "position", "heading", "activity"});
    EXPECT_THAT(folder.read("events.jsonl"),
                HasSubstr(R"({"tick":1,"time":0.05,"event":"action_started","entity":"A11",)"
                          R"("task":"PickUp","node":"PickUp","node_id":"n3","behavior":"Errand")"));
}

TEST_F(FirstRelease, AnExportFitsTheUsersAdapterAndProfile) {
    const std::string adapter = folder.read("export/adapter.py");
    outputOf({"export", tree, "--to", exported});
    EXPECT_EQ(folder.read("export/adapter.py"), adapter);
    EXPECT_THAT(folder.read("export/errand.xml"), HasSubstr("<SiteHTN"));
    std::filesystem::copy(folder / "sentry.htn.json", exported);
    outputOf({"verify", scene, "--variant", "no hut", "--against", exported});

    // The copy of the profile lacks the triggers that came later.
    const Path listener = folder.write("listener.tree.json", R"(
        {"format": "sandtable-tree", "version": 1, "name": "Listener",
         "variables": {"go": {"type": "bool", "default": false, "shared": true}},
         "root": {"type": "WaitUntil", "args": {"test": "unit.go"}}})");
    outputOf({"export", listener, "--to", exported});
    EXPECT_THAT(folder.read("export/listener.xml"), HasSubstr("UnitVariableChanged"));
}

TEST_F(FirstRelease, AnArgumentThatTheUsersAdapterLacksIsPointedOut) {
    const Path caller = folder.write("caller.tree.json", R"(
        {"format": "sandtable-tree", "version": 1, "name": "Caller",
         "root": {"type": "SendMessage", "args": {"to": "A12", "message": "go", "net": "Net"}}})");
    outputOf({"export", caller, "--to", exported},
             "adapter.py:28:1: warning: SendMessage has no parameter 'net'");
    folder.write("export/adapter.py", "def SendMessage(goal, **arguments):\n    pass\n");
    outputOf({"export", caller, "--to", exported});
}

/// The file lists each type's arguments, with a `?` after those that may be left out.
TEST_F(FirstRelease, EveryNodeTypeTakesWhatItTookAndNeedsNoMore) {
    const Json catalog = parsed(outputOf({"nodes", "--json"}));
    const Json released = parsed(folder.read("node_types.json"));
    ASSERT_GT(released.members().size(), 40U);
    for (const Json::Member& type : released.members()) {
        const auto now = std::ranges::find(catalog.items(), type.key,
                                           [](const Json& each) { return each["type"].string(); });
        ASSERT_NE(now, catalog.items().end()) << type.key;
        std::vector<Json> accepted;
        for (const Json& argument : (*now)["arguments"].items()) {
            accepted.push_back(argument["name"]);
            if (argument["required"].boolean()) {
                EXPECT_EQ(std::ranges::count(type.value.items(), argument["name"]), 1)
                    << type.key << " now needs " << argument["name"].string();
            } else {
                accepted.emplace_back(argument["name"].string() + '?');
            }
        }
        for (const Json& argument : type.value.items()) {
            EXPECT_EQ(std::ranges::count(accepted, argument), 1)
                << type.key << " took " << argument.string();
        }
    }
}

} // namespace
} // namespace sandtable::cli
