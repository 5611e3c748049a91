#pragma once

#include "compile/scene_changes.h"

namespace sandtable {

/// For text that stands where a place should, and that the scene could not locate. Empty unless it
/// looks like a place on earth.
std::string hintForPlaceOnEarth(std::string_view typed);

/// The "heights" of a scene's "terrain": rows from north to south, each a list of numbers or a text
/// of them. Empty if there are none, or they have errors.
HeightMap readHeights(const PlacedValue& rows, Diagnostics& diagnostics);
/// As texts, to a centimeter.
Json toJson(const HeightMap& map);
Json schemaOfHeights();

/// The "center" of a scene's "terrain", which may be null.
std::optional<Georeference> readCenter(const PlacedValue& center, Diagnostics& diagnostics);

/// A position, or a list of points, with [x, y] for each that is typed as a place on earth.
/// The name of one of the scene's objects stays.
Json withPlacesLocated(Json value, const Georeference& earth, const Scene& scene);

} // namespace sandtable
