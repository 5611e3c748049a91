#include "interop/dis/reenactment.h"

#include "interop/dis/cast.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace sandtable::dis {
namespace {

// How long an entity is carried on without news, and how long one that stands still is believed:
// 2.4 heartbeats, of 5 s and of 60 s.
constexpr Seconds longestReckoning = 12;
constexpr Seconds longestSilence = 144;
constexpr Seconds effectsLinger = 3;

Stance stanceOf(Looks looks) {
    switch (looks.posture()) {
    case Looks::Kneeling:
    case Looks::Squatting:
    case Looks::Crouching: return Stance::Crouching;
    case Looks::Prone:
    case Looks::Crawling: return Stance::Prone;
    default: return Stance::Standing;
    }
}

Json pairOf(Vec3 position) {
    return Json::Array{position.x, position.y};
}

bool explodes(const Round& round) {
    return round.warhead / 1000 != Round::kinetic / 1000;
}

/// Plays an exercise forward, a tick at a time.
class Stagehand {
public:
    Stagehand(const Exercise& exercise, Cast cast, const TypeTable& table)
        : exercise_(exercise),
          objects_(std::move(cast.objects)),
          earth_(cast.scenario.earth.value_or(Georeference())) {
        for (const auto& [id, states] : exercise.entities) {
            tracks_.push_back({objects_.at(id), states});
        }
        for (const auto& [time, detonation] : exercise.detonations) {
            outcomes_.emplace(std::pair(detonation.firer, detonation.event), &detonation);
            addWeapon(detonation, table, cast.scenario);
        }
        for (const auto& [time, fire] : exercise.fires) {
            addWeapon(fire, table, cast.scenario);
            fired_.emplace(fire.firer, fire.event);
        }
        scenario_ = std::make_shared<const Scenario>(std::move(cast.scenario));
    }

