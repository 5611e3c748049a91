#pragma once

#include "sim/history.h"

namespace sandtable {

/// A variant of the run's scene whose director gives the run's commands again, up to the world's
/// tick. It expects that the same people are dead by then, and that those who were driven stand
/// where they do now.
std::variant<Json, Fault> variantReplaying(const History& history, const World& world);

} // namespace sandtable
