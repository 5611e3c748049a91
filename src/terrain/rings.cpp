#include "terrain/rings.h"

#include "terrain/polygon.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace sandtable {

std::vector<std::vector<Vec2>> ringsOf(std::span<const Vec2> polygon) {
    std::vector<std::vector<Vec2>> rings;
    std::vector<Vec2> open;
    std::map<std::pair<Meters, Meters>, std::size_t> placesInOpen;
    const auto closeFrom = [&](std::size_t first) {
        if (open.size() - first > 2) { // A slit comes back after two corners.
            rings.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(first), open.end());
        }
        for (; open.size() > first + 1; open.pop_back()) {
            placesInOpen.erase({open.back().x, open.back().y});
        }
    };
    for (const Vec2 corner : polygon) {
        if (const auto [place, isNew] = placesInOpen.try_emplace({corner.x, corner.y}, open.size());
            isNew) {
            open.push_back(corner);
        } else {
            closeFrom(place->second);
        }
    }
    closeFrom(0);
    if (rings.empty()) {
        return {{polygon.begin(), polygon.end()}};
    }
    const auto areaOf = [](std::span<const Vec2> ring) { return std::abs(signedAreaOf(ring)); };
    std::iter_swap(rings.begin(), std::ranges::max_element(rings, {}, areaOf));
    return rings;
}

std::vector<bool> slitsOf(std::span<const Vec2> polygon) {
    std::vector<std::array<Meters, 4>> sides;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 to = polygon[(i + 1) % polygon.size()];
        sides.push_back({polygon[i].x, polygon[i].y, to.x, to.y});
    }
    auto sorted = sides;
    std::ranges::sort(sorted);
    std::vector<bool> slits;
    for (const auto& side : sides) {
        const std::array back{side[2], side[3], side[0], side[1]};
        slits.push_back(back != side && std::ranges::binary_search(sorted, back));
    }
    return slits;
}

std::vector<std::size_t> cornersJoinedTo(std::span<const Vec2> polygon, std::size_t corner) {
    const std::vector<bool> slits = slitsOf(polygon);
    std::vector<std::size_t> together;
    bool endsSlit = false;
    for (std::size_t i = 0; corner < polygon.size() && i < polygon.size(); ++i) {
        if (polygon[i] == polygon[corner]) {
            together.push_back(i);
            endsSlit = endsSlit || slits[i];
        }
    }
    return endsSlit ? together : std::vector{corner};
}

} // namespace sandtable
