#pragma once

#include "core/files.h"
#include "core/json.h"
#include "expr/type.h"
#include "world/agent.h"

namespace sandtable {

struct NodeView {
    std::string id;
    /// Running, or how it last ended since its parent started; Idle if it has not, or was halted.
    Status status = Status::Idle;
    std::string reason; ///< Why it failed, where that is known.
    /// How an HTN node's test and each term in it answered, depth first; Idle for a term that was
    /// not asked. Empty if the node has no test, or the walk did not reach it.
    std::vector<Status> terms{};
    std::optional<double> score{}; ///< What the choice above it last found it worth.
    bool interrupted =
        false; ///< Whether it is a state, or in one, that waits to be taken up again.
};

struct VariableView {
    std::string name;
    Type type;
    Json value;
    std::string shared{}; ///< As in Variable.
};

/// One file's share of a running behavior: its own, or that of a subtree or nested HTN it calls.
struct CallView {
    Path file;
    std::string prefix; ///< The ids of the Subtree nodes above it, each followed by `/`.
    bool running = false;
    std::vector<NodeView> nodes;
    std::vector<VariableView> variables;
    std::size_t firstVariable = 0;  ///< Where they begin in Behavior::variables.
    std::optional<Tick> walkedAt{}; ///< For an HTN, the walk that `nodes` show.
    Path standsFor{};               ///< The tree that this HTN runs in place of, if any.

    /// The file that its author edits.
    [[nodiscard]] const Path& authored() const { return standsFor.empty() ? file : standsFor; }
};

/// A node of a running behavior: a place in BehaviorView::calls, and an id there.
struct LiveNode {
    std::size_t call = 0;
    std::string id;

    bool operator==(const LiveNode&) const = default;
};

/// The last time that an HTN walked.
struct WalkView {
    Tick tick = 0;
    std::string trigger;
    std::optional<LiveNode> askedBy; ///< The interrupt goal whose own trigger fired, if one did.
    std::size_t agains = 0;          ///< How often an `again` had an HTN walk once more.
    std::vector<LiveNode> held;      ///< The interrupt goals that it left held, outermost first.
    std::optional<Tick> nextTimer;   ///< When the first timer that is running will run out.
};

/// A node whose result the user has laid down.
struct ForcedNode {
    std::string prefix; ///< As in CallView.
    std::string id;
    Status result = Status::Success;
    bool once = false;

    bool operator==(const ForcedNode&) const = default;
};

/// A behavior as a debugger shows it.
struct BehaviorView {
    std::string name;
    Status status = Status::Running;
    int priority = 0;
    ObjectId givenBy;
    std::vector<CallView> calls; ///< The behavior's own file first.
    std::optional<WalkView> lastWalk{};
    std::vector<ForcedNode> forced{};
};

} // namespace sandtable
