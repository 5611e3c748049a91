#pragma once

#include "core/geometry.h"

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <variant>

namespace sandtable::dis {

// The protocol data units of IEEE 1278.1 that we read and write. Versions 6 and 7 lay them out
// alike. Places are geocentric, in meters, and angles in radians.

struct EntityId {
    std::uint16_t site = 0;
    std::uint16_t application = 0;
    std::uint16_t entity = 0;

    auto operator<=>(const EntityId&) const = default;
};

/// Kind, domain, country, category, subcategory, specific and extra. Zero says nothing.
using EntityType = std::array<std::uint16_t, 7>;

/// "1:3001:4"
std::string toString(const EntityId& id);
std::string toString(const EntityType& type);
/// Up to seven numbers, parted by colons or points.
std::optional<EntityType> parseEntityType(std::string_view text);

/// The bits that platforms and life forms share, and a life form's own.
struct Looks {
    enum Damage : std::uint8_t { Sound, Slight, Moderate, Destroyed };
    enum Posture : std::uint8_t {
        Still = 1,
        Walking,
        Running,
        Kneeling,
        Prone,
        Crawling,
        Squatting = 11,
        Crouching
    };

    static constexpr unsigned damageShift = 3;
    static constexpr unsigned postureShift = 16;
    static constexpr std::uint32_t frozen = 1U << 21U;
    static constexpr std::uint32_t deactivated = 1U << 23U;

    std::uint32_t bits = 0;

    [[nodiscard]] unsigned damage() const { return (bits >> damageShift) & 3U; }
    [[nodiscard]] unsigned posture() const { return (bits >> postureShift) & 15U; }
};

inline constexpr std::size_t markingLength = 11;
inline constexpr std::uint16_t lifeFormKind = 3;

struct EntityState {
    EntityId id;
    std::uint8_t force = 0; ///< 1 friendly, 2 opposing, 3 neutral, and so on in turn.
    EntityType type{};
    Vec3 velocity{};
    Vec3 location{};
    Vec3 orientation{}; ///< Psi, theta and phi.
    Looks looks{};
    std::uint8_t reckoning = 0; ///< The number of its dead reckoning algorithm.
    Vec3 acceleration{};
    Vec3 spin{}; ///< About its own axes: ahead, right and down.
    std::string marking{};
};

/// What a Fire and a Detonation share.
struct Round {
    static constexpr std::uint16_t highExplosive = 1000;
    static constexpr std::uint16_t smoke = 2000;
    static constexpr std::uint16_t kinetic = 5000;

    EntityId firer;
    EntityId target;
    EntityId event; ///< The same in a round's Fire and its Detonation.
    Vec3 location{};
    Vec3 velocity{};
    EntityType munition{};
    std::uint16_t warhead = 0; ///< Its thousands are one of those above, or of others.
};

struct Fire : Round {
    Meters range = 0;
};

struct Detonation : Round {
    enum Result : std::uint8_t { EntityImpact = 1, GroundImpact = 3, Burst = 5 };

    std::uint8_t result = 0;
};

struct Pdu {
    std::uint8_t version = 7;
    std::uint8_t exercise = 1;
    std::uint8_t type = 0;
    Seconds pastTheHour = 0;
    /// Nothing for another type, or an earlier version.
    std::variant<std::monostate, EntityState, Fire, Detonation> body{};
};

enum class Decoding : std::uint8_t {
    Whole,
    CutShort,  ///< It is longer than what is left.
    Malformed, ///< It is too short for its type, or has a number that is none.
    Foreign,   ///< It is no PDU.
};

/// Reads the PDU that `bytes` begin with. If it is whole, they then begin with the next.
Decoding decode(std::string_view& bytes, Pdu& pdu);

/// Its type is that of its body.
std::string encode(const Pdu& pdu);

/// "Aggregate State", or "type 140".
std::string nameOfPduType(int type);

} // namespace sandtable::dis
