#pragma once

#include "core/json.h"

/// Finds where a scene mentions an object by name. Each function gives a changed copy.
namespace sandtable {

struct Renaming {
    std::string from;
    std::string to;
};

/// Of a SceneObject's properties.
Json renamedInProperties(const Json& properties, const Renaming& renaming);
Json withoutLinksTo(const Json& properties, const std::string& object);

/// Of a Scene's settings.
Json renamedInSettings(const Json& settings, const Renaming& renaming);

} // namespace sandtable
