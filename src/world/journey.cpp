#include "world/journey.h"

namespace sandtable {

Meters Journey::remainingFrom(Vec2 position) const {
    Meters length = 0;
    for (const Corner& corner : corners) {
        length += glm::distance(position, corner.point);
        position = corner.point;
    }
    return length;
}

std::span<const std::string> paceNames() {
    static const std::array<std::string, 2> names{"walk", "run"};
    return names;
}

std::span<const std::string> formationNames() {
    static const std::array<std::string, 5> names{"wedge", "column", "line", "file", "box"};
    return names;
}

} // namespace sandtable
