#include "tasks/movement/formation_order.h"

namespace sandtable {
namespace {

struct MoveInFormation : FormationOrder {
    Place target;

    Progress start(Performer& self) const { return begin(self, {target.value}); }
    static Progress advance(Performer& self) { return supervise(self); }
};

} // namespace

NodeType declareMoveInFormation() {
    return inFormation(lastingAction<MoveInFormation>("MoveInFormation")
                           .arg(&MoveInFormation::target, "target", "Where its head is to stop."))
        .help(
            "Leads people to a place in formation. Only the leader runs it, and the others need no "
            "behavior. Succeeds when all have formed up there, facing the direction of travel.")
        .caption("Move[ {who}] to {target}[ in a {formation}]");
}

} // namespace sandtable
