#include "fuzz/subject.h"
#include "sim/simulation.h"
#include "study/probe.h"

namespace sandtable::fuzz {
namespace {

std::vector<std::string> sampleExpressions() {
    return {"1 + 2 * -3 / 4 % 5 <= 6.5e1 and not False or None is None",
            "distance('West', [10, 20]) < 5 if time > 1 else True",
            "'a\\n' in ['a', \"b\"] and len([1, 2][0:1]) == 1",
            "min(abs(-2), round(2.5), max(1, 3)) // 2",
            "sees('West', 'East') and alive('East')",
            "count('shot') > 0",
            "[3, 4][1]"};
}

bool readExpression(std::string_view text) {
    static const World world = Simulation(duel()).begin(1);
    const Setup& setup = *duel();
    Diagnostics diagnostics;
    const std::optional<SceneTest> test =
        compileSceneValue(setup, text, {}, setup.file, diagnostics);
    if (test) {
        const WorldHost host(*setup.catalog, {*setup.scenario, world});
        const Probe probe(*test, setup);
        static_cast<void>(probe.valueIn(host));
        static_cast<void>(probe.values(host));
    }
    require(test || diagnostics.hasErrors(), "a refusal has a reason");
    return test.has_value();
}

} // namespace

Subject expressions() {
    return {"expressions", sampleExpressions, readExpression};
}

} // namespace sandtable::fuzz
