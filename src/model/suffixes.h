#pragma once

namespace sandtable {

// How the names of our files end. A data file's is `suffixOf` its kind.
inline constexpr const char* treeSuffix = ".tree.json";
inline constexpr const char* statesSuffix = ".states.json";
inline constexpr const char* htnSuffix = ".htn.json";
inline constexpr const char* sceneSuffix = ".scene.json";
inline constexpr const char* prefabSuffix = ".prefab.json";
inline constexpr const char* studySuffix = ".study.json";
inline constexpr const char* luaTaskSuffix = ".task.lua";
inline constexpr const char* placeholderSuffix = ".task.json";
inline constexpr const char* recordingSuffix = ".sandrun";

} // namespace sandtable