    [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const { return scenario_; }

    bool next(Frame& frame, std::vector<Event>& events) {
        if (tick_ > scenario_->ticksIn(exercise_.duration)) {
            return false;
        }
        if (tick_ == 0) {
            begin(frame);
        }
        frame.tick = tick_;
        frame.time = scenario_->timeAt(tick_);
        events.clear();
        const Tick oldest = tick_ - scenario_->ticksIn(effectsLinger);
        std::erase_if(frame.combat.shots, [oldest](const Shot& shot) { return shot.at < oldest; });
        std::erase_if(frame.combat.blasts,
                      [oldest](const Blast& blast) { return blast.at < oldest; });
        for (Track& track : tracks_) {
            move(track, frame, events);
        }
        for (; isDue(exercise_.fires, nextFire_); ++nextFire_) {
            shoot(exercise_.fires[nextFire_].body, frame, events);
        }
        for (; isDue(exercise_.detonations, nextDetonation_); ++nextDetonation_) {
            burst(exercise_.detonations[nextDetonation_].body, frame, events);
        }
        ++tick_;
        return true;
    }

private:
    struct Track {
        ObjectId object;
        std::span<const Timed<EntityState>> states;
        std::size_t heard = 0;
        std::optional<Fix> fix{};
    };

    [[nodiscard]] bool isDue(const auto& timed, std::size_t index) const {
        return index < timed.size() && scenario_->ticksIn(timed[index].time) <= tick_;
    }

    /// Its figures only size what is drawn.
    void addWeapon(const Round& round, const TypeTable& table, Scenario& scenario) {
        constexpr std::size_t mostWeapons = 1000;
        const WeaponId next(std::min(scenario.weapons.size(), mostWeapons - 1));
        if (weapons_.try_emplace({round.munition, explodes(round)}, next).second &&
            scenario.weapons.size() < mostWeapons) {
            const TypeTable::Row* row = rowFor(table.munitions, round.munition);
            scenario.weapons.push_back(
                {.name = row != nullptr ? row->name : toString(round.munition),
                 .fullDamageRadius = explodes(round) ? 2.0 : 0.0,
                 .blastRadius = explodes(round) ? 10.0 : 0.0});
        }
    }

    void begin(Frame& frame) const {
        frame.scenario = scenario_;
        frame.objects.clear();
        for (const Object& object : scenario_->objects) {
            frame.objects.push_back({.active = false,
                                     .position = scenario_->ground->surfaceAt(object.position),
                                     .health = object.health});
        }
    }

    void move(Track& track, Frame& frame, std::vector<Event>& events) const {
        const Object& object = (*scenario_)[track.object];
        ObjectFrame& now = frame.objects[track.object.index()];
        const std::size_t heardBefore = track.heard;
        while (isDue(track.states, track.heard)) {
            ++track.heard;
        }
        if (track.heard > heardBefore) {
            constexpr std::array healthByDamage{1.0, 0.75, 0.4, 0.0};
            const EntityState& state = track.states[track.heard - 1].body;
            const double health = object.health * healthByDamage.at(state.looks.damage());
            track.fix.emplace(state, earth_);
            if (std::exchange(now.health, health) > 0 && health == 0) {
                now.fighter.diedAt = tick_;
                events.push_back(
                    {tick_,
                     EventKind::Death,
                     track.object,
                     {},
                     Json::Object{{"position", pairOf(track.fix->after(0).position)}}});
            }
            now.stance =
                object.kind == ObjectKind::Person ? stanceOf(state.looks) : Stance::Standing;
        }
        if (!track.fix) {
            return;
        }
        const auto& [time, state] = track.states[track.heard - 1];
        const Seconds age = std::max(0.0, frame.time - time);
        const Fix::Motion motion = track.fix->after(std::min(age, longestReckoning));
        const bool isLost = track.heard == track.states.size() &&
                            age > (motion.velocity == Vec3{} ? longestSilence : longestReckoning);
        now.active = (state.looks.bits & Looks::deactivated) == 0 && !isLost;
        now.position = motion.position;
        now.heading = now.look = motion.heading;
        now.speed = age > longestReckoning ? 0 : glm::length(Vec2(motion.velocity));
    }

    [[nodiscard]] ObjectId objectOf(const EntityId& id) const {
        const auto found = objects_.find(id);
        return found != objects_.end() ? found->second : ObjectId();
    }

    [[nodiscard]] Json detailsOf(const Round& round, WeaponId weapon, Vec3 position) const {
        Json details = Json::Object{{"weapon", (*scenario_)[weapon].name}};
        if (const ObjectId target = objectOf(round.target); target || round.target != EntityId()) {
            details.set("target", target ? (*scenario_)[target].name : toString(round.target));
        }
        details.set("position", pairOf(position));
        return details;
    }

    void shoot(const Fire& fire, Frame& frame, std::vector<Event>& events) const {
        constexpr Meters usualRange = 100;
        const Spot spot = Spot::atLocation(earth_, fire.location);
        const auto outcome =
            fire.event != EntityId() ? outcomes_.find({fire.firer, fire.event}) : outcomes_.end();
        Shot shot{tick_,
                  objectOf(fire.firer),
                  objectOf(fire.target),
                  weapons_.at({fire.munition, explodes(fire)}),
                  spot.position,
                  spot.position};
        if (outcome != outcomes_.end()) {
            shot.to = Spot::atLocation(earth_, outcome->second->location).position;
            shot.hit = outcome->second->result == Detonation::EntityImpact;
        } else if (shot.target) {
            shot.to = frame.objects[shot.target.index()].position;
        } else if (fire.velocity != Vec3{}) {
            shot.to += glm::normalize(spot.inScene(fire.velocity)) *
                       (fire.range > 0 ? fire.range : usualRange);
        }
        Json details = detailsOf(fire, shot.weapon, shot.to);
        details.set("range", std::round(glm::distance(shot.from, shot.to)));
        details.set("hit", shot.hit);
        events.push_back({tick_, EventKind::Shot, shot.shooter, {}, std::move(details)});
        if (!shot.shooter) {
            return;
        }
        frame.combat.shots.push_back(shot);
        ObjectFrame& firer = frame.objects[shot.shooter.index()];
        firer.fighter.firedAt = tick_;
        if (!exercise_.entities.contains(fire.firer)) { // This is all that is known of where it is.
            firer.active = true;
            firer.position = spot.position;
        }
    }

    /// A bullet's is only the end of its shot.
    void burst(const Detonation& detonation, Frame& frame, std::vector<Event>& events) const {
        if (explodes(detonation) || !fired_.contains({detonation.firer, detonation.event})) {
            const Blast blast{tick_, objectOf(detonation.firer),
                              weapons_.at({detonation.munition, explodes(detonation)}),
                              Spot::atLocation(earth_, detonation.location).position};
            frame.combat.blasts.push_back(blast);
            events.push_back({tick_,
                              EventKind::Detonation,
                              blast.by,
                              {},
                              detailsOf(detonation, blast.weapon, blast.position)});
        }
    }

    const Exercise& exercise_;
    std::map<EntityId, ObjectId> objects_;
    Georeference earth_;
    std::shared_ptr<const Scenario> scenario_;
    std::vector<Track> tracks_;
    std::map<std::pair<EntityType, bool>, WeaponId>
        weapons_; ///< By munition, and whether it explodes.
    // Each by the firer and the event.
    std::map<std::pair<EntityId, EntityId>, const Detonation*> outcomes_;
    std::set<std::pair<EntityId, EntityId>> fired_;
    Tick tick_ = 0;
    std::size_t nextFire_ = 0;
    std::size_t nextDetonation_ = 0;
};

} // namespace

std::optional<Reenactment> reenact(const Exercise& exercise, const std::string& name,
                                   const TypeTable& table, Project project,
                                   std::optional<LatLon> center, Diagnostics& diagnostics) {
    constexpr std::array tickLengths{0.05, 0.1, 0.2, 0.5, 1.0};
    std::optional<Cast> cast =
        castOf(exercise, table, std::move(project), center, name, diagnostics);
    if (!cast) {
        return std::nullopt;
    }
    const double entitySeconds = static_cast<double>(cast->objects.size()) * exercise.duration;
    const auto* tick = std::ranges::find_if(
        tickLengths, [&](Seconds length) { return entitySeconds / length <= mostPoses; });
    if (tick == tickLengths.end()) {
        diagnostics.error({name},
                          fmt::format("{} entities for {:.0f} s are more than a recording can have",
                                      cast->objects.size(), exercise.duration),
                          fmt::format("entities times seconds may be at most {:.0f}", mostPoses));
        return std::nullopt;
    }
    cast->scenario.name = Path(name).stem().string();
    cast->scenario.tickLength = *tick;
    cast->scenario.duration = exercise.duration;
    const auto hand = std::make_shared<Stagehand>(exercise, std::move(*cast), table);
    return Reenactment{
        hand->scenario(), hand->scenario()->ticksIn(exercise.duration),
        [hand](Frame& frame, std::vector<Event>& events) { return hand->next(frame, events); }};
}

} // namespace sandtable::dis
