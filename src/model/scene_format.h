#pragma once

#include "model/object_format.h"
#include "model/scene.h"

/// Scenes and prefabs to and from JSON. The caller has checked "format" and "version".
namespace sandtable {

inline constexpr std::string_view sceneFormat = "sandtable-scene";
inline constexpr std::string_view prefabFormat = "sandtable-prefab";

std::optional<Scene> readScene(const Json& json, const std::string& file, Diagnostics& diagnostics);
Json toJson(const Scene& scene);

std::optional<Prefab> readPrefab(const Json& json, const std::string& file,
                                 Diagnostics& diagnostics);
Json toJson(const Prefab& prefab);

} // namespace sandtable
