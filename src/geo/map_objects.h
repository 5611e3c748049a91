#pragma once

#include "geo/map_data.h"

namespace sandtable::geo {

/// The buildings, roads, walls and water of a map, as far as they lie on a terrain of that size.
/// Throws a SurveyFault if there are more than a scene can have.
std::vector<SceneObject> objectsOf(const MapData& map, Vec2 size, const Path& file,
                                   const Survey& survey);

/// Whether a way that lies wholly in the scene becomes an object, as far as shows at a glance.
bool isSurelyAnObject(const MapTags& tags, const Line& line);
/// Throws a SurveyFault if that is more than a scene can have.
void requireRoomFor(std::size_t objects, const Path& file);

} // namespace sandtable::geo
