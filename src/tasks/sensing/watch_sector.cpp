#include "tasks/sensing/watch.h"

namespace sandtable {
namespace {

struct WatchSector {
    Place toward;
    Degrees offset = 0;
    Degrees width = 90;
    std::optional<Vec2> belief;

    Progress advance(Performer& self) {
        Sector sector{self.body().heading, width};
        if (!toward.value.isNone()) {
            sector = sectorToward(self.body(), keepTrackOf(self, toward.value, belief), width);
        }
        sector.middle = normalizedHeading(sector.middle + offset);
        self.world().awareness(self.id()).watching = sector;
        return Progress::running();
    }
};

} // namespace

NodeType declareWatchSector() {
    return lastingAction<WatchSector>("WatchSector")
        .holds(Channel::Eyes)
        .help("Keeps the eyes on an arc until it is halted, and sweeps one that is wider than the "
              "field of view. Run it beside a move, to cover a flank or the rear.")
        .caption("Watch[ toward {toward}][ {offset} to the right][, {width} wide]")
        .option(&WatchSector::toward, "toward", "The arc's middle; straight ahead if left out.")
        .option(&WatchSector::offset, "offset", "Turns the arc clockwise: 90 is the right flank.",
                degrees(-360, 360))
        .option(&WatchSector::width, "width", "The whole arc.", degrees(0, 360))
        .state(&WatchSector::belief);
}

} // namespace sandtable
