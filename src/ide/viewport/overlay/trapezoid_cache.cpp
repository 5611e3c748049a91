#include "ide/viewport/overlay/trapezoid_cache.h"

#include <algorithm>

namespace sandtable::ide {

std::span<const Trapezoid> TrapezoidCache::of(ObjectId id, std::span<const Vec2> outline) {
    Cut& cut = cuts_[id];
    if (!std::ranges::equal(cut.outline, outline)) {
        cut.outline.assign(outline.begin(), outline.end());
        cut.pieces = trapezoidsOf(outline);
    }
    return cut.pieces;
}

} // namespace sandtable::ide
