#include "world/movement/formation.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace sandtable {
namespace {

/// 0, -1, 1, -2, 2 and so on.
double alternating(std::size_t index) {
    const std::size_t steps = (index + 1) / 2;
    return static_cast<double>(steps) * (index % 2 == 1 ? -1 : 1);
}

/// In units of the spacing.
Slot slotAt(Formation formation, std::size_t index, std::size_t count) {
    const double side = alternating(index);
    switch (formation) {
    case Formation::Wedge:
        return {side / std::numbers::sqrt2, std::abs(side) / std::numbers::sqrt2};
    case Formation::Column: return {index == 0 ? 0 : std::copysign(0.5, side), std::abs(side)};
    case Formation::Line: return {side, 0};
    case Formation::File: return {0, static_cast<double>(index)};
    case Formation::Box: break;
    }
    const auto abreast = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const std::size_t row = index / abreast;
    return {alternating(index % abreast), static_cast<double>(row)};
}

} // namespace

std::vector<Slot> slotsOf(Formation formation, std::size_t count, Meters spacing) {
    std::vector<Slot> slots;
    slots.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Slot slot = slotAt(formation, i, count);
        slots.push_back({slot.right * spacing, slot.behind * spacing});
    }
    return slots;
}

std::vector<std::size_t> matchToPlaces(std::span<const Vec2> people, std::span<const Vec2> places) {
    constexpr int mostRounds = 30;
    std::vector<std::size_t> taker(people.size());
    std::iota(taker.begin(), taker.end(), 0);
    bool traded = true;
    for (int round = 0; traded && round < mostRounds; ++round) {
        traded = false;
        for (std::size_t a = 1; a < taker.size(); ++a) {
            for (std::size_t b = a + 1; b < taker.size(); ++b) {
                // Exactly then does a trade lower the sum of the squared distances.
                if (glm::dot(people[taker[a]] - people[taker[b]], places[a] - places[b]) < -1e-9) {
                    std::swap(taker[a], taker[b]);
                    traded = true;
                }
            }
        }
    }
    return taker;
}

} // namespace sandtable
