#include "world/combat/targeting.h"
#include "world/perception/observer.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr Degrees eyeTurnRate = 360;
constexpr Degrees fastestSweep = 60;
/// From one look to the next, a sweep moves on by at most this share of the field of view.
constexpr double longestStride = 0.9;
/// News of an enemy draws the eyes for this long.
constexpr Seconds alertness = 5;

std::optional<Degrees> bearingFrom(Vec2 here, Vec2 there) {
    return here == there ? std::nullopt : std::optional(headingOf(there - here));
}

/// Toward the nearest enemy in sight, or else the latest heard of, within the sector of fire.
std::optional<Degrees> bearingOfDanger(const Scenario& scenario, const World& world,
                                       ObjectId entity) {
    const Awareness& awareness = world.awareness(entity);
    const Tick stale = world.tick - scenario.ticksIn(alertness);
    const Vec2 here = world.body(entity).position;
    const Contact* chosen = nullptr;
    const auto urgency = [here](const Contact& contact) {
        return contact.inSight ? std::pair(1, -glm::distance(here, contact.position))
                               : std::pair(0, static_cast<double>(contact.knownAt));
    };
    for (const Contact& contact : awareness.contacts) {
        if ((contact.inSight || contact.knownAt > stale) &&
            (chosen == nullptr || urgency(contact) > urgency(*chosen)) &&
            (!awareness.sectorOfFire ||
             awareness.sectorOfFire->contains(headingOf(contact.position - here)))) {
            chosen = &contact;
        }
    }
    return chosen != nullptr ? bearingFrom(here, chosen->position) : std::nullopt;
}

std::optional<Degrees> bearingOfAim(const World& world, ObjectId entity) {
    const std::optional<Aim>& aim = world.fighter(entity).aim;
    if (!aim) {
        return std::nullopt;
    }
    return bearingFrom(world.body(entity).position, markOf(world, *aim));
}

/// In degrees a second. Looks overlap and fall on both ends of the swing, since a sweep repeats
/// itself, and would never see what it skipped once.
double sweepRateOver(const Observer& observer, Degrees swing) {
    const Seconds period = observer.scenario.timeAt(observer.period);
    const Degrees stride =
        std::min(fastestSweep * period, longestStride * observer.sensor().fieldOfView);
    return swing / std::ceil(swing / stride) / period;
}

} // namespace

Sector arcOfRegard(const Scenario& scenario, const World& world, ObjectId entity) {
    const Awareness& awareness = world.awareness(entity);
    if (const std::optional<Degrees> aim = bearingOfAim(world, entity)) {
        return {*aim, 0};
    }
    if (awareness.watching) {
        return *awareness.watching;
    }
    if (const std::optional<Degrees> danger = bearingOfDanger(scenario, world, entity)) {
        return {*danger, 0};
    }
    return awareness.sectorOfFire.value_or(
        Sector{world.body(entity).heading, scenario[entity].sensor.fieldOfRegard});
}

void turnEyes(const Observer& observer, Sector regard) {
    Degrees wanted = regard.middle;
    if (const Degrees swing = regard.width - observer.sensor().fieldOfView; swing > 0) {
        const Degrees swept = sweepRateOver(observer, swing) *
                              observer.scenario.timeAt(observer.world.tick + observer.phase);
        wanted += std::abs(std::fmod(swept, 2 * swing) - swing) - swing / 2;
    }
    Degrees& look = observer.awareness().look;
    if (look != wanted) {
        const Degrees most = eyeTurnRate * observer.scenario.tickLength;
        look = normalizedHeading(look + std::clamp(turnBetween(look, wanted), -most, most));
    }
}

} // namespace sandtable
