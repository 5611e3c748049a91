#pragma once

#include "core/geometry.h"

#include <vector>

/// A polygon's holes, and the slits that join them to its outline. See `polygon.h`.
namespace sandtable {

/// Its outline and then those of its holes, without the slits. There is always one.
std::vector<std::vector<Vec2>> ringsOf(std::span<const Vec2> polygon);

/// For each corner, whether the side from it to the next is one of a slit.
std::vector<bool> slitsOf(std::span<const Vec2> polygon);

/// Those that must move together with that corner, itself too. Each end of a slit has two.
std::vector<std::size_t> cornersJoinedTo(std::span<const Vec2> polygon, std::size_t corner);

} // namespace sandtable
