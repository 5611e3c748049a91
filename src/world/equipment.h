#pragma once

#include "core/geometry.h"
#include "core/id.h"

#include <array>
#include <string>
#include <vector>

/// The figures by which objects see, shoot and talk. A scene sets them, and only the user changes
/// them in a run.
namespace sandtable {

enum class Stance : std::uint8_t { Standing, Crouching, Prone, Hidden };

/// Whom an entity may fire at unasked: nobody, those who have opened fire, or any enemy.
enum class FireRules : std::uint8_t { Hold, Tight, Free };

struct Sensor {
    Meters range = 0;
    Degrees fieldOfView = 360;
    Degrees fieldOfRegard = 0; ///< The arc that the field of view sweeps. Zero for no sweeping.
    Seconds period = 0.5;
    int mostCandidates = 8;
    Seconds detectionDelay = 0;
    Seconds memory = 60; ///< How long a contact is remembered.
    bool nightVision = false;
    Meters stepsHeardWithin = 0; ///< Of someone who walks upright.
};

/// How far anybody sees in this scene.
struct Visibility {
    double light = 1; ///< The share of a sensor's range that is left without night vision.
    Meters fog = 0;   ///< Nothing is seen beyond it. Zero for clear air.
    /// By Stance, the share of a sensor's range at which a person is seen.
    std::array<double, 4> stanceShares{1, 0.8, 0.6, 0.03};
    double crowdShare = 0.01; ///< What is left of that while he is in a crowd of civilians.

    /// Whether that stance takes a person out of the fight: he is never seen, and cannot fire.
    [[nodiscard]] bool hidesWholly(Stance stance) const {
        return stance == Stance::Hidden && stanceShares.back() == 0;
    }
};

/// A weapon's place in `Scenario::weapons`.
using WeaponId = Id<struct WeaponTag>;

enum class Delivery : std::uint8_t { Direct, Thrown, Indirect, Placed };

struct Weapon {
    std::string name;
    Delivery delivery = Delivery::Direct;
    Meters range = 0;
    Meters leastRange = 0;
    Seconds interval = 1; ///< From one round to the next.
    Seconds aimTime = 0;  ///< From choosing a target to the first round.
    /// Each a range and the chance of hitting a standing person there, by rising range.
    std::vector<Vec2> hitChance;
    std::array<double, 4> stanceFactors{1, 1, 1, 1}; ///< By the target's Stance.
    double onTheMoveFactor = 1;
    double movingTargetFactor = 1;
    double suppressedFactor = 1; ///< At full suppression.
    double woundedFactor = 1;
    double damage = 0;
    double vehicleFactor = 0;     ///< The share of the damage that a vehicle or aircraft takes.
    double suppression = 0;       ///< What one near miss adds.
    Meters suppressionRadius = 0; ///< How close a near miss comes.
    int magazine = 1;
    int rounds = 0; ///< In all, the first magazine included.
    Seconds reloadTime = 0;
    Meters heardWithin = 0;

    Seconds delay = 0; ///< From the throw or the call to the first burst.
    Seconds flightTime = 0;
    Meters scatter = 0;
    Meters fullDamageRadius = 0;
    Meters blastRadius = 0; ///< Zero if it does not explode.
    Meters smokeRadius = 0;
    Seconds smokeLasts = 0;
};

/// A radio net.
struct Net {
    Meters range = 0;
    Seconds delay = 0;
    double loss = 0; ///< The chance that a listener misses a message.
};

/// A side of a building. Its heading is the front.
enum class Facade : std::uint8_t { Front, Right, Back, Left };

/// How a building or wall is made.
struct Construction {
    bool thin = false; ///< It hides, but does not stop fire.
    bool enterable = false;
    int floors = 1;
    std::array<int, 2> rooms{1, 1}; ///< Across and along.
    bool roofAccess = false;
    std::array<bool, 4> doors{true, false, false, false}; ///< By Facade.
    Meters windowSpacing = 3;                             ///< Zero for no windows.
};

} // namespace sandtable
