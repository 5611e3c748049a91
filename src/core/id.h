#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace sandtable {

/// A number that names one kind of thing, and cannot be mixed up with another kind's.
/// The default names nothing, and tests false.
template <class Tag, class Index = std::uint32_t>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<Index>(index)) {}

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != nothing; }
    friend constexpr auto operator<=>(Id, Id) = default;

private:
    static constexpr Index nothing = ~Index{0};
    Index index_ = nothing;
};

/// A scene object's rank by name, so that nothing depends on the order of the file.
using ObjectId = Id<struct ObjectTag>;

} // namespace sandtable
