#include "sim/player_orders.h"

#include "compile/setup.h"

#include <algorithm>

namespace sandtable {
namespace {

// The ids of the player's orders. A new one takes the place of the last with its id.
constexpr const char* legsId = "legs";
constexpr const char* weaponId = "weapon";
constexpr const char* eyesId = "eyes";
constexpr const char* voiceId = "voice";

constexpr std::string_view orderMessage = "order";

/// A name that is known only in a run may be that one.
bool looksForOrder(const Call& call) {
    if (call.type->findParameter("message") == nullptr || !call.type->readsMessages()) {
        return false;
    }
    const std::optional<Value>& name = call.argument("message").settled;
    return !name || (name->isText() && name->text().view() == orderMessage);
}

} // namespace

std::vector<Directive> directivesForClick(const Frame& frame, ObjectId driven, ClickMode mode,
                                          Vec2 point, ObjectId clicked) {
    const Scenario& scenario = *frame.scenario;
    const auto order = [&](const char* id, const char* task, Json args) {
        return Directive{
            .entity = scenario[driven].name, .id = id, .task = task, .args = std::move(args)};
    };
    const Json spot = Json::Array{point.x, point.y};
    if (mode == ClickMode::Look) {
        return {order(eyesId, "WatchSector", Json::Object{{"toward", spot}, {"width", 30}})};
    }
    if (mode == ClickMode::Fire) {
        if (clicked && scenario[clicked].canThink() && scenario.areEnemies(driven, clicked)) {
            const Json enemy = Json::Object{{"target", scenario[clicked].name}};
            return {order(eyesId, "LookAt", enemy), order(weaponId, "Engage", enemy)};
        }
        return {order(weaponId, "Suppress",
                      Json::Object{{"target", spot}, {"spread", 1}, {"seconds", 3}})};
    }
    const bool runs = mode == ClickMode::Run;
    if (frame.objects[driven.index()].carrier) {
        return {order(legsId, "Drive",
                      Json::Object{{"target", spot}, {"pace", runs ? "full" : "cruise"}})};
    }
    const bool isSolid = clicked && scenario[clicked].kind == ObjectKind::Building &&
                         !scenario[clicked].construction.enterable;
    return {order(legsId, "MoveTo",
                  Json::Object{{"target", isSolid ? Json(scenario[clicked].name) : spot},
                               {"pace", runs ? "run" : "walk"}})};
}

std::vector<Directive> directivesToHalt(const std::string& driven) {
    return {{.entity = driven, .id = legsId},
            {.entity = driven, .id = weaponId},
            {.entity = driven, .id = eyesId}};
}

Directive directiveToLead(const std::string& leader, const std::string& unit,
                          const std::string& what, int pair) {
    return {.entity = leader,
            .id = voiceId,
            .task = "SendMessage",
            .args = Json::Object{{"to", unit},
                                 {"message", orderMessage},
                                 {"data", Json::Object{{"what", what}, {"pair", pair}}},
                                 {"lasts", 5}}};
}

bool anyoneObeysOrders(const Setup& setup) {
    return std::ranges::any_of(setup.programs->all, [](const Program& program) {
        return std::ranges::any_of(program.calls,
                                   [](const Call* call) { return looksForOrder(*call); });
    });
}

} // namespace sandtable
