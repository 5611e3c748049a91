#pragma once

#include "sim/frame.h"

/// Which fields a recording stores, and in what order. A Packer and an Unpacker both follow it.
///
/// THIS IS THE FILE FORMAT, which docs/recordings.md describes. Old recordings must play for ever:
/// a change needs a new `recordingVersion`, and a reader for the old one. Enumerations are stored
/// by number, so they may only grow at the end.
namespace sandtable {

template <class T, class Kind>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Kind>;

// clang-format off
constexpr auto lastOf(ContactSource /*any*/) { return ContactSource::Reported; }
constexpr auto lastOf(Delivery /*any*/) { return Delivery::Placed; }
constexpr auto lastOf(Echelon /*any*/) { return Echelon::Division; }
constexpr auto lastOf(EventKind /*any*/) { return EventKind::Surrendered; }
constexpr auto lastOf(FireRules /*any*/) { return FireRules::Free; }
constexpr auto lastOf(GroundStroke::Brush /*any*/) { return GroundStroke::Brush::Flatten; }
constexpr auto lastOf(ObjectKind /*any*/) { return ObjectKind::Net; }
constexpr auto lastOf(Side /*any*/) { return Side::Civilian; }
constexpr auto lastOf(Stance /*any*/) { return Stance::Hidden; }
constexpr auto lastOf(Status /*any*/) { return Status::Failure; }
constexpr auto lastOf(Water /*any*/) { return Water::Deep; }
// clang-format on

void layOut(auto& io, MaybeConst<Vec2> auto& it) {
    io(it.x, it.y);
}

void layOut(auto& io, MaybeConst<Vec3> auto& it) {
    io(it.x, it.y, it.z);
}

void layOut(auto& io, MaybeConst<Sector> auto& it) {
    io(it.middle, it.width);
}

// What stays the same throughout a run.

void layOut(auto& io, MaybeConst<GroundPlan> auto& it) {
    io(it.size, it.relief, it.hillSpacing, it.seed);
}

void layOut(auto& io, MaybeConst<GroundStroke> auto& it) {
    io(it.brush, it.radius, it.height, it.points);
}

void layOut(auto& io, MaybeConst<HeightMap> auto& it) {
    io(it.columns, it.heights);
}

void layOut(auto& io, MaybeConst<Georeference> auto& it) {
    io(it.center.latitude, it.center.longitude);
}

void layOut(auto& io, MaybeConst<Weapon> auto& it) {
    io(it.name, it.delivery, it.range, it.leastRange, it.magazine, it.rounds, it.flightTime,
       it.fullDamageRadius, it.blastRadius, it.smokeRadius);
}

void layOut(auto& io, MaybeConst<Construction> auto& it) {
    io(it.thin, it.enterable, it.floors, it.rooms[0], it.rooms[1], it.roofAccess, it.doors[0],
       it.doors[1], it.doors[2], it.doors[3], it.windowSpacing);
}

void layOut(auto& io, MaybeConst<Object> auto& it) {
    io(it.name, it.kind, it.tags, it.side, it.active, it.position, it.heading, it.size, it.points,
       it.via, it.width, it.color, it.health, it.walkSpeed, it.runSpeed, it.seats, it.key,
       it.carrier, it.altitude, it.stance, it.sensor.range, it.sensor.fieldOfView, it.sensor.memory,
       it.weapons, it.rules, it.trigger, it.construction, it.floor, it.objective, it.parent,
       it.echelon, it.commander, it.second, it.members);
}

// An object at one tick.

/// The numbers that may change on every tick.
auto motionOf(MaybeConst<ObjectFrame> auto& it) {
    return std::array{&it.position.x, &it.position.y, &it.position.z,         &it.heading,
                      &it.speed,      &it.look,       &it.fighter.suppression};
}

void layOut(auto& io, MaybeConst<Arm> auto& it) {
    io.required(it.weapon);
    io(it.loaded, it.spare, it.readyAt, it.reloading);
}

void layOut(auto& io, MaybeConst<Aim> auto& it) {
    io(it.weapon, it.target, it.point, it.spread, it.steadyAt);
}

void layOut(auto& io, MaybeConst<Fighter> auto& it) {
    io(it.arms, it.preferred, it.rules, it.aim, it.suppressed, it.wounded, it.firedAt, it.shotAt,
       it.diedAt);
}

void layOut(auto& io, MaybeConst<CoverMark> auto& it) {
    io(it.position, it.facing);
}

/// All but its motion and its path.
void layOut(auto& io, MaybeConst<ObjectFrame> auto& it) {
    io(it.active, it.walkSpeed, it.runSpeed, it.health, it.carrier, it.unit, it.stance, it.floor,
       it.sectorOfFire, it.cover, it.nextWaypoint, it.fighter, it.commander, it.activity,
       it.moving.task, it.moving.node, it.moving.address, it.moving.behavior, it.points);
}

void layOut(auto& io, MaybeConst<Contact> auto& it) {
    io.required(it.who);
    io(it.position, it.knownAt, it.source, it.inSight);
}

void layOut(auto& io, MaybeConst<Awareness> auto& it) {
    io(it.watching, it.contacts);
}

// Behaviors.

void layOut(auto& io, MaybeConst<NodeView> auto& it) {
    io(it.id, it.status, it.reason, it.terms);
}

void layOut(auto& io, MaybeConst<VariableView> auto& it) {
    io(it.name, it.type, it.value, it.shared);
}

void layOut(auto& io, MaybeConst<CallView> auto& it) {
    io(it.file, it.standsFor, it.prefix, it.running, it.nodes, it.variables, it.firstVariable,
       it.walkedAt);
}

void layOut(auto& io, MaybeConst<LiveNode> auto& it) {
    io(it.call, it.id);
}

void layOut(auto& io, MaybeConst<WalkView> auto& it) {
    io(it.tick, it.trigger, it.askedBy, it.agains, it.held, it.nextTimer);
}

void layOut(auto& io, MaybeConst<BehaviorView> auto& it) {
    io(it.name, it.status, it.priority, it.givenBy, it.calls, it.lastWalk);
}

// What is in the air.

void layOut(auto& io, MaybeConst<Shot> auto& it) {
    io.required(it.shooter);
    io.required(it.weapon);
    io(it.at, it.target, it.from, it.to, it.hit);
}

void layOut(auto& io, MaybeConst<Blast> auto& it) {
    io.required(it.weapon);
    io(it.at, it.by, it.position);
}

void layOut(auto& io, MaybeConst<Munition> auto& it) {
    io.required(it.weapon);
    io(it.by, it.from, it.to, it.launchedAt, it.burstsAt, it.landsAt, it.mission);
}

void layOut(auto& io, MaybeConst<Smoke> auto& it) {
    io(it.center, it.radius, it.fullRadius, it.beganAt, it.endsAt);
}

void layOut(auto& io, MaybeConst<FireMission> auto& it) {
    io(it.number, it.requester, it.observer, it.firer, it.weapon, it.center, it.size, it.heading,
       it.roundsLeft, it.interval, it.nextAt, it.endsAt, it.firing, it.closed);
}

void layOut(auto& io, MaybeConst<Sortie> auto& it) {
    io.required(it.aircraft);
    io(it.home, it.station, it.timeOnStation, it.homeward);
}

void layOut(auto& io, MaybeConst<CombatState> auto& it) {
    io(it.shots, it.blasts, it.munitions, it.smokes, it.missions, it.sorties);
}

} // namespace sandtable
