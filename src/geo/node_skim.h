#pragma once

#include <osmium/osm/location.hpp>

#include <functional>
#include <string_view>

namespace sandtable::geo {

using PlaceVisitor = std::function<void(osmium::Location)>;

/// Visits the places of the nodes in OpenStreetMap XML, as a parser would but several times as
/// fast, since it checks nothing. Where it cannot be sure of what follows it stops, and returns
/// false.
bool skimNodes(std::string_view xml, const PlaceVisitor& visit);

} // namespace sandtable::geo
