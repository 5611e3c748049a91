#include "debug/why/explainer.h"

#include "debug/why/why_not.h"
#include "world/command_chain.h"
#include "world/perception/sight_verdict.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

Fault noSuchObject(const Scenario& scenario, const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(scenario.objects, std::back_inserter(names), &Object::name);
    return {withHint(fmt::format("the scene has no object '{}'", name), didYouMean(name, names))};
}

/// A unit's commander, or the one that it began with if none is left. Anything else is itself.
ObjectId personFor(const Scenario& scenario, const World& world, ObjectId object) {
    if (scenario[object].kind != ObjectKind::Unit) {
        return object;
    }
    const ObjectId commander = commanderOf(scenario, world, object);
    const ObjectId person = commander ? commander : scenario[object].commander;
    return person ? person : object;
}

std::vector<Passage> whyPassages(Inquest& inquest) {
    std::vector<Passage> passages = activityOf(inquest);
    passages.push_back({"Before that", pastActionsOf(inquest)});
    Statements orders;
    for (const Behavior& behavior : inquest.agent().behaviors) {
        if (behavior.status != Status::Running ||
            findPilot(inquest.world().pilots, inquest.entity()) != nullptr) {
            continue;
        }
        for (Statement& link : orderChainOf(inquest, behavior)) {
            if (std::ranges::count(orders, link) == 0) {
                orders.push_back(std::move(link));
            }
        }
    }
    passages.push_back({"On whose order", std::move(orders)});
    std::erase_if(passages, [](const Passage& passage) { return passage.statements.empty(); });
    return passages;
}

void addSightTo(Explanation& explanation, const Inquest& inquest, ObjectId target) {
    const Scenario& scenario = inquest.scenario();
    const std::string& other = scenario[target].name;
    const SightVerdict verdict = judgeSight(scenario, inquest.world(), inquest.entity(), target);
    Statements statements{{(verdict.seen ? "Yes" : "No") + endWith(verdict.reason),
                           {},
                           verdict.seen ? Status::Success : Status::Failure}};
    const Event* change = inquest.lastEvent(0, inquest.tick(), [&](const Event& event) {
        return (event.kind == EventKind::Detected || event.kind == EventKind::ContactLost) &&
               event.entity == inquest.entity() && event.details["target"].string() == other;
    });
    if (change != nullptr) {
        statements.push_back(
            inquest.say(*change, fmt::format("{} {}.", inquest.name(), describe(*change))));
    } else if (!scenario.areEnemies(inquest.entity(), target)) {
        statements.push_back({fmt::format(
            "{} is no enemy, so only the line of sight counts, as for CanSeeObject.", other)});
    }
    explanation.passages.push_back(
        {fmt::format("Does {} see {}?", inquest.name(), other), std::move(statements)});
    explanation.ray = CastRay{verdict.eye, verdict.target, verdict.endsAt, verdict.hindrance};
}

} // namespace

std::variant<Explanation, Fault> Explainer::answer(Replay& replay, const WhyQuestion& question,
                                                   const Interrupted& interrupted) {
    const Scenario& scenario = *replay.history().setup().scenario;
    const ObjectId named = scenario.find(question.entity);
    const ObjectId target = scenario.find(question.sees);
    if (!named || (!target && !question.sees.empty())) {
        return noSuchObject(scenario, named ? question.sees : question.entity);
    }
    recall_.turnTo(replay, interrupted);
    // On the way to the tick, which then needs no second pass.
    if (replay.seek(question.tick - 1, interrupted)) {
        recall_.thoughtsAt(personFor(scenario, replay.world(), named), question.tick);
    }
    if (!replay.seek(question.tick, interrupted)) {
        return Fault{"the run ends at " + spokenTime(scenario.timeAt(replay.tick()))};
    }
    const ObjectId entity = personFor(scenario, replay.world(), named);
    if (!scenario[entity].canThink()) {
        return Fault{question.entity +
                     " is not a person, a vehicle or a unit, and runs no behavior"};
    }

    Inquest inquest(recall_, replay, entity);
    Explanation explanation{inquest.name(), question.tick, scenario.tickLength};
    if (!question.node.empty()) {
        auto passages = whyNot(inquest, question);
        if (const auto* fault = std::get_if<Fault>(&passages)) {
            return *fault;
        }
        explanation.passages = std::get<std::vector<Passage>>(std::move(passages));
    } else if (!target) {
        explanation.passages = whyPassages(inquest);
    }
    if (target) {
        addSightTo(explanation, inquest, personFor(scenario, inquest.world(), target));
    }
    if (inquest.leftSomethingOut()) {
        explanation.passages.back().statements.push_back(
            {"Some reasons are left out, because there are so many."});
    }
    if (interrupted && interrupted()) {
        return Fault{"interrupted"};
    }
    return explanation;
}

} // namespace sandtable
