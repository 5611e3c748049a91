#include "core/random.h"

#include "core/hash.h"

#include <array>

namespace sandtable {

RandomStream::RandomStream(Seed seed, std::string_view name, std::string_view purpose)
    : key_(hashOf(purpose, hashOf(name, seed))) {}

std::uint64_t RandomStream::bits(std::uint64_t draw) const {
    std::array<char, sizeof draw> bytes{};
    for (char& byte : bytes) {
        byte = static_cast<char>(draw & 0xFFU);
        draw >>= 8U;
    }
    return hashOf({bytes.data(), bytes.size()}, key_);
}

double RandomStream::uniform(std::uint64_t draw) const {
    return static_cast<double>(bits(draw) >> 11U) * 0x1p-53;
}

} // namespace sandtable
