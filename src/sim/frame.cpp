#include "sim/frame.h"

#include "compile/setup.h"
#include "minds/runtime.h"
#include "sim/behavior_views.h"
#include "sim/object_frames.h"
#include "tasks/cover/threat.h"
#include "world/command_chain.h"
#include "world/cover.h"
#include "world/structures.h"

namespace sandtable {
namespace {

/// Someone who has enemies, but knows of none, expects them from where he looks.
std::optional<Vec3> likelyThreatTo(const Scenario& scenario, const World& world, ObjectId person) {
    constexpr Meters likelyRange = 100;
    if (const auto known = muzzleOfThreat(scenario, world, person, Value())) {
        return known;
    }
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        if (scenario.areEnemies(person, ObjectId(index))) {
            const Vec2 ahead = directionOf(world.awareness(person).look) * likelyRange;
            return muzzleAt(scenario, world.body(person).position + ahead);
        }
    }
    return std::nullopt;
}

std::vector<CoverMark> coverAround(const Scenario& scenario, const World& world, ObjectId person) {
    constexpr std::size_t mostShown = 24;
    const Body& body = world.body(person);
    if (scenario[person].kind != ObjectKind::Person || !isPresent(world, person) || body.carrier) {
        return {};
    }
    std::vector<CoverMark> marks;
    if (const auto threat = likelyThreatTo(scenario, world, person)) {
        const auto spots = rankCover(scenario, world, {person, *threat, body.position});
        marks.resize(std::min(spots.size(), mostShown));
        for (std::size_t rank = 0; rank < marks.size(); ++rank) {
            marks[rank] = markOf(scenario, world, spots[rank].claim);
        }
    }
    return marks;
}

} // namespace

BehaviorView behaviorFrame(const Setup& setup, const Behavior& behavior, const Host& host) {
    BehaviorView view = inspect((*setup.programs)[behavior.program], behavior, host);
    for (CallView& call : view.calls) {
        for (const auto& [tree, htn] : setup.substitutes) {
            if (htn.native() == call.file.native()) {
                call.standsFor = tree;
            }
        }
    }
    return view;
}

std::vector<BehaviorView> behaviorsOf(const Setup& setup, const World& world, ObjectId entity) {
    std::vector<BehaviorView> views;
    views.reserve(world.agent(entity).behaviors.size());
    for (const Behavior& behavior : world.agent(entity).behaviors) {
        const WorldHost own(*setup.catalog, {*setup.scenario, world, entity, &behavior});
        views.push_back(behaviorFrame(setup, behavior, own));
    }
    return views;
}

Frame frameOf(const Setup& setup, const World& world, ObjectId inspected) {
    const Scenario& scenario = *setup.scenario;
    Frame frame{.seed = world.seed, .scenario = setup.scenario};
    showWorldIn(frame, setup, world);
    if (inspected && inspected.index() < scenario.objects.size()) {
        const bool isUnit = scenario[inspected].kind == ObjectKind::Unit;
        frame.inspected = isUnit ? frame.objects[inspected.index()].commander : inspected;
    }
    if (frame.inspected) {
        frame.awareness = world.awareness(frame.inspected);
        frame.sight = sightOf(scenario, world, frame.inspected);
        frame.coverNearby = coverAround(scenario, world, frame.inspected);
        frame.behaviors = behaviorsOf(setup, world, frame.inspected);
    }
    return frame;
}

World solidsOf(const Scenario& scenario,
               const std::function<const ObjectFrame&(ObjectId)>& stateOf) {
    World world;
    world.bodies.resize(scenario.objects.size());
    for (std::size_t index = 0; index < world.bodies.size(); ++index) {
        const ObjectFrame& state = stateOf(ObjectId(index));
        Body& body = world.bodies[index];
        body.active = state.active;
        body.position = Vec2{state.position};
        body.heading = state.heading;
        body.health = state.health;
    }
    world.structures = std::make_shared<const Structures>(scenario, world);
    return world;
}

} // namespace sandtable
