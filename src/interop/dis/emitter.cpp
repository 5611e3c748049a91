#include "interop/dis/emitter.h"

#include "interop/dis/local_frame.h"

#include <algorithm>
#include <set>
#include <utility>

namespace sandtable::dis {
namespace {

constexpr Seconds heartbeat = 5;
constexpr Meters positionThreshold = 0.25;
constexpr Degrees headingThreshold = 3;
constexpr std::uint8_t steadyVelocity = 2; // The algorithm that IEEE 1278.1 calls FPW.
constexpr MetersPerSecond bulletSpeed = 900;

std::uint32_t looksOf(const Object& object, const ObjectFrame& now) {
    constexpr MetersPerSecond jogging = 2.2;
    const Looks::Damage hurt = now.health < object.health / 2 ? Looks::Moderate : Looks::Slight;
    const unsigned damage =
        now.health <= 0 ? Looks::Destroyed : (now.health < object.health ? hurt : Looks::Sound);
    unsigned posture =
        now.speed == 0 ? Looks::Still : (now.speed > jogging ? Looks::Running : Looks::Walking);
    if (now.health <= 0 || now.stance >= Stance::Prone) {
        posture = now.speed == 0 ? Looks::Prone : Looks::Crawling;
    } else if (now.stance == Stance::Crouching) {
        posture = Looks::Crouching;
    }
    return (damage << Looks::damageShift) |
           (object.kind == ObjectKind::Person ? posture << Looks::postureShift : 0) |
           (now.active ? 0 : Looks::deactivated);
}

std::uint8_t forceOf(Side side) {
    switch (side) {
    case Side::Blue: return 1;
    case Side::Red: return 2;
    case Side::Civilian: return 3;
    case Side::Neutral: break;
    }
    return 0;
}

EntityType typeOf(const Object& object, const TypeTable& table) {
    const EntityType usual{object.kind == ObjectKind::Person ? lifeFormKind : std::uint16_t{1},
                           static_cast<std::uint16_t>(object.kind == ObjectKind::Aircraft ? 2 : 1)};
    EntityType type = typeNamed(table.entities, object.tags).value_or(usual);
    type[1] = type[1] == 0 ? usual[1] : type[1];
    return type;
}

} // namespace

std::vector<std::string> markingsOf(const Scenario& scenario) {
    std::vector<std::string> markings(scenario.objects.size());
    std::set<std::string> taken;
    // Names that fit come first, so that they stay as they are.
    for (const bool fitting : {true, false}) {
        for (std::size_t index = 0; index < markings.size(); ++index) {
            std::string name = scenario.objects[index].name;
            std::erase_if(name, [](char letter) { return letter < ' ' || letter > '~'; });
            const bool fits = name == scenario.objects[index].name && name.size() <= markingLength;
            if (!scenario.objects[index].canThink() || fits != fitting) {
                continue;
            }
            // A unit's name comes first and a role last, so the middle goes.
            constexpr std::size_t head = 5;
            name.erase(std::min(head, name.size()),
                       name.size() - std::min(name.size(), markingLength));
            const std::string number = '~' + std::to_string(index + 1);
            markings[index] = !name.empty() && taken.insert(name).second
                                  ? name
                                  : name.substr(0, markingLength - number.size()) + number;
        }
    }
    return markings;
}

std::vector<Pdu> Emitter::pdusOf(const Frame& frame) {
    if (markings_.empty()) {
        earth_ = voice_.center ? Georeference{*voice_.center}
                               : frame.scenario->earth.value_or(Georeference());
        markings_ = markingsOf(*frame.scenario);
        said_.resize(markings_.size());
        std::ranges::transform(frame.objects, std::back_inserter(before_), &ObjectFrame::position);
    }
    for (std::size_t index = 0; index < markings_.size(); ++index) {
        if (!markings_[index].empty()) {
            addState(frame, ObjectId(index));
        }
    }
    addRounds(frame);
    return std::exchange(pdus_, {});
}

EntityId Emitter::idOf(ObjectId object) const {
    if (!object) {
        return {};
    }
    return {static_cast<std::uint16_t>(voice_.site), static_cast<std::uint16_t>(voice_.application),
            static_cast<std::uint16_t>(object.index() + 1)};
}

void Emitter::addState(const Frame& frame, ObjectId id) {
    constexpr MetersPerSecond fasterThanAnyMove = 1000;
    const Object& object = (*frame.scenario)[id];
    const ObjectFrame& now = frame.objects[id.index()];
    Vec3 velocity = (now.position - std::exchange(before_[id.index()], now.position)) /
                    frame.scenario->tickLength;
    // Whoever stands still, and yet is elsewhere, has been put there.
    const bool isCarried =
        static_cast<bool>(now.carrier) && frame.objects[now.carrier.index()].speed > 0;
    if ((now.speed == 0 && !isCarried && Vec2(velocity) != Vec2{}) ||
        glm::length(velocity) > fasterThanAnyMove) {
        velocity = {};
    }
    const Said latest{frame.time, now.position, velocity, now.heading, looksOf(object, now)};
    std::optional<Said>& last = said_[id.index()];
    const bool isNews =
        !last || last->looks != latest.looks ||
        (now.active && (frame.time - last->time >= heartbeat - 1e-9 ||
                        (velocity == Vec3{}) != (last->velocity == Vec3{}) ||
                        std::abs(turnBetween(last->heading, now.heading)) > headingThreshold ||
                        glm::distance(last->position + last->velocity * (frame.time - last->time),
                                      now.position) > positionThreshold));
    if (!isNews || (!last && !now.active)) {
        return;
    }
    last = latest;
    const Spot spot = Spot::atPosition(earth_, now.position);
    say(frame, EntityState{.id = idOf(id),
                           .force = forceOf(object.side),
                           .type = typeOf(object, table_),
                           .velocity = spot.inWorld(velocity),
                           .location = spot.location,
                           .orientation = spot.orientationFor(now.heading),
                           .looks = {latest.looks},
                           .reckoning = steadyVelocity,
                           .marking = markings_[id.index()]});
}

Round Emitter::roundOf(const Frame& frame, ObjectId firer, WeaponId weapon) {
    constexpr EntityType ballistic{2, 0, 0, 2};
    const Weapon& figures = (*frame.scenario)[weapon];
    const std::uint16_t harmless = figures.smokeRadius > 0 ? Round::smoke : Round::kinetic;
    lastEvent_ = static_cast<std::uint16_t>((lastEvent_ % 65'535) + 1);
    return {.firer = firer && !markings_[firer.index()].empty() ? idOf(firer) : EntityId(),
            .event = {static_cast<std::uint16_t>(voice_.site),
                      static_cast<std::uint16_t>(voice_.application), lastEvent_},
            .munition = typeNamed(table_.munitions, {&figures.name, 1}).value_or(ballistic),
            .warhead = figures.blastRadius > 0 ? Round::highExplosive : harmless};
}

void Emitter::addRounds(const Frame& frame) {
    const auto launch = [&](ObjectId firer, WeaponId weapon, ObjectId target, Vec3 from, Vec3 to,
                            MetersPerSecond speed) {
        Fire fire{roundOf(frame, firer, weapon), glm::distance(from, to)};
        const Spot spot = Spot::atPosition(earth_, from);
        fire.target = idOf(target);
        fire.location = spot.location;
        fire.velocity = from == to ? Vec3{} : spot.inWorld(glm::normalize(to - from) * speed);
        say(frame, fire);
        if (fire.warhead == Round::highExplosive) {
            inFlight_[{firer, weapon}].push_back(fire.event);
        }
        return fire;
    };
    const auto land = [&](Round round, Vec3 position, Detonation::Result result) {
        round.location = Spot::atPosition(earth_, position).location;
        say(frame, Detonation{round, result});
    };
    for (const Shot& shot : frame.combat.shots) {
        if (shot.at == frame.tick) {
            if (const Fire fire =
                    launch(shot.shooter, shot.weapon, shot.target, shot.from, shot.to, bulletSpeed);
                fire.warhead == Round::kinetic) {
                land(fire, shot.to, shot.hit ? Detonation::EntityImpact : Detonation::GroundImpact);
            }
        }
    }
    for (const Munition& round : frame.combat.munitions) {
        if (round.launchedAt == frame.tick &&
            (*frame.scenario)[round.weapon].delivery != Delivery::Direct) {
            const Seconds flight =
                frame.scenario->timeAt(std::max<Tick>(round.landsAt - round.launchedAt, 1));
            launch(round.by, round.weapon, {}, round.from, round.to,
                   glm::distance(round.from, round.to) / flight);
        }
    }
    for (const Blast& blast : frame.combat.blasts) {
        if (blast.at == frame.tick) {
            Round round = roundOf(frame, blast.by, blast.weapon);
            if (std::deque<EntityId>& events = inFlight_[{blast.by, blast.weapon}];
                !events.empty()) {
                round.event = events.front();
                events.pop_front();
            }
            land(round, blast.position, Detonation::Burst);
        }
    }
}

void Emitter::say(const Frame& frame, decltype(Pdu::body) body) {
    pdus_.push_back({static_cast<std::uint8_t>(voice_.version),
                     static_cast<std::uint8_t>(voice_.exercise),
                     static_cast<std::uint8_t>(body.index()), frame.time, std::move(body)});
}

} // namespace sandtable::dis
