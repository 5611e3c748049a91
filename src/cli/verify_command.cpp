#include "cli/commands.h"
#include "cli/inputs.h"
#include "core/json_text.h"
#include "study/verification.h"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

struct Pairing {
    std::shared_ptr<const Setup> trees;
    std::shared_ptr<const Setup> htns;
};

std::vector<Pairing> pairingsFor(const VerifyOptions& options, Diagnostics& diagnostics) {
    const auto scene = loadScene(options.scene, options.settings, diagnostics);
    if (!scene) {
        return {};
    }
    const auto setups =
        options.variant
            ? std::vector{compileScene(scene->project, scene->file, standardCatalog(), diagnostics,
                                       {*options.variant, options.settings})}
            : compileVariants(*scene, options.settings, diagnostics);
    std::vector<Pairing> pairings;
    for (const auto& trees : setups) {
        if (trees) {
            pairings.push_back(
                {trees, options.against.empty()
                            ? withHtns(*trees, diagnostics)
                            : withExportedHtns(*trees, options.against, diagnostics)});
        }
    }
    return pairings;
}

std::string lineFor(const Setup& setup, Seed seed, const Comparison& comparison) {
    const std::string title = fmt::format("{}, seed {}", titleOf(setup), seed);
    if (const auto& difference = comparison.divergence) {
        return fmt::format("{}: DIFFERENT at tick {} ({} s), for {}\n  tree: {}\n  HTN:  {}\n",
                           title, difference->tick,
                           formatNumber(setup.scenario->timeAt(difference->tick)),
                           difference->entity, difference->first, difference->second);
    }
    return fmt::format("{}: identical over {} ticks ({}, {})\n", title, comparison.ticks,
                       counted(comparison.events, "event"), counted(comparison.replans, "replan"));
}

Json toJson(const Setup& setup, Seed seed, const Comparison& comparison) {
    Json json =
        Json::Object{{"variant", setup.changes.variant},    {"seed", seed},
                     {"identical", !comparison.divergence}, {"ticks", comparison.ticks},
                     {"events", comparison.events},         {"replans", comparison.replans}};
    if (const auto& difference = comparison.divergence) {
        json.set("difference", Json::Object{{"tick", difference->tick},
                                            {"entity", difference->entity},
                                            {"tree", difference->first},
                                            {"htn", difference->second}});
    }
    return json;
}

} // namespace

Exit verify(const VerifyOptions& options, Console& console) {
    Diagnostics diagnostics;
    const std::vector<Pairing> pairings = pairingsFor(options, diagnostics);
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }

    const RunOptions shared{.tiles = makeTileCache()};
    Json runs = Json::Array{};
    bool identical = true;
    for (const Pairing& pairing : pairings) {
        for (Seed seed = 1; seed <= static_cast<Seed>(options.seeds); ++seed) {
            const std::function<std::string()> progress = [&] {
                return fmt::format("{}, seed {} of {}", titleOf(*pairing.trees), seed,
                                   options.seeds);
            };
            const Comparison comparison =
                compareRuns(pairing.trees, pairing.htns, seed, shared,
                            [&] { return console.interrupted(progress); });
            if (console.interrupted()) {
                return console.giveUp();
            }
            identical = identical && !comparison.divergence;
            runs.push(toJson(*pairing.trees, seed, comparison));
            console.print(options.json ? "" : lineFor(*pairing.trees, seed, comparison));
        }
    }
    if (options.json) {
        console.print(formatJson(Json::Object{{"identical", identical}, {"runs", runs}}));
    }
    return identical ? Exit::Success : Exit::Failed;
}

} // namespace sandtable::cli
