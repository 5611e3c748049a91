#pragma once

#include "geo/map_pieces.h"

namespace sandtable::geo {

/// Each with a name of its own. Warns of buildings that have no height.
std::vector<SceneObject> objectsOf(const MapPieces& pieces, const Path& file, const Survey& survey);

} // namespace sandtable::geo
