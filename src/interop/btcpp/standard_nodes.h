#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sandtable::btcpp {

/// A port of a standard node that is one of our arguments.
struct StandardPort {
    enum class Meaning : std::uint8_t {
        Threshold,    ///< A fixed count, which may be left out.
        Laps,         ///< A count, or -1 for no end.
        Milliseconds, ///< Our argument is in seconds.
    };

    const char* name = "";
    const char* argument = "";
    Meaning meaning = Meaning::Threshold;
    const char* olderName = name; ///< In format 3.
};

/// A node that differs from ours only in its names and units.
struct StandardNode {
    std::string_view tag;
    std::string_view type;
    std::vector<StandardPort> ports{};
    std::string_view olderTag = tag; ///< In format 3. Empty if that has no such node.
};

/// Each is null if there is none.
const StandardNode* standardNodeTagged(std::string_view tag);
const StandardNode* standardNodeOfType(std::string_view type);

/// Whether BehaviorTree.CPP gives the name a meaning of its own.
bool isStandardTag(std::string_view tag);

/// We have no SKIPPED. A skipped node answers what lets its parent go on, and this says whether
/// that is success under a parent of that type, which is itself in a place where it is `inherited`.
bool skipSucceedsUnder(std::string_view type, bool inherited);

} // namespace sandtable::btcpp
