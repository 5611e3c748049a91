#include "world/agent.h"

#include <algorithm>

namespace sandtable {

const Forcing* Behavior::forcingOf(std::size_t mark) const {
    const auto found = std::ranges::find(forcings, mark, &Forcing::mark);
    return found != forcings.end() ? &*found : nullptr;
}

std::optional<Status> Behavior::takeForced(std::size_t mark) {
    const auto found = std::ranges::find(forcings, mark, &Forcing::mark);
    if (found == forcings.end()) {
        return std::nullopt;
    }
    const Status result = found->result;
    if (found->once) {
        forcings.erase(found);
    }
    return result;
}
namespace {

template <class Items, class Key, class Projection>
auto* findItem(Items& items, const Key& key, Projection projection) {
    const auto found = std::ranges::find(items, key, projection);
    return found != items.end() ? &*found : nullptr;
}

std::string_view behaviorName(const Behavior& behavior) {
    return behavior.name.view();
}

} // namespace

std::uint64_t Agent::countDraw(const std::string& purpose) {
    auto drawn = std::ranges::find(draws, purpose,
                                   [](const DrawCount& each) { return each.purpose.view(); });
    if (drawn == draws.end()) {
        drawn = draws.insert(drawn, {purpose});
    }
    return drawn->count++;
}

Order* Agent::findOrder(OrderId id) {
    return findItem(orders, id, &Order::id);
}

const Behavior* Agent::findBehavior(std::string_view name) const {
    return findItem(behaviors, name, behaviorName);
}

Behavior* Agent::findBehavior(std::string_view name) {
    return findItem(behaviors, name, behaviorName);
}

Behavior* Agent::findBehavior(BehaviorId id) {
    return findItem(behaviors, id, &Behavior::id);
}

} // namespace sandtable
