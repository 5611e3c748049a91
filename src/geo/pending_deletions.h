#pragma once

#include "core/files.h"

#include <osmium/osm/item_type.hpp>
#include <osmium/osm/types.hpp>

#include <set>

namespace sandtable::geo {

using OsmKeys = std::set<std::pair<osmium::item_type, osmium::object_id_type>>;

/// What an editor such as JOSM has saved in XML with `action="delete"`, which libosmium passes
/// over. It reads as far as the file is well formed.
OsmKeys pendingDeletionsIn(const Path& xml);

} // namespace sandtable::geo
