#pragma once

#include "core/geometry.h"

#include <vector>

namespace sandtable {

/// A polygon's outline and those of its holes, in no order, without the slits that join them.
std::vector<std::vector<Vec2>> ringsOf(std::span<const Vec2> polygon);

/// Whether the side that ends at that corner is one of a slit. The index may be one past the last.
bool isSlit(std::span<const Vec2> polygon, std::size_t end);

} // namespace sandtable
