#include "tasks/movement/travel.h"

#include "world/movement.h"
#include "world/movement/route_planning.h"

#include <fmt/format.h>

namespace sandtable {

std::string whyCannotWalk(const Performer& self) {
    const ObjectId vehicle = self.body().carrier;
    return vehicle ? fmt::format("cannot walk while in {}; dismount first, or drive",
                                 self.scenario()[vehicle].name)
                   : "";
}

Progress beginTravel(Performer& self, Destination destination, Pace pace) {
    if (std::string reason = whyCannotWalk(self); !reason.empty()) {
        return Progress::failed(std::move(reason));
    }
    setOut(self.world(), self.id(), std::move(destination), pace);
    return Progress::running();
}

Progress progressOf(const Journey& journey) {
    switch (journey.stage) {
    case TravelStage::Arrived: return Progress::done();
    case TravelStage::Failed: return Progress::failed(journey.failure.string());
    default: return Progress::running();
    }
}

std::span<const std::string> joinNames() {
    static const std::array<std::string, 2> names{"first", "nearest"};
    return names;
}

std::span<const std::string> vehiclePaceNames() {
    static const std::array<std::string, 2> names{"cruise", "full"};
    return names;
}

std::optional<std::uint32_t> markOn(const Performer& self, ObjectId entity, ObjectId route,
                                    bool resume) {
    const std::vector<RouteMark>& marks = self.world().body(entity).routeMarks;
    const auto mark = std::ranges::find(marks, route, &RouteMark::route);
    return mark != marks.end() && (resume || self.resuming()) ? std::optional(mark->nextPoint)
                                                              : std::nullopt;
}

Destination restOfRoute(const Performer& self, ObjectId entity, ObjectId route, bool resume,
                        Join join) {
    const Vec2 position = self.world().body(entity).position;
    const std::vector<Vec2> points = pointsOf(self.scenario(), self.world(), route);
    const std::optional<std::uint32_t> mark = markOn(self, entity, route, resume);
    Destination rest{.place = self.scenario().refTo(route), .nextPoint = mark.value_or(0)};
    // Nobody turns back for a first point that lies a few steps behind.
    constexpr Meters fewSteps = 10;
    if (join == Join::Nearest) {
        rest.nextPoint = endOfNearestLeg(points, mark.value_or(0), std::span(&position, 1));
        rest.joinsLeg = true;
    } else if (!mark && points.size() > 1 && glm::distance(points[0], position) <= fewSteps) {
        const Vec2 leg = points[1] - points[0];
        const double share = glm::dot(position - points[0], leg);
        rest.nextPoint = share > 0 && share < glm::dot(leg, leg) / 2 ? 1 : 0;
    }
    return rest;
}

void markRoute(Body& body, ObjectId route, std::optional<std::uint32_t> nextPoint) {
    std::vector<RouteMark>& marks = body.routeMarks;
    std::erase_if(marks, [route](const RouteMark& mark) { return mark.route == route; });
    if (nextPoint) {
        marks.insert(std::ranges::lower_bound(marks, route, {}, &RouteMark::route),
                     {route, *nextPoint});
    }
}

Value groupOrOwnUnit(const Performer& self, const Group& group) {
    if (!group.value.isNone()) {
        return group.value;
    }
    const Behavior* behavior = self.world().agent(self.id()).findBehavior(self.order().behavior);
    const ObjectId unit = ownUnit({self.scenario(), self.world(), self.id(), behavior});
    return self.scenario().refTo(unit ? unit : self.id());
}

bool isEnlisted(const Performer& self, ObjectId member) {
    const auto isClaim = [&self](const Order& order) {
        return order.leader == self.ref() && order.status == Status::Running;
    };
    return member == self.id() || std::ranges::any_of(self.world().agent(member).orders, isClaim);
}

std::string whyNotAPerson(const Performer& self) {
    const Object& object = self.scenario()[self.id()];
    return object.kind == ObjectKind::Person ? "" : object.name + " is not a person";
}

} // namespace sandtable
