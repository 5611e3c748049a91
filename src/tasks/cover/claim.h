#pragma once

#include "tasks/task_builder.h"

/// How TakeCover and TakeWindow get a person to a spot that nobody else may have. He is at it when
/// he is within `nearEnough`.
namespace sandtable {

/// Claims the spot, and sets out for it.
Progress makeForCover(Performer& self, const CoverClaim& claim, Pace pace, Meters nearEnough);

/// Having arrived, gets down and turns to the threat.
Progress settleIntoCover(Performer& self, const CoverClaim& claim);

/// Whoever is called off on the way to a spot leaves it to others.
void releaseUnreachedCover(Body& body, Vec2 spot, Meters nearEnough);

} // namespace sandtable
