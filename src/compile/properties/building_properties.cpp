#include "compile/object_properties.h"
#include "model/motion.h"
#include "world/building_plan.h"

namespace sandtable {
namespace {

void storeRooms(Object& object, const Json& value) {
    object.construction.rooms = {static_cast<int>(value.items()[0].number()),
                                 static_cast<int>(value.items()[1].number())};
}

void storeOutline(Object& object, const Json& value) {
    if (value.isArray()) {
        object.plan = planFrom(placesIn(value), Vec2(object.size));
    }
}

void storeDoors(Object& object, const Json& value) {
    object.construction.doors = {};
    for (const Json& side : value.items()) {
        object.construction.doors.at(chosenFrom<std::size_t>(facadeNames(), side)) = true;
    }
}

} // namespace

std::vector<ObjectProperty> buildingProperties() {
    using enum ObjectKind;
    constexpr double mostFloors = 10;
    constexpr double mostRoomsInRow = 8;
    const Construction usual;
    return {
        {.name = "thin",
         .type = PropertyType::Flag,
         .help = "Whether fire passes through it. It hides all the same.",
         .initial = usual.thin,
         .kinds = {Building, Wall},
         .store = [](Object& it, const Json& is) { it.construction.thin = is.boolean(); }},
        {.name = "outline",
         .type = PropertyType::Polygon,
         .help = "Its corners, to the right and ahead, if it is no box. They are stretched to fill "
                 "its size.",
         .kinds = {Building},
         .store = storeOutline},
        {.name = "enterable",
         .type = PropertyType::Flag,
         .help = "Whether it has doors, windows and rooms. If not, it is solid.",
         .initial = usual.enterable,
         .kinds = {Building},
         .store = [](Object& it, const Json& is) { it.construction.enterable = is.boolean(); }},
        {.name = "floors",
         .help = "How many floors share its height, if it is enterable.",
         .initial = usual.floors,
         .kinds = {Building},
         .range = {.least = 1, .most = mostFloors, .whole = true},
         .store = [](Object& it,
                     const Json& is) { it.construction.floors = static_cast<int>(is.number()); }},
        {.name = "rooms",
         .type = PropertyType::Extent,
         .help = "How many rooms each floor has across its heading, and along it.",
         .initial = Json::Array{1, 1},
         .kinds = {Building},
         .range = {.least = 1, .most = mostRoomsInRow, .whole = true},
         .store = storeRooms},
        {.name = "doors",
         .type = PropertyType::Tags,
         .help = "The sides that have a door: front, right, back, left. Its heading is the front.",
         .initial = Json::Array{Json("front")},
         .kinds = {Building},
         .choices = choicesFrom(facadeNames()),
         .store = storeDoors},
        {.name = "window_spacing",
         .help = "The length of wall that each window needs, at least 2.5 m. With 0 it has none.",
         .initial = usual.windowSpacing,
         .kinds = {Building},
         .range = {0, 100, "m"},
         .store = [](Object& it, const Json& is) { it.construction.windowSpacing = is.number(); }},
        {.name = "roof_access",
         .type = PropertyType::Flag,
         .help = "Whether stairs lead to its roof, which then has a parapet.",
         .initial = usual.roofAccess,
         .kinds = {Building},
         .store = [](Object& it, const Json& is) { it.construction.roofAccess = is.boolean(); }},
        {.name = "floor",
         .help = "The floor that it starts on, in a building. The ground floor is 0, and the roof "
                 "comes after the last.",
         .initial = 0,
         .kinds = {Person, Item},
         .range = {.least = 0, .most = mostFloors, .whole = true},
         .store = [](Object& it, const Json& is) { it.floor = static_cast<int>(is.number()); }},
    };
}

} // namespace sandtable
