#include "core/json_text.h"
#include "support/random_choices.h"
#include "support/under_jython.h"

#include <random>

namespace sandtable {
namespace {

using testing::HasSubstr;

std::vector<std::string> bundledStems(const char* folder, std::string_view suffix) {
    std::vector<std::string> stems;
    for (const auto& entry : std::filesystem::directory_iterator(bundledFolder() / folder)) {
        if (entry.path().string().ends_with(suffix)) {
            stems.push_back(stemOf(entry.path()));
        }
    }
    std::ranges::sort(stems);
    return stems;
}

/// A scene's variants count only if they bring a behavior that no run so far has. The longest
/// scenes are cut short, since Jython walks slowly.
TEST_F(UnderJython, EveryLibraryTreeGivesItsOrders) {
    std::vector<JythonRequest> requests;
    std::set<Path> programs;
    for (const std::string& scene : bundledStems("scenes", ".scene.json")) {
        if (scene == "meu") {
            continue; // Its trees all run in smaller scenes, and Jython would take minutes.
        }
        const auto base = sample(scene);
        std::vector<std::string> variants = variantsOf(*base->project.find<Scene>(base->file));
        variants.emplace(variants.begin());
        const std::vector<std::string> cut(base->scenario->duration > 600 ? 1 : 0,
                                           "scene.duration=240");
        for (const std::string& variant : variants) {
            const auto setup = sample(scene, {variant, cut});
            const std::size_t before = programs.size();
            programs.insert(setup->programFiles.begin(), setup->programFiles.end());
            if (programs.size() > before) {
                requests.push_back({setup});
            }
        }
    }
    const std::vector<JythonReplay> replays = replay(requests);
    std::set<std::string> exercised;
    for (std::size_t i = 0; i < replays.size(); ++i) {
        EXPECT_EQ(differenceIn(replays[i]), "") << requests[i].setup->file;
        exercised.insert(replays[i].files.begin(), replays[i].files.end());
    }
    for (const std::string& tree : bundledStems("trees", ".tree.json")) {
        EXPECT_TRUE(exercised.contains(tree + ".xml")) << tree << " gave no order in any scene";
    }
}

/// SANDTABLE_JYTHON_TREES asks for more than the usual 30.
TEST_F(UnderJython, RandomTreesGiveTheirOrdersInEveryForm) {
    const char* wanted = std::getenv("SANDTABLE_JYTHON_TREES"); // NOLINT(concurrency-mt-unsafe)
    const Seed count = wanted != nullptr ? std::stoull(wanted) : 30;
    std::vector<JythonRequest> requests;
    for (Seed seed = 0; seed < count; ++seed) {
        const auto setup = randomBehavior(seed).compile();
        requests.push_back({setup, seed});
        requests.push_back({setup, seed, {seed % 2 == 0 ? HtnForm::Plain : HtnForm::Exact, 0.5}});
    }
    const std::vector<JythonReplay> replays = replay(requests);
    for (std::size_t i = 0; i < replays.size(); ++i) {
        EXPECT_EQ(differenceIn(replays[i]), "") << "seed " << i / 2 << ", form " << i % 2;
        EXPECT_GT(replays[i].deeds, 10);
    }
}

/// As JSON. It has no braces, which would hold an expression.
std::string hostileText(std::mt19937& random) {
    static const std::vector<std::string> pieces{
        "\"",        "'",      "\"\"\"", "\\",     "\\n",
        "\\u0041",   "\n",     "\r\n",   "\t",     "]]>",
        "]]",        ">",      "--",     "<!--",   "-->",
        "<![CDATA[", "&amp;",  "&",      "<a>",    "?>",
        "%s",        "#",      "\x01",   "\x1b",   "\x7f",
        {'\0'},      "\u0085", "\u2028", "\uffff", "\ufeff",
        "é",         "Ж",      "中",     "😀",     "𝒳",
        " ",         "lambda", "print",  "None",   "\"); raise SystemExit #"};
    std::string text;
    for (auto count = 1 + (random() % 6); count > 0; --count) {
        text += pieces[random() % pieces.size()];
    }
    return formatJsonLine(text);
}

/// Each `@` takes a new text, and each `$` the one text that a message is known by.
std::string withHostileText(std::string_view form, std::mt19937& random) {
    const std::string message = hostileText(random);
    std::string json;
    for (const char c : form) {
        json += c == '@' ? hostileText(random) : (c == '$' ? message : std::string(1, c));
    }
    return json;
}

TEST_F(UnderJython, AnyTextStaysText) {
    constexpr std::string_view root = R"json(
      {"type": "Sequence", "name": @, "comment": @, "children": [
        {"type": "Log", "name": @, "comment": @, "args": {"message": @}},
        {"type": "Condition", "name": @, "comment": @, "args": {"test": "len(class + é𝒳) > 1"}},
        {"type": "SendMessage", "args": {"to": "{self}", "message": $, "data": {"print": @}}},
        {"type": "Parallel", "name": @, "children": [
          {"type": "WaitForMessage", "name": @, "args": {"message": $}, "out": {"print": "exec"}},
          {"type": "Timeout", "name": @, "args": {"seconds": 5}, "children": [
            {"type": "Wait", "name": @, "comment": @, "args": {"seconds": 0.2}}]}]},
        {"type": "Subtree", "name": @,
         "args": {"file": "é 😀&'.tree.json", "inputs": {"yield": @}}},
        {"type": "Wait", "name": @, "args": {"seconds": 0.1}},
        {"type": "Log", "args": {"message": "{exec}{class}{len(é𝒳)}{é𝒳 < class}{self}"}},
        {"type": "Goal", "name": @}]})json";
    constexpr std::string_view variables = R"({"exec": {"type": "text", "help": @},
        "class": {"type": "text", "default": @}, "é𝒳": {"type": "text", "default": @}})";
    constexpr std::size_t trees = 25;
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp)
    Sketch sketch;
    sketch.tree("é 😀&'", R"({"type": "Log", "args": {"message": "{yield}"}})",
                R"({"yield": {"type": "text", "input": true}})");
    for (std::size_t i = 0; i < trees; ++i) {
        const std::string name = fmt::format("t{}", i);
        sketch.tree(name, withHostileText(root, random), withHostileText(variables, random));
        sketch.soldier("Ж😀 ]]>'" + name, {3.0 * static_cast<double>(i), 0}, name);
    }
    const JythonReplay result = replay({{sketch.compile()}}).front();
    EXPECT_EQ(differenceIn(result), "");
    EXPECT_EQ(result.deeds, 8 * trees);
}

