#pragma once

#include "core/geometry.h"
#include "core/json.h"

#include <optional>

namespace sandtable {

/// Turns and spreads things about a pivot, and then shifts them.
struct Motion {
    Vec2 shift{};
    Degrees turn = 0; ///< Clockwise.
    double scale = 1;
    Vec2 pivot{};

    [[nodiscard]] Vec2 operator()(Vec2 point) const;
    bool operator==(const Motion&) const = default;
};

/// To the decimeter, which is as fine as a mouse can place things and keeps files readable.
Json placeAt(Vec2 position);
/// To a hundredth of a degree, in [0, 360).
Json headingAt(Degrees heading);
/// Nothing unless it is `[x, y]`.
std::optional<Vec2> placeIn(const Json& place);
/// Those items of a list that are places.
std::vector<Vec2> placesIn(const Json& list);

/// Calls `change` on the "position" and on each of the "points" that is not a waypoint's name.
template <class Change>
void changePlaces(Json& properties, const Change& change) {
    const auto changeOne = [&](Json& place) {
        if (const std::optional<Vec2> point = placeIn(place)) {
            place = placeAt(change(*point));
        }
    };
    if (Json* position = properties.find("position")) {
        changeOne(*position);
    }
    if (properties["points"].isArray()) {
        for (Json& point : properties.find("points")->editItems()) {
            changeOne(point);
        }
    }
}

} // namespace sandtable
