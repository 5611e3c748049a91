#pragma once

#include "world/world.h"

namespace sandtable {

/// An item that is switched off is not there to be had.
inline bool holdsItem(const Scenario& scenario, const World& world, ObjectId entity,
                      ObjectId item) {
    return scenario[item].kind == ObjectKind::Item && world.body(item).active &&
           world.body(item).carrier == entity;
}

} // namespace sandtable
