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

bool isSlit(std::span<const Vec2> polygon, std::size_t end) {
    const auto corner = [polygon](std::size_t index) { return polygon[index % polygon.size()]; };
    const Vec2 from = corner(end + polygon.size() - 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (corner(i) == corner(end) && corner(i + 1) == from) {
            return true;
        }
    }
    return false;
}

} // namespace sandtable
