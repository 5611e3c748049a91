#pragma once

#include "compile/decisions/decision.h"
#include "tasks/world_host.h"

namespace sandtable {

/// One decision in words: every score, and what went into it.
struct ScoreCard {
    struct Line {
        std::string text;
        std::vector<std::string> parts{};
    };

    std::string summary; ///< Without its subject: "chose “Flee”; coping is “panic”".
    std::vector<Line>
        lines; ///< One for each child, or none if the choice is not among scores or tests.
};

/// Just after the decision's steps. `held` may be null.
ScoreCard scoreCardOf(const Decision& decision, const Decision::Case* held,
                      std::span<const Value> variables, const WorldHost& host);

} // namespace sandtable
