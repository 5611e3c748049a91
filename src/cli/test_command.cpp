#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/test_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::cli {

Exit test(const TestOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::vector<Suite> suites;
    for (const auto& setup : compileScenes(options.paths, options.variant, options.settings,
                                           options.seed, diagnostics)) {
        Suite& suite = suites.emplace_back(setup, options.seed ? std::optional(1) : options.seeds);
        suite.firstSeed = options.seed.value_or(suite.firstSeed);
    }
    std::vector<Path> scenes;
    std::ranges::transform(suites, std::back_inserter(scenes),
                           [](const Suite& suite) { return suite.setup->file; });
    console.markFor(scenes, diagnostics);
    const auto expectsNothing = [](const Suite& suite) { return suite.scores.empty(); };
    if (!diagnostics.hasErrors() && std::ranges::all_of(suites, expectsNothing)) {
        diagnostics.error({options.paths.front()}, "there are no expectations to test",
                          "a scene lists them under 'expect'");
    }
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }

    const auto interrupted = [&console](std::size_t done, std::size_t total) {
        return console.interruptedAfter(done, total);
    };
    const auto finished = [&](const Suite& suite) {
        console.print(options.json ? "" : linesOf(suite));
    };
    if (!runSuites(suites, {options.threads.value_or(coreCount()), interrupted, finished})) {
        return console.giveUp();
    }

    const TestTotals totals = totalsOf(suites);
    if (options.json) {
        console.printJson(jsonOf(suites));
    } else {
        console.print(
            fmt::format("{} passed, {} failed{}\n", totals.passed, totals.failed,
                        totals.warned > 0 ? fmt::format(", {} with warnings", totals.warned) : ""));
    }
    if (Diagnostics writing;
        !options.junit.empty() &&
        !(mayWriteOutputTo(options.junit, writing) &&
          writeFile(options.junit, junitOf(suites, console.marking()), writing))) {
        return console.refuse(writing);
    }
    return totals.failed > 0 ? Exit::Failed : Exit::Success;
}

} // namespace sandtable::cli
