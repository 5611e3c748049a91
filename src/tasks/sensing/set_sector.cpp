#include "tasks/sensing/watch.h"

namespace sandtable {
namespace {

struct SetSector {
    Place toward;
    Degrees width = 90;

    void act(Performer& self) const {
        std::optional<Sector>& sector = self.world().awareness(self.id()).sectorOfFire;
        sector.reset();
        if (!toward.value.isNone()) {
            const Vec2 middle =
                believedPositionOf(self.scenario(), self.world(), self.id(), toward.value);
            sector = sectorToward(self.body(), middle, width);
        }
        self.world().agent(self.id()).nextSignals |= Signal::StatusChanged;
    }
};

} // namespace

NodeType declareSetSector() {
    return instantAction<SetSector>("SetSector")
        .help("Gives the entity a sector of fire: it watches that arc, and engages only enemies "
              "within it. The sector keeps its headings if the entity moves.")
        .caption("Set the sector of fire[ toward {toward}][, {width} wide]")
        .option(&SetSector::toward, "toward", "The arc's middle. Leave it out to lift the sector.")
        .option(&SetSector::width, "width", "The whole arc.", degrees(1, 360));
}

} // namespace sandtable
