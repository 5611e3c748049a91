#include "debug/timeline/watch_reader.h"

#include "compile/expectation_names.h"
#include "core/json_text.h"
#include "debug/breaks/break_condition.h"
#include "debug/why/outline.h"
#include "expr/convert.h"
#include "model/document.h"
#include "sim/behavior_views.h"
#include "study/expectations.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// In characters. A longer value is cut, since a history keeps one for every change.
constexpr std::size_t longestReading = 200;

/// One call of a file in a behavior.
struct WatchedCall {
    const Behavior* behavior = nullptr;
    std::string_view prefix;
    std::span<const DeclaredVariable> declared;
    std::size_t firstVariable = 0;
};

std::vector<WatchedCall> callsOfFile(const Path& file, const Setup& setup, const Agent& agent) {
    std::vector<WatchedCall> calls;
    for (const Behavior& behavior : agent.behaviors) {
        for (const ProgramScope* scope : (*setup.programs)[behavior.program].scopes) {
            if (runsAs(setup, file, scope->file)) {
                calls.push_back({&behavior, scope->prefix, scope->variables, scope->firstVariable});
            }
        }
    }
    return calls;
}

/// The first that is running, or else the first.
const WatchedCall& foremostCall(std::span<const WatchedCall> calls, const Setup& setup,
                                const World& world, ObjectId entity) {
    if (calls.size() == 1) {
        return calls.front();
    }
    const std::vector<BehaviorView> views = behaviorsOf(setup, world, entity);
    const auto found = std::ranges::find_if(calls, [&views](const WatchedCall& call) {
        const auto view = std::ranges::find(views, call.behavior->name.view(), &BehaviorView::name);
        return view != views.end() && std::ranges::any_of(view->calls, [&](const CallView& each) {
                   return each.running && each.prefix == call.prefix;
               });
    });
    return found != calls.end() ? *found : calls.front();
}

WatchReading readingOf(const Outcome& outcome, const Replay& replay) {
    using Kind = WatchReading::Kind;
    if (!outcome) {
        return {replay.tick(), Kind::Fault, 0, outcome.fault().reason};
    }
    const Value& value = outcome.value();
    if (value.isNumber()) {
        return {replay.tick(), Kind::Number, value.number()};
    }
    const WorldHost host(*replay.setup().catalog, {*replay.setup().scenario, replay.world()});
    std::string text = value.isPosition()
                           ? fmt::format("[{:.1f}, {:.1f}]", value.position().x, value.position().y)
                           : toText(value, host);
    if (const std::string start = fmt::format("{:.{}}", text, longestReading); start != text) {
        text = start + "…";
    }
    return {replay.tick(), Kind::Other, 0, std::move(text)};
}

} // namespace

std::variant<SceneTest, Fault> compileSceneWatch(const std::string& source, const Setup& setup) {
    const std::vector<Signature> signatures = signaturesForExpectations(*setup.catalog);
    const auto compiled =
        Expression::compile(source, {}, {{}, signatures}, Expression::Braces::Optional);
    if (const auto* error = std::get_if<ExpressionError>(&compiled)) {
        return Fault{withHint(error->message, error->hint)};
    }
    SceneTest test{source, std::get<Expression>(compiled)};
    const std::span<const Builtin> known = setup.catalog->builtins();
    for (const std::size_t index : test.expression.uses().builtins) {
        if (index < known.size() && known[index].needsBehavior) {
            return Fault{
                fmt::format("'{}' has a meaning only in a behavior", known[index].signature.name)};
        }
    }
    Setup asking = setup;
    asking.expectations = {Expectation{.test = test}};
    Diagnostics diagnostics;
    checkExpectationNames(asking, diagnostics);
    const auto& problems = diagnostics.all();
    const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    if (error != problems.end()) {
        return Fault{withHint(error->message, error->hint)};
    }
    return test;
}

WatchReader::WatchReader(Watch watch, const Setup& setup) : watch_(std::move(watch)) {
    if (!watch_.entity.empty()) {
        return;
    }
    auto compiled = compileSceneWatch(watch_.expression, setup);
    if (auto* test = std::get_if<SceneTest>(&compiled)) {
        test_ = std::make_unique<SceneTest>(std::move(*test));
        probe_.emplace(*test_, setup);
    } else {
        refusal_ = std::get<Fault>(compiled);
    }
}

