#include "expr/python.h"
#include "support/expression_cases.h"
#include "support/jython.h"
#include "support/yard.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr std::string_view yardAdapter = R"py(
import math
import sandtable_support as st

OBJECTS = {"A11": ("entity", 3, 4), "Hut": ("entity", 0, 20), "Squad": ("unit", 10, 10),
           "Main Street": ("route", -5, 0)}
EVENT = {"count": 1, "who": u"Squad", "at": [1, 2], "urgent": True}

def object_kind(name): return OBJECTS.get(name, [None])[0]
def object_position(thing): return st.Position(*OBJECTS[thing.name][1:])
def get_self(goal): return st.entity("A11")
def get_unit(goal): return st.unit("Squad")
def get_time(goal): return 12.5
def entity_position(goal, of): return object_position(of)
def unit_position(goal, of): return object_position(of)
def unit_strength(goal, of): return 0.75
def event_value(goal, name): return EVENT.get(name)
def distance(goal, a, b):
    a, b = st.position(a), st.position(b)
    return math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y))
)py";

/// Reads lines of code and expected text in turn, and prints those that differ.
constexpr std::string_view comparingScript = R"py(
import adapter
import sandtable_support as st

goal, data = None, {}
execfile("data.py")
lines = open("cases.txt").read().splitlines()
for code, expected in zip(lines[::2], lines[1::2]):
    try:
        shown = st.show(eval(code))
    except st.Fault:
        shown = "fault"
    except Exception as error:
        shown = repr(error)
    if shown != eval(expected):
        print code, "gives", repr(shown), "not", expected
print len(lines) // 2, "cases"
)py";

class Python : public testing::Test {
public:
    Yard yard;

    /// Takes no variable for None but those that are.
    [[nodiscard]] std::string print(const Yard::Compiled& compiled) const {
        std::vector<bool> mayBeNone;
        mayBeNone.reserve(yard.values.size());
        for (const Value& value : yard.values) {
            mayBeNone.push_back(value.isNone());
        }
        return toPython(std::get<Expression>(compiled), yard.names(), mayBeNone).text;
    }

    [[nodiscard]] std::string dataMap() const {
        std::string code;
        for (std::size_t i = 0; i < yard.slots.size(); ++i) {
            const auto initial =
                yard.compile(toJson(yard.values[i], yard), toString(yard.slots[i].type),
                             Expression::Braces::Required);
            code += fmt::format("{} = {}\n", pythonVariable(yard.slots[i].name), print(initial));
        }
        return code;
    }
};

TEST_F(Python, UsesPlainOperatorsWhereTheyMeanTheSame) {
    EXPECT_EQ(print(yard.compile("0 < (n + 1) * 0.5 <= 5 and not yes")),
              R"(0 < (data["n"] + 1) * 0.5 <= 5 and not data["yes"])");
    EXPECT_EQ(print(yard.compile("unset < n / 2")),
              R"(st.need(data["unset"]) < st.divide(data["n"], 2))");
    EXPECT_EQ(print(yard.compile("distance(self, 'Hut')")),
              R"(adapter.distance(goal, adapter.get_self(goal), st.place("Hut")))");
}

TEST_F(Python, TextAndNamesAreAscii) {
    EXPECT_EQ(pythonText("a\"\\\n\x01]]>é😀"), R"(u"a\"\\\n\x01]]\x3e\u00e9\U0001f600")");
    EXPECT_EQ(pythonName("from"), "from_");
    EXPECT_EQ(pythonName("2é x"), "_32_e9_20x");
}

TEST_F(Python, GivesUnderJythonWhatTheEvaluatorGives) {
    if (!hasJython()) {
        GTEST_SKIP() << jythonIsMissing;
    }
    std::string cases;
    int count = 0;
    const auto add = [&](const Yard::Compiled& compiled) {
        if (std::holds_alternative<Expression>(compiled)) {
            const std::string shown = yard.show(compiled);
            cases += fmt::format("{}\n{}\n", print(compiled),
                                 pythonText(shown.starts_with("fault: ") ? "fault" : shown));
            ++count;
        }
    };
    for (const auto& entry : expressionCases()) {
        add(yard.compile(entry.first));
    }
    add(yard.compile("\"{n}\" ]]> {{é}} {unset}\n{team}", "text", Expression::Braces::Required));
    std::mt19937 random(2); // NOLINT(cert-msc51-cpp)
    for (int turn = 0; turn < 5000; ++turn) {
        const std::array<std::string_view, 6> types{"any",   "any",   "text",
                                                    "place", "group", "list[position]"};
        add(yard.compile(randomExpression(random, 1 + (turn % 3)), types.at(random() % 6)));
    }
    for (int exponent = -60; exponent < 80; ++exponent) {
        add(yard.compile(std::ldexp(1.0, exponent)));
        add(yard.compile(std::ldexp(static_cast<double>(random()) / 7, exponent - 30)));
    }

    ScratchFolder folder;
    std::filesystem::copy(bundledFolder() / "assets/export/sandtable_support.py", folder.path());
    folder.write("adapter.py", yardAdapter);
    folder.write("data.py", dataMap());
    folder.write("cases.txt", cases);
    EXPECT_GT(count, 1000);
    EXPECT_EQ(runJython(folder, comparingScript), fmt::format("{} cases\n", count));
}

} // namespace
} // namespace sandtable
