#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/test_report.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::cli {
namespace {

std::vector<std::shared_ptr<const Setup>> setupsToTest(const TestOptions& options,
                                                       Diagnostics& diagnostics) {
    std::vector<Loaded> scenes;
    for (const Path& file : gatherFiles(options.paths, ".scene.json", diagnostics)) {
        if (auto scene = loadScene(file, options.settings, diagnostics)) {
            scenes.push_back(std::move(*scene));
        }
    }
    // Scenes that lack the variant are passed over, unless all do: then compiling says so.
    const auto lacksVariant = [&options](const Loaded& scene) {
        return options.variant && !options.variant->empty() &&
               std::ranges::count(variantsOf(*scene.project.find<Scene>(scene.file)),
                                  *options.variant) == 0;
    };
    if (!std::ranges::all_of(scenes, lacksVariant)) {
        std::erase_if(scenes, lacksVariant);
    }

    std::vector<std::shared_ptr<const Setup>> setups;
    for (const Loaded& scene : scenes) {
        if (!options.variant) {
            std::ranges::move(compileVariants(scene, options.settings, diagnostics),
                              std::back_inserter(setups));
        } else if (auto setup = compileScene(scene.project, scene.file, standardCatalog(),
                                             diagnostics, {*options.variant, options.settings})) {
            setups.push_back(std::move(setup));
        }
    }
    return setups;
}

} // namespace

Exit test(const TestOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::vector<Suite> suites;
    for (const auto& setup : setupsToTest(options, diagnostics)) {
        Suite& suite = suites.emplace_back(setup, options.seed ? std::optional(1) : options.seeds);
        suite.firstSeed = options.seed.value_or(suite.firstSeed);
    }
    const auto expectsNothing = [](const Suite& suite) { return suite.scores.empty(); };
    if (!diagnostics.hasErrors() && std::ranges::all_of(suites, expectsNothing)) {
        diagnostics.error({options.paths.front()}, "there are no expectations to test",
                          "a scene lists them under 'expect'");
    }
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }

    const auto interrupted = [&console](std::size_t done, std::size_t total) {
        return console.interrupted([&] { return fmt::format("{} of {} runs", done, total); });
    };
    const auto finished = [&](const Suite& suite) {
        console.print(options.json ? "" : linesOf(suite));
    };
    if (!runSuites(suites, {options.threads.value_or(coreCount()), interrupted, finished})) {
        return console.giveUp();
    }

    const TestTotals totals = totalsOf(suites);
    console.print(options.json
                      ? formatJson(jsonOf(suites))
                      : fmt::format("{} passed, {} failed{}\n", totals.passed, totals.failed,
                                    totals.warned > 0
                                        ? fmt::format(", {} with warnings", totals.warned)
                                        : ""));
    if (Diagnostics writing;
        !options.junit.empty() && !writeFile(options.junit, junitOf(suites), writing)) {
        console.report(writing);
        return Exit::BadInput;
    }
    return totals.failed > 0 ? Exit::Failed : Exit::Success;
}

} // namespace sandtable::cli
