#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace sandtable {

/// A number that names one kind of thing, and cannot be mixed up with another kind's.
/// The default names nothing, and tests false.
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != nothing; }
    friend constexpr auto operator<=>(Id, Id) = default;

private:
    static constexpr std::uint32_t nothing = UINT32_MAX;
    std::uint32_t index_ = nothing;
};

/// A scene object's rank by name, so that nothing depends on the order of the file.
using ObjectId = Id<struct ObjectTag>;

} // namespace sandtable
