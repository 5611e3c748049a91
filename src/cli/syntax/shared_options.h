#pragma once

#include "compile/expectation.h"
#include "compile/scenario_builder.h"
#include "core/random.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>

namespace sandtable::cli {

/// The largest whole number that JSON readers keep exactly.
inline constexpr Seed maxSeed = (Seed{1} << 53U) - 1;

/// Accepts a plain decimal number in a range. CLI11's own reading takes "-1" for a huge unsigned
/// number, "010" for eight, and "nan" for one in any range.
template <class Number>
CLI::Validator numberFrom(Number least, Number most) {
    const auto check = [least, most](std::string& text) {
        Number number{};
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        if (error == std::errc() && stop == end && number >= least && number <= most) {
            text = fmt::format("{}", number);
            return std::string();
        }
        return fmt::format("'{}' is not a {}number from {} to {}", text,
                           std::is_integral_v<Number> ? "whole " : "", least, most);
    };
    return {check, ""};
}

/// Accepts seconds, or minutes and seconds as the IDE's clock shows them.
CLI::Validator secondsOrClock();
CLI::Validator notEmpty();

void addJson(CLI::App& app, bool& json);
CLI::Option* addSeed(CLI::App& app, std::optional<Seed>& seed, const char* help);
/// In place of `--seeds`.
void addOneSeed(CLI::App& app, std::optional<Seed>& seed);
void addRunsAtOnce(CLI::App& app, std::optional<int>& threads);
void addSettings(CLI::App& app, std::vector<std::string>& settings);

/// For a command that takes a scene or a recording.
void addWayOfRunning(CLI::App& app, std::optional<Seed>& seed, SceneChanges& changes, auto& form) {
    addSeed(app, seed, "Of a scene, as for run; so are the next three");
    app.add_option("--variant", changes.variant, "One of the scene's variants")->type_name("NAME");
    addSettings(app, changes.settings);
    app.add_option("--as", form, "Run the trees as HTNs")
        ->check(CLI::IsMember({"tree", "htn", "plain"}));
}

void addSeeds(CLI::App& app, auto& seeds, std::string_view usual = "1") {
    app.add_option("--seeds", seeds,
                   fmt::format("Try N seeds, from the scene's first (default {})", usual))
        ->type_name("N")
        ->transform(numberFrom(1, maxSeeds));
}

} // namespace sandtable::cli
