#pragma once

#include "core/json.h"
#include "model/key_order.h"

#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::size_t maxSceneObjects = 50'000;

/// An object as the file gives it: a name, a prefab, and the properties that override the prefab's.
struct SceneObject {
    std::string name;
    std::string prefab;
    Json properties; ///< Every other key, in the file's order.
    TextPosition at;
    TextPosition prefabAt;
    KeyOrder order;

    bool operator==(const SceneObject&) const = default;
};

/// A `*.scene.json` document.
struct Scene {
    std::string name;
    std::vector<SceneObject> objects;
    Json settings; ///< Every other key: tick, duration, terrain, variables, end, expect, variants.
    KeyOrder order;

    bool operator==(const Scene&) const = default;
};

/// A `*.prefab.json` document.
struct Prefab {
    std::string name;
    std::string description;
    std::string base; ///< The prefab that it extends, if any.
    Json properties;
    /// The "members", "commander" and "second" that are placed with a unit. May be null.
    Json group;
    Json unknown;
    TextPosition baseAt;
    KeyOrder order;

    bool operator==(const Prefab&) const = default;
};

/// Null if there is no such object.
const SceneObject* findObject(const Scene& scene, std::string_view name);

/// `wanted` if no object has that name, or else the first free one of "Building 2", "Building 3"...
std::string freshObjectName(const Scene& scene, const std::string& wanted);

} // namespace sandtable
