#include "world/cover.h"

#include "terrain/footprint.h"
#include "world/building_plan.h"
#include "world/command_chain.h"
#include "world/places.h"
#include "world/sight_lines.h"
#include "world/stance.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr Meters standOff = 0.8; ///< From a spot to what it lies behind.
constexpr Meters spotSpacing = 2;
constexpr Meters roomForOne = 1.5;
/// What is farther away than this is in the way, but is not cover.
constexpr Meters coverDepth = 4;
constexpr Degrees threatSpread = 25;
constexpr Meters exitLength = 6;

bool hasSpotsAround(ObjectKind kind) {
    return kind == ObjectKind::Building || kind == ObjectKind::Wall || kind == ObjectKind::Vehicle;
}

/// Evenly along each side.
void addSpotsAround(const std::vector<Vec2>& corners, std::vector<Vec2>& spots) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners.at((i + 1) % corners.size()) - corners.at(i);
        const Meters length = glm::length(side);
        const int count = std::max(1, static_cast<int>(length / spotSpacing));
        for (int spot = 0; spot < count; ++spot) {
            spots.push_back(corners.at(i) + side * ((spot + 0.5) / count) +
                            rightOf(side / length) * standOff);
        }
    }
}

/// On rings, where the land may give dead ground.
void addOpenGround(const CoverWish& wish, std::vector<Vec2>& spots) {
    constexpr int rings = 3;
    constexpr int spokes = 8;
    spots.push_back(wish.near);
    for (int ring = 1; ring <= rings; ++ring) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            spots.push_back(wish.near + directionOf(360.0 * spoke / spokes) *
                                            (wish.reach * ring / (rings + 1)));
        }
    }
}

std::vector<Vec2> freeSpots(const Scenario& scenario, const World& world, const CoverWish& wish) {
    std::vector<Vec2> spots;
    std::vector<Footprint> solids;
    std::vector<Vec2> taken;
    std::vector<std::vector<Vec2>> waters;
    // Most of a large scene is too far off to matter, and is passed over cheaply.
    const Meters margin = wish.reach + 2 * roomForOne;
    const auto isBeyond = [&wish](Vec2 place, Meters range) {
        return glm::dot(place - wish.near, place - wish.near) > range * range;
    };
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        const ObjectId id(i);
        const Body& body = world.body(id);
        if (body.active && hasSpotsAround(scenario[id].kind)) {
            if (isBeyond(body.position, glm::length(Vec2(scenario[id].size) / 2.0 + margin))) {
                continue;
            }
            const Footprint footprint(boxOf(scenario, world, id));
            if (footprint.gapTo(wish.near) <= wish.reach + standOff) {
                for (const Box& box : boxesOf(scenario[id], footprint.box())) {
                    solids.emplace_back(box);
                }
                addSpotsAround(cornersOf(scenario[id], footprint.box()), spots);
            }
        } else if (body.active && scenario[id].water == Water::Deep) {
            waters.push_back(pointsOf(scenario, world, id));
        } else if (scenario[id].kind == ObjectKind::Person && id != wish.person &&
                   isPresent(world, id) && !body.carrier && body.floor == 0) {
            const Vec2 place = body.cover ? body.cover->position : body.position;
            if ((body.cover || body.velocity == Vec2{}) && !isBeyond(place, margin)) {
                taken.push_back(place);
            }
        }
    }
    if (scenario.ground->relief() > 0) {
        addOpenGround(wish, spots);
    }
    std::erase_if(spots, [&](Vec2 spot) {
        const auto isOn = [spot](const Footprint& solid) {
            return solid.gapTo(spot) < standOff - 0.1;
        };
        const auto crowds = [spot](Vec2 other) { return glm::distance(other, spot) < roomForOne; };
        return glm::distance(spot, wish.near) > wish.reach || !scenario.ground->contains(spot) ||
               std::ranges::any_of(solids, isOn) ||
               std::ranges::any_of(
                   waters, [spot](const auto& water) { return polygonContains(water, spot); }) ||
               std::ranges::any_of(taken, crowds);
    });
    return spots;
}

bool isShielded(const Scenario& scenario, const World& world, Vec3 part, Vec3 threat) {
    const Meters distance = glm::distance(part, threat);
    const Vec3 nearby =
        distance > coverDepth ? part + (threat - part) * (coverDepth / distance) : threat;
    return obstructionBetween(scenario, world, part, nearby, Passing::Fire) ||
           scenario.ground->hides(part, threat);
}

class CoverSurvey {
public:
    CoverSurvey(const Scenario& scenario, const World& world, const CoverWish& wish)
        : scenario_(scenario), world_(world), wish_(wish) {}

