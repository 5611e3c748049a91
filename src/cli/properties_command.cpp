#include "cli/commands.h"
#include "compile/property_reference.h"
#include "core/json_text.h"

namespace sandtable::cli {

Exit properties(const PropertiesOptions& options, Console& console) {
    console.print(options.json
                      ? formatJson(Json::Object{{"object", schemaOf(objectProperties())},
                                                {"terrain", schemaOf(terrainSettings())},
                                                {"visibility", schemaOf(visibilitySettings())}})
                      : objectReference());
    return Exit::Success;
}

} // namespace sandtable::cli
