#include "tasks/builtin.h"

#include "tasks/builtins/declaring.h"
#include "world/unit_variables.h"

namespace sandtable {

ObjectId ownUnit(const Viewpoint& view) {
    return view.behavior != nullptr && view.behavior->unit ? view.behavior->unit
                                                           : view.world.body(view.self).unit;
}

ObjectId sharedBy(const Viewpoint& view, std::string_view level) {
    const ObjectId unit = ownUnit(view);
    return unit ? sharingUnit(view.scenario, view.world, unit, level) : view.self;
}

std::vector<Builtin> standardBuiltins() {
    std::vector<Builtin> all;
    for (const auto& table : {
             builtins::names(),
             builtins::ofEntities(),
             builtins::ofUnits(),
             builtins::ofCommand(),
             builtins::ofVehicles(),
             builtins::ofPlaces(),
             builtins::ofEvents(),
             builtins::ofSharing(),
             builtins::ofBuildings(),
             builtins::ofFireSupport(),
             builtins::ofContacts(),
             builtins::ofFighters(),
             builtins::ofHumans(),
         }) {
        all.insert(all.end(), table.begin(), table.end());
    }
    return all;
}

} // namespace sandtable
