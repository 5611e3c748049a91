#include "tasks/task_builder.h"
#include "world/command_chain.h"
#include "world/notices.h"

namespace sandtable {
namespace {

struct Shout {
    Text words;
    Meters within = 30;

    void act(Performer& self) const {
        World& world = self.world();
        const Vec2 here = self.body().position;
        Json names = Json::Array{};
        for (std::size_t index = 0; index < world.bodies.size(); ++index) {
            const ObjectId hearer(index);
            if (hearer != self.id() && self.scenario()[hearer].kind == ObjectKind::Person &&
                isPresent(world, hearer) &&
                glm::distance(here, world.body(hearer).position) <= within) {
                notify(world, hearer, words, self.id(), here);
                names.push(self.scenario()[hearer].name);
            }
        }
        self.log(EventKind::Raised, Json::Object{{"name", words.view()}, {"to", names}});
    }
};

} // namespace

NodeType declareShout() {
    return instantAction<Shout>("Shout")
        .help("Everyone near, of any side, notices the words as an event whose subject is this "
              "entity.")
        .caption("Shout “{words}”")
        .arg(&Shout::words, "words", "The event's name.")
        .naming(Referent::RaisedEvent)
        .option(&Shout::within, "within", "How far it carries, through walls too.", meters(0, 200));
}

} // namespace sandtable
