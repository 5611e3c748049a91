#include "tasks/explaining.h"
#include "tasks/movement/travel.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct FindWeakestEnemy {
    std::optional<Meters> range;
    Entity enemy;

    bool think(Actor& self) {
        const Awareness& awareness = self.world().awareness(self.id());
        std::pair<double, Meters> least;
        for (const Contact& contact : awareness.contacts) {
            const std::pair rank(healthShareOf(self, contact.who),
                                 glm::distance(awareness.lookedFrom, contact.position));
            if (contact.inSight && self.scenario()[contact.who].kind == ObjectKind::Person &&
                rank.second <= range.value_or(longestRange) && (!enemy.id || rank < least)) {
                enemy = {contact.who};
                least = rank;
            }
        }
        return static_cast<bool>(enemy.id);
    }

    std::string explain(Actor& self) {
        return think(self) ? fmt::format("{} has {:.0f}% of his health", nameIn(self, enemy),
                                         100 * healthShareOf(self, enemy))
                           : "no enemy on foot is in sight that near";
    }

    static double healthShareOf(const Actor& self, ObjectId who) {
        return self.world().body(who).health / std::max(self.scenario()[who].health, 1.0);
    }
};

} // namespace

NodeType declareFindWeakestEnemy() {
    return query<FindWeakestEnemy>("FindWeakestEnemy")
        .help("Succeeds if the entity sees an enemy on foot, and picks the most badly wounded.")
        .caption("Pick the weakest enemy[ within {range}]")
        .option(&FindWeakestEnemy::range, "range", "How near he must be; any distance if left out.",
                meters(0, longestRange))
        .result(&FindWeakestEnemy::enemy, "enemy", "Of equals, the nearest.")
        .polled()
        .mayFail();
}

} // namespace sandtable
