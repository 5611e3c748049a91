#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace sandtable {

inline constexpr std::array<std::string_view, 6> liveProperties{
    "position", "heading", "active", "health", "walk_speed", "run_speed"};

/// Whether a property can change in mid-run. The others need a new run.
inline bool isLiveProperty(std::string_view property) {
    return std::ranges::find(liveProperties, property) != liveProperties.end();
}

} // namespace sandtable
