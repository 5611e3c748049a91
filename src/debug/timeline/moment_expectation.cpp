#include "debug/timeline/moment_expectation.h"

#include "core/json_text.h"
#include "core/text_literal.h"
#include "debug/timeline/watch_reader.h"
#include "expr/lexer.h"
#include "expr/parser.h"
#include "study/expectations.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sandtable {
namespace {

constexpr double expectedTimeSlack = 0.1;
constexpr double expectedNumberSlack = 0.05;
constexpr Meters expectedPlaceSlack = 5;

/// What is so at a moment, in words and as an expression.
struct MomentFact {
    std::string words;
    std::string test;
};
using FactOrFault = std::variant<MomentFact, Fault>;

std::string testOfNearness(const std::string& place, Vec2 position) {
    return fmt::format("distance({}, [{}, {}]) < {}", place, std::llround(position.x),
                       std::llround(position.y), expectedPlaceSlack);
}

FactOrFault factOfEntity(const std::string& name, const Scenario& scenario, const World& world) {
    const ObjectId named = scenario.find(name);
    if (!named) {
        return Fault{fmt::format("the scene has no '{}'", name)};
    }
    const std::string who = textLiteral(name);
    const bool isUnit = scenario[named].kind == ObjectKind::Unit;
    const ObjectId self = isUnit ? commanderOf(scenario, world, named) : named;
    if (!self) {
        return MomentFact{name + " has nobody left", who + ".size == 0"};
    }
    if (world.body(self).health <= 0) {
        return MomentFact{name + " is dead", fmt::format("not alive({})", who)};
    }
    const Vec2 position = world.body(self).position;
    MomentFact fact{fmt::format("{} is near [{}, {}]", name, std::llround(position.x),
                                std::llround(position.y)),
                    (isUnit ? "" : fmt::format("alive({}) and ", who)) +
                        testOfNearness(who, position)};
    for (const Order& order : world.agent(self).orders) {
        if (order.status == Status::Running && order.holdsChannel) {
            fact.words += fmt::format(", doing {}", order.label.node.view());
            fact.test +=
                fmt::format(" and doing({}, {})", who, textLiteral(order.label.node.view()));
        }
    }
    return fact;
}

/// A question takes two details at most, so these are in the order of how much they tell.
MomentFact factOfEvent(const Event& event, const Scenario& scenario) {
    std::vector<std::pair<std::string, std::string>> details;
    const std::vector<std::string> known = detailKeysOf(event.kind);
    const bool isOfNode = !event.label.node.empty() && event.kind <= EventKind::GoalReached &&
                          event.kind != EventKind::Log;
    if (isOfNode) {
        details.emplace_back("node", event.label.node.view());
    } else if (event.label.node.empty() && !event.label.behavior.empty()) {
        details.emplace_back("behavior", event.label.behavior.view());
    }
    for (const char* key : {"result", "name", "stage", "target", "line", "area", "vehicle",
                            "variable", "message", "weapon"}) {
        if (event.details[key].isString() && std::ranges::count(known, key) > 0) {
            details.emplace_back(key, event.details[key].string());
        }
    }
    details.resize(std::min<std::size_t>(details.size(), 2));

    const std::string who = event.entity ? scenario[event.entity].name : "";
    std::string test = "just(" + textLiteral(toString(event.kind));
    test += who.empty() ? "" : ", " + textLiteral(who);
    for (const auto& [key, value] : details) {
        test += fmt::format(", '{}', {}", key, textLiteral(value));
    }
    Event plain = event; // The test does not ask about these, so its name must not promise them.
    plain.details.erase("args");
    plain.details.erase("data");
    return {(who.empty() ? "" : who + ": ") + describe(plain), test + ')'};
}

/// With the names of the entity and its unit in place of `self` and `unit`. It must compile.
std::string withoutSelf(const Watch& watch, const Scenario& scenario, const World& world) {
    const std::string_view source = bracedExpression(watch.expression).value_or(watch.expression);
    const ObjectId named = scenario.find(watch.entity);
    if (!named) {
        return std::string(source);
    }
    const bool isUnit = scenario[named].kind == ObjectKind::Unit;
    const std::string who = textLiteral(watch.entity);
    std::string unit = who;
    if (!isUnit) {
        const ObjectId own = ownUnit({scenario, world, named});
        unit = own ? textLiteral(scenario[own].name) : "None";
    }
    std::string result;
    std::size_t copied = 0;
    std::string_view previous;
    for (const Token& token : tokenize(source, 0)) {
        const bool isSelf = token.spelling == "self";
        if (std::exchange(previous, token.spelling) != "." &&
            (isSelf || token.spelling == "unit")) {
            const auto at = static_cast<std::size_t>(token.spelling.data() - source.data());
            result += source.substr(copied, at - copied);
            result += isSelf ? who + (isUnit ? ".commander" : "") : unit;
            copied = at + token.spelling.size();
        }
    }
    return result.append(source.substr(copied));
}

FactOrFault factOfValue(const std::string& source, const Value& value, const Scenario& scenario) {
    const auto is = [&source](const std::string& literal) {
        return MomentFact{fmt::format("{} is {}", source, literal),
                          fmt::format("({}) == {}", source, literal)};
    };
    if (value.isBool()) {
        return MomentFact{fmt::format("{} is {}", source, value.boolean()),
                          fmt::format("{}({})", value.boolean() ? "" : "not ", source)};
    }
    if (value.isNumber() && value.number() != std::floor(value.number())) {
        const double slack = std::abs(value.number()) * expectedNumberSlack;
        return MomentFact{
            fmt::format("{} is about {:.3g}", source, value.number()),
            fmt::format("abs(({}) - {:.3g}) <= {:.2g}", source, value.number(), slack)};
    }
    if (value.isPosition()) {
        return MomentFact{fmt::format("{} is near [{}, {}]", source,
                                      std::llround(value.position().x),
                                      std::llround(value.position().y)),
                          testOfNearness(source, value.position())};
    }
    if (value.isList()) {
        return MomentFact{fmt::format("{} has {} items", source, value.items().size()),
                          fmt::format("len({}) == {}", source, value.items().size())};
    }
    if (value.isNone()) {
        return is("None");
    }
    if (value.isNumber()) {
        return is(formatNumber(value.number()));
    }
    return is(textLiteral(value.isText() ? value.text().view() : scenario[value.object().id].name));
}

FactOrFault factOfWatch(Replay& replay, const Watch& watch, Tick tick,
                        const Interrupted& interrupted) {
    WatchReader reader(watch, replay.history().setup());
    // Only a watch of the scene can count events, and so needs the whole past.
    if (watch.entity.empty()) {
        replay.seek(0);
        reader.note(replay, openingEvents(replay.world()));
    } else {
        replay.seek(tick, interrupted);
    }
    while (replay.tick() < tick && !replay.finished() && !(interrupted && interrupted())) {
        const std::span<const Event> events = replay.step();
        reader.note(replay, events);
    }
    const Outcome outcome = reader.read(replay);
    if (!outcome) {
        return Fault{"the watch has no value here: " + outcome.fault().reason};
    }
    const Setup& setup = replay.setup();
    const std::string source = withoutSelf(watch, *setup.scenario, replay.world());
    if (std::holds_alternative<Fault>(compileSceneWatch(source, setup))) {
        return Fault{"an expectation sees the world, and not what a behavior keeps to itself, "
                     "such as its variables"};
    }
    return factOfValue(source, outcome.value(), *setup.scenario);
}

} // namespace

