#include "tasks/movement/formation_order.h"

#include "world/command_chain.h"
#include "world/places.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool isOnFoot(const Performer& self, ObjectId entity) {
    return self.scenario()[entity].kind == ObjectKind::Person && isPresent(self.world(), entity) &&
           !self.world().body(entity).carrier;
}

/// Whether the member is in the ranks, or will be again once a higher priority lets go.
bool stillBelongs(const Performer& self, ObjectId member) {
    return isOnFoot(self, member) && isEnlisted(self, member);
}

void callToRanks(Performer& self, const March& march) {
    for (const ObjectId member : march.members) {
        if (self.commands(member)) {
            fallIn(self.world(), march, member);
        }
    }
}

Progress formingUp(const Performer& self, const March& march) {
    Progress progress = Progress::running();
    for (const ObjectId member : march.members) {
        if (!self.commands(member) || !isOnFoot(self, member)) {
            continue;
        }
        const Progress own = progressOf(self.world().journey(member));
        if (own.status == Status::Running) {
            return Progress::running();
        }
        if (own.status == Status::Failure) {
            progress = Progress::failed(
                fmt::format("{} was left behind: {}", self.scenario()[member].name, own.reason));
        } else if (progress.status == Status::Running) {
            progress = own;
        }
    }
    return progress;
}

} // namespace

std::vector<ObjectId> FormationOrder::marchers(const Performer& self) const {
    std::vector<ObjectId> members =
        entitiesOf(self.scenario(), self.world(), groupOrOwnUnit(self, who));
    std::erase_if(members, [&self](ObjectId member) { return !isOnFoot(self, member); });
    if (const auto leader = std::ranges::find(members, self.id()); leader != members.end()) {
        std::rotate(members.begin(), leader, leader + 1);
    }
    return members;
}

Progress FormationOrder::begin(Performer& self, Destination destination) const {
    const std::vector<ObjectId> members = marchers(self);
    if (members.empty()) {
        return Progress::failed("there is nobody on foot to move");
    }
    if (members.size() > mostMarchers) {
        return Progress::failed(fmt::format("a formation takes at most {} people, not {}",
                                            mostMarchers, members.size()));
    }
    // A formation that followed one of its own would go round in circles.
    if (const Value& place = destination.place; place.isObject()) {
        const ObjectId object = place.object().id;
        const ObjectId person = place.object().kind == TypeKind::Unit
                                    ? commanderOf(self.scenario(), self.world(), object)
                                    : outermostCarrier(self.world(), object);
        if (std::ranges::find(members, person) != members.end()) {
            destination.place = self.world().body(person).position;
        }
    }
    for (const ObjectId member : members) {
        self.enlist(member);
    }
    const March march{.leader = self.id(),
                      .destination = std::move(destination),
                      .pace = pace,
                      .formation = formation,
                      .spacing = spacing,
                      .members = members};
    beginMarch(self.world(), march);
    callToRanks(self, march);
    return Progress::running();
}

Progress FormationOrder::supervise(Performer& self) {
    const March& march = *marchLedBy(self.world(), self.id());
    if (march.stage == TravelStage::Failed) {
        return Progress::failed(march.failure.string());
    }
    if (std::ranges::none_of(march.members, [&](ObjectId id) { return stillBelongs(self, id); })) {
        return Progress::failed("nobody is left in the formation");
    }
    callToRanks(self, march);
    return march.stage == TravelStage::Arrived ? formingUp(self, march) : Progress::running();
}

} // namespace sandtable
