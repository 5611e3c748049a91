#pragma once

#include "core/geometry.h"
#include "core/random.h"

#include <vector>

namespace sandtable {

/// A scene's "terrain".
struct GroundPlan {
    Vec2 size{600, 600};
    Meters relief = 0;        ///< From the lowest hollow to the highest hill. Zero is flat.
    Meters hillSpacing = 200; ///< About how far apart the hills are.
    Seed seed = 1;

    bool operator==(const GroundPlan&) const = default;
};

/// The height of the land, centered on the origin.
class Ground {
public:
    explicit Ground(const GroundPlan& plan);

    [[nodiscard]] const GroundPlan& plan() const { return plan_; }
    [[nodiscard]] bool contains(Vec2 point) const;

    /// Beyond the edge, the height at the edge.
    [[nodiscard]] Meters heightAt(Vec2 point) const;

private:
    GroundPlan plan_;
};

} // namespace sandtable
