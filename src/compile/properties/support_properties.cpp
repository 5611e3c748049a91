#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> supportProperties() {
    using enum ObjectKind;
    return {
        {.name = "trigger",
         .type = PropertyType::Extent,
         .help = "The box around it in which an enemy sets it off: across its heading, and along "
                 "it. With [0, 0] only Detonate does.",
         .initial = Json::Array{0, 0},
         .kinds = {Ied},
         .range = {0, 1000, "m"},
         .store =
             [](Object& it, const Json& is) {
                 it.trigger = {is.items()[0].number(), is.items()[1].number()};
             }},
        {.name = "altitude",
         .help = "How high above the ground it hovers and flies.",
         .initial = 60,
         .kinds = {Aircraft},
         .range = {5, 3000, "m"},
         .store = [](Object& it, const Json& is) { it.altitude = is.number(); }},
        {.name = "turn_rate",
         .help = "How fast it turns.",
         .initial = 40,
         .kinds = {Aircraft},
         .range = {1, 360, "°/s"},
         .store = [](Object& it, const Json& is) { it.turnRate = is.number(); }},
        {.name = "climb_rate",
         .help = "How fast it climbs and descends.",
         .initial = 8,
         .kinds = {Aircraft},
         .range = {1, 100, "m/s"},
         .store = [](Object& it, const Json& is) { it.climbRate = is.number(); }},
    };
}

} // namespace sandtable
