#include "core/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace sandtable {

std::uint64_t hashOf(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string formatHash(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace sandtable
