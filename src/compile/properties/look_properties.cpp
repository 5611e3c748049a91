#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> lookProperties() {
    using enum ObjectKind;
    const std::vector bodies{Person, Vehicle, Item, Building, Wall, Aircraft, Ied};
    return {
        {.name = "model",
         .type = PropertyType::Text,
         .help = "A 3D model's file, drawn in place of the usual shape. A run goes by the size "
                 "alone.",
         .kinds = bodies,
         .store = [](Object& it, const Json& is) { it.model.name = is.string(); }},
        {.name = "model_scale",
         .help = "The meters that one unit of the model stands for.",
         .initial = 1,
         .kinds = bodies,
         .range = {0.0001, 1000},
         .store = [](Object& it, const Json& is) { it.model.scale = is.number(); }},
        {.name = "model_turn",
         .help = "How far to turn the model clockwise, so that it faces along the heading.",
         .initial = 0,
         .kinds = bodies,
         .range = {-360, 360, "°"},
         .store = [](Object& it, const Json& is) { it.model.turn = is.number(); }},
        {.name = "label",
         .type = PropertyType::Flag,
         .help =
             "Whether the scene view shows its name when it is neither selected nor pointed at.",
         .initial = true,
         .kinds = {Item, Building, Wall, Route, Road, Area, Waypoint},
         .store = [](Object& it, const Json& is) { it.isLabeled = is.boolean(); }},
    };
}

} // namespace sandtable
