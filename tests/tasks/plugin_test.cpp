#include "support/sketch.h"
#include "tasks/plugin/plugins.h"

#include <sandtable/plugin.h>

#include <limits>

namespace sandtable {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class PluginTasks : public testing::Test {
protected:
    /// Returns the problems.
    template <void (*Declare)(plugin::Tasks&)>
    std::string load() {
        Diagnostics diagnostics;
        plugins.add([](const SandtableLoader* loader) { plugin::Tasks::load(*loader, Declare); },
                    "test.so", diagnostics);
        return toString(diagnostics);
    }

    static std::shared_ptr<const sandtable::Setup> sceneRunning(std::string_view root) {
        Sketch sketch;
        sketch.tree("t", root, R"({"n": {"type": "number", "default": 0}})");
        Diagnostics diagnostics;
        auto setup =
            compileScene(sketch.soldier("A", {0, 0}, "t").project(diagnostics),
                         Sketch::pathOf("sketch.scene.json"), standardCatalog(), diagnostics);
        return setup ? setup : throw std::runtime_error(toString(diagnostics));
    }

    Plugins plugins;
};

plugin::Progress countInPlugin(plugin::Call& call) {
    const plugin::Value before = call.state("sum");
    const double sum = (before.isNone() ? 0 : before.number()) + call.random();
    call.setState("sum", sum);
    call.setResult("sum", sum);
    return call.elapsed() < call.argument("seconds").number() ? plugin::Progress::running()
                                                              : plugin::Progress::done();
}

void declareCounter(plugin::Tasks& tasks) {
    const auto start = [](plugin::Call& call) {
        call.order("MoveTo", {{"target", plugin::Position{0, 50}}});
        return plugin::Progress::running();
    };
    const auto stop = [](plugin::Call& call) { call.order("Log", {{"message", "stopped"}}); };
    tasks.add(plugin::Task::lastingAction("Count", start, countInPlugin, stop)
                  .argument("seconds", "number", "", {{"default", 4}})
                  .result("sum", "number", ""));
}

TEST_F(PluginTasks, StateAndOrdersRewindAndEndWithTheTask) {
    ASSERT_EQ(load<declareCounter>(), "");
    const auto setup = sceneRunning(R"({"type": "Sequence", "children": [
        {"type": "Count", "out": {"sum": "n"}}, {"type": "Wait", "args": {"seconds": 20}}]})");
    Trial trial(setup);
    const std::uint64_t midway = trial.runTo(2).hash();
    const std::string sum = trial.runTo(10).variable("A", "n");
    EXPECT_NEAR(std::stod(sum), 40, 12); // Eighty draws.
    EXPECT_NEAR(trial.positionOf("A").y, 5, 2);
    EXPECT_THAT(trial.logs(), Contains(HasSubstr("stopped")).Times(1));

    EXPECT_EQ(trial.runTo(2).hash(), midway);
    EXPECT_EQ(trial.runTo(10).variable("A", "n"), sum);
    EXPECT_NE(Trial(setup, 2).runTo(10).variable("A", "n"), sum);
}

plugin::Progress misbehaveInPlugin(plugin::Call& call) {
    call.order("Log", {{"message", "too soon"}});
    switch (static_cast<int>(call.argument("how").number())) {
    case 0: throw std::logic_error("out of \xFF luck");
    case 1: throw 7; // NOLINT(misc-throw-by-value-catch-by-reference)
    case 2: return plugin::Progress::failed(call.argument("how").text());
    case 3: return plugin::Progress::failed(call.argument("hwo").text());
    case 4: call.order("Teleport"); break;
    case 5: call.setResult("x", std::numeric_limits<double>::quiet_NaN()); break;
    case 6: call.setResult("x", plugin::Value::object("Nobody")); break;
    case 7: call.setState("x", 1); break;
    case 8: call.setResult("x", std::string(maxTextBytes + 1, 'x')); break;
    case 9:
        call.setResult("x", plugin::Value::list(std::vector<plugin::Value>(maxListItems + 1)));
        break;
    default: return plugin::Progress::running();
    }
    return plugin::Progress::done();
}

