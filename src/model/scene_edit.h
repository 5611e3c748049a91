#pragma once

#include "model/scene.h"
#include "model/tree_query.h"

/// The changes that an Edit can make to a scene. Names stay unique; values are not checked.
namespace sandtable {

struct AddObject {
    SceneObject object;
    std::size_t rank = lastRank;
};

/// Other objects stop naming it as their parent, commander, second, key, carrier or point.
/// Behaviors, expectations and variants that name it are left for the checker to point out.
struct RemoveObject {
    std::string object;
};

/// Every reference in the scene follows: properties, behaviors' inputs, variables, quoted names in
/// expressions, and variants.
struct RenameObject {
    std::string object;
    std::string name;
};

struct SetObjectProperty {
    std::string object;
    std::string property;
    std::optional<Json> value; ///< Nothing goes back to the prefab's value.
};

struct SetObjectPrefab {
    std::string object;
    std::string prefab;
};

/// Puts another object in its place, and changes no reference.
struct ReplaceObject {
    std::string object;
    SceneObject replacement;
};

/// Sets a key of Scene::settings, such as "duration" or "terrain".
struct SetSetting {
    std::string key;
    std::optional<Json> value; ///< Nothing removes it.
};

struct ReplaceSettings {
    Json settings;
};

} // namespace sandtable
