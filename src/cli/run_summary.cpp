#include "cli/run_summary.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable::cli {
namespace {

Json summaryJson(const Frame& frame, const std::string& hash) {
    Json entities = Json::Array{};
    for (std::size_t i = 0; i < frame.objects.size(); ++i) {
        const Object& object = frame.scenario->objects[i];
        const ObjectFrame& now = frame.objects[i];
        if (object.canThink() || !object.disId.empty()) {
            Json entity = Json::Object{
                {"name", object.name},
                {"side", sideNames()[static_cast<std::size_t>(object.side)]},
                {"alive", now.health > 0},
                {"active", now.active},
                {"health", now.health},
                {"position", Json::Array{now.position.x, now.position.y, now.position.z}},
                {"heading", now.heading},
                {"activity", now.activity}};
            if (const std::optional<Georeference>& earth = frame.scenario->earth) {
                const LatLon place = earth->toEarth(Vec2(now.position));
                entity.set("latitude", place.latitude);
                entity.set("longitude", place.longitude);
            }
            if (!object.disId.empty()) {
                entity.set("dis_id", object.disId);
            }
            entities.push(std::move(entity));
        }
    }
    Json state;
    if (!hash.empty()) {
        state = hash;
    }
    return Json::Object{{"scene", frame.scenario->name}, {"seed", frame.seed},
                        {"ticks", frame.tick},           {"time", frame.time},
                        {"state_hash", state},           {"entities", entities}};
}

std::string tableOf(const Json& summary) {
    std::size_t width = 0;
    for (const Json& entity : summary["entities"].items()) {
        width = std::max(width, entity["name"].string().size());
    }
    const std::string& hash = summary["state_hash"].string();
    std::string text =
        fmt::format("{}, seed {}: {} s in {} ticks, state {}\n", summary["scene"].string(),
                    formatJsonLine(summary["seed"]), formatJsonLine(summary["time"]),
                    formatJsonLine(summary["ticks"]), hash.empty() ? "unknown" : hash);
    for (const Json& entity : summary["entities"].items()) {
        const Json::Array& position = entity["position"].items();
        std::string activity = entity["activity"].string();
        if (entity["latitude"].isNumber()) {
            activity.insert(
                0, formatLatLon({entity["latitude"].number(), entity["longitude"].number()}) +
                       (activity.empty() ? "" : "  "));
        }
        text += fmt::format(
            "  {:{}}  {:8}  {:>14}  at {:7.1f} {:7.1f}{}{}\n", entity["name"].string(), width,
            entity["side"].string(),
            entity["alive"].boolean() && entity["active"].boolean()
                ? "health " + formatNumber(std::round(entity["health"].number() * 10) / 10)
                : "out of action",
            position[0].number(), position[1].number(), activity.empty() ? "" : "  ", activity);
    }
    return text;
}

} // namespace

void Mishaps::note(const Event& event, const Scenario& scenario) {
    constexpr std::size_t most = 20;
    const bool failed = event.details["result"].string() == "failure";
    const bool isCue = event.kind == EventKind::Cue;
    const bool worthSaying = event.kind == EventKind::NodeFault ||
                             (failed && (isCue || event.kind == EventKind::BehaviorFinished ||
                                         event.kind == EventKind::ActionFinished));
    if (!worthSaying || seen_.size() == most) {
        return;
    }
    const std::string what =
        isCue ? event.details["name"].string()
              : event.label.behavior.string() + '/' + event.label.address.string();
    if (seen_.emplace(event.entity, what).second) {
        text_ += fmt::format("  {:7.2f} s  {}: {}\n", scenario.timeAt(event.tick),
                             isCue || !event.entity ? "The director" : scenario[event.entity].name,
                             describe(event));
    }
}

void printSummary(Console& console, const Frame& frame, const std::string& hash,
                  const Mishaps& mishaps, const TroubleReport* trouble, bool json) {
    Json summary = summaryJson(frame, hash);
    if (!json) {
        console.print(tableOf(summary) + mishaps.text() +
                      (trouble ? trouble->text(*frame.scenario) : ""));
        return;
    }
    if (trouble) {
        summary.set("trouble", trouble->json(*frame.scenario));
    }
    console.printJson(std::move(summary));
}

} // namespace sandtable::cli
