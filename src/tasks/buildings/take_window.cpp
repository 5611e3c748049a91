#include "tasks/buildings/entry.h"
#include "tasks/cover/claim.h"
#include "tasks/cover/threat.h"
#include "tasks/movement/travel.h"
#include "world/interior.h"
#include "world/posts.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr Meters atWindow = 0.15;

struct TakeWindow {
    Entity building;
    Place threat;
    std::optional<int> floor;
    Pace pace = Pace::Run;
    Vec2 position{};
    Entity chosen;
    Vec2 landmark{};

    Progress start(Performer& self) {
        if (!chosen.id) {
            chosen.id = building.id ? building.id : buildingAround(self.world(), self.id());
        }
        if (!chosen.id) {
            return Progress::failed("is in no building, and was given none");
        }
        if (std::string why = whyNoEntry(self, chosen, floor); !why.empty()) {
            return Progress::failed(std::move(why));
        }
        const std::optional<Vec3> muzzle =
            muzzleOfThreat(self.scenario(), self.world(), self.id(), threat.value);
        const std::vector<CoverClaim> posts =
            rankPosts(self.scenario(), self.world(), {self.id(), chosen, floor, muzzle});
        if (posts.empty()) {
            return Progress::failed(fmt::format("{} has no free window or parapet{}",
                                                nameOfFloor(self.scenario()[chosen], floor),
                                                muzzle ? " that faces the threat" : ""));
        }
        landmark = landmarkOf(self, chosen);
        position = posts.front().position;
        return makeForCover(self, posts.front(), pace, atWindow);
    }

    Progress advance(Performer& self) {
        Body& body = self.body();
        if (!body.cover || !self.world().body(chosen).active ||
            landmark != landmarkOf(self, chosen)) {
            body.cover.reset();
            return start(self);
        }
        Progress progress = progressOf(self.world().journey(self.id()));
        if (progress.status == Status::Success) {
            return settleIntoCover(self, *body.cover);
        }
        if (progress.status == Status::Failure) {
            body.cover.reset();
        }
        return progress;
    }

    void stop(Performer& self) const { releaseUnreachedCover(self.body(), position, atWindow); }
};

} // namespace

NodeType declareTakeWindow() {
    return lastingAction<TakeWindow>("TakeWindow")
        .holds(Channel::Legs)
        .help("Claims the nearest free window or stretch of parapet that faces a threat, goes "
              "there, and gets down as far as still lets it see out. With no threat, it takes the "
              "side that fewest watch. Fails if none is free.")
        .caption("Take a window[ of {building}][ on floor {floor}][ toward {threat}]")
        .option(&TakeWindow::building, "building", "Which one; the one it is in if left out.")
        .option(&TakeWindow::threat, "threat",
                "Who or where; the foremost known enemy if left out.")
        .option(&TakeWindow::floor, "floor",
                "The ground floor is 0, and the roof comes after the last; any if left out.",
                floorNumbers)
        .choice(&TakeWindow::pace, "pace", "How fast.", paceNames())
        .result(&TakeWindow::position, "position", "The place at the window.")
        .state(&TakeWindow::chosen)
        .state(&TakeWindow::landmark);
}

} // namespace sandtable
