#include "world/signal.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 9> signalNames{
    "inbox_changed",   "carrying_changed", "unit_changed",
    "object_switched", "intervention",     "contacts_changed",
    "event_noticed",   "status_changed",   "unit_variable_changed"};

} // namespace

std::vector<Signal> Signals::list() const {
    std::vector<Signal> signals;
    for (std::size_t i = 0; i < signalNames.size(); ++i) {
        if (overlaps(static_cast<Signal>(i))) {
            signals.push_back(static_cast<Signal>(i));
        }
    }
    return signals;
}

std::string_view toString(Signal signal) {
    return signalNames.at(static_cast<std::size_t>(signal));
}

std::optional<Signal> parseSignal(std::string_view name) {
    const auto* found = std::ranges::find(signalNames, name);
    if (found == signalNames.end()) {
        return std::nullopt;
    }
    return static_cast<Signal>(found - signalNames.begin());
}

} // namespace sandtable
