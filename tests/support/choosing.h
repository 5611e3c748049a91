#pragma once

#include "support/nodes.h"
#include "support/sketch.h"

/// Scenes of six seconds in which the soldier A makes a choice.
namespace sandtable {

/// It logs its name, and then runs on.
inline std::string lastingOption(std::string_view name, std::string_view args,
                                 std::string_view also = "") {
    using namespace nodes;
    return named(
        name,
        over("Option", {inSequence({say(fmt::format("{}{}", name, also)), waitFor(99)})}, args));
}

/// `levels` are where his attributes start.
inline Sketch choosing(const std::string& root, std::string_view levels = "{}") {
    return Sketch()
        .setting("duration", "6")
        .file("torn.human.json", R"({"format": "sandtable-human", "version": 1,
            "stress": {"nerves": 0.4}, "goals": {"safety": 0.5}, "standards": {"duty": 0.8}})")
        .tree("main", root, R"({"pace": {"type": "number"}, "stance": {"type": "text"}})")
        .soldier("A", {0, 0}, "main",
                 fmt::format(R"("profile": "torn.human.json", "attributes": {})", levels));
}

/// Each option is better than the one before it, if duty matters.
inline Sketch tornBetween(std::string_view levels) {
    return choosing(
        nodes::over("UtilitySelector",
                    {lastingOption("Freeze", R"({"score": 0.1})"),
                     lastingOption("Hide", R"({"serves": {"safety": 0.6}})"),
                     lastingOption("Fight", R"({"serves": {"safety": -0.4, "duty": 1}})")}),
        levels);
}

inline constexpr std::string_view rangeRules = R"-({"format": "sandtable-rules", "version": 1,
    "terms": {"near": {"points": [[0, 1], [100, 0]]}},
    "courses": {
      "Fire": {"rule": "near(range)",
               "prefers": {"pace": 1, "stance": {"prone": 1, "crouching": 0.9}}},
      "Close": {"rule": "not near(range)",
                "prefers": {"pace": 5, "stance": {"standing": 1, "crouching": 0.5}}}}})-";

inline Sketch fuzzyAt(std::string_view range) {
    return choosing(
               nodes::over(
                   "FuzzySelector",
                   {lastingOption("Fire", "{}", " {pace} {stance}"),
                    lastingOption("Close", "{}", " {pace} {stance}")},
                   fmt::format(R"({{"file": "range.rules.json", "observes": {{"range": {}}}}})",
                               range)))
        .file("range.rules.json", std::string(rangeRules));
}

} // namespace sandtable
