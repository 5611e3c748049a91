#pragma once

#include <cstdint>
#include <string_view>

namespace sandtable {

using Seed = std::uint64_t;

/// Counter-based random numbers: a draw is a function of the seed, who draws, what for, and how
/// many such draws came before. So one entity's luck never depends on another's, nor on timing.
class RandomStream {
public:
    RandomStream(Seed seed, std::string_view name, std::string_view purpose);

    [[nodiscard]] std::uint64_t bits(std::uint64_t draw) const;

    /// In [0, 1).
    [[nodiscard]] double uniform(std::uint64_t draw) const;

private:
    std::uint64_t key_;
};

} // namespace sandtable
