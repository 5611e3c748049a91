#pragma once

#include "expr/value.h"

#include <functional>
#include <span>

namespace sandtable {

/// The purpose of the random numbers, which is the same for a WeightedRandom and its translation.
inline constexpr std::string_view weightedDrawPurpose = "choice";

/// A whole number from 1 to `count` that is not among `except`, or None if no such number has any
/// weight; `uniform` is then not called. `weights` is a list of numbers, or None if all are equal.
Outcome drawByWeight(std::size_t count, const Value& weights, std::span<const double> except,
                     const std::function<double()>& uniform);

} // namespace sandtable
