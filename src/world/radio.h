#pragma once

#include "world/event.h"
#include "world/world.h"

/// How messages and reports get from one entity to others: at once and surely, or over a net.
namespace sandtable {

/// This many transmissions can be on their way at once; one more is lost.
inline constexpr std::size_t maxTransmissions = 100'000;

/// Puts a message in an inbox, where its owner sees it when it next thinks.
void putInInbox(World& world, ObjectId entity, Message message);

/// An entity has the nets of its own, of its units, of its vehicle, and of the named commander of
/// any unit that it has taken over.
bool isOnNet(const Scenario& scenario, const World& world, ObjectId entity, ObjectId net);

/// Those in action whom a Group value means, where a net stands for everyone who is on it.
std::vector<ObjectId> listenersOf(const Scenario& scenario, const World& world, const Value& group);

/// The first net that a Group value names, or nobody.
ObjectId netAmong(const Scenario& scenario, const Value& group);

/// Sends it on its way, and sets when it arrives: after the net's delay, or with no net on this
/// tick. Whether the listener will miss it is settled now, and logged.
void transmit(const Scenario& scenario, World& world, Transmission transmission,
              std::vector<Event>& events);

/// Hands over all that is due.
void deliverTransmissions(const Scenario& scenario, World& world, std::vector<Event>& events);

/// Gives a successor the unread and awaited messages of a commander who is out of action, except
/// those that were sent to them both.
void forwardMessages(const Scenario& scenario, World& world, ObjectId from,
                     std::span<const ObjectId> successors);

} // namespace sandtable