void WatchReader::note(const Replay& replay, std::span<const Event> events) {
    if (probe_) {
        const Setup& setup = replay.setup();
        probe_->note(events, WorldHost(*setup.catalog, {*setup.scenario, replay.world()}));
    }
}

Outcome WatchReader::read(const Replay& replay) {
    if (refusal_) {
        return *refusal_;
    }
    const Setup& setup = replay.setup();
    return probe_ ? probe_->valueIn(WorldHost(*setup.catalog, {*setup.scenario, replay.world()}))
                  : readForEntity(setup, replay.world());
}

Outcome WatchReader::readForEntity(const Setup& setup, const World& world) {
    const Scenario& scenario = *setup.scenario;
    const ObjectId named = scenario.find(watch_.entity);
    if (!named) {
        return Fault{fmt::format("the scene has no '{}'", watch_.entity)};
    }
    const bool isUnit = scenario[named].kind == ObjectKind::Unit;
    const ObjectId self = isUnit ? commanderOf(scenario, world, named) : named;
    if (!self) {
        return Fault{fmt::format("{} has no commander", watch_.entity)};
    }
    if (watch_.file.empty()) {
        const Behavior none{.unit = isUnit ? named : ObjectId()};
        return evaluate(setup, {scenario, world, self, &none}, {}, {});
    }
    const std::vector<WatchedCall> calls = callsOfFile(watch_.file, setup, world.agent(self));
    if (calls.empty()) {
        return Fault{fmt::format("{} is not running {}", watch_.entity, stemOf(watch_.file))};
    }
    const WatchedCall& call = foremostCall(calls, setup, world, self);
    return evaluate(setup, {scenario, world, self, call.behavior}, call.declared,
                    std::span(call.behavior->variables).subspan(call.firstVariable));
}

Outcome WatchReader::evaluate(const Setup& setup, const Viewpoint& view,
                              std::span<const DeclaredVariable> declared,
                              std::span<const Value> values) {
    const auto [compiled, isNew] = compiled_.try_emplace(view.world.revision);
    if (isNew) {
        const std::vector<VariableSlot> variables = slotsOfDeclared(declared);
        compiled->second =
            Expression::compile(watch_.expression, {}, {variables, setup.catalog->signatures()},
                                Expression::Braces::Optional);
    }
    if (const auto* error = std::get_if<ExpressionError>(&compiled->second)) {
        return Fault{withHint(error->message, error->hint)};
    }
    return std::get<Expression>(compiled->second).evaluate(values, WorldHost(*setup.catalog, view));
}

WatchSweep::Stretch WatchSweep::advance(Replay& replay, const Interrupted& interrupted,
                                        const Interrupted& enough) {
    Stretch stretch{through_, std::vector<std::vector<WatchReading>>(watches_.size())};
    if (!replay.seek(through_, interrupted) && through_ >= 0) {
        return stretch;
    }
    if (through_ < 0) {
        for (const Watch& watch : watches_) {
            readers_.emplace_back(watch, replay.setup());
        }
        latest_.resize(watches_.size());
        readAll(replay, openingEvents(replay.world()), stretch);
    }
    bool goesOn = true;
    while (goesOn && through_ < replay.history().branch.furthest && !replay.finished()) {
        const std::span<const Event> events = replay.step();
        readAll(replay, events, stretch);
        goesOn = !(interrupted && interrupted()) && !(enough && enough());
    }
    return stretch;
}

void WatchSweep::readAll(const Replay& replay, std::span<const Event> events, Stretch& stretch) {
    stretch.through = through_ = replay.tick();
    for (std::size_t index = 0; index < readers_.size(); ++index) {
        readers_[index].note(replay, events);
        WatchReading reading = readingOf(readers_[index].read(replay), replay);
        if (through_ == 0 || !reading.saysTheSameAs(latest_[index])) {
            latest_[index] = reading;
            stretch.changes[index].push_back(std::move(reading));
        }
    }
}

std::string textOfReading(const WatchReading& reading) {
    return reading.kind == WatchReading::Kind::Number ? roundedForReading(reading.number)
                                                      : reading.text;
}

} // namespace sandtable
