#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"
#include "world/control_measures.h"
#include "world/places.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::builtins {
namespace {

ObjectId leaderOfGroup(const Viewpoint& view, const Value& who) {
    const std::vector<ObjectId> named = objectsIn(who);
    if (named.size() == 1 && view.scenario[named.front()].kind == ObjectKind::Unit) {
        return commanderOf(view.scenario, view.world, named.front());
    }
    const std::vector<ObjectId> all = entitiesOf(view.scenario, view.world, who);
    const auto senior = std::ranges::min_element(
        all, [&](ObjectId one, ObjectId other) { return outranks(view.scenario, one, other); });
    return senior != all.end() ? *senior : ObjectId();
}

/// The leader heads the first half, which has the odd man, and the next in rank heads the second.
template <bool First>
Outcome readHalf(const Viewpoint& view, Arguments who) {
    std::vector<ObjectId> all = entitiesOf(view.scenario, view.world, who[0]);
    const auto middle = all.begin() + static_cast<std::ptrdiff_t>((all.size() + 1) / 2);
    if (all.size() > 1) {
        const auto leader = std::ranges::find(all, leaderOfGroup(view, who[0]));
        std::rotate(all.begin(), leader, leader + 1);
        const auto deputy = std::min_element(all.begin() + 1, all.end(), [&](auto one, auto other) {
            return outranks(view.scenario, one, other);
        });
        if (deputy < middle) {
            std::rotate(deputy, deputy + 1, middle + 1);
        } else {
            std::rotate(middle, deputy, deputy + 1);
        }
    }
    return listOf(view, First ? std::span(all.begin(), middle) : std::span(middle, all.end()));
}

template <bool All>
Outcome readCrossed(const Viewpoint& view, Arguments arguments) {
    const ObjectId line = idOf(arguments[1]);
    if (view.scenario[line].kind != ObjectKind::PhaseLine) {
        return Fault{view.scenario[line].name + " is not a phase line"};
    }
    const auto isOver = [&](ObjectId id) { return hasCrossed(view.world, id, line); };
    if constexpr (All) {
        const std::vector<ObjectId> living = entitiesOf(view.scenario, view.world, arguments[0]);
        return Value(!living.empty() && std::ranges::all_of(living, isOver));
    }
    return Value(std::ranges::any_of(everyoneIn(view.world, arguments[0]), isOver));
}

Outcome readCountIn(const Viewpoint& view, Arguments arguments) {
    const std::vector<Vec2> corners = pointsOf(view.scenario, view.world, idOf(arguments[1]));
    return Value(static_cast<double>(std::ranges::count_if(
        entitiesOf(view.scenario, view.world, arguments[0]),
        [&](ObjectId id) { return polygonContains(corners, view.world.body(id).position); })));
}

Outcome readHolder(const Viewpoint& view, Arguments it) {
    if (!view.scenario[idOf(it[0])].objective) {
        return Fault{view.scenario[idOf(it[0])].name + " is not an objective"};
    }
    return Value(Text(sideNames()[static_cast<std::size_t>(holderOf(view.world, idOf(it[0])))]));
}

Outcome readCued(const Viewpoint& view, Arguments name) {
    const std::vector<CueProgress>& cues = view.world.command.cues;
    const auto found = std::ranges::find(cues, name[0].text(), &CueProgress::name);
    if (found == cues.end()) {
        return Fault{fmt::format("the director has no cue '{}'", name[0].text().view())};
    }
    return Value(static_cast<double>(found->count));
}

} // namespace

std::vector<Builtin> ofCommand() {
    const Type entities{TypeKind::Entity, true};
    return {
        function("leader_of", {{"who", group}}, entity,
                 "A unit's commander, or the senior of any other group; None if nobody is left.",
                 withCommand,
                 [](const Viewpoint& view, Arguments who) -> Outcome {
                     return valueOf(view, leaderOfGroup(view, who[0]));
                 }),
        function("strength", {{"unit", unit}}, number, "The same as `unit.strength`.", withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(strengthOf(view.scenario, view.world, idOf(it[0])));
                 }),
        function("first_half", {{"who", group}}, entities,
                 "Half of a group's living, its leader first. It gets the odd one.", withCommand,
                 readHalf<true>),
        function("second_half", {{"who", group}}, entities,
                 "The other half, the next in rank first.", withCommand, readHalf<false>),
        function("crossed", {{"who", group}, {"line", route}}, boolean,
                 "Whether anyone in the group, living or dead, has crossed a phase line.", anyTick,
                 readCrossed<false>),
        function("all_crossed", {{"who", group}, {"line", route}}, boolean,
                 "Whether all of the group's living have, and there are any.", anyTick,
                 readCrossed<true>),
        function("count_in", {{"who", group}, {"area", area}}, number,
                 "How many of the group's living are in an area.", anyTick, readCountIn),
        function("holder", {{"objective", area}}, text,
                 "The side that last stood alone on an objective: blue, red, or at first neutral.",
                 anyTick, readHolder),
        function("cued", {{"cue", text}}, number, "How often one of the director's cues has come.",
                 anyTick, readCued),
    };
}

} // namespace sandtable::builtins
