#pragma once

#include "geo/elevation.h"

namespace sandtable::geo {

/// About twice as fine as the data are, with voids filled from their edges.
HeightMap heightsOf(std::span<const std::unique_ptr<Elevation>> elevations, const Coverage& scene,
                    const Survey& survey);

} // namespace sandtable::geo
