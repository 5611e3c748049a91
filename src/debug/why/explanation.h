#pragma once

#include "core/geometry.h"
#include "core/json.h"
#include "core/units.h"
#include "world/agent.h"

#include <optional>

namespace sandtable {

/// What a sentence is about, for a reader to go there. Any part may be left out.
struct Pointer {
    std::optional<Tick> tick;
    std::string entity;
    std::string behavior;
    std::string address; ///< Of a node, as in NodeLabel.

    bool operator==(const Pointer&) const = default;
};

/// One sentence of an explanation, in plain text.
struct Statement {
    std::string text;
    Pointer about{};
    Status answer = Status::Idle; ///< Of the node that it is about, if that matters.
    std::vector<Statement> details{};

    bool operator==(const Statement&) const = default;
};

struct Passage {
    std::string title;
    std::vector<Statement> statements;

    bool operator==(const Passage&) const = default;
};

/// A line of sight, as perception cast it.
struct CastRay {
    Vec3 eye{};
    Vec3 target{};
    std::optional<Vec3> blockedAt;
    std::string label; ///< What stops it, in a few words.

    bool operator==(const CastRay&) const = default;
};

/// The answer to a question about one entity at one tick.
struct Explanation {
    std::string entity;
    Tick tick = 0;
    Seconds tickLength = 0;
    std::vector<Passage> passages{};
    std::optional<CastRay> ray{};

    [[nodiscard]] Seconds timeAt(Tick when) const { return static_cast<double>(when) * tickLength; }
    bool operator==(const Explanation&) const = default;
};

/// Rounded to whole ones, so without the noise that multiplying by a tick's length leaves.
Seconds toMilliseconds(Seconds time);
/// "12.35 s"
std::string spokenTime(Seconds time);

/// A line for each statement. One that is about another tick ends with its time.
std::string toText(const Explanation& explanation);
Json toJson(const Explanation& explanation);

} // namespace sandtable
