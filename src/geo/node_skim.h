#pragma once

#include <osmium/osm/location.hpp>

#include <functional>
#include <istream>

namespace sandtable::geo {

using PlaceVisitor = std::function<void(osmium::Location)>;

/// Visits the places of the nodes in OpenStreetMap XML, as a parser would but several times as
/// fast, since it checks nothing. Where it cannot be sure of what follows it stops, and returns
/// false.
bool skimNodes(std::istream& xml, const PlaceVisitor& visit, std::size_t blockBytes = 1U << 18U);

} // namespace sandtable::geo
