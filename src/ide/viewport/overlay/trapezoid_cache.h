#pragma once

#include "terrain/polygon.h"
#include "world/scenario.h"

#include <map>
#include <span>
#include <vector>

namespace sandtable::ide {

/// Keeps the pieces of each object's outline from frame to frame, since cutting one takes time in
/// the square of its corners.
class TrapezoidCache {
public:
    /// Good until the next call for that object.
    std::span<const Trapezoid> of(ObjectId id, std::span<const Vec2> outline);

private:
    struct Cut {
        std::vector<Vec2> outline;
        std::vector<Trapezoid> pieces;
    };

    std::map<ObjectId, Cut> cuts_;
};

} // namespace sandtable::ide
