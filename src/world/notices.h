#pragma once

#include "world/world.h"

/// How events reach minds: an entity notices them, and remembers the last of each.
namespace sandtable {

/// An entity remembers this many notices; one more pushes out the oldest.
inline constexpr std::size_t maxNotices = 256;
/// Of one name it remembers this many subjects, so that a firefight makes it forget nothing else.
inline constexpr std::size_t maxNoticesOfOneName = 16;

/// The events that the world raises. Trees and the director may raise others, by any name.
enum class Happening : std::uint8_t {
    EnemyDetected,
    ContactReported,
    ShotHeard,
    BlastHeard,
    UnderFire,
    Wounded,
    Shelled,
    OutOfAmmunition,
    Casualty,
    VehicleLost,
    TookCommand,
    FireMissionBegan,
    FireMissionEnded,
    LineCrossed,
    AreaEntered,
    AreaLeft,
    ObjectiveTaken,
    StepsHeard,
};

struct HappeningType {
    Text name;
    std::string_view help; ///< Who notices it, and what its subject and position are.
};

/// In the order of the enumeration.
std::span<const HappeningType> happeningTypes();
const Text& nameOfHappening(Happening what);

/// Makes an entity notice an event when it next thinks. Call it only while the world acts.
void notify(World& world, ObjectId entity, const Text& name, ObjectId subject, Vec2 position);
void notify(World& world, ObjectId entity, Happening what, ObjectId subject, Vec2 position);

/// The same while entities sense, which is just before they think.
void notifyAtOnce(World& world, ObjectId entity, Happening what, ObjectId subject, Vec2 position);

/// The same as a tick begins, when commands and cues take effect.
void notifyBeforeSensing(World& world, ObjectId entity, const Text& name, ObjectId subject,
                         Vec2 position);

/// The newest of that name, about anything if `subject` is nobody. Null if there is none.
const Notice* lastNotice(const World& world, ObjectId entity, std::string_view name,
                         ObjectId subject = {});
const Notice* lastNotice(const World& world, ObjectId entity, Happening what);

/// The newest of an entity's notices: at least those of that tick and later.
std::span<const Notice> noticesSince(const World& world, ObjectId entity, Tick tick);

} // namespace sandtable
