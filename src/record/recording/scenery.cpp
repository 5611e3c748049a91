#include "record/recording/scenery.h"

#include "record/recording/layout.h"
#include "record/recording/packing.h"
#include "terrain/polygon.h"
#include "terrain/sculpting.h"
#include "world/building_plan.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Far beyond what a scene may say, but within what can be drawn in good time.
constexpr int mostFloorsOrRooms = 100;
constexpr Meters largestObject = 100'000;

bool isSound(const HeightMap& map) {
    const auto fits = [](int points) {
        return points >= 2 && points <= HeightMap::mostPointsAcross;
    };
    const auto isNear = [](Meters height) { return std::abs(height) <= HeightMap::farthestHeight; };
    return map.empty() || (fits(map.columns) && fits(map.rows()) &&
                           std::ssize(map.heights) == std::ptrdiff_t{map.columns} * map.rows() &&
                           std::ranges::all_of(map.heights, isNear));
}

bool isSound(const GroundPlan& plan) {
    const auto fits = [](Meters size) {
        return size >= GroundPlan::smallestSize && size <= GroundPlan::largestSize;
    };
    return fits(plan.size.x) && fits(plan.size.y) && plan.relief >= 0 &&
           plan.relief <= GroundPlan::largestRelief &&
           plan.hillSpacing >= GroundPlan::smallestHillSpacing && hasSoundStrokes(plan) &&
           isSound(plan.surveyed);
}

bool isSound(const Object& object, ObjectId id, const Scenario& scenario) {
    const Construction& made = object.construction;
    const auto isFew = [](int count) { return count >= 1 && count <= mostFloorsOrRooms; };
    const auto isMember = [&](ObjectId member) { return member && scenario[member].parent == id; };
    return isFew(made.floors) && std::ranges::all_of(made.rooms, isFew) &&
           glm::length(object.size) <= largestObject &&
           std::ranges::all_of(object.members, isMember) &&
           std::ranges::count(object.weapons, WeaponId()) == 0;
}

void packSurvey(Packer& packer, const Scenario& scenario) {
    packer(scenario.ground->plan().surveyed, scenario.earth, scenario.credit);
    for (const Object& object : scenario.objects) {
        packer(object.plan ? object.plan->corners : std::vector<Vec2>(), object.water, object.disId,
               object.isLabeled);
    }
}

void unpackSurvey(Unpacker& unpacker, Scenario& scenario, GroundPlan& plan) {
    unpacker(plan.surveyed, scenario.earth, scenario.credit);
    Unpacker::expect(!scenario.earth || (std::abs(scenario.earth->center.latitude) <= 90 &&
                                         std::abs(scenario.earth->center.longitude) <= 180));
    for (Object& object : scenario.objects) {
        std::vector<Vec2> corners;
        unpacker(corners, object.water, object.disId, object.isLabeled);
        if (!corners.empty()) {
            const auto isNear = [](Vec2 corner) { return glm::length(corner) <= largestObject; };
            Unpacker::expect(corners.size() <= maxPolygonCorners &&
                             std::ranges::all_of(corners, isNear) && signedAreaOf(corners) > 0 &&
                             object.size.x > 0 && object.size.y > 0 && isNear(Vec2(object.size)));
            object.plan = planFrom(std::move(corners), Vec2(object.size));
        }
    }
}

} // namespace

bool isSurveyed(const Scenario& scenario) {
    return scenario.earth || !scenario.credit.empty() ||
           !scenario.ground->plan().surveyed.empty() ||
           std::ranges::any_of(scenario.objects, [](const Object& object) {
               return object.plan || object.water != Water::None || !object.disId.empty() ||
                      !object.isLabeled;
           });
}

std::string packScenery(const Scenario& scenario) {
    Packer packer;
    packer(scenario.objects.size(), scenario.weapons.size(), scenario.name, scenario.tickLength,
           scenario.duration, scenario.ground->plan(), scenario.visibility.light,
           scenario.visibility.fog, scenario.weapons, scenario.objects);
    if (const auto& strokes = scenario.ground->plan().strokes;
        !strokes.empty() || isSurveyed(scenario)) {
        packer(strokes);
    }
    if (isSurveyed(scenario)) {
        packSurvey(packer, scenario);
    }
    return compressed(packer.bytes);
}

std::shared_ptr<const Scenario> unpackScenery(std::string_view bytes) {
    const std::string unpacked = decompressed(bytes);
    Unpacker::Bounds bounds;
    Unpacker unpacker(unpacked, bounds);
    Scenario scenario;
    GroundPlan plan;
    unpacker(bounds.objects, bounds.weapons, scenario.name, scenario.tickLength, scenario.duration,
             plan, scenario.visibility.light, scenario.visibility.fog, scenario.weapons,
             scenario.objects);
    if (!unpacker.isDone()) {
        unpacker(plan.strokes);
    }
    if (!unpacker.isDone()) {
        unpackSurvey(unpacker, scenario, plan);
    }
    Unpacker::expect(scenario.objects.size() == bounds.objects &&
                     scenario.weapons.size() == bounds.weapons && scenario.tickLength > 0 &&
                     isSound(plan) && std::ranges::is_sorted(scenario.objects, {}, &Object::name));
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        Unpacker::expect(isSound(scenario.objects[index], ObjectId(index), scenario));
    }
    expectNoCircle(scenario.objects, &Object::parent);
    scenario.ground = std::make_shared<const Ground>(plan);
    return std::make_shared<const Scenario>(std::move(scenario));
}

} // namespace sandtable
