#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"
#include "world/movement.h"

namespace sandtable::builtins {
namespace {

Vec2 whereIs(const Viewpoint& view, const Value& somewhere) {
    return positionOf(view.scenario, view.world, somewhere);
}

std::vector<Vec2> lineOf(const Viewpoint& view, const Value& object) {
    return pointsOf(view.scenario, view.world, idOf(object));
}

Outcome readPointAlong(const Viewpoint& view, Arguments arguments) {
    const std::vector<Vec2> line = lineOf(view, arguments[0]);
    const Meters along = arguments[1].number();
    const Meters right = arguments.size() > 2 ? arguments[2].number() : 0;
    return Value(pointAlong(line, along) + rightOf(directionAlong(line, along)) * right);
}

} // namespace

std::vector<Builtin> ofPlaces() {
    return {
        function("distance", {{"a", place}, {"b", place}}, number,
                 "Meters between two places, on the map and from center to center.", anyTick,
                 [](const Viewpoint& view, Arguments ends) -> Outcome {
                     return Value(glm::distance(whereIs(view, ends[0]), whereIs(view, ends[1])));
                 }),
        function("bearing", {{"origin", place}, {"target", place}}, number,
                 "The heading from one place to another.", anyTick,
                 [](const Viewpoint& view, Arguments ends) -> Outcome {
                     return Value(headingOf(whereIs(view, ends[1]) - whereIs(view, ends[0])));
                 }),
        function("offset", {{"origin", place}, {"heading", number}, {"meters", number}}, position,
                 "The position so far from a place, on that heading.", anyTick,
                 [](const Viewpoint& view, Arguments arguments) -> Outcome {
                     return Value(whereIs(view, arguments[0]) +
                                  directionOf(arguments[1].number()) * arguments[2].number());
                 }),
        function("inside", {{"what", place}, {"area", area}}, boolean,
                 "Whether a place lies in an area.", anyTick,
                 [](const Viewpoint& view, Arguments arguments) -> Outcome {
                     return Value(
                         polygonContains(lineOf(view, arguments[1]), whereIs(view, arguments[0])));
                 }),
        property(route, "length", number, "In meters.", {Signal::Intervention},
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(lengthOf(lineOf(view, it[0])));
                 }),
        property(route, "points", {TypeKind::Position, true}, "Its points, in order.",
                 {Signal::Intervention},
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const std::vector<Vec2> line = lineOf(view, it[0]);
                     return Value(std::vector<Value>(line.begin(), line.end()));
                 }),
        function(
            "distance_along", {{"route", route}, {"what", place}}, number,
            "Meters from a route's start to its point nearest a place.", anyTick,
            [](const Viewpoint& view, Arguments arguments) -> Outcome {
                return Value(
                    projectOnto(lineOf(view, arguments[0]), whereIs(view, arguments[1])).along);
            }),
        function("point_along", {{"route", route}, {"meters", number}}, position,
                 "The position so far along a route.", {Signal::Intervention}, readPointAlong),
        function("point_along", {{"route", route}, {"meters", number}, {"right", number}}, position,
                 "The same, but so many meters to its right; to its left if negative.",
                 {Signal::Intervention}, readPointAlong),
    };
}

} // namespace sandtable::builtins
