#pragma once

#include "compile/scene_changes.h"

namespace sandtable {

/// The scene's cues and then the variant's, still raw, after the changes to `scene.director`.
std::vector<PlacedValue> gatherCues(const Scene& scene, const std::string& file,
                                    const SceneChanges& changes, Diagnostics& diagnostics);

} // namespace sandtable
