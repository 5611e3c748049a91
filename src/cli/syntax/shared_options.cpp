#include "cli/syntax/shared_options.h"

#include "core/thread_pool.h"

#include <regex>

namespace sandtable::cli {

CLI::Validator secondsOrClock() {
    const auto check = [](std::string& text) {
        const std::regex clock(R"((\d{1,6}):([0-5]\d)(\.\d{1,9})?)");
        if (std::smatch parts; std::regex_match(text, parts, clock)) {
            text =
                fmt::format("{}{}", std::stoi(parts[1]) * 60 + std::stoi(parts[2]), parts.str(3));
        }
        return numberFrom(0.0, 1e9)(text);
    };
    return {check, ""};
}

CLI::Validator notEmpty() {
    return {[](const std::string& text) { return text.empty() ? "it is empty" : ""; }, ""};
}

void addJson(CLI::App& app, bool& json) {
    app.add_flag("--json", json, "Print one JSON value and nothing else");
}

CLI::Option* addSeed(CLI::App& app, std::optional<Seed>& seed, const char* help) {
    return app.add_option("--seed", seed, help)
        ->type_name("N")
        ->transform(numberFrom(Seed{0}, maxSeed));
}

void addOneSeed(CLI::App& app, std::optional<Seed>& seed) {
    addSeed(app, seed, "Try this one seed")->excludes("--seeds");
}

void addRunsAtOnce(CLI::App& app, std::optional<int>& threads) {
    app.add_option("--threads", threads, "How many runs go at once (default one a core)")
        ->type_name("N")
        ->transform(numberFrom(1, ThreadPool::maxThreads));
}

void addSettings(CLI::App& app, std::vector<std::string>& settings) {
    app.add_option_function<std::string>(
           "--set", [&settings](const std::string& setting) { settings.push_back(setting); },
           "Change a property; the value is JSON, or else text. May be repeated")
        ->type_name("OBJECT.PROPERTY=VALUE")
        ->trigger_on_parse();
}

} // namespace sandtable::cli