/// A sentry who needs an event, a poll, a timer, a default and the support module to do right.
class SentryUnderJython : public UnderJython {
public:
    std::shared_ptr<const sandtable::Setup> setup =
        Sketch()
            .tree("sentry", R"json({"type": "Sequence", "children": [
          {"type": "Wait", "id": "rest", "name": "Rest", "args": {"seconds": "{watch / 2}"}},
          {"type": "ReactiveSelector", "children": [
            {"type": "HasMessage", "args": {"message": "go"}},
            {"type": "Wait", "id": "listen", "name": "Listen", "args": {"seconds": 50}}]},
          {"type": "WaitUntil", "args": {"test": "time > 5.2"}},
          {"type": "Inverter", "children": [
            {"type": "Timeout", "args": {"seconds": 1}, "children": [
              {"type": "Wait", "id": "doze", "name": "Doze", "args": {"seconds": 40}}]}]},
          {"type": "Goal", "id": "done", "name": "Done"}]})json",
                  R"({"watch": {"type": "number", "default": 3}})")
            .tree("caller", R"({"type": "Sequence", "children": [
          {"type": "Wait", "args": {"seconds": 3}},
          {"type": "SendMessage", "args": {"to": "A", "message": "go"}}]})")
            .setting("tick", "0.5")
            .soldier("A", {0, 0}, "sentry")
            .soldier("B", {3, 0}, "caller")
            .compile();

    /// A request for a new export, with one piece of a file replaced wherever it occurs.
    JythonRequest damaged(const std::string& file, std::string_view piece,
                          std::string_view replacement) {
        const std::string name = std::to_string(exports_++);
        const Path exported = exportScene(*setup, name);
        std::string text = folder.read(exported / file);
        EXPECT_THAT(text, HasSubstr(piece));
        for (auto at = text.find(piece); at != std::string::npos;
             at = text.find(piece, at + replacement.size())) {
            text.replace(at, piece.size(), replacement);
        }
        folder.write(exported / file, text);
        return {.setup = setup, .against = exported};
    }

    /// A program in Jython's place. Its fourth argument is the file for its results.
    std::string standIn(const std::string& script) {
        const Path file = folder.write("jython", "#!/bin/sh\n" + script);
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
        return file.string();
    }

    static std::string errorFor(const JythonRequest& request, const JythonOptions& options = {}) {
        Diagnostics diagnostics;
        EXPECT_FALSE(replayUnderJython({&request, 1}, diagnostics, options));
        return toString(diagnostics);
    }

private:
    int exports_ = 0;
};

