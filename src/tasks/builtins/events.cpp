#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"
#include "world/notices.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

/// Expressions have no infinity.
constexpr Seconds longAgo = 1e9;

Seconds timeSinceNotice(const Viewpoint& view, ObjectId hearer, const Value& event) {
    const Notice* notice = lastNotice(view.world, hearer, event.text().view());
    return notice != nullptr ? view.scenario.timeAt(std::max<Tick>(0, view.world.tick - notice->at))
                             : longAgo;
}

/// Nobody is there to notice when an empty unit is given its behavior.
Outcome readOwnSince(const Viewpoint& view, Arguments it) {
    return Value(view.self ? timeSinceNotice(view, view.self, it[0]) : longAgo);
}

Outcome readAnyonesSince(const Viewpoint& view, Arguments it) {
    Seconds least = longAgo;
    for (const ObjectId hearer : entitiesOf(view.scenario, view.world, it[0])) {
        least = std::min(least, timeSinceNotice(view, hearer, it[1]));
    }
    return Value(least);
}

} // namespace

std::vector<Builtin> ofEvents() {
    return {
        inBehaviors(
            function("since", {{"event", text}}, number,
                     "Seconds since the entity last noticed the event; 1,000,000,000 if never.",
                     anyTick, readOwnSince)),
        function("since", {{"who", group}, {"event", text}}, number,
                 "The same for whichever of those in action noticed it last.", anyTick,
                 readAnyonesSince),
    };
}

} // namespace sandtable::builtins
