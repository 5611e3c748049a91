#pragma once

#include "sim/directive.h"
#include "sim/frame.h"

/// The tasks that the player's clicks and buttons stand for.
namespace sandtable {

/// What a click in the scene means.
enum class ClickMode : std::uint8_t { Walk, Run, Look, Fire };

/// `clicked` is the object at the point, or nobody for the ground.
std::vector<Directive> directivesForClick(const Frame& frame, ObjectId driven, ClickMode mode,
                                          Vec2 point, ObjectId clicked);

/// Cancels whatever clicks have ordered.
std::vector<Directive> directivesToHalt(const std::string& driven);

/// Has a leader send his unit the message `order`, with these data.
Directive directiveToLead(const std::string& leader, const std::string& unit,
                          const std::string& what, int pair);

/// Whether any behavior of the scene looks for that message.
bool anyoneObeysOrders(const Setup& setup);

} // namespace sandtable
