#include "tasks/task_builder.h"
#include "world/command_chain.h"
#include "world/notices.h"

namespace sandtable {
namespace {

struct RaiseEvent {
    Text event;
    Group to;
    Place about;
    std::optional<Vec2> position;

    void act(Performer& self) const {
        const Scenario& scenario = self.scenario();
        World& world = self.world();
        const Value subject = about.value.isNone() ? Value(scenario.refTo(self.id())) : about.value;
        const Vec2 where = position.value_or(positionOf(scenario, world, subject));
        const ObjectId unit = ownUnit(self.host().view());
        const Value audience =
            to.value.isNone() ? Value(scenario.refTo(unit ? unit : self.id())) : to.value;
        std::vector<ObjectId> hearers = entitiesOf(scenario, world, audience);
        if (to.value.isNone() && std::ranges::count(hearers, self.id()) == 0) {
            hearers.push_back(self.id());
        }
        Json names = Json::Array{};
        for (const ObjectId hearer : hearers) {
            notify(world, hearer, event, subject.isObject() ? subject.object().id : ObjectId(),
                   where);
            names.push(scenario[hearer].name);
        }
        self.log(EventKind::Raised, Json::Object{{"name", event.view()}, {"to", names}});
    }
};

} // namespace

NodeType declareRaiseEvent() {
    return instantAction<RaiseEvent>("RaiseEvent")
        .help("Makes entities notice an event on the next tick, at any distance and with no radio.")
        .caption("Raise “{event}”[ for {to}]")
        .arg(&RaiseEvent::event, "event", "Any name.")
        .naming(Referent::RaisedEvent)
        .option(&RaiseEvent::to, "to",
                "Who notices it. If left out, the entity itself and the people of its unit.")
        .option(&RaiseEvent::about, "about", "Its subject; the entity itself if left out.")
        .option(&RaiseEvent::position, "position",
                "Where it happened; where its subject is if left out.");
}

} // namespace sandtable
