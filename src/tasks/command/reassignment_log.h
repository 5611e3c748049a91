#pragma once

#include "tasks/performer.h"
#include "world/reassignment.h"

namespace sandtable {

/// Logs each move as an event of whoever moved.
inline void logReassignments(Performer& self, std::span<const Reassignment> moves) {
    for (const Reassignment& move : moves) {
        Json details = Json::Object{};
        if (move.to) {
            details.set("unit", self.scenario()[move.to].name);
        }
        if (move.from) {
            details.set("from", self.scenario()[move.from].name);
        }
        details.set("by", self.scenario()[self.id()].name);
        self.events().push_back(
            {self.world().tick, EventKind::Reassigned, move.member, {}, std::move(details)});
    }
}

} // namespace sandtable
