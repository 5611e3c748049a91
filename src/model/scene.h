#pragma once

#include "core/json.h"

#include <string>
#include <vector>

namespace sandtable {

/// An object as the file gives it: a name, a prefab, and the properties that override the prefab's.
struct SceneObject {
    std::string name;
    std::string prefab;
    Json properties; ///< Every other key, in the file's order.
    TextPosition at;

    bool operator==(const SceneObject&) const = default;
};

/// A `*.scene.json` document.
struct Scene {
    std::string name;
    std::vector<SceneObject> objects;
    Json settings; ///< Every other key: tick, duration, terrain, variables, end, expect, variants.

    bool operator==(const Scene&) const = default;
};

/// A `*.prefab.json` document.
struct Prefab {
    std::string name;
    std::string description;
    std::string base; ///< The prefab that it extends, if any.
    Json properties;
    Json unknown;
    TextPosition baseAt;

    bool operator==(const Prefab&) const = default;
};

} // namespace sandtable
