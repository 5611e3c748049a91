#include "tasks/movement/travel.h"

#include "world/movement.h"

#include <fmt/format.h>

namespace sandtable {

Progress beginTravel(Performer& self, Destination destination, Pace pace) {
    if (const ObjectId vehicle = self.body().carrier) {
        return Progress::failed(fmt::format("cannot walk while in {}; dismount first, or drive",
                                            self.scenario()[vehicle].name));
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

std::uint32_t firstPointOn(const Performer& self, ObjectId entity, ObjectId route, bool resume) {
    const Body& body = self.world().body(entity);
    const auto mark = std::ranges::find(body.routeMarks, route, &RouteMark::route);
    if (mark != body.routeMarks.end() && (resume || self.resuming())) {
        return mark->nextPoint;
    }
    // Nobody turns back for a first point that lies a few steps behind.
    constexpr Meters fewSteps = 10;
    const std::vector<Vec2> points = pointsOf(self.scenario(), self.world(), route);
    if (points.size() < 2 || glm::distance(points[0], body.position) > fewSteps) {
        return 0;
    }
    const Vec2 leg = points[1] - points[0];
    const double share = glm::dot(body.position - points[0], leg);
    return share > 0 && share < glm::dot(leg, leg) / 2 ? 1 : 0;
}

void markRoute(Body& body, ObjectId route, std::optional<std::uint32_t> nextPoint) {
    std::vector<RouteMark>& marks = body.routeMarks;
    std::erase_if(marks, [route](const RouteMark& mark) { return mark.route == route; });
    if (nextPoint) {
        marks.insert(std::ranges::lower_bound(marks, route, {}, &RouteMark::route),
                     {route, *nextPoint});
    }
}

std::string whyNotAPerson(const Performer& self) {
    const Object& object = self.scenario()[self.id()];
    return object.kind == ObjectKind::Person ? "" : object.name + " is not a person";
}

} // namespace sandtable
