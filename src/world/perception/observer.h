#pragma once

#include "world/event.h"
#include "world/perception/noises.h"
#include "world/perception/quarries.h"
#include "world/world.h"

namespace sandtable {

/// One entity's senses on one tick.
struct Observer {
    const Scenario& scenario;
    World& world;
    ObjectId id;
    /// Spreads everyone's looks and sweeps over time. It depends on the name and the seed, so that
    /// no name always sees first.
    Tick phase = 0;
    Tick period = 1; ///< From one look to the next.

    [[nodiscard]] const Sensor& sensor() const { return scenario[id].sensor; }
    [[nodiscard]] Awareness& awareness() const { return world.awareness(id); }
    [[nodiscard]] Vec2 position() const { return world.body(id).position; }
    void signalContacts() const { world.agent(id).signals |= Signal::ContactsChanged; }
};

/// The arc that it attends to, which its field of view sweeps if that is narrower.
Sector arcOfRegard(const Scenario& scenario, const World& world, ObjectId entity);

/// Turns its eyes toward where the sweep of that arc has got to.
void turnEyes(const Observer& observer, Sector regard);

/// Checks sight lines to some of the enemies, and updates the contacts.
void takeLook(const Observer& observer, Sector regard, const Quarries& enemies,
              std::vector<Event>& events);

/// Hears the last tick's shots and blasts.
void listen(const Observer& observer, const Noises& enemyShots, const Noises& blasts);

/// With each look: the nearest of them whose steps it hears becomes a contact.
void listenForSteps(const Observer& listener, std::span<const ObjectId> enemies);

} // namespace sandtable