std::variant<Json, Fault> expectationOfMoment(Replay& replay, const MomentSubject& subject,
                                              Tick tick, const Interrupted& interrupted) {
    const Scenario& scenario = *replay.history().setup().scenario;
    FactOrFault found;
    if (const auto* event = std::get_if<Event>(&subject)) {
        if (event->kind == EventKind::Command || event->kind == EventKind::Replan) {
            return Fault{"tests run the scene as it is written, with no commands or replans"};
        }
        tick = event->tick;
        found = factOfEvent(*event, scenario);
    } else if (const auto* watch = std::get_if<Watch>(&subject)) {
        found = factOfWatch(replay, *watch, tick, interrupted);
    } else {
        replay.seek(tick, interrupted);
        found = factOfEntity(std::get<std::string>(subject), scenario, replay.world());
    }
    const auto* fact = std::get_if<MomentFact>(&found);
    if (fact == nullptr) {
        return std::get<Fault>(found);
    }

    // The time is in the test, and not in an `after`: that would pass if the run ended before it.
    const Seconds time = scenario.timeAt(tick);
    const Seconds slack = std::max(1.0, time * expectedTimeSlack);
    const Seconds from = std::floor(time - slack);
    const std::string test =
        from > 0 ? fmt::format("time >= {} and {}", formatNumber(from), fact->test) : fact->test;
    const auto compiled = compileSceneWatch(test, replay.history().setup());
    if (const auto* fault = std::get_if<Fault>(&compiled)) {
        return *fault;
    }
    return Json(Json::Object{
        {"name", fmt::format("{} at about {} s", fact->words, roundedForReading(time))},
        {"eventually", test},
        {"within", std::ceil(time + slack)}});
}

} // namespace sandtable
