#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/convoy.h"
#include "world/places.h"
#include "world/riding.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct MoveInConvoy {
    Route route;
    Place target;
    Group vehicles;
    Meters spacing = 25;
    Pace pace = Pace::Walk;
    Join join = Join::Nearest;
    bool resume = true;
    bool crossCountry = false;

    Progress start(Performer& self) const {
        const std::vector<ObjectId> members =
            vehiclesOf(self.scenario(), self.world(), groupOrOwnUnit(self, vehicles));
        if (std::string reason = whyNot(self, members); !reason.empty()) {
            return Progress::failed(std::move(reason));
        }
        for (const ObjectId member : members) {
            self.enlist(member);
        }
        beginConvoy(self.world(), {.leader = self.id(),
                                   .destination = destinationOf(self, members),
                                   .pace = pace,
                                   .spacing = spacing,
                                   .members = members});
        callToColumn(self, *convoyLedBy(self.world(), self.id()));
        return Progress::running();
    }

    /// Every vehicle remembers the route, so that another leader can take it up.
    Progress advance(Performer& self) const {
        const Convoy& convoy = *convoyLedBy(self.world(), self.id());
        if (convoy.stage == TravelStage::Failed) {
            return Progress::failed(convoy.failure.string());
        }
        callToColumn(self, convoy);
        Progress progress = progressOfColumn(self, convoy);
        const bool finished =
            progress.status != Status::Running &&
            std::ranges::any_of(convoy.column, [&self](ObjectId vehicle) {
                return self.world().journey(vehicle).stage == TravelStage::Arrived;
            });
        for (const ObjectId member : convoy.members) {
            if (route.id) {
                markRoute(self.world().body(member), route,
                          finished ? std::nullopt : convoy.destination.nextPoint);
            }
        }
        return progress;
    }

    [[nodiscard]] std::string whyNot(const Performer& self,
                                     std::span<const ObjectId> members) const {
        if (!route.id && target.value.isNone()) {
            return "has neither a target nor a route";
        }
        if (members.empty()) {
            return "there is no working vehicle to move";
        }
        if (members.size() > mostInConvoy) {
            return fmt::format("a convoy takes at most {} vehicles, not {}", mostInConvoy,
                               members.size());
        }
        for (const ObjectId member : members) {
            const ObjectId key = self.scenario()[member].key;
            if (key &&
                (!self.world().body(key).active || outermostCarrier(self.world(), key) != member)) {
                return fmt::format("nobody in {} has {}", self.scenario()[member].name,
                                   self.scenario()[key].name);
            }
        }
        return {};
    }

    [[nodiscard]] Destination destinationOf(const Performer& self,
                                            std::span<const ObjectId> members) const {
        if (route.id) {
            std::optional<std::uint32_t> next;
            for (const ObjectId member : members) {
                if (const std::optional<std::uint32_t> mark = markOn(self, member, route, resume)) {
                    next = std::min(*mark, next.value_or(*mark));
                }
            }
            return {.place = self.scenario().refTo(route),
                    .nextPoint = next.value_or(0),
                    .joinsLeg = join == Join::Nearest || next.value_or(0) > 0,
                    .crossCountry = crossCountry};
        }
        Value place = target.value;
        // A convoy that followed one of its own would never arrive.
        if (place.isObject()) {
            const ObjectId object = place.object().id;
            const ObjectId body = place.object().kind == TypeKind::Unit
                                      ? commanderOf(self.scenario(), self.world(), object)
                                      : object;
            if (body && std::ranges::count(members, outermostCarrier(self.world(), body)) > 0) {
                place = self.world().body(body).position;
            }
        }
        return {.place = place, .crossCountry = crossCountry};
    }

    static void callToColumn(Performer& self, const Convoy& convoy) {
        for (const ObjectId member : convoy.members) {
            if (isPresent(self.world(), member) && self.commands(member)) {
                fallIn(self.world(), convoy, member);
            }
        }
    }

    /// One that a higher priority has called away is waited for only if it is the last.
    static Progress progressOfColumn(const Performer& self, const Convoy& convoy) {
        std::optional<Progress> outcome;
        bool anyLeft = false;
        for (const ObjectId member : convoy.members) {
            if (!isPresent(self.world(), member) || !isEnlisted(self, member)) {
                continue;
            }
            anyLeft = true;
            if (!self.commands(member)) {
                continue;
            }
            const Progress own = progressOf(self.world().journey(member));
            if (own.status == Status::Running) {
                return Progress::running();
            }
            if (own.status == Status::Failure) {
                outcome = Progress::failed(fmt::format("{} was left behind: {}",
                                                       self.scenario()[member].name, own.reason));
            } else if (!outcome) {
                outcome = own;
            }
        }
        return anyLeft ? outcome.value_or(Progress::running())
                       : Progress::failed("no vehicle is left in the convoy");
    }
};

} // namespace

NodeType declareMoveInConvoy() {
    return lastingAction<MoveInConvoy>("MoveInConvoy")
        .holds(Channel::Legs)
        .help(
            "Leads vehicles along a route or to a place, one behind the other. Only the leader "
            "runs it, who may ride, stay behind or be one of them. A destroyed vehicle drops out. "
            "Succeeds when the rest have stopped in line at the end.")
        .caption("Lead[ {vehicles} in] convoy[ along {route}][ to {target}]")
        .option(&MoveInConvoy::route, "route", "The route or road to follow.")
        .option(&MoveInConvoy::target, "target", "Where the first is to stop, instead of a route.")
        .insteadOf("route")
        .option(
            &MoveInConvoy::vehicles, "vehicles",
            "The vehicles, or units whose vehicles they are; the leader's own unit if left out.")
        .option(&MoveInConvoy::spacing, "spacing",
                "From the middle of one to the middle of the next.",
                meters(leastConvoySpacing, mostConvoySpacing))
        .choice(&MoveInConvoy::pace, "pace", "That of the slowest vehicle.", vehiclePaceNames())
        .choice(&MoveInConvoy::join, "join", joinHelp, joinNames())
        .option(&MoveInConvoy::resume, "resume",
                "Whether to leave out the part of the route that they have passed before.")
        .option(&MoveInConvoy::crossCountry, "cross_country", crossCountryHelp);
}

} // namespace sandtable
