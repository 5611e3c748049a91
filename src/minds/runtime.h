#pragma once

#include "compile/program.h"
#include "minds/behavior_view.h"
#include "minds/mind.h"

/// What every kind of mind can do. Each function hands over to the runtime of the program's kind.
namespace sandtable {

/// Sizes a new behavior's memory, and gives its variables their defaults.
void prepare(const Program& program, Behavior& behavior, const Host& host);

/// One tick. Anything but Running ends the behavior, and the world cancels its orders.
Status think(const Program& program, Mind& mind);

/// Moves a running behavior on to an edited program. Returns the orders that it no longer wants.
/// A tree keeps what was not edited; any other kind keeps only its variables, and starts afresh.
std::vector<OrderId> carryOver(const Program& before, const Program& after, Behavior& behavior,
                               const Agent& agent, const Host& host);

/// The host must see the world as the behavior does, since shared variables are read through it.
BehaviorView inspect(const Program& program, const Behavior& behavior, const Host& host);

} // namespace sandtable
