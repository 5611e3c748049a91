#pragma once

#include "core/id.h"
#include "expr/value.h"
#include "world/signal.h"

#include <optional>
#include <vector>

namespace sandtable {

/// A behavior file's place in the run's table of programs.
using ProgramId = Id<struct ProgramTag>;
/// A node type's place in the catalog.
using TaskId = Id<struct TaskTag>;
/// Made of an entity and its own count of orders, so that it is unique although entities think in
/// any order, and stays good when a unit's behavior passes to a new commander.
using OrderId = Id<struct OrderTag, std::uint64_t>;
/// Counted by each entity for itself.
using BehaviorId = Id<struct BehaviorTag>;

/// What an order occupies. One order at a time holds each, but any number hold None.
enum class Channel : std::uint8_t { None, Legs, Weapon, Eyes, Voice };

enum class Status : std::uint8_t { Idle, Running, Success, Failure };

/// Which node did something, as events report it. A tree and its HTN give the same labels.
struct NodeLabel {
    Text task;     ///< The node's type.
    Text node;     ///< Its name, or its type if it has none.
    Text address;  ///< The ids of the Subtree nodes above it and its own, joined by `/`.
    Text behavior; ///< The name of the behavior that it runs in.

    bool operator==(const NodeLabel&) const = default;
    void visit(auto& field) const {
        field("task", task);
        field("node", node);
        field("address", address);
        field("behavior", behavior);
    }
};

/// An order as everyone can name it: by the entity that placed it.
struct OrderRef {
    ObjectId entity;
    OrderId order;

    bool operator==(const OrderRef&) const = default;
    void visit(auto& field) const {
        field("entity", entity);
        field("order", order);
    }
};

struct Field {
    Text name;
    Value value;

    bool operator==(const Field&) const = default;
    void visit(auto& field) const {
        field("name", name);
        field("value", value);
    }
};

/// A field that a message must have, because a node copies it to a variable of this type.
struct WantedField {
    Text name;
    Type type;

    void visit(auto& field) const {
        field("name", name);
        field("kind", type.kind);
        field("list", type.list);
    }
};

/// One run of a lasting action. It stays, with its result, until its mind lets go of it.
struct Order {
    OrderId id;
    BehaviorId behavior;
    TaskId task; ///< Not visited: it is `label.task` looked up in this run's catalog.
    NodeLabel label;
    Channel channel = Channel::None;
    int priority = 0;
    /// Set if this order only lends the entity's channel to a leader's order, and ends with it.
    OrderRef leader;
    std::vector<ObjectId> followers; ///< Those who have lent a channel to this order.
    Status status = Status::Running;
    bool begun = false;
    bool holdsChannel = false; ///< False while a higher priority suspends it.
    Tick placedAt = 0;
    std::vector<Value> slots; ///< The task's arguments, then its state.
    std::vector<WantedField> wanted;
    Text reason;      ///< Why it failed.
    OrderId parent{}; ///< Set if the order of a user's task placed this one, which ends with it.

    void visit(auto& field) const {
        field("id", id);
        field("behavior", behavior);
        field("label", label);
        field("channel", channel);
        field("priority", priority);
        field("leader", leader);
        field("followers", followers);
        field("status", status);
        field("begun", begun);
        field("holdsChannel", holdsChannel);
        field("placedAt", placedAt);
        field("slots", slots);
        field("wanted", wanted);
        field("reason", reason);
        if (parent) { // So that the hashes of runs with none stay as they were stored.
            field("parent", parent);
        }
    }
};

/// An inbox holds this many messages; one more pushes out the oldest.
inline constexpr std::size_t maxInbox = 256;

struct Message {
    Text name;
    ObjectId sender; ///< Nobody if the director sent it.
    std::vector<Field> data;
    Tick expiresAt = 0;
    /// The order that was waiting for it, which has one tick to take it.
    OrderId reservedFor;
    Tick reservedUntil = -1;
    Value audience; ///< The group that it was sent to.

