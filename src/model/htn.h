#pragma once

#include "model/tree.h"

#include <functional>

namespace sandtable {

/// Nodes and the terms of their tests, together.
inline constexpr std::size_t maxHtnSize = 400'000;
inline constexpr std::size_t maxHtnDepth = 200;
inline constexpr std::size_t maxHtnTestDepth = 24;

/// A question that a walk asks. Its terms are evaluated left to right, only as far as is needed.
struct HtnTest {
    enum class Kind : std::uint8_t {
        True,
        False,
        All,     ///< Of the operands.
        Any,     ///< Of the operands.
        Not,     ///< Of the one operand.
        AtLeast, ///< `count` of the operands hold.

        // About the interrupt goal that this HTN held when the walk began. `subject` names a node.
        Idle,      ///< It holds none, or a `pause` or an `again`.
        In,        ///< It is that node, or lies under it.
        Running,   ///< It is that node, whose task has not ended.
        Succeeded, ///< It is that node, whose task succeeded.
        Failed,    ///< It is that node, whose task failed.
        Finished,  ///< Succeeded or Failed.

        Expired,    ///< The timer named by `subject` has run out, or was never started.
        Expression, ///< `subject` is an expression over the data map. False if it has no value.
        Task,       ///< `subject` is the type of a condition, which takes `args`.
    };

    Kind kind = Kind::True;
    std::string subject;
    std::vector<HtnTest> operands;
    int count = 0;

    // For a Task, as in HtnNode.
    Json args;
    std::string name;
    std::string comment;
    std::string source;

    Json unknown;
    TextPosition at;
    KeyOrder order;

    bool operator==(const HtnTest&) const = default;
};

enum class HtnNodeType : std::uint8_t {
    Compound,      ///< Walks its children.
    Constraint,    ///< Walks its children if its test holds.
    Primitive,     ///< Acts at once, and the walk goes on.
    Goal,          ///< Ends an HTN.
    InterruptGoal, ///< Ends the walk, and is held until a later walk ends somewhere else.
};

/// What a primitive, a goal or an interrupt goal does: the file's "do".
enum class HtnAction : std::uint8_t {
    /// No "do". A primitive runs the query or instant action `task`. An interrupt goal orders the
    /// lasting action `task`. A goal is reached, which ends the whole behavior with success.
    Plain,

    // Primitives.
    Set,        ///< Gives each variable in `args` its value, in order.
    Remember,   ///< Stores the answer to `test` in `result`.
    StartTimer, ///< Makes the timer `target` run out after the argument `seconds`.
    Collect,    ///< Takes the results of the interrupt goal `target`, if it is held and succeeded.
    /// Walks a nested HTN, adding it first if it is not there: `target` among this file's `nested`,
    /// or the argument `file`, with `inputs` and `outputs` as a Subtree's. `result` is None while
    /// it goes on. It is dropped when the caller's walk ends anywhere but at a Wait for it.
    AddGoal,
    Stop, ///< Cancels what is held, so that reaching it again starts it afresh.
    Drop, ///< Ends the nested HTNs of the AddGoal nodes in `awaited`, and cancels their orders.
    /// Cancels their running orders, and leaves them where they are. When one is next walked, it
    /// orders its task anew.
    Suspend,

    // Goals.
    Finish, ///< Ends only its own HTN, with success if `test` holds.

    // Interrupt goals, which place no order.
    Pause,
    Again, ///< Walks its own HTN again at once. It keeps nested HTNs as a Wait does.
    Wait,  ///< Keeps the nested HTNs of the AddGoal nodes in `awaited`.
};

/// The replan triggers that are not events. The end of a held task always causes a walk.
namespace trigger {
/// Every tick, for a condition that has no event.
inline constexpr std::string_view poll = "poll";
/// The tick after this walk.
inline constexpr std::string_view nextTick = "next_tick";
/// The tick on which any of the behavior's timers runs out.
inline constexpr std::string_view timer = "timer";
/// The tick after a walk that acted, changed a variable or a timer, or ended somewhere new.
inline constexpr std::string_view changed = "changed";
} // namespace trigger

struct HtnNode {
    NodeId id; ///< Always set: where the file gives none, it derives from the node's position.
    HtnNodeType type = HtnNodeType::Compound;
    HtnAction action = HtnAction::Plain;
    std::string name;
    std::string comment;
    /// The id of the tree node that it came from. Events give this in place of `id`.
    std::string source;

    std::string task; ///< A type in the catalog.
    Json args;        ///< An object, or null.
    Json out;         ///< A task's results to variable names: an object, or null.
    HtnTest test;
    std::string result; ///< The variable, if any, in which a primitive stores whether it succeeded.
    std::string target;
    std::vector<std::string> awaited;
    /// For a primitive that takes time: a lasting action, or AddGoal. It is held until that ends,
    /// and then the walk goes on from it. Only its own triggers send a walk back to the root.
    bool stacked = false;
    std::vector<std::string> triggers; ///< Of what can be held: events' names, and those above.
    std::vector<HtnNode> children;

    Json unknown;
    TextPosition at;
    KeyOrder order;

    bool operator==(const HtnNode&) const = default;
};

/// A `*.htn.json` document. A node refers to another by its id or, failing that, by its name.
struct Htn {
    std::string name;
    std::string description;
    std::string source; ///< The name of the tree file that it was translated from, if any.

    // The data map, which the nested HTNs of this file share.
    std::vector<Variable> variables; ///< Reset whenever the HTN is added.
    std::vector<Variable> memory;    ///< Kept from one time that a caller adds it to the next.

    HtnNode root;
    std::vector<HtnNode> nested; ///< The roots of the HTNs that only this file adds.
    /// How long after a walk the `poll` trigger fires. Zero is the next tick.
    Seconds pollInterval = 0;

    // As in Tree.
    std::vector<HtnNode> loose;
    std::map<NodeId, Vec2> layout;
    Markup markup;

    Json unknown;
    KeyOrder order;

    bool operator==(const Htn&) const = default;
};

/// Every node in the order of the file: the root's, then those of each nested HTN.
std::vector<const HtnNode*> nodesOf(const Htn& htn);
std::vector<HtnNode*> nodesOf(Htn& htn);

/// Whether a node that does this names AddGoal nodes in `awaited`.
inline bool namesNestedHtns(HtnAction action) {
    return action == HtnAction::Wait || action == HtnAction::Again || action == HtnAction::Drop ||
           action == HtnAction::Suspend;
}

/// Words a task from its type and raw arguments, as the catalog does. Without one, captions give
/// the type and list the arguments.
using TaskCaption = std::function<std::string(const std::string& type, const Json& args)>;

/// "idle or GetInCar running"
std::string captionOf(const HtnTest& test, const TaskCaption& taskCaption = {});

/// What a node does, without its name: a constraint's test, "Move to Store", "count = 0", "pause".
/// Empty for a compound.
std::string captionOf(const HtnNode& node, const TaskCaption& taskCaption = {});

} // namespace sandtable