    [[nodiscard]] std::optional<CoverSpot> judge(Vec2 position) const {
        const Vec3 foot = scenario_.ground->surfaceAt(position);
        if (!isShielded(scenario_, world_, partOf(foot, Stance::Prone, middle), wish_.threat)) {
            return std::nullopt;
        }
        const std::optional<Stance> firing =
            wish_.use == CoverUse::Hide ? std::nullopt : stanceToFireFrom(foot);
        if (!firing && wish_.use == CoverUse::Fight) {
            return std::nullopt;
        }
        const Degrees facing = headingOf(Vec2(wish_.threat) - position);
        CoverSpot spot{.claim = {.position = position,
                                 .stance = firing ? *firing : stanceToHideIn(foot),
                                 .facing = facing},
                       .fieldOfFire = firing ? 1.0 : 0.0,
                       .exits = exitsFrom(foot, facing)};
        spot.protection = protectionOf(partOf(foot, spot.claim.stance, middle), facing);
        const Meters dash = glm::distance(position, world_.body(wish_.person).position);
        constexpr Meters metersPerPoint = 15;
        spot.score =
            3 * spot.protection + 2 * spot.fieldOfFire + spot.exits - dash / metersPerPoint;
        return spot;
    }

private:
    static constexpr double middle = 0.5;

    [[nodiscard]] Vec3 partOf(Vec3 foot, Stance stance, double share) const {
        return foot + Vec3(0, 0, scenario_[wish_.person].size.z * heightShareOf(stance) * share);
    }

    /// The lowest that sees the threat, if that leaves the middle of the body protected.
    [[nodiscard]] std::optional<Stance> stanceToFireFrom(Vec3 foot) const {
        for (const Stance stance : {Stance::Prone, Stance::Crouching, Stance::Standing}) {
            if (!isShielded(scenario_, world_, partOf(foot, stance, middle), wish_.threat)) {
                break;
            }
            if (!obstructionBetween(scenario_, world_, partOf(foot, stance, eyeShare), wish_.threat,
                                    Passing::Sight)) {
                return stance;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Stance stanceToHideIn(Vec3 foot) const {
        return isShielded(scenario_, world_, partOf(foot, Stance::Crouching, 1), wish_.threat)
                   ? Stance::Crouching
                   : Stance::Prone;
    }

    [[nodiscard]] double protectionOf(Vec3 part, Degrees facing) const {
        const Meters distance = glm::distance(Vec2(part), Vec2(wish_.threat));
        const auto holds = [&](Degrees turn) {
            const Vec3 moved{Vec2(part) + directionOf(facing + turn) * distance, wish_.threat.z};
            return isShielded(scenario_, world_, part, moved);
        };
        return (1 + static_cast<double>(
                        std::ranges::count_if(std::array{-threatSpread, threatSpread}, holds))) /
               3;
    }

    [[nodiscard]] double exitsFrom(Vec3 foot, Degrees facing) const {
        constexpr std::array turns{90.0, 135.0, 180.0, 225.0, 270.0};
        const Vec3 knee(0, 0, 0.5);
        const auto isOpen = [&](Degrees turn) {
            const Vec2 end = Vec2(foot) + directionOf(facing + turn) * exitLength;
            return scenario_.ground->contains(end) &&
                   !obstructionBetween(scenario_, world_, foot + knee,
                                       scenario_.ground->surfaceAt(end) + knee, Passing::Sight);
        };
        return static_cast<double>(std::ranges::count_if(turns, isOpen)) / turns.size();
    }

    const Scenario& scenario_;
    const World& world_;
    const CoverWish& wish_;
};

} // namespace

std::vector<CoverSpot> rankCover(const Scenario& scenario, const World& world,
                                 const CoverWish& wish) {
    const CoverSurvey survey(scenario, world, wish);
    std::vector<CoverSpot> spots;
    for (const Vec2 position : freeSpots(scenario, world, wish)) {
        if (const std::optional<CoverSpot> spot = survey.judge(position)) {
            spots.push_back(*spot);
        }
    }
    std::ranges::stable_sort(spots, std::greater(), &CoverSpot::score);
    return spots;
}

bool isInCover(const Scenario& scenario, const World& world, ObjectId person, Vec3 threat) {
    const Vec3 middle =
        footOf(scenario, world, person) + Vec3(0, 0, heightOf(scenario, world, person) / 2);
    return isShielded(scenario, world, middle, threat);
}

Vec3 muzzleAt(const Scenario& scenario, Vec2 position) {
    constexpr Meters shoulder = 1.6;
    return scenario.ground->surfaceAt(position) + Vec3(0, 0, shoulder);
}

std::span<const std::string> coverUseNames() {
    static const std::array<std::string, 3> names{"either", "fight", "hide"};
    return names;
}

} // namespace sandtable
