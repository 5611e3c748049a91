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

    [[nodiscard]] std::vector<ObjectId> hearers(const Viewpoint& view) const {
        std::vector<Value> own{view.scenario.refTo(view.self)};
        if (const ObjectId unit = ownUnit(view)) {
            own.emplace_back(view.scenario.refTo(unit));
        }
        std::vector<ObjectId> all =
            everyoneIn(view.world, to.value.isNone() ? Value(own) : to.value);
        std::erase_if(all, [&](ObjectId id) {
            return !view.scenario[id].canThink() || !isPresent(view.world, id);
        });
        return all;
    }

    void act(Performer& self) const {
        const Scenario& scenario = self.scenario();
        World& world = self.world();
        const Value subject = about.value.isNone() ? Value(scenario.refTo(self.id())) : about.value;
        const Vec2 where = position.value_or(positionOf(scenario, world, subject));
        Json names = Json::Array{};
        for (const ObjectId hearer : hearers(self.host().view())) {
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
                "Who notices it; a unit means its people and vehicles. If left out, the entity "
                "itself and its unit.")
        .audience()
        .option(&RaiseEvent::about, "about", "Its subject; the entity itself if left out.")
        .option(&RaiseEvent::position, "position",
                "Where it happened; where its subject is if left out.");
}

} // namespace sandtable
