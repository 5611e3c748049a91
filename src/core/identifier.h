#pragma once

#include <string>
#include <string_view>

namespace sandtable {

/// "Stand guard" and "StandGuard" give "stand_guard". A long title is cut after a word. Empty if it
/// has no ASCII letter.
std::string identifierFrom(std::string_view title);

} // namespace sandtable
