#pragma once

#include "expr/value.h"
#include "world/equipment.h"

#include <optional>

/// Who is shooting at what, and what is in the air, as plain data. Tasks write the wish.
namespace sandtable {

/// One weapon that an entity carries.
struct Arm {
    WeaponId weapon;
    int loaded = 0;
    int spare = 0;
    Tick readyAt = 0;
    bool reloading = false;

    void visit(auto& field) const {
        field("weapon", weapon);
        field("loaded", loaded);
        field("spare", spare);
        field("readyAt", readyAt);
        field("reloading", reloading);
    }
};

/// What an order wants a weapon to do.
struct Aim {
    WeaponId weapon;
    ObjectId target; ///< Nobody for fire at a place.
    Vec2 point{};
    Meters spread = 0; ///< Of fire at a place.
    Tick steadyAt = 0; ///< No round leaves before this.

    void visit(auto& field) const {
        field("weapon", weapon);
        field("target", target);
        field("point", point);
        field("spread", spread);
        field("steadyAt", steadyAt);
    }
};

struct Fighter {
    std::vector<Arm> arms;
    WeaponId preferred; ///< Nothing to let each order choose.
    FireRules rules = FireRules::Free;
    std::optional<Aim> aim;
    double suppression = 0; ///< From 0 to 1.
    bool suppressed = false;
    bool wounded = false;
    bool surrendered = false;
    std::optional<Tick> firedAt;
    std::optional<Tick> shotAt; ///< When a round last hit it or came close.
    std::optional<Tick> diedAt;
    std::uint64_t draws = 0; ///< How many random numbers its weapons have used.

    void visit(auto& field) const {
        field("arms", arms);
        field("preferred", preferred);
        field("rules", rules);
        field("aim", aim);
        field("suppression", suppression);
        field("suppressed", suppressed);
        field("wounded", wounded);
        field("firedAt", firedAt);
        field("shotAt", shotAt);
        field("diedAt", diedAt);
        field("draws", draws);
        if (surrendered) { // So that the hashes of runs with none stay as they were stored.
            field("surrendered", surrendered);
        }
    }
};

/// A round of direct fire. It is kept for a moment, to be heard and drawn.
struct Shot {
    Tick at = 0;
    ObjectId shooter;
    ObjectId target;
    WeaponId weapon;
    Vec3 from{};
    Vec3 to{}; ///< Where it struck.
    bool hit = false;

    void visit(auto& field) const {
        field("at", at);
        field("shooter", shooter);
        field("target", target);
        field("weapon", weapon);
        field("from", from);
        field("to", to);
        field("hit", hit);
    }
};

/// An explosion. It is kept for a moment, to be heard and drawn.
struct Blast {
    Tick at = 0;
    ObjectId by;
    WeaponId weapon;
    Vec3 position{};

    void visit(auto& field) const {
        field("at", at);
        field("by", by);
        field("weapon", weapon);
        field("position", position);
    }
};

/// A grenade or a shell on its way.
struct Munition {
    ObjectId by;
    WeaponId weapon;
    Vec3 from{};
    Vec3 to{};
    Tick launchedAt = 0;
    Tick burstsAt = 0;
    Tick landsAt = 0;          ///< A grenade then lies there until its fuse has burned.
    std::uint32_t mission = 0; ///< The number of the one that it was fired for, if any.

    void visit(auto& field) const {
        field("by", by);
        field("weapon", weapon);
        field("from", from);
        field("to", to);
        field("launchedAt", launchedAt);
        field("burstsAt", burstsAt);
        field("landsAt", landsAt);
        field("mission", mission);
    }
};

/// A disc of smoke that nobody sees through.
struct Smoke {
    Vec2 center{};
    Meters radius = 0; ///< As it is now.
    Meters fullRadius = 0;
    Tick beganAt = 0;
    Tick endsAt = 0;

    void visit(auto& field) const {
        field("center", center);
        field("radius", radius);
        field("fullRadius", fullRadius);
        field("beganAt", beganAt);
        field("endsAt", endsAt);
    }
};

/// Indirect fire or air support that has been called for.
struct FireMission {
    std::uint32_t number = 0;
    ObjectId requester;
    ObjectId observer;
    ObjectId firer;  ///< Who has the mortar, or the aircraft.
    WeaponId weapon; ///< Nothing for air support.
    Vec2 center{};
    Vec2 size{};
    Degrees heading = 0;
    int roundsLeft = 0;
    Seconds interval = 0;
    Tick nextAt = 0;
    Tick endsAt = 0;     ///< When an aircraft leaves its station.
    bool firing = false; ///< False until the first round leaves, or the aircraft is on station.
    bool closed = false; ///< No more rounds leave, though some may be in the air.

    [[nodiscard]] Box box() const { return {center, size, heading}; }

    void visit(auto& field) const {
        field("number", number);
        field("requester", requester);
        field("observer", observer);
        field("firer", firer);
        field("weapon", weapon);
        field("center", center);
        field("size", size);
        field("heading", heading);
        field("roundsLeft", roundsLeft);
        field("interval", interval);
        field("nextAt", nextAt);
        field("endsAt", endsAt);
        field("firing", firing);
        field("closed", closed);
    }
};

/// An aircraft's flight to a mission and back.
struct Sortie {
    ObjectId aircraft;
    Vec2 home{};
    Vec2 station{};
    Seconds timeOnStation = 0;
    bool homeward = false;

    void visit(auto& field) const {
        field("aircraft", aircraft);
        field("home", home);
        field("station", station);
        field("timeOnStation", timeOnStation);
        field("homeward", homeward);
    }
};

struct CombatState {
    std::vector<Shot> shots;   ///< Oldest first.
    std::vector<Blast> blasts; ///< Oldest first.
    std::vector<Munition> munitions;
    std::vector<Smoke> smokes;
    std::vector<FireMission> missions;
    std::vector<Sortie> sorties;
    std::uint32_t missionsCalled = 0;

    void visit(auto& field) const {
        field("shots", shots);
        field("blasts", blasts);
        field("munitions", munitions);
        field("smokes", smokes);
        field("missions", missions);
        field("sorties", sorties);
        field("missionsCalled", missionsCalled);
    }
};

} // namespace sandtable
