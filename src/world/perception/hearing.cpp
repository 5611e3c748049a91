#include "world/command_chain.h"
#include "world/notices.h"
#include "world/perception.h"
#include "world/perception/observer.h"
#include "world/places.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Someone who is only heard is placed wrongly by up to this share of his distance.
constexpr double errorOfEar = 0.05;

Vec2 placedByEar(const Observer& listener, Vec2 source, Tick heardAt) {
    const RandomStream ear(listener.world.seed, listener.scenario[listener.id].name, "hearing");
    const auto draw = static_cast<std::uint64_t>(heardAt) * 2;
    const Meters error = errorOfEar * glm::distance(listener.position(), source);
    return listener.scenario.ground->nearestTo(source + directionOf(360 * ear.uniform(draw)) *
                                                            error * ear.uniform(draw + 1));
}

/// Of someone's steps: 1 at an upright walk, up to 2 at a run, and half as much when he is low.
double loudnessOf(const Scenario& scenario, const World& world, ObjectId walker) {
    const Body& body = world.body(walker);
    if (scenario[walker].kind != ObjectKind::Person || !isPresent(world, walker) || body.carrier ||
        world.fighter(walker).surrendered) {
        return 0;
    }
    return std::min(glm::length(body.velocity) / body.walkSpeed, 2.0) *
           (body.stance == Stance::Standing ? 1 : 0.5);
}

void hearShots(const Observer& listener, const Noises& shots) {
    World& world = listener.world;
    // In a firefight, one shot in each sensing period is news enough.
    const auto lately = noticesSince(world, listener.id, world.tick - listener.period + 1);
    const Text& heard = nameOfHappening(Happening::ShotHeard);
    if (std::ranges::any_of(lately, [&](const Notice& notice) {
            return world.tick - notice.at < listener.period && notice.name == heard;
        })) {
        return;
    }
    if (const Noises::Noise* noise = shots.nearestHeardAt(listener.position())) {
        const Shot& shot = world.combat.shots[noise->index];
        const Vec2 place = placedByEar(listener, Vec2(shot.from), shot.at);
        notifyAtOnce(world, listener.id, Happening::ShotHeard, {}, place);
        learnOf(listener.scenario, world, listener.id,
                {shot.shooter, place, shot.at, ContactSource::Heard});
    }
}

} // namespace

void listenForSteps(const Observer& listener, std::span<const ObjectId> enemies) {
    const Meters reach = listener.scenario[listener.id].sensor.stepsHeardWithin;
    if (reach == 0) {
        return;
    }
    World& world = listener.world;
    ObjectId nearest;
    Meters least = 0;
    for (const ObjectId enemy : enemies) {
        const Meters distance = glm::distance(listener.position(), world.body(enemy).position);
        const Contact* known = listener.awareness().findContact(enemy);
        if (distance < reach * loudnessOf(listener.scenario, world, enemy) &&
            (known == nullptr || !known->inSight) && (!nearest || distance < least)) {
            nearest = enemy;
            least = distance;
        }
    }
    if (nearest) {
        const Vec2 place = placedByEar(listener, world.body(nearest).position, world.tick);
        notifyAtOnce(world, listener.id, Happening::StepsHeard, {}, place);
        learnOf(listener.scenario, world, listener.id,
                {nearest, place, world.tick, ContactSource::Heard});
    }
}

void listen(const Observer& observer, const Noises& enemyShots, const Noises& blasts) {
    if (!enemyShots.empty()) {
        hearShots(observer, enemyShots);
    }
    if (const Noises::Noise* blast =
            blasts.empty() ? nullptr : blasts.nearestHeardAt(observer.position())) {
        notifyAtOnce(observer.world, observer.id, Happening::BlastHeard, {}, blast->source);
    }
}

} // namespace sandtable
