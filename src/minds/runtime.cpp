#include "minds/runtime.h"

#include "minds/forcing.h"
#include "minds/htn/htn_runtime.h"
#include "minds/tree/tree_runtime.h"

#include <algorithm>

namespace sandtable {

void prepare(const Program& program, Behavior& behavior, const Host& host) {
    std::visit([&](const auto& body) { prepare(*body, behavior, host); }, program.body);
}

Status think(const Program& program, Mind& mind) {
    return std::visit([&](const auto& body) { return think(*body, mind); }, program.body);
}

std::vector<OrderId> carryOver(const Program& before, const Program& after, Behavior& behavior,
                               const Agent& agent, const Host& host) {
    const Behavior old = behavior;
    behavior.name = after.name;
    prepare(after, behavior, host);
    std::vector<OrderId> kept;
    const auto* oldTree = before.as<TreeProgram>();
    if (const auto* newTree = after.as<TreeProgram>(); oldTree != nullptr && newTree != nullptr) {
        kept = inherit(*oldTree, old, *newTree, behavior, host);
    } else {
        inheritVariables(before.variables, old.variables, after.variables, behavior.variables,
                         host);
    }
    carryForcingsOver(before, after, behavior);

    std::vector<OrderId> unwanted;
    for (const Order& order : agent.orders) {
        if (order.behavior == behavior.id && !order.parent &&
            std::ranges::count(kept, order.id) == 0) {
            unwanted.push_back(order.id);
        }
    }
    return unwanted;
}

BehaviorView inspect(const Program& program, const Behavior& behavior, const Host& host) {
    const auto* htn = program.as<HtnProgram>();
    return {
        behavior.name.string(),
        behavior.status,
        behavior.priority,
        behavior.givenBy,
        std::visit([&](const auto& body) { return inspect(*body, behavior, host); }, program.body),
        htn != nullptr ? lastWalkOf(*htn, behavior) : std::nullopt,
        forcedNodesOf(program, behavior)};
}

} // namespace sandtable
