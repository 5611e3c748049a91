#pragma once

#include "interop/dis/exercise.h"
#include "interop/dis/type_table.h"
#include "model/project.h"
#include "record/frame_feed.h"
#include "terrain/georeference.h"

namespace sandtable::dis {

/// An exercise as a run of ours.
struct Reenactment {
    std::shared_ptr<const Scenario> scenario;
    Tick lastTick = 0;
    FrameFeed feed; ///< It refers to the exercise.
};

/// The prefabs are the project's. With no center, the scene lies round the entities. Nothing if the
/// table names a prefab that will not do, or the recording would be too large.
std::optional<Reenactment> reenact(const Exercise& exercise, const std::string& name,
                                   const TypeTable& table, Project project,
                                   std::optional<LatLon> center, Diagnostics& diagnostics);

} // namespace sandtable::dis
