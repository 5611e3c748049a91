#include "terrain/footprint.h"

#include <algorithm>
#include <cmath>

namespace sandtable {

Footprint::Footprint(const Box& box) : box_(box), forward_(directionOf(box.heading)) {}

Meters Footprint::reachAlong(Vec2 direction) const {
    return (std::abs(glm::dot(direction, rightOf(forward_))) * box_.size.x +
            std::abs(glm::dot(direction, forward_)) * box_.size.y) /
           2;
}

Bounds Footprint::bounds() const {
    const Vec2 reach{reachAlong({1, 0}), reachAlong({0, 1})};
    return {box_.center - reach, box_.center + reach};
}

Vec2 Footprint::toLocal(Vec2 point) const {
    const Meters east = point.x - box_.center.x;
    const Meters north = point.y - box_.center.y;
    return {east * forward_.y - north * forward_.x, east * forward_.x + north * forward_.y};
}

Vec2 Footprint::toWorld(Vec2 local) const {
    return box_.center + rightOf(forward_) * local.x + forward_ * local.y;
}

Meters Footprint::gapTo(Vec2 point) const {
    const Vec2 local = toLocal(point);
    return std::max(std::abs(local.x) - box_.size.x / 2, std::abs(local.y) - box_.size.y / 2);
}

Separation Footprint::separationOf(Vec2 point) const {
    const Vec2 local = toLocal(point);
    const Meters beside = std::abs(local.x) - box_.size.x / 2;
    const Meters beyond = std::abs(local.y) - box_.size.y / 2;
    if (beside > beyond) {
        return {beside, local.x < 0 ? -rightOf(forward_) : rightOf(forward_)};
    }
    return {beyond, local.y < 0 ? -forward_ : forward_};
}

Separation Footprint::separationOf(const Footprint& other) const {
    Separation widest{-endless};
    for (const Vec2 axis : {rightOf(forward_), forward_, rightOf(other.forward_), other.forward_}) {
        const Meters apart = glm::dot(other.box_.center - box_.center, axis);
        const Meters gap = std::abs(apart) - reachAlong(axis) - other.reachAlong(axis);
        if (gap > widest.gap) {
            widest = {gap, apart < 0 ? -axis : axis};
        }
    }
    return widest;
}

std::array<Vec2, 4> Footprint::sidesFacing(Vec2 point, Meters margin) const {
    const Vec2 local = toLocal(point);
    const Vec2 half = box_.size / 2.0;
    const Meters x = std::clamp(local.x, -half.x, half.x);
    const Meters y = std::clamp(local.y, -half.y, half.y);
    return {toWorld({x, half.y + margin}), toWorld({half.x + margin, y}),
            toWorld({x, -half.y - margin}), toWorld({-half.x - margin, y})};
}

std::optional<Footprint::Crossing> Footprint::crossing(Vec2 from, Vec2 velocity,
                                                       Meters margin) const {
    Crossing inside{0, endless};
    const auto narrow = [&inside](Meters start, double rate, Meters half) {
        if (rate == 0) {
            return std::abs(start) < half;
        }
        const double first = (-half - start) / rate;
        const double second = (half - start) / rate;
        inside.enters = std::max(inside.enters, std::min(first, second));
        inside.leaves = std::min(inside.leaves, std::max(first, second));
        return inside.enters < inside.leaves;
    };
    const Vec2 start = toLocal(from);
    if (narrow(start.x, velocity.x * forward_.y - velocity.y * forward_.x,
               box_.size.x / 2 + margin) &&
        narrow(start.y, velocity.x * forward_.x + velocity.y * forward_.y,
               box_.size.y / 2 + margin)) {
        return inside;
    }
    return std::nullopt;
}

double Footprint::timeToReach(Vec2 from, Vec2 velocity, Meters margin) const {
    constexpr Meters leeway = 0.005;
    const Meters kept = std::max(0.0, std::min(margin, gapTo(from)) - leeway);
    const std::optional<Crossing> inside = crossing(from, velocity, kept);
    return inside ? inside->enters : endless;
}

} // namespace sandtable
