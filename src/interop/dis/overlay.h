#pragma once

#include "debug/branches/ghosts.h"

namespace sandtable::dis {

/// The entities of another run, as ghosts in the one that is shown. If both lie somewhere on earth
/// they are placed by that, and otherwise center on center. They stand on the shown ground, and
/// aircraft fly as high above it as above their own. One whose name is that of a shown entity, or
/// its DIS marking, is tied to it.
std::vector<Ghost> ghostsOfRun(const Frame& other, const Frame& shown);

} // namespace sandtable::dis
