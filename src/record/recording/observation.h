#pragma once

#include "sim/command.h"
#include "sim/frame.h"
#include "world/world.h"

namespace sandtable {

/// All that a recording takes from one tick. It refers to no world, so the run can go on while it
/// is written.
struct Observation {
    struct Knowledge {
        std::optional<Sector> watching;
        std::size_t contactsEnd = 0; ///< Its own follow those of the object before it.
    };

    Frame frame; ///< Only what `showWorldIn` gives.
    std::vector<Event> events;
    std::vector<Command> commands;    ///< Those that are not stored yet.
    std::vector<Knowledge> knowledge; ///< Indexed by ObjectId.
    std::vector<Contact> contacts;
    /// Only of the entities whose behaviors may have changed.
    std::vector<std::pair<ObjectId, std::vector<BehaviorView>>> behaviors;
    /// The world's. Only a tick that has one can be the last of a stretch.
    std::optional<std::uint64_t> hash;
};

/// Follows one branch from tick to tick.
class WorldObserver {
public:
    /// Overwrites `seen`, and leaves it without a hash. `setup` is the one in force.
    void observe(const Setup& setup, const World& world, std::span<const Event> events,
                 Observation& seen);

private:
    /// An entity's behaviors, as they were when last viewed.
    struct Mind {
        std::vector<Behavior> behaviors;
        bool sharesVariables = false;
    };

    void observeMinds(const Setup& setup, const World& world, Observation& seen);

    std::vector<Mind> minds_;
    std::optional<std::uint64_t> revision_;
    std::vector<Field> sceneVariables_;
};

} // namespace sandtable
