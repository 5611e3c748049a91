#include "world/building_plan.h"

#include "terrain/footprint.h"
#include "terrain/polygon.h"

#include <algorithm>

namespace sandtable {

std::shared_ptr<const BuildingPlan> planFrom(std::vector<Vec2> corners, Vec2 size) {
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    Vec2 low{endless};
    Vec2 high{-endless};
    for (const Vec2 corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    for (Vec2& corner : corners) {
        corner = (corner - (low + high) / 2.0) * (size / (high - low));
    }
    if (signedAreaOf(corners) < 0) {
        std::ranges::reverse(corners);
    }
    std::vector<Box> boxes = boxesCovering(corners);
    return std::make_shared<const BuildingPlan>(BuildingPlan{std::move(corners), std::move(boxes)});
}

std::vector<Vec2> cornersOf(const Object& object, const Box& box) {
    if (!object.plan) {
        const std::array<Vec2, 4> corners = box.corners();
        return {corners.begin(), corners.end()};
    }
    const Footprint frame(box);
    std::vector<Vec2> corners = object.plan->corners;
    for (Vec2& corner : corners) {
        corner = frame.toWorld(corner * (box.size / Vec2(object.size)));
    }
    return corners;
}

std::vector<Box> boxesOf(const Object& object, const Box& box) {
    if (!object.plan) {
        return {box};
    }
    const Footprint frame(box);
    std::vector<Box> boxes = object.plan->boxes;
    for (Box& part : boxes) {
        part = {frame.toWorld(part.center), part.size,
                normalizedHeading(part.heading + box.heading)};
    }
    return boxes;
}

Vec2 nearestPartOf(const Object& object, const Box& box, Vec2 point) {
    return object.plan ? nearestPartOfPolygon(cornersOf(object, box), point) : box.nearestTo(point);
}

} // namespace sandtable