    void visit(auto& field) const {
        field("name", name);
        field("sender", sender);
        field("data", data);
        field("expiresAt", expiresAt);
        field("reservedFor", reservedFor);
        field("reservedUntil", reservedUntil);
        field("audience", audience);
    }
};

inline constexpr int maxPriority = 1000;

/// A result that the user has laid down for a node.
struct Forcing {
    std::uint32_t mark = 0; ///< The node's place in Behavior::marks.
    Status result = Status::Success;
    bool once = false;

    void visit(auto& field) const {
        field("mark", mark);
        field("result", result);
        field("once", once);
    }
};

/// One running instance of a program, which says what the three blocks of memory mean.
struct Behavior {
    BehaviorId id;
    ProgramId program;
    Text name;
    int priority = 0;
    ObjectId unit;    ///< Set if it is a unit's behavior, which passes on with the command.
    ObjectId givenBy; ///< Nobody if the scene gave it.
    Tick givenAt = 0;
    OrderId awaitedBy;
    Status status = Status::Running; ///< A finished behavior stays until its name is given again.

    std::vector<Value> variables;
    std::vector<std::int64_t> counters;
    std::vector<Status> marks;

    std::vector<Field> event; ///< What `event.x` reads: the data of the message last taken.
    /// Why nodes last failed, by address, where there was more to it than a plain "no".
    std::vector<Field> failures;
    std::vector<Forcing> forcings{};

    /// Null unless the node is forced.
    [[nodiscard]] const Forcing* forcingOf(std::size_t mark) const;
    /// The result that the node is forced to give, if any. That uses up a forcing made for once.
    std::optional<Status> takeForced(std::size_t mark);

    void visit(auto& field) const {
        field("id", id);
        field("program", program);
        field("name", name);
        field("priority", priority);
        field("unit", unit);
        field("givenBy", givenBy);
        field("givenAt", givenAt);
        field("awaitedBy", awaitedBy);
        field("status", status);
        field("variables", variables);
        field("counters", counters);
        field("marks", marks);
        field("event", event);
        field("failures", failures);
        if (!forcings.empty()) { // So that the hashes of runs with none stay as they were stored.
            field("forcings", forcings);
        }
    }
};

/// How many random numbers an entity has drawn for one purpose.
struct DrawCount {
    Text purpose;
    std::uint64_t count = 0;

    void visit(auto& field) const {
        field("purpose", purpose);
        field("count", count);
    }
};

/// What goes on in one entity's head. While minds think, only its own may touch this.
struct Agent {
    std::vector<Behavior> behaviors; ///< In the order they think: by falling priority, then name.
    std::vector<Order> orders;       ///< Oldest first.
    std::vector<Message> inbox;      ///< Oldest first.
    std::vector<DrawCount> draws;
    Signals signals;     ///< Those that minds see on this tick.
    Signals nextSignals; ///< Those raised on this tick.
    std::uint32_t ordersPlaced = 0;
    std::uint32_t behaviorsStarted = 0;

    OrderId nextOrderId(ObjectId self) { return OrderId((self.index() << 32U) | ordersPlaced++); }

    /// Counts one more random number for this purpose, and returns how many came before it.
    std::uint64_t countDraw(const std::string& purpose);

    [[nodiscard]] const Order* findOrder(OrderId id) const {
        for (const Order& order : orders) {
            if (order.id == id) {
                return &order;
            }
        }
        return nullptr;
    }
    [[nodiscard]] Order* findOrder(OrderId id);
    [[nodiscard]] const Behavior* findBehavior(std::string_view name) const;
    [[nodiscard]] Behavior* findBehavior(std::string_view name);
    [[nodiscard]] Behavior* findBehavior(BehaviorId id);

    void visit(auto& field) const {
        field("behaviors", behaviors);
        field("orders", orders);
        field("inbox", inbox);
        field("draws", draws);
        field("signals", signals);
        field("nextSignals", nextSignals);
        field("ordersPlaced", ordersPlaced);
        field("behaviorsStarted", behaviorsStarted);
    }
};

} // namespace sandtable
