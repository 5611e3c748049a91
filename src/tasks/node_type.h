#pragma once

#include "core/files.h"
#include "core/json.h"
#include "expr/type.h"
#include "world/agent.h"

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sandtable {

class Actor;
class Performer;

enum class NodeKind : std::uint8_t {
    Composite,
    Decorator,
    Subtree,
    Goal,
    Mock,
    Condition, ///< Answers at once, and changes nothing.
    Query,     ///< Answers at once, and changes only the variables that take its results.
    Instant,   ///< Answers at once, and has an effect.
    Lasting,   ///< Places an order, and runs until the tick after that ends.
    Watch,     ///< Runs until a test holds, and places no order.
};

/// The rule by which a runtime ticks a node. A Task's code is in its NodeType instead.
enum class Control : std::uint8_t {
    Task,
    Sequence,
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    SequenceWithMemory,
    Parallel,
    IfThenElse,
    WhileDoElse,
    Forever,
    Repeat,
    Retry,
    KeepRunningUntilFailure,
    Inverter,
    ForceSuccess,
    ForceFailure,
    Timeout,
    Cooldown,
    Subtree,
    Goal,
    Scripted,
    WeightedRandom,
    ForEach,
    Hold,
    WaitUntil,
    Choice, ///< Runs the child that its Decision picks.
    Option,
    States,
    State,
    Transition,
    Precondition,
    Delay,
    RunOnce,
    ParallelAll,
    TryCatch,
    AsyncSequence,
    AsyncSelector,
};

/// Whether several of its children can be running at once.
constexpr bool runsSideBySide(Control control) {
    return control == Control::Parallel || control == Control::ParallelAll;
}

/// The numbers that an argument may take, and their unit.
struct Range {
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    std::string_view unit;
    bool whole = false;
};

/// What a piece of text in a behavior stands for, where only a scene can say if it exists.
enum class Referent : std::uint8_t {
    Nothing,
    Object,
    SceneVariable,
    Kind,
    Behavior,
    Weapon,
    Attribute,
    // From here on, names that the scene's files agree on among themselves.
    Event,
    RaisedEvent, ///< Vouches for the name. An empty one is known only in a run.
    UnitVariable,
    Cue,
};

struct Parameter {
    enum class Form : std::uint8_t {
        Value,        ///< A literal, or `{an expression}`.
        Constant,     ///< A literal only.
        Expression,   ///< Always an expression; the braces are optional.
        Variable,     ///< The name of the variable to write.
        Assigned,     ///< A Value of the type of the node's variable, or a list of those.
        File,         ///< A behavior file.
        Fields,       ///< An object of Values, by any names.
        Inputs,       ///< An object of Values, for the inputs of the node's File.
        InputLists,   ///< The same, but each is a list with an item for every recipient.
        Outputs,      ///< An object from the outputs of the node's File to variables' names.
        UnitVariable, ///< The name of a shared variable. The task gets "LEVEL.NAME".
    };

    std::string name;
    std::string help;
    Type type;
    Form form = Form::Value;
    bool required = true;
    Json initial; ///< What it is when left out. If null, it may also be given None.
    Range range;
    std::vector<std::string> choices; ///< If any, the only texts allowed.
    Referent names = Referent::Nothing;
    std::string insteadOf; ///< Another argument, if exactly one of the two must be given.
    /// Whether the group that it names is only told, asked or watched, and not commanded.
    bool audience = false;

    [[nodiscard]] bool takesNone() const;

    /// Why a value of the right type will not do: None, out of range or not among the choices.
    [[nodiscard]] std::optional<Fault> refuse(const Value& value) const;
};

/// Something that a task finds out, which `"out"` can bind to a variable.
struct ResultSpec {
    std::string name;
    std::string help;
    Type type;
};

/// How an order stands after a tick.
struct Progress {
    Status status = Status::Running;
    std::string reason; ///< Why it failed.

    static Progress running() { return {}; }
    static Progress done() { return {Status::Success, {}}; }
    static Progress failed(std::string reason) { return {Status::Failure, std::move(reason)}; }
};

/// A task's code, which TaskBuilder derives from a struct's member functions. Each may be absent.
/// `slots` holds the arguments in the order of the parameters, then the task's state.
struct TaskCode {
    /// While the mind thinks: a condition's or query's answer, or an instant action's own part.
    std::function<bool(Actor&, std::span<const Value> slots)> think;
    /// For the debugger, just after `think`: the facts behind the answer, as a clause. It writes
    /// nothing but results.
    std::function<std::string(Actor&, std::span<const Value> slots)> explain;
    /// When the world acts: an instant action's effect.
    std::function<void(Performer&, std::span<const Value> slots)> act;
    /// Before anyone moves, when an order gets its channel: at first, and after each suspension.
    std::function<Progress(Performer&, std::span<Value> slots)> start;
    /// After everyone has moved, on each tick that the order holds its channel.
    std::function<Progress(Performer&, std::span<Value> slots)> advance;
    /// When a started order ends, however it does.
    std::function<void(Performer&, std::span<const Value> slots)> stop;
    /// While the mind thinks, when it learns that the order succeeded: hands over the results.
    std::function<void(Actor&, std::span<const Value> slots)> collect;

    std::vector<Value> initialState;
    /// Whether its order may place others, and so must start over when it passes to a successor.
    bool placesOrders = false;
};

/// Where one of the user's own tasks comes from.
struct TaskOrigin {
    std::string name;
    Path file{}; ///< Its file in the project. Empty if a program has added it to the catalog.
    std::string source{};
    std::uint64_t version = 0; ///< A running node starts over when this changes.
    Json declaration{};
};

/// All there is to know about one type of node. The palette, inspector, checker, reference, replan
/// triggers and export adapter read this and nothing else.
struct NodeType {
    std::string type;
    std::string family; ///< Its heading in the palette and the reference.
    std::string help;
    /// "Move to {target}[ at a {pace}]": a part in brackets shows only if its arguments are given.
    std::string caption;
    NodeKind kind = NodeKind::Condition;
    Control control = Control::Task;
    int leastChildren = 0;
    int mostChildren = 0;

    std::vector<Parameter> parameters;
    std::vector<ResultSpec> results;
    /// Whether `"out"` may also name the fields of a message.
    bool openResults = false;

    Channel channel = Channel::None;
    /// What can change a condition's or query's answer, besides its arguments.
    Signals signals;
    /// Whether it can change with no signal. If it has signals too, only those turn it true.
    bool polled = false;
    /// Whether a query or instant action can answer failure although its arguments are sound.
    bool mayFail = false;
    /// Whether a lasting action succeeds in the end, unless its arguments are unsound.
    bool neverFails = false;
    bool drawsAtRandom = false;
    /// Whether a user's task of the same name hides it. True of all that came after users could
    /// have given that name to their own.
    bool yieldsName = false;

    TaskCode code;
    std::shared_ptr<const TaskOrigin> origin{}; ///< Null if it is built in.

    [[nodiscard]] bool isFromProject() const { return origin && !origin->file.empty(); }
    /// Whether it is a condition or a query.
    [[nodiscard]] bool onlyAsks() const {
        return kind == NodeKind::Condition || kind == NodeKind::Query;
    }
    /// Whether it is an action that only unsound arguments can make fail.
    [[nodiscard]] bool isSure() const {
        return neverFails || (kind == NodeKind::Instant && !mayFail);
    }
    /// Whether it reads the inbox.
    [[nodiscard]] bool readsMessages() const {
        return openResults || signals.overlaps(Signal::InboxChanged);
    }
    [[nodiscard]] const Parameter* findParameter(std::string_view name) const;
    [[nodiscard]] const Parameter* findParameter(Parameter::Form form) const;
};

/// As `sandtable nodes` spells them: "lasting_action", "legs".
std::string_view toString(NodeKind kind);
std::string_view toString(Channel channel);

/// The node as a sentence, from its raw arguments: "Move to Store".
std::string captionOf(const NodeType& type, const Json& args);

} // namespace sandtable
