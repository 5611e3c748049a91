#pragma once

#include "core/files.h"
#include "terrain/georeference.h"

#include <functional>

namespace sandtable::geo {

/// Visits the places of the nodes in OpenStreetMap XML, several times as fast as a parser, and so
/// serves to find that there are too many. It checks nothing. Where it cannot be sure that a node
/// counts, it leaves it out.
void skimNodes(const Path& file, const std::function<void(LatLon)>& visit);

} // namespace sandtable::geo
