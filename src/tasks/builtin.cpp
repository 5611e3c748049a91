#include "tasks/builtin.h"

#include "tasks/builtins/declaring.h"

namespace sandtable {

ObjectId ownUnit(const Viewpoint& view) {
    return view.behavior != nullptr && view.behavior->unit ? view.behavior->unit
                                                           : view.scenario[view.self].parent;
}

std::vector<Builtin> standardBuiltins() {
    std::vector<Builtin> all;
    for (const auto& table : {
             builtins::names(),
             builtins::ofEntities(),
             builtins::ofUnits(),
             builtins::ofPlaces(),
             builtins::ofFireSupport(),
             builtins::ofContacts(),
             builtins::ofFighters(),
         }) {
        all.insert(all.end(), table.begin(), table.end());
    }
    return all;
}

} // namespace sandtable
