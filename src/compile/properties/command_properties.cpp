#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> commandProperties() {
    using enum ObjectKind;
    return {
        {.name = "starts_empty",
         .type = PropertyType::Flag,
         .help = "Whether the unit is meant to have nobody until Detach moves someone into it.",
         .initial = false,
         .kinds = {Unit}},
        {.name = "nets",
         .type = PropertyType::Tags,
         .help = "The radio nets that it is on. A unit's are those of everyone in it, and a "
                 "vehicle's those of its passengers too.",
         .kinds = {Person, Vehicle, Aircraft, Unit},
         .targets = {Net}},
        {.name = "loss",
         .help = "The chance that a listener in range misses a message.",
         .initial = 0,
         .kinds = {Net},
         .range = {0, 1},
         .store = [](Object& it, const Json& is) { it.net.loss = is.number(); }},
        {.name = "objective",
         .type = PropertyType::Flag,
         .help = "Whether the area is held by the side that last stood in it alone.",
         .initial = false,
         .kinds = {Area},
         .store = [](Object& it, const Json& is) { it.objective = is.boolean(); }},
    };
}

} // namespace sandtable
