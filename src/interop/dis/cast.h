#pragma once

#include "interop/dis/exercise.h"
#include "interop/dis/local_frame.h"
#include "interop/dis/type_table.h"
#include "model/project.h"
#include "world/scenario.h"

namespace sandtable::dis {

/// The entities of an exercise as objects, on ground that fits them.
struct Cast {
    Scenario scenario;
    std::map<EntityId, ObjectId> objects;
};

/// A firer that sent no Entity State is among them too. Nothing if there are errors.
std::optional<Cast> castOf(const Exercise& exercise, const TypeTable& table, Project project,
                           std::optional<LatLon> center, const std::string& source,
                           Diagnostics& diagnostics);

/// Whether every row names a prefab that will do.
bool checkPrefabs(const TypeTable& table, Project project, Diagnostics& diagnostics);

/// The prefabs that will do for the entities of a recording at that path.
std::vector<std::string> prefabsForEntities(const Path& recording);

/// The first that it had, if any.
std::string markingOf(std::span<const Timed<EntityState>> states);

} // namespace sandtable::dis
