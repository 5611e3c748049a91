#include "tasks/cover/claim.h"
#include "tasks/cover/threat.h"
#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/cover.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr Meters atCover = 0.5;

struct TakeCover {
    Place threat;
    Meters reach = 30;
    Place near;
    CoverUse use = CoverUse::Either;
    Vec2 position{};
    std::vector<Vec2> unreachable;

    Progress start(Performer& self) {
        if (std::string why = whyNotAPerson(self); !why.empty()) {
            return Progress::failed(std::move(why));
        }
        const std::optional<Vec3> muzzle =
            muzzleOfThreat(self.scenario(), self.world(), self.id(), threat.value);
        if (!muzzle) {
            return Progress::failed("knows of no enemy to take cover from");
        }
        const Vec2 center = near.value.isNone()
                                ? self.body().position
                                : positionOf(self.scenario(), self.world(), near.value);
        for (const CoverSpot& spot :
             rankCover(self.scenario(), self.world(), {self.id(), *muzzle, center, reach, use})) {
            if (std::ranges::count(unreachable, spot.claim.position) == 0) {
                position = spot.claim.position;
                return makeForCover(self, spot.claim, Pace::Run, atCover);
            }
        }
        return Progress::failed(fmt::format("no free cover{} within {} m",
                                            use == CoverUse::Fight ? " to fire from" : "", reach));
    }

    Progress advance(Performer& self) {
        constexpr std::size_t mostTries = 3;
        Body& body = self.body();
        Progress progress = progressOf(self.world().journey(self.id()));
        if (progress.status == Status::Running) {
            return progress;
        }
        if (progress.status == Status::Failure || !body.cover) {
            body.cover.reset();
            unreachable.push_back(position);
            return unreachable.size() < mostTries ? start(self)
                                                  : Progress::failed("cannot get to any cover");
        }
        return settleIntoCover(self, *body.cover);
    }

    void stop(Performer& self) const { releaseUnreachedCover(self.body(), position, atCover); }
};

} // namespace

NodeType declareTakeCover() {
    return lastingAction<TakeCover>("TakeCover")
        .holds(Channel::Legs)
        .help("Claims the best free spot that protects from a threat, runs there, and gets down. "
              "Spots are ranked by protection, field of fire, exits and distance. Fails if there "
              "is none in reach.")
        .caption("Take cover[ from {threat}][ near {near}][ to {use}]")
        .option(&TakeCover::threat, "threat", "Who or where; the foremost known enemy if left out.")
        .option(&TakeCover::reach, "reach", "How far the spot may be.", meters(1, longestDash))
        .option(&TakeCover::near, "near", "Where `reach` is measured from; here if left out.")
        .choice(&TakeCover::use, "use",
                "To fight needs a sight of the threat; to hide keeps the head down.",
                coverUseNames())
        .result(&TakeCover::position, "position", "The spot.")
        .state(&TakeCover::unreachable);
}

} // namespace sandtable
