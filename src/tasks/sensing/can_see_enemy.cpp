#include "tasks/movement/travel.h"

namespace sandtable {
namespace {

struct CanSeeEnemy {
    std::optional<Meters> range;
    std::optional<Text> kind;
    Entity enemy;
    int count = 0;

    bool think(Actor& self) {
        const Awareness& awareness = self.world().awareness(self.id());
        Meters least = 0;
        for (const Contact& contact : awareness.contacts) {
            const Meters distance = glm::distance(awareness.lookedFrom, contact.position);
            if (!contact.inSight || distance > range.value_or(longestRange) ||
                (kind &&
                 std::ranges::count(self.scenario()[contact.who].tags, kind->view()) == 0)) {
                continue;
            }
            if (count++ == 0 || distance < least) {
                enemy = {contact.who};
                least = distance;
            }
        }
        return count > 0;
    }
};

} // namespace

NodeType declareCanSeeEnemy() {
    return query<CanSeeEnemy>("CanSeeEnemy")
        .help("Succeeds if the entity saw an enemy at its last look.")
        .caption("See an enemy[ {kind}][ within {range}]?")
        .option(&CanSeeEnemy::range, "range", "How near he must be; any distance if left out.",
                meters(0, longestRange))
        .option(&CanSeeEnemy::kind, "kind", "A kind, prefab or tag that he must have.")
        .naming(Referent::Kind)
        .result(&CanSeeEnemy::enemy, "enemy", "The nearest.")
        .result(&CanSeeEnemy::count, "count", "How many it sees.")
        .changesOn(Signal::ContactsChanged)
        .mayFail();
}

} // namespace sandtable
