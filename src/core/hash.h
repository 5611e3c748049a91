#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sandtable {

/// XXH3, which is the same on every machine and in every release.
std::uint64_t hashOf(std::string_view bytes, std::uint64_t seed = 0);

/// Sixteen hexadecimal digits.
std::string formatHash(std::uint64_t hash);

} // namespace sandtable
