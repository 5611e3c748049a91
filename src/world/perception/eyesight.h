#pragma once

#include "world/perception/observer.h"
#include "world/sight_lines.h"

#include <cmath>

namespace sandtable {

/// Tests many directions against one arc, with no trigonometry.
class Cone {
public:
    explicit Cone(Sector arc)
        : axis_(directionOf(arc.middle)),
          cosine_(arc.width < 360 ? directionOf(arc.width / 2).y : -2) {}

    [[nodiscard]] bool contains(Vec2 offset, Meters distance) const {
        return glm::dot(offset, axis_) >= cosine_ * distance;
    }

private:
    Vec2 axis_;
    double cosine_;
};

/// The tests that an enemy must pass to be seen. A look applies them, and `judgeSight` says which
/// one he fails.
class Eyesight {
public:
    enum class Placing : std::uint8_t { TooFar, Aside, InView, Tracked };

    Eyesight(const Scenario& scenario, const World& world, ObjectId observer, Sector regard);

    [[nodiscard]] Vec3 eyes() const { return eyes_; }

    /// How far off he can be seen, given the light, his stance, and whether he has just fired.
    [[nodiscard]] Meters rangeFor(const Quarry& enemy) const {
        return enemy.hasFired ? flashRange_ : range_ * enemy.rangeShare;
    }
    [[nodiscard]] Meters rangeFor(ObjectId enemy) const {
        return rangeFor(quarryOf(scenario_, world_, enemy));
    }

    /// By range and direction alone.
    [[nodiscard]] Placing placingOf(const Quarry& enemy) const;

    /// His distance, if he is in view whether or not he is tracked.
    [[nodiscard]] std::optional<Meters> distanceInView(const Quarry& enemy) const {
        const Vec2 offset = enemy.position - Vec2(eyes_);
        const double squared = glm::dot(offset, offset);
        const Meters distance = std::sqrt(squared);
        const bool inView = squared <= farthest_ * farthest_ && distance <= rangeFor(enemy) &&
                            (distance <= armsLength || view_.contains(offset, distance));
        return inView ? std::optional(distance) : std::nullopt;
    }

    [[nodiscard]] bool smokeHides(ObjectId enemy) const;
    [[nodiscard]] std::optional<Obstruction> obstructionTo(ObjectId enemy) const;
    /// Neither of those, found out sooner.
    [[nodiscard]] bool hasLineTo(ObjectId enemy) const;

private:
    /// Anyone this near is noticed, whichever way the eyes are turned.
    static constexpr Meters armsLength = 5;

    [[nodiscard]] bool isTracked(ObjectId enemy) const;

    const Scenario& scenario_;
    const World& world_;
    const Awareness& awareness_;
    Vec3 eyes_;
    Meters farthest_;
    Meters range_;
    Meters flashRange_;
    Cone view_;
    Cone attention_;
};

} // namespace sandtable
