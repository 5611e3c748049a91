#pragma once

#include "world/journey.h"

namespace sandtable {

/// A place in a formation, from its head.
struct Slot {
    Meters right = 0;
    Meters behind = 0;

    bool operator==(const Slot&) const = default;
};

/// The head first, and then row by row. No two are nearer than `spacing`.
std::vector<Slot> slotsOf(Formation formation, std::size_t count, Meters spacing);

/// For each place, the index of the person who takes it. The first person takes the first place;
/// the others are matched so that no two would do better by trading, and so need not cross.
std::vector<std::size_t> matchToPlaces(std::span<const Vec2> people, std::span<const Vec2> places);

} // namespace sandtable
