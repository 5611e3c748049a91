#include "support/exporting.h"
#include "support/jython.h"

#include <random>

namespace sandtable {
namespace {

class ExportUnderJython : public testing::Test {
public:
    ScratchFolder folder;

    void SetUp() override {
        if (!hasJython()) {
            GTEST_SKIP() << jythonIsMissing;
        }
        std::filesystem::copy(bundledFolder() / "tests/transfer/goal_tracker.py", folder.path());
    }
};

/// Loading a file parses it with Java's strict parser, and compiles all of its code. Each call to
/// the adapter must then fit the function's parameters.
constexpr std::string_view compilingScript = R"py(
import ast, glob, inspect
import adapter, goal_tracker

for name in glob.glob("*.xml"):
    for node in goal_tracker.load(name).descendants():
        if node.tag == "Imports":
            exec node.text
        for call in ast.walk(ast.parse(node.text.encode("ascii"))) if node.text else ():
            owner = getattr(getattr(call, "func", None), "value", None)
            if getattr(owner, "id", None) == "adapter":
                inspect.getcallargs(getattr(adapter, call.func.attr), *call.args,
                                    **dict((word.arg, 0) for word in call.keywords))
            elif getattr(owner, "id", None) in ("st", "goal"):
                getattr(st if owner.id == "st" else goal_tracker.Goal, call.func.attr)

def log(goal, message):
    print repr(message)
adapter.Log = log
goal_tracker.Behavior("awkward.xml").run(1)
print [node.get("name") for node in goal_tracker.load("awkward.xml").descendants()
       if node.get("hasEffect")]
)py";

TEST_F(ExportUnderJython, EveryFileParsesAndCompilesAndTextStaysText) {
    Sketch sketch = guardSketch();
    sketch.tree(
        "awkward", R"json(
      {"type": "Sequence", "name": "--> <a>", "comment": "]]> -- \u0000", "children": [
        {"type": "Condition", "name": "\"\"\"\uffff", "args": {"test": "class < 2 and é != ']]>'"}},
        {"type": "Log", "name": "'\"\n&\u0001é",
         "args": {"message": "\"'\\\n]]>\u0007{é}😀{class}"}}]})json",
        R"({"class": {"type": "number", "default": 1}, "é": {"type": "text", "default": "ß"}})");
    sketch.tree("longest",
                fmt::format(R"({{"type": "Set", "args": {{"variable": "x", "value": [{}]}}}})",
                            fmt::join(std::vector(3'900, 1), ",")),
                R"({"x": {"type": "list[number]"}})");
    sketch.tree("forms", R"json({"type": "WaitUntil", "args": {"test":
        "since('wounded') < since(unit, 'wounded') and unit.go == unit.parent.go"}})json",
                R"({"go": {"type": "bool", "shared": "squad"}})");
    for (const char* tree : {"guard", "awkward", "longest", "forms"}) {
        ASSERT_EQ(exportTree(sketch, tree, folder.path()), "");
    }
    for (const auto& entry : std::filesystem::directory_iterator(bundledFolder() / "trees")) {
        if (entry.path().string().ends_with(".tree.json")) {
            Diagnostics diagnostics;
            Project project = Project::around(entry.path());
            project.load(entry.path(), diagnostics);
            const auto prepared =
                prepareExport(project, entry.path(), *testCatalog(), folder.path(), diagnostics);
            ASSERT_TRUE(prepared && writeExport(*prepared, folder.path(), diagnostics))
                << toString(diagnostics);
        }
    }
    EXPECT_EQ(runJython(folder, compilingScript), R"(u'"\'\\\n]]>\x07\xdf\U0001f6001')"
                                                  "\n"
                                                  R"([u'\'"\n&\\u0001\xe9'])"
                                                  "\n");
}

constexpr std::string_view runningScript = R"py(
import adapter, goal_tracker

class Waiting(object):
    def __init__(self, goal, seconds):
        self.behavior = goal.behavior
        self.end = max(goal.behavior.after(seconds), goal.behavior.tick + 1)
    status = property(lambda self: "succeeded" if self.behavior.tick >= self.end else "running")
    def cancel(self):
        pass

def log(goal, message):
    print "%s %d %s" % (name, goal.behavior.tick, message)

def draw_number(goal, count, weights, except_, out):
    left = [n + 1 for n in range(count) if weights[n] > 0 and n + 1 not in except_]
    assert len(left) < 2 or weights[left[1] - 1] < 1e-20 * weights[left[0] - 1]
    return bool(left) and out.give({"number": left[0]})

def set_unit_variable(goal, variable, value):
    goal.behavior.written[variable.split(".")[1]] = value

adapter.DrawNumber, adapter.SetUnitVariable = draw_number, set_unit_variable
adapter.shared_by = lambda goal, level: level
adapter.unit_variable = lambda goal, holder, name, default: goal.behavior.shared.get(name, default)
adapter.Wait, adapter.Log = Waiting, log
adapter.get_time = lambda goal: goal.behavior.tick * goal_tracker.TICK
for name in open("names.txt").read().split():
    goal_tracker.Behavior(name + ".xml").run(40)
)py";

