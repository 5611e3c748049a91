#pragma once

#include "world/agent.h"

#include <algorithm>
#include <span>

namespace sandtable {

/// What the orders of a pilot have for their behavior. No real one has this id.
inline const BehaviorId pilotsBehavior(std::size_t{1} << 30U);

/// Whoever drives an entity from outside the run: a player, or another program. Meanwhile the
/// entity's behaviors do not think. The pilot's wishes are carried out when they would have.
struct Pilot {
    struct Wish {
        Text id;   ///< It takes the place of an order with the same.
        Text task; ///< Empty to order nothing new.
        std::vector<Value> arguments;

        void visit(auto& field) const {
            field("id", id);
            field("task", task);
            field("arguments", arguments);
        }
    };

    /// How an order ended.
    struct Feedback {
        Text id;
        Text task;
        Status status = Status::Success;
        Text reason{};
        std::vector<Field> results{};

        void visit(auto& field) const {
            field("id", id);
            field("task", task);
            field("status", status);
            field("reason", reason);
            field("results", results);
        }
    };

    ObjectId who;
    Text name;
    Tick since = 0;
    Text reason{}; ///< The last that it gave for what it does.
    Tick reasonAt = 0;
    std::vector<Wish> wishes{};
    std::vector<Feedback> feedback{}; ///< Of this tick alone.

    void visit(auto& field) const {
        field("who", who);
        field("name", name);
        field("since", since);
        field("reason", reason);
        field("reasonAt", reasonAt);
        field("wishes", wishes);
        field("feedback", feedback);
    }
};

/// Null if the entity has none. `pilots` are in order of name.
auto* findPilot(auto& pilots, ObjectId who) {
    const auto found = std::ranges::lower_bound(pilots, who, {}, &Pilot::who);
    return found != pilots.end() && found->who == who ? &*found : nullptr;
}

/// Whether a pilot placed it itself.
inline bool isPilots(const Order& order) {
    return order.behavior == pilotsBehavior && !order.parent && order.status != Status::Idle;
}

} // namespace sandtable
