#include "tasks/task_builder.h"
#include "world/human_factors.h"

namespace sandtable {
namespace {

struct ChangeAttribute {
    Text attribute;
    double by = 0;

    bool think(Actor& self) const {
        const auto fault =
            objectionToSetting(self.scenario(), self.world(), self.id(), attribute.view());
        if (fault) {
            self.blame(*fault);
        }
        return !fault;
    }

    void act(Performer& self) const {
        const Outcome level =
            attributeOf(self.scenario(), self.world(), self.id(), attribute.view());
        setAttribute(self.scenario(), self.world(), self.id(), attribute.view(),
                     level.value().number() + by, self.events());
    }
};

} // namespace

NodeType declareChangeAttribute() {
    return instantAction<ChangeAttribute>("ChangeAttribute")
        .help("Raises or lowers an attribute of this person's profile, as drinking raises "
              "hydration. It stays from 0 to 1. Fails if he has no such attribute.")
        .caption("Change {attribute} by {by}")
        .arg(&ChangeAttribute::attribute, "attribute", "Its name.")
        .naming(Referent::Attribute)
        .arg(&ChangeAttribute::by, "by", "How much.", {-1, 1})
        .mayFail();
}

} // namespace sandtable
