#pragma once

#include "world/world.h"

/// Finds places that protect from a threat, from the shapes of walls, buildings, wrecks and land.
namespace sandtable {

inline constexpr Meters longestDash = 200;

enum class CoverUse : std::uint8_t {
    Either, ///< A field of fire counts for a spot, but is not needed.
    Fight,  ///< The threat must be in sight from it.
    Hide,
};

struct CoverWish {
    ObjectId person;
    Vec3 threat{}; ///< Where fire would come from.
    Vec2 near{};
    Meters reach = 30;
    CoverUse use = CoverUse::Either;
};

/// A spot as it stands against one threat. Each quality is from 0 to 1.
struct CoverSpot {
    CoverClaim claim;
    double protection = 0;  ///< Against the threat where it is, and a little to either side.
    double fieldOfFire = 0; ///< 1 if the threat can be seen from it.
    double exits = 0;       ///< The share of the ways back and sideways that are open.
    double score = 0;
};

/// The spots that protect, and that nobody else has claimed or stands on. The best comes first.
std::vector<CoverSpot> rankCover(const Scenario& scenario, const World& world,
                                 const CoverWish& wish);

/// Whether something close by, or the land, would stop a round aimed at the middle of the person.
bool isInCover(const Scenario& scenario, const World& world, ObjectId person, Vec3 threat);

/// Where someone standing at a position would fire from.
Vec3 muzzleAt(const Scenario& scenario, Vec2 position);

std::span<const std::string> coverUseNames();

} // namespace sandtable
