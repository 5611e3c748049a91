#include "tasks/logic/weighted_draw.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {

Outcome drawByWeight(std::size_t count, const Value& weights, std::span<const double> except,
                     const std::function<double()>& uniform) {
    constexpr double heaviest = 1e9;
    if (!weights.isNone() && weights.items().size() != count) {
        return Fault{
            fmt::format("'weights' must have {} numbers, not {}", count, weights.items().size())};
    }
    std::vector<double> shares(count, 1);
    for (std::size_t i = 0; i < count && !weights.isNone(); ++i) {
        shares[i] = weights.items()[i].number();
        if (shares[i] < 0 || shares[i] > heaviest) {
            return Fault{fmt::format("a weight must be from 0 to {}, not {}",
                                     formatNumber(heaviest), formatNumber(shares[i]))};
        }
    }
    for (const double number : except) {
        if (number >= 1 && number <= static_cast<double>(count)) {
            shares[static_cast<std::size_t>(number) - 1] = 0;
        }
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (total == 0) {
        return Value();
    }
    double left = uniform() * total;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < count && left >= 0; ++i) {
        chosen = shares[i] > 0 ? i : chosen;
        left -= shares[i];
    }
    return Value(static_cast<double>(chosen + 1));
}

} // namespace sandtable
