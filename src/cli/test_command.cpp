#include "cli/commands.h"
#include "cli/inputs.h"
#include "core/json_text.h"
#include "study/expectations.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace sandtable::cli {
namespace {

/// One expectation of one variant, over all seeds.
struct Score {
    std::shared_ptr<const Setup> setup;
    const Expectation* expectation = nullptr;
    int failedSeeds = 0;
    Seed seed = 0; ///< The first that failed, with its verdict.
    Verdict verdict;

    [[nodiscard]] bool failed() const { return failedSeeds > 0; }
    [[nodiscard]] std::string failure() const {
        return fmt::format("seed {}, tick {}: {}{}", seed, verdict.tick, verdict.reason,
                           failedSeeds > 1 ? fmt::format(" ({} seeds fail)", failedSeeds) : "");
    }
};

std::vector<Score> scoresOf(const std::shared_ptr<const Setup>& setup, int seeds,
                            const RunOptions& options, Console& console) {
    std::vector<Score> scores;
    for (const Expectation& expectation : setup->expectations) {
        scores.push_back({setup, &expectation});
    }
    for (Seed seed = 1; seed <= static_cast<Seed>(seeds) && !console.interrupted(); ++seed) {
        const std::function<std::string()> progress = [&] {
            return fmt::format("{}, seed {} of {}", titleOf(*setup), seed, seeds);
        };
        const std::vector<Verdict> verdicts =
            checkExpectations(setup, seed, options, [&] { return console.interrupted(progress); });
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (!verdicts[i].passed && scores[i].failedSeeds++ == 0) {
                scores[i].seed = seed;
                scores[i].verdict = verdicts[i];
            }
        }
    }
    return scores;
}

std::string linesFor(const Setup& setup, std::span<const Score> scores) {
    std::string text = titleOf(setup) + (scores.empty() ? ": no expectations\n" : "\n");
    for (const Score& score : scores) {
        text +=
            fmt::format("  {}  {}\n", score.failed() ? "FAIL" : "ok  ", score.expectation->name);
        if (score.failed()) {
            const Location& where = score.expectation->where;
            text += fmt::format("        {}:{}:{}: {}\n", where.file, where.position.line,
                                where.position.column, score.failure());
        }
    }
    return text;
}

Json toJson(const Score& score) {
    Json json = Json::Object{{"scene", displayPath(score.setup->file)},
                             {"variant", score.setup->changes.variant},
                             {"name", score.expectation->name},
                             {"passed", !score.failed()}};
    if (score.failed()) {
        json.set("failed_seeds", score.failedSeeds);
        json.set("seed", score.seed);
        json.set("tick", score.verdict.tick);
        json.set("reason", score.verdict.reason);
    }
    return json;
}

/// XML 1.0 cannot hold most control characters, even escaped.
std::string withoutControls(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

std::string junitOf(std::span<const Score> scores) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    suite.append_attribute("name") = "sandtable";
    suite.append_attribute("tests") = scores.size();
    suite.append_attribute("failures") = std::ranges::count_if(scores, &Score::failed);
    for (const Score& score : scores) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = withoutControls(titleOf(*score.setup)).c_str();
        test.append_attribute("name") = withoutControls(score.expectation->name).c_str();
        if (score.failed()) {
            test.append_child("failure").append_attribute("message") =
                withoutControls(score.failure()).c_str();
        }
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace

Exit test(const TestOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::vector<std::shared_ptr<const Setup>> setups;
    for (const Path& file : gatherFiles(options.paths, ".scene.json", diagnostics)) {
        if (const auto scene = loadScene(file, {}, diagnostics)) {
            std::ranges::move(compileVariants(*scene, {}, diagnostics), std::back_inserter(setups));
        }
    }
    const auto expectsNothing = [](const auto& setup) { return setup->expectations.empty(); };
    if (!diagnostics.hasErrors() && std::ranges::all_of(setups, expectsNothing)) {
        diagnostics.error({options.paths.front()}, "there are no expectations to test",
                          "a scene lists them under 'expect'");
    }
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }

    const RunOptions shared{.tiles = makeTileCache()};
    std::vector<Score> all;
    for (const auto& setup : setups) {
        const std::vector<Score> scores = scoresOf(setup, options.seeds, shared, console);
        if (console.interrupted()) {
            return console.giveUp();
        }
        console.print(options.json ? "" : linesFor(*setup, scores));
        all.insert(all.end(), scores.begin(), scores.end());
    }

    const auto failed = static_cast<std::size_t>(std::ranges::count_if(all, &Score::failed));
    if (options.json) {
        Json results = Json::Array{};
        std::ranges::for_each(all, [&results](const Score& score) { results.push(toJson(score)); });
        console.print(formatJson(Json::Object{
            {"passed", all.size() - failed}, {"failed", failed}, {"expectations", results}}));
    } else {
        console.print(fmt::format("{} passed, {} failed\n", all.size() - failed, failed));
    }
    if (Diagnostics writing;
        !options.junit.empty() && !writeFile(options.junit, junitOf(all), writing)) {
        console.report(writing);
        return Exit::BadInput;
    }
    return failed > 0 ? Exit::Failed : Exit::Success;
}

} // namespace sandtable::cli
