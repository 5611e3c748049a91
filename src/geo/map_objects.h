#pragma once

#include "geo/map_data.h"

namespace sandtable::geo {

/// The buildings, roads, walls and water of a map, as far as they lie on a terrain of that size.
/// Throws a SurveyFault if there are more than a scene can have.
std::vector<SceneObject> objectsOf(const MapData& map, Vec2 size, const Path& file,
                                   const Survey& survey);

} // namespace sandtable::geo
