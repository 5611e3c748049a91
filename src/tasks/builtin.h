#pragma once

#include "expr/host.h"
#include "world/world.h"

namespace sandtable {

/// The frozen world as one entity's behavior sees it. A scene's expectations have no entity.
struct Viewpoint {
    const Scenario& scenario;
    const World& world;
    ObjectId self;
    const Behavior* behavior = nullptr;
};

/// The unit whose behavior this is, or else the one that the entity is a direct member of.
ObjectId ownUnit(const Viewpoint& view);

/// The unit that holds the behavior's shared variables of that level, or the entity if it has none.
ObjectId sharedBy(const Viewpoint& view, std::string_view level);

/// A name, function or property that expressions can use to read the world.
struct Builtin {
    Signature signature;
    Outcome (*read)(const Viewpoint& view, std::span<const Value> arguments) = nullptr;
    /// What can change its value, besides its arguments.
    Signals signals;
    /// Whether the value can also change with no signal, as `time` and `distance` do.
    bool polled = false;
    /// Whether it has a meaning only in a behavior, and so none in a scene's expectations.
    bool needsBehavior = false;
};

std::vector<Builtin> standardBuiltins();

} // namespace sandtable
