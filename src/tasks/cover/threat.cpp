#include "tasks/cover/threat.h"

#include "tasks/sensing/watch.h"
#include "world/cover.h"
#include "world/perception.h"
#include "world/sight_lines.h"

namespace sandtable {

std::optional<Vec3> muzzleOfThreat(const Scenario& scenario, const World& world, ObjectId entity,
                                   const Value& threat) {
    const Awareness& awareness = world.awareness(entity);
    const Contact* contact = nullptr;
    if (threat.isNone()) {
        contact = foremostContact(awareness);
        if (contact == nullptr) {
            return std::nullopt;
        }
    } else if (threat.isObject()) {
        contact = awareness.findContact(threat.object().id);
    }
    if (contact != nullptr && contact->inSight) {
        return eyesOf(scenario, world, contact->who);
    }
    return muzzleAt(scenario, contact != nullptr
                                  ? contact->position
                                  : believedPositionOf(scenario, world, entity, threat));
}

} // namespace sandtable
