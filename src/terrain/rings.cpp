#include "terrain/rings.h"

#include <algorithm>

namespace sandtable {

std::vector<std::vector<Vec2>> ringsOf(std::span<const Vec2> polygon) {
    std::vector<std::vector<Vec2>> rings;
    std::vector<Vec2> open;
    const auto closeFrom = [&](std::vector<Vec2>::iterator first) {
        if (open.end() - first > 2) { // A slit comes back after two corners.
            rings.emplace_back(first, open.end());
        }
        open.erase(first, open.end());
    };
    for (const Vec2 corner : polygon) {
        closeFrom(std::ranges::find(open, corner));
        open.push_back(corner);
    }
    closeFrom(open.begin());
    return rings;
}

} // namespace sandtable
