#pragma once

#include "terrain/spatial_grid.h"
#include "world/world.h"

namespace sandtable {

/// Someone whom a round comes close to.
struct Bystander {
    ObjectId id;
    double along = 0;      ///< The share of its flight that the round has made by then.
    bool inTheWay = false; ///< On the map, the round goes through him. Never true of a passenger.
};

/// Everyone in action on one tick, ready to be asked about many rounds.
class Bystanders {
public:
    Bystanders(const Scenario& scenario, const World& world);

    /// Those who are not on the shooter's side and whom the round passes within its weapon's
    /// suppression radius, in the order that it reaches them.
    [[nodiscard]] std::vector<Bystander> passedBy(const Shot& shot) const;

private:
    const Scenario& scenario_;
    const World& world_;
    std::vector<ObjectId> entities_;
    SpatialGrid grid_;
};

} // namespace sandtable
