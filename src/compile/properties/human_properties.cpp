#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> humanProperties() {
    return {
        {.name = "profile",
         .type = PropertyType::Text,
         .help =
             "A *.human.json file, which says how he tires, takes fright and what he cares about.",
         .kinds = {ObjectKind::Person}},
        {.name = "attributes",
         .type = PropertyType::Levels,
         .help = "Levels that he starts at in place of the profile's, such as {\"boldness\": 0.9}.",
         .kinds = {ObjectKind::Person},
         .range = {0, 1}},
    };
}

} // namespace sandtable
