#include "tasks/buildings/entry.h"
#include "tasks/movement/travel.h"
#include "world/floor_plan.h"
#include "world/posts.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct EnterBuilding {
    Entity building;
    int floor = 0;
    std::optional<int> room;
    Pace pace = Pace::Walk;
    Vec2 landmark{};

    Progress start(Performer& self) {
        if (std::string why = whyNoEntry(self, building, floor); !why.empty()) {
            return Progress::failed(std::move(why));
        }
        const Object& object = self.scenario()[building];
        if (const int rooms = FloorPlan(object).roomCount(); room.value_or(1) > rooms) {
            return Progress::failed(fmt::format("{} has no room {}; its last is {}", object.name,
                                                room.value_or(1), rooms));
        }
        if (isThere(self)) {
            return Progress::done();
        }
        const std::vector<Vec2> places =
            freePlacesIn(self.scenario(), self.world(), self.id(), building, floor, roomIndex());
        if (places.empty()) {
            return Progress::failed(fmt::format("{}{} is full",
                                                room ? fmt::format("room {} on ", *room) : "",
                                                nameOfFloor(object, floor)));
        }
        landmark = landmarkOf(self, building);
        return beginTravel(self, {.place = places.front(), .floor = floor}, pace);
    }

    Progress advance(Performer& self) {
        if (!self.world().body(building).active || landmark != landmarkOf(self, building)) {
            return start(self);
        }
        // Any place in the room will do, if others bar the way to the best.
        const Progress progress = progressOf(self.world().journey(self.id()));
        return progress.status == Status::Failure && isThere(self) ? Progress::done() : progress;
    }

private:
    [[nodiscard]] std::optional<int> roomIndex() const {
        return room ? std::optional(*room - 1) : std::nullopt;
    }

    [[nodiscard]] bool isThere(const Performer& self) const {
        return isWellInside(self.scenario(), self.world(), self.id(), building, floor, roomIndex());
    }
};

} // namespace

NodeType declareEnterBuilding() {
    constexpr double mostRooms = 64;
    return lastingAction<EnterBuilding>("EnterBuilding")
        .holds(Channel::Legs)
        .help("Goes through the doors and up the stairs to a free place in a building. Fails if it "
              "is not enterable, or full.")
        .caption("Enter {building}[, floor {floor}][, room {room}]")
        .arg(&EnterBuilding::building, "building", "Which one.")
        .option(&EnterBuilding::floor, "floor",
                "The ground floor is 0, and the roof comes after the last.", floorNumbers)
        .option(&EnterBuilding::room, "room",
                "From 1, left to right and then front to back; any if left out.",
                wholeNumbers(1, mostRooms))
        .choice(&EnterBuilding::pace, "pace", "How fast.", paceNames())
        .state(&EnterBuilding::landmark);
}

} // namespace sandtable
