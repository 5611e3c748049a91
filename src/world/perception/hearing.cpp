#include "world/notices.h"
#include "world/perception.h"
#include "world/perception/observer.h"

namespace sandtable {
namespace {

/// A shooter who is only heard is placed wrongly by up to this share of his distance.
constexpr double errorOfEar = 0.05;

/// The nearest of the last tick's noises that carries to the listener, and that `matters`.
template <class Noise>
const Noise* nearestNoise(const Observer& listener, const std::vector<Noise>& noises,
                          Vec3 Noise::* source, const auto& matters) {
    const Noise* nearest = nullptr;
    Meters least = 0;
    for (auto noise = noises.rbegin();
         noise != noises.rend() && noise->at == listener.world.tick - 1; ++noise) {
        const Meters distance = glm::distance(listener.position(), Vec2((*noise).*source));
        if ((nearest == nullptr || distance < least) &&
            distance <= listener.scenario[noise->weapon].heardWithin && matters(*noise)) {
            nearest = &*noise;
            least = distance;
        }
    }
    return nearest;
}

Vec2 placedByEar(const Observer& listener, const Shot& shot) {
    const RandomStream ear(listener.world.seed, listener.scenario[listener.id].name, "hearing");
    const auto draw = static_cast<std::uint64_t>(shot.at) * 2;
    const Vec2 source(shot.from);
    const Meters error = errorOfEar * glm::distance(listener.position(), source);
    return listener.scenario.ground->nearestTo(source + directionOf(360 * ear.uniform(draw)) *
                                                            error * ear.uniform(draw + 1));
}

void hearShots(const Observer& listener) {
    World& world = listener.world;
    const Shot* shot =
        nearestNoise(listener, world.combat.shots, &Shot::from, [&](const Shot& each) {
            return listener.scenario.areEnemies(listener.id, each.shooter);
        });
    if (shot == nullptr) {
        return;
    }
    // In a firefight, one shot in each sensing period is news enough.
    const Notice* last = lastNotice(world, listener.id, Happening::ShotHeard);
    if (last == nullptr || world.tick - last->at >= listener.period()) {
        const Vec2 place = placedByEar(listener, *shot);
        notifyAtOnce(world, listener.id, Happening::ShotHeard, {}, place);
        learnOf(listener.scenario, world, listener.id,
                {shot->shooter, place, shot->at, ContactSource::Heard});
    }
}

} // namespace

void listen(const Observer& observer) {
    hearShots(observer);
    if (const Blast* blast = nearestNoise(observer, observer.world.combat.blasts, &Blast::position,
                                          [](const Blast& /*any*/) { return true; })) {
        notifyAtOnce(observer.world, observer.id, Happening::BlastHeard, {}, Vec2(blast->position));
    }
}

} // namespace sandtable
