#pragma once

#include "compile/live_properties.h"
#include "core/files.h"
#include "core/json.h"
#include "sim/directive.h"

#include <map>
#include <optional>
#include <variant>

namespace sandtable {

/// Drags an object, switches it on or off, or changes another property that `isLiveProperty`
/// or `isFigure`. For a figure, the object may be a weapon that is only a prefab.
struct SetProperty {
    std::string object;
    std::string property;
    Json value;

    bool operator==(const SetProperty&) const = default;
};

struct SetVariable {
    std::string entity;
    std::string behavior;
    std::string prefix; ///< Which call of a subtree, as in CallView.
    std::string variable;
    Json value;

    bool operator==(const SetVariable&) const = default;
};

struct SetSceneVariable {
    std::string variable;
    Json value;

    bool operator==(const SetSceneVariable&) const = default;
};

/// Gives attributes of a person's profile these levels, from which they go on changing.
struct SetAttributes {
    std::string entity;
    std::map<std::string, double> levels;

    bool operator==(const SetAttributes&) const = default;
};

/// Lays down the result of one node, for one entity.
struct ForceNode {
    std::string entity;
    std::string behavior;
    std::string prefix;           ///< As in SetVariable.
    std::string node;             ///< Its id.
    std::optional<bool> succeeds; ///< Nothing releases it.
    bool once = false;
    std::string title{}; ///< What the log calls the node, if not by its id.

    bool operator==(const ForceNode&) const = default;
};

/// Replaces behavior files in mid-run, or prefabs and the scene where only their figures differ.
/// It carries their text, and that of any file new to the run.
struct ReviseFiles {
    std::map<Path, std::string> documents;

    bool operator==(const ReviseFiles&) const = default;
};

/// The only way into a run from outside.
using Command = std::variant<SetProperty, SetVariable, SetSceneVariable, ForceNode, ReviseFiles,
                             SetAttributes, Drive>;

/// "set Building 3.active to false".
std::string describe(const Command& command);

/// Whether a cue may give it. One that changes files or figures it may not.
bool isReplayable(const Command& command);

Json toJson(const Command& command);
std::optional<Command> commandFromJson(const Json& json);

} // namespace sandtable
