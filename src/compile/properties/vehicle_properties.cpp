#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> vehicleProperties() {
    using enum ObjectKind;
    return {
        {.name = "turning_radius",
         .help = "Of the tightest circle that it can drive, at least 2 m. With 0 it is its length.",
         .initial = 0,
         .kinds = {Vehicle},
         .range = {0, 50, "m"},
         .store = [](Object& it, const Json& is) { it.turningRadius = is.number(); }},
        {.name = "off_road_speed",
         .help = "The share of its speed that it keeps where there is no road.",
         .initial = 1,
         .kinds = {Vehicle},
         .range = {0.1, 1},
         .store = [](Object& it, const Json& is) { it.offRoadSpeed = is.number(); }},
        {.name = "needs_driver",
         .type = PropertyType::Flag,
         .help = "Whether it moves only while a living person is aboard.",
         .initial = false,
         .kinds = {Vehicle},
         .store = [](Object& it, const Json& is) { it.needsDriver = is.boolean(); }},
    };
}

} // namespace sandtable