void declareMisbehavior(plugin::Tasks& tasks) {
    tasks.add(plugin::Task::instantAction("Slip", misbehaveInPlugin).argument("how", "number", ""));
}

TEST_F(PluginTasks, AnExceptionOrAMisuseFailsOnlyThatNodeAndLeavesNoOrder) {
    ASSERT_EQ(load<declareMisbehavior>(), "");
    const std::array causes{"out of \uFFFD luck",
                            "it threw something",
                            "expected text, not a number",
                            "it declares no argument 'hwo'",
                            "there is no built-in task 'Teleport'",
                            "a number is infinite or undefined",
                            "there is no object 'Nobody'",
                            "only a lasting action has state",
                            "a text has more than 250000 bytes",
                            "a list has more than 10000 items",
                            "only a lasting action can be running"};
    for (std::size_t how = 0; how < causes.size(); ++how) {
        Trial trial(sceneRunning(fmt::format(R"({{"type": "Selector", "children": [
            {{"type": "Slip", "args": {{"how": {}}}}},
            {{"type": "Log", "args": {{"message": "went on"}}}}]}})",
                                             how)));
        const std::vector<std::string> story = trial.runTo(1).story();
        EXPECT_THAT(story, Contains(HasSubstr(std::string("Slip: ") + causes.at(how))));
        EXPECT_THAT(story, Contains(HasSubstr("went on")));
        EXPECT_THAT(story, Not(Contains(HasSubstr("too soon"))));
    }
}

void declareBadly(plugin::Tasks& tasks) {
    tasks.add(plugin::Task::condition("Sound", countInPlugin));
    tasks.add(plugin::Task::condition("Sound", countInPlugin));
    tasks.add(plugin::Task::condition("Wait", countInPlugin));
    tasks.add(plugin::Task::condition("Odd", countInPlugin).argument("x", "banana", ""));
    tasks.add(plugin::Task::condition("Empty", nullptr));
}

TEST_F(PluginTasks, APluginWithAnyBadDeclarationGivesNoTask) {
    const std::string problems = load<declareBadly>();
    for (const char* cause :
         {"Sound has been declared already", "Wait is built in",
          "test.so: error: Odd: unknown type 'banana'", "Empty has no function"}) {
        EXPECT_THAT(problems, HasSubstr(cause));
    }
    EXPECT_EQ(standardCatalog()->find("Sound"), nullptr);
}

/// Written against the numbers of abi.h alone, as a plugin of the first release is.
void firstAbiEntry(const SandtableLoader* loader) {
    static constexpr auto text = [](std::string_view words) {
        return SandtableValue{3, 0, 0, words.data(), words.size(), nullptr, 0};
    };
    const std::array keys{text("kind"), text("instant_action")};
    const SandtableValue declaration{7, 0, 0, nullptr, 0, keys.data(), keys.size()};
    const auto run = [](const void*, std::uint32_t moment, const SandtableHost* host) {
        const std::array parts{SandtableValue{2, 3, 0, nullptr, 0, nullptr, 0}, text("by design")};
        const SandtableValue question{6, 0, 0, nullptr, 0, parts.data(), parts.size()};
        SandtableValue answer{};
        EXPECT_EQ(moment, 0U);
        EXPECT_EQ(host->request(host->context, "not yet invented", &question, &answer), 0);
        EXPECT_EQ(host->request(host->context, "finish", &question, &answer), 1);
    };
    loader->declare(loader->context, "Bare", &declaration, run, nullptr);
}

TEST_F(PluginTasks, TheFirstBinaryInterfaceStillWorks) {
    static_assert(sizeof(void*) != 8 || sizeof(SandtableValue) == 56);
    Diagnostics diagnostics;
    plugins.add(firstAbiEntry, "bare.so", diagnostics);
    ASSERT_EQ(toString(diagnostics), "");
    EXPECT_THAT(Trial(sceneRunning(R"({"type": "Bare"})")).runTo(1).story(),
                Contains(HasSubstr("by design")));
}

} // namespace
} // namespace sandtable