TEST_F(SentryUnderJython, DamageIsCaughtAndNamed) {
    const std::string xml = "sentry.xml";
    const std::vector<std::pair<JythonRequest, std::string>> cases{
        {damaged(xml, "seconds=50", "seconds=51"),
         "tick 4, A: ordered Wait(seconds=50) [Listen, node listen of sentry] / "
         "ordered Wait(seconds=51) [Listen, at sentry.xml:"},
        {damaged(xml, "<Python>3<", "<Python>4<"), "/ ordered Wait(seconds=2) [Rest"},
        {damaged(xml, "ActionFinished", "Nothing"), "tick 4, A: ordered Wait(seconds=50)"},
        {damaged(xml, "InboxChanged", "Nothing"), "tick 8, A: cancelled Wait(seconds=50)"},
        {damaged(xml, "\"Poll\"", "\"Nothing\""), "tick 11, A: ordered Wait(seconds=40)"},
        {damaged(xml, "TimerExpired", "Nothing"), "tick 13, A: cancelled Wait(seconds=40)"},
        {damaged(xml, "goal.achieve()", "goal.finish(True)"),
         "tick 13, A: reached its goal [Done, node done of sentry] / ended with success"},
        {damaged(xml, "message=\"go\"", "message=\"no\""), "tick 8, A: cancelled"},
        {damaged(xml, "adapter.Wait", "adapter.Tarry"), "tick 1, A: went on / raised Attribute"},
        {damaged(xml, "seconds=50", "seconds=("), "the code does not compile"},
        {damaged(xml, "</DataMap>", ""), "raised LoadError: sentry.xml:"},
        {damaged(xml, "GoalTask", "Aim"), "the profile has no element 'InterruptAim'"},
        {damaged("sandtable_support.py", "finite(left / right)", "finite(left // right)"),
         "tick 1, A: ordered Wait(seconds=1.5) [Rest, node rest of sentry] / "
         "ordered Wait(seconds=1) [Rest"}};
    std::vector<JythonRequest> requests(cases.size());
    std::ranges::transform(cases, requests.begin(), [](const auto& each) { return each.first; });
    const std::vector<JythonReplay> replays = replay(requests);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_THAT(differenceIn(replays[i]), HasSubstr(cases[i].second));
    }
}

TEST_F(SentryUnderJython, TheTrackerFollowsTheProfileAndThePollInterval) {
    Diagnostics diagnostics;
    Json profile =
        parseJson(folder.read(bundledFolder() / "assets/profiles/combatxxi.profile.json"), "",
                  diagnostics)
            .value_or(Json());
    for (const char* section : {"elements", "attributes", "events"}) {
        for (Json::Member& name : profile.find(section)->editMembers()) {
            name.value = "Our" + name.value.string();
        }
    }
    folder.write("renamed/target.profile.json", formatJson(profile));
    folder.write("polled/target.profile.json",
                 R"({"events": {"inbox_changed": "Poll", "timer": "Poll"}})");
    const Path earlier = exportScene(*setup, "earlier");
    std::filesystem::remove(earlier / "names.json");
    std::filesystem::remove(earlier / "goal_tracker.py");

    const std::vector<JythonReplay> replays =
        replay({{.setup = setup, .against = exportScene(*setup, "renamed")},
                {.setup = setup, .against = exportScene(*setup, "polled")},
                {.setup = setup, .against = earlier},
                {.setup = setup, .translation = {.pollInterval = 2}}});
    for (const JythonReplay& each : replays) {
        EXPECT_EQ(differenceIn(each), "");
        EXPECT_EQ(each.deeds, 5);
    }
    EXPECT_THAT(folder.read("renamed/sentry.xml"), HasSubstr(R"(Ourevent="OurPoll")"));
    EXPECT_GT(replays.back().ticks, replays.front().ticks);
}

TEST_F(SentryUnderJython, AnEndlessLoopIsStoppedAndNamed) {
    EXPECT_THAT(
        errorFor(damaged("sentry.xml", "goal.achieve()", "while True: pass"), {.patience = 3}),
        testing::AllOf(HasSubstr("tick 13 of A [Done, at sentry.xml:"),
                       HasSubstr("took more than 3 s")));
}

TEST_F(SentryUnderJython, SupportCodeThatDoesNotLoadIsAnError) {
    EXPECT_THAT(errorFor(damaged("sandtable_support.py", "def need(", "def need((")),
                HasSubstr("the export's Python does not load: SyntaxError"));
}

TEST_F(SentryUnderJython, AJythonThatIsMissingCrashesOrHangsIsAnError) {
    EXPECT_THAT(errorFor({setup}, {.jython = folder / "none"}), HasSubstr("apt install jython"));
    EXPECT_THAT(errorFor({setup}, {.jython = standIn("echo no memory >&2; exit 3")}),
                testing::AllOf(HasSubstr("exited with status 3"), HasSubstr("it said: no memory")));
    EXPECT_THAT(errorFor({setup}, {.jython = standIn("exec sleep 600"), .silence = 0.2}),
                HasSubstr("no sign of life for 0.2 s"));
    EXPECT_THAT(errorFor({.setup = setup, .against = folder.path()}), HasSubstr("it has no XML"));
    EXPECT_THAT(errorFor({setup}, {.jython = standIn(R"(echo '{"runs": []}' > "$4")")}),
                HasSubstr("results for 0 of 1 runs"));
}

TEST_F(SentryUnderJython, RecordingsDoNotPileUp) {
    const std::string counting =
        standIn(R"sh(echo "{\"runs\": [{\"deeds\": $(ls "${4%/*}" | grep -c jsonl)}]}" > "$4")sh");
    const std::vector<JythonRequest> requests(3, {setup});
    Diagnostics diagnostics;
    EXPECT_THAT(
        replayUnderJython(requests, diagnostics, {.jython = counting, .batchBytes = 0})
            .value_or(std::vector<JythonReplay>()),
        testing::AllOf(testing::SizeIs(3), testing::Each(testing::Field(&JythonReplay::deeds, 1))))
        << toString(diagnostics);
}

} // namespace
} // namespace sandtable
