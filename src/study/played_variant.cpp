#include "study/played_variant.h"

#include "expr/literal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

namespace sandtable {
namespace {

Json expectationAt(Seconds time, std::string name, std::string test) {
    return Json::Object{{"name", std::move(name)},
                        {"after", fmt::format("time >= {:.4f}", time - 1e-4)},
                        {"eventually", std::move(test)}};
}

Json outcomeOf(const Scenario& scenario, const World& world, const EventLog& events,
               const std::set<std::string>& driven) {
    constexpr std::size_t mostNamed = 20;
    const Seconds time = scenario.timeAt(world.tick);
    Json expect = Json::Array{};
    std::vector<std::string> dead;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& object = scenario.objects[index];
        const Body& body = world.bodies[index];
        const std::string name = asLiteral(object.name);
        if (object.canThink() && body.health <= 0) {
            dead.push_back(fmt::format("not alive({})", name));
        } else if (driven.contains(object.name) && expect.items().size() < mostNamed) {
            expect.push(
                expectationAt(time, object.name + " lives, and ends up in the same place",
                              fmt::format("alive({0}) and distance({0}, [{1:.1f}, {2:.1f}]) < 1",
                                          name, body.position.x, body.position.y)));
        }
    }
    std::size_t deaths = 0;
    for (std::size_t i = 0; i < events.countThrough(world.tick); ++i) {
        deaths += events[i].kind == EventKind::Death ? 1 : 0;
    }
    dead.resize(std::min(dead.size(), mostNamed));
    dead.push_back(fmt::format("count('death') == {}", deaths));
    expect.push(
        expectationAt(time, "the same are dead", fmt::format("{}", fmt::join(dead, " and "))));
    return expect;
}

} // namespace

std::variant<Json, Fault> variantReplaying(const History& history, const World& world) {
    const Setup& setup = history.setup();
    const Scenario& scenario = *setup.scenario;
    const Json& settings = setup.project.find<Scene>(setup.file)->settings;
    Json variant = settings["variants"][setup.changes.variant];
    Json cues = variant["director"];
    std::set<std::string> driven;
    for (const auto& [tick, commands] : history.branch.commands) {
        if (tick > world.tick) {
            break;
        }
        Json steps;
        for (const Command& command : commands) {
            if (!isReplayable(command)) {
                return Fault{"a test cannot replay this command: " + describe(command)};
            }
            steps.push(Json::Object{{"command", toJson(command)}});
            if (const auto* drive = std::get_if<Drive>(&command)) {
                std::ranges::transform(drive->directives(), std::inserter(driven, driven.end()),
                                       &Directive::entity);
            }
        }
        const Seconds time = std::round(scenario.timeAt(tick) * 1e6) / 1e6;
        cues.push(Json::Object{{"name", fmt::format("Played {}", cues.items().size() + 1)},
                               {"at", time},
                               {"do", std::move(steps)}});
    }
    if (!setup.changes.settings.empty() || driven.empty() || cues.items().size() > maxCues) {
        return Fault{!setup.changes.settings.empty()
                         ? "the run has changes that are not in its scene"
                     : driven.empty() ? "nobody has been driven up to the playhead"
                                      : fmt::format("it would take more than {} cues", maxCues)};
    }
    Json dropped;
    for (const Json& expectation : settings["expect"].items()) {
        if (expectation["name"].isString()) {
            dropped.push(expectation["name"]);
        }
    }
    Json changes = variant["set"];
    changes.set("scene.duration", std::round(scenario.timeAt(world.tick) * 1e6) / 1e6);
    variant.set("description", "A run that was played, and how it came out.");
    variant.set("first_seed", history.seed());
    variant.set("seeds", 1);
    variant.set("set", std::move(changes));
    variant.set("director", std::move(cues));
    variant.set("expect", outcomeOf(scenario, world, history.branch.events, driven));
    if (!dropped.isNull()) {
        variant.set("drop", std::move(dropped));
    }
    return variant;
}

} // namespace sandtable
