#pragma once

#include "world/world.h"

/// What comes of one visit over a world's fields.
namespace sandtable {

/// Equal for equal worlds, on any machine.
std::uint64_t hashOf(const World& world);

/// "bodies[3].position.x: 4 against 4.5", or nothing if the worlds are equal.
std::string firstDifference(const World& one, const World& other);

/// About how much memory a copy takes.
std::size_t bytesIn(const World& world);

} // namespace sandtable
