#include "model/motion.h"

#include <cmath>

namespace sandtable {

Vec2 Motion::operator()(Vec2 point) const {
    const Vec2 offset = (point - pivot) * scale;
    const Vec2 ahead = directionOf(turn);
    return pivot + rightOf(ahead) * offset.x + ahead * offset.y + shift;
}

Json placeAt(Vec2 position) {
    // Adding zero turns -0 into 0.
    return Json::Array{std::round(position.x * 10) / 10 + 0.0,
                       std::round(position.y * 10) / 10 + 0.0};
}

std::vector<Vec2> placesIn(const Json& list) {
    std::vector<Vec2> places;
    for (const Json& item : list.items()) {
        if (const std::optional<Vec2> place = placeIn(item)) {
            places.push_back(*place);
        }
    }
    return places;
}

Json headingAt(Degrees heading) {
    return std::fmod(std::round(normalizedHeading(heading) * 100), 36'000) / 100;
}

std::optional<Vec2> placeIn(const Json& place) {
    const Json::Array& parts = place.items();
    if (parts.size() < 2 || !parts[0].isNumber() || !parts[1].isNumber()) {
        return std::nullopt;
    }
    return Vec2{parts[0].number(), parts[1].number()};
}

} // namespace sandtable
