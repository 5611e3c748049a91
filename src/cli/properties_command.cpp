#include "cli/commands.h"
#include "compile/property_reference.h"
#include "compile/terrain_strokes.h"
#include "compile/terrain_survey.h"
#include "core/json_text.h"

namespace sandtable::cli {

Exit properties(const PropertiesOptions& options, Console& console) {
    if (!options.json) {
        console.print(objectReference());
        return Exit::Success;
    }
    Json schemas;
    schemas.set("object", schemaOf(objectProperties()));
    Json terrain = schemaOf(terrainSettings());
    terrain.set("strokes", schemaOfStrokes());
    terrain.set("heights", schemaOfHeights());
    schemas.set("terrain", std::move(terrain));
    schemas.set("visibility", schemaOf(visibilitySettings()));
    console.print(formatJson(schemas));
    return Exit::Success;
}

} // namespace sandtable::cli