/// A branch that needs nothing of the world but a clock. Each `@` of a form takes a child.
std::string clockworkBranch(std::mt19937& random, int depth, bool calls) {
    static const std::vector<std::string_view> leaves{
        R"("Subtree", "args": {"file": "inner.tree.json", "inputs": {"n": "{6 / n}"},
                               "outputs": {"gap": "gap"}})",
        R"("Wait", "args": {"seconds": 0.5})",
        R"("Wait", "name": "Rest", "args": {"seconds": "{1 - n / 4}"})",
        R"("Log", "args": {"message": "n is {n}"})",
        R"("Log", "args": {"message": "gap and one is {gap + 1}"})",
        R"("Set", "args": {"variable": "n", "value": "{(n + 1) % 7}"})",
        R"("Set", "args": {"variable": "gap", "value": "{None if n > 3 else 1 / n}"})",
        R"("Condition", "args": {"test": "time % 2 < 1"})",
        R"("Condition", "args": {"test": "gap < 0.6"})",
        R"("WaitUntil", "args": {"test": "time % 1.5 > 1 or gap < 0.3"})",
        R"("WaitUntil", "args": {"test": "unit.total % 4 != 3"})",
        R"("SetUnitVariable", "args": {"variable": "total", "value": "{unit.total + n}"})",
        R"("Scripted", "args": {"returns": "RSF"})"};
    static const std::vector<std::string_view> forms{
        R"("Sequence", "children": [@, @, @])", R"("Sequence", "name": "Rest", "children": [@, @])",
        R"("Selector", "children": [@, @])", R"("ReactiveSequence", "children": [@, @])",
        R"("ReactiveSelector", "children": [@, @])", R"("SequenceWithMemory", "children": [@, @])",
        R"("Parallel", "args": {"successes": 2}, "children": [@, @, @])",
        R"("IfThenElse", "children": [@, @, @])",
        R"("Repeat", "args": {"times": "{n}"}, "children": [@])",
        R"("Retry", "args": {"times": 2}, "children": [@])",
        // Weights so far apart that the order of the draws is as good as certain.
        R"("WeightedRandom", "args": {"weights": ["{n % 2}", 1e-30, 1e-60]}, "children": [@, @, @])",
        R"("ForEach", "args": {"variable": "gap", "items": [0.5, "{1 / n}", 2]}, "children": [@])",
        R"("Hold", "args": {"seconds": 0.75}, "children": [@])", R"("Inverter", "children": [@])",
        R"("Timeout", "args": {"seconds": "{gap}"}, "children": [@])",
        R"("Cooldown", "args": {"seconds": 1}, "children": [@])"};
    const std::size_t first = calls ? 0 : 1;
    const std::string_view form = depth == 0 || random() % 6 == 0
                                      ? leaves[first + (random() % (leaves.size() - first))]
                                      : forms[random() % forms.size()];
    std::string json = R"({"type": )";
    for (const char c : form) {
        json += c == '@' ? clockworkBranch(random, depth - 1, calls) : std::string(1, c);
    }
    return json + "}";
}

TEST_F(ExportUnderJython, RandomTreesLogWhatTheyLogInSandtable) {
    constexpr std::string_view variables = R"({"n": {"type": "number", "default": 1, "input": true},
                                               "gap": {"type": "number", "output": true},
        "total": {"type": "number", "default": 0, "shared": true}})";
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp)
    Sketch sketch;
    sketch.setting("tick", "0.25").setting("duration", "10");
    sketch.tree("inner", clockworkBranch(random, 2, false), variables);
    std::vector<std::string> names;
    for (int i = 0; i < 30; ++i) {
        const std::string& name = names.emplace_back(fmt::format("t{}", i));
        sketch.tree(name,
                    R"({"type": "Forever", "children": [{"type": "Sequence", "children": [
                        {"type": "ForceSuccess", "children": [)" +
                        clockworkBranch(random, 3, true) + R"(]},
                        {"type": "Set", "args": {"variable": "n", "value": "{(n + 1) % 7}"}},
                        {"type": "Log", "args": {"message": "lap {n} {gap} {unit.total}"}}]}]})",
                    variables);
        sketch.soldier(name, {3 * i, 0}, name);
    }
    Trial trial(sketch);
    trial.finish();
    std::string expected;
    for (const std::string& name : names) {
        ASSERT_EQ(exportTree(sketch, name, folder.path()), "");
        for (const Event& event : trial.eventsOf(EventKind::Log, name)) {
            expected +=
                fmt::format("{} {} {}\n", name, event.tick, event.details["message"].string());
        }
    }
    ASSERT_GT(std::ranges::count(expected, '\n'), 300);
    folder.write("names.txt", fmt::format("{}", fmt::join(names, " ")));
    EXPECT_EQ(runJython(folder, runningScript), expected);
}

} // namespace
} // namespace sandtable
