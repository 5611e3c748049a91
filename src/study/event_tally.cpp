#include "study/event_tally.h"

#include "compile/expectation_names.h"
#include "expr/evaluator.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Whether the object is `whole` or, dead or alive, in it: as the scene has it, or by joining it.
bool isPartOf(ObjectId object, ObjectId whole, const Viewpoint& view) {
    for (ObjectId id = object; id; id = view.scenario[id].parent) {
        if (id == whole) {
            return true;
        }
    }
    return object && belongsTo(view.world, object, whole);
}

bool isInGroup(ObjectId object, const Value& group, const Viewpoint& view) {
    return std::ranges::any_of(
        group.isList() ? group.items() : std::span(&group, 1), [&](const Value& item) {
            return item.isObject() && isPartOf(object, item.object().id, view);
        });
}

Json detailOf(const Event& event, const std::string& key, const Scenario& scenario) {
    if (const Json* detail = event.details.find(key)) {
        return *detail;
    }
    if (key == "side" && event.entity) {
        return sideNames()[static_cast<std::size_t>(scenario[event.entity].side)];
    }
    if (key == "behavior") {
        return event.label.behavior.view();
    }
    if (key == "node" || key == "task") {
        return (key == "node" ? event.label.node : event.label.task).view();
    }
    return {};
}

/// A list on either side matches if any item does, and a unit matches its members' names.
bool detailMatches(const Json& detail, const Value& wanted, const Viewpoint& view) {
    if (detail.isArray()) {
        return std::ranges::any_of(
            detail.items(), [&](const Json& item) { return detailMatches(item, wanted, view); });
    }
    if (wanted.isList()) {
        return std::ranges::any_of(
            wanted.items(), [&](const Value& item) { return detailMatches(detail, item, view); });
    }
    if (!detail.isString()) {
        return (detail.isBool() && wanted == Value(detail.boolean())) ||
               (detail.isNumber() && wanted == Value(detail.number()));
    }
    const ObjectId named = view.scenario.find(detail.string());
    if (wanted.isText()) {
        return wanted.text().view() == detail.string() ||
               isPartOf(named, view.scenario.find(wanted.text().view()), view);
    }
    return isInGroup(named, wanted, view);
}

} // namespace

EventTally::EventTally(const EventQuestion& question, const Setup& setup)
    : function_(question.function), name_(fixedTextOf(*question.name).value_or("")) {
    if (!question.isAboutNode()) {
        kind_ = findEventKind(name_);
    } else if (function_ == EventFunction::Started) {
        branch_ = actionsUnder(*setup.programs, name_);
    }
    if (question.who != nullptr) {
        who_ = *question.who;
    }
    filters_.reserve(question.filters.size());
    for (const EventQuestion::Filter& filter : question.filters) {
        filters_.push_back({fixedTextOf(*filter.key).value_or(""), *filter.value});
    }
}

bool EventTally::isOfItsSort(const Event& event) const {
    if (kind_) {
        return event.kind == *kind_;
    }
    const NodeLabel& label = event.label;
    const auto isTheAction = [&] {
        return label.node.view() == name_ || label.task.view() == name_;
    };
    if (function_ == EventFunction::Started) {
        return (event.kind == EventKind::BehaviorStarted && label.behavior.view() == name_) ||
               (event.kind == EventKind::ActionStarted &&
                (isTheAction() || std::ranges::count(branch_, label) > 0));
    }
    return ((event.kind == EventKind::BehaviorFinished && label.behavior.view() == name_) ||
            (event.kind == EventKind::ActionFinished && isTheAction())) &&
           (event.details["result"].string() == "success") ==
               (function_ == EventFunction::Succeeded);
}

void EventTally::note(std::span<const Event> events, std::span<const Value> variables,
                      const WorldHost& host) {
    const auto first =
        std::ranges::find_if(events, [this](const Event& event) { return isOfItsSort(event); });
    if (first == events.end()) {
        return;
    }
    const auto valueOf = [&](const Term& term) {
        const Outcome outcome = evaluateTerm(term, variables, host);
        return outcome ? outcome.value() : Value();
    };
    const Value who = who_ ? valueOf(*who_) : Value();
    std::vector<Value> wanted;
    std::ranges::transform(filters_, std::back_inserter(wanted),
                           [&](const Filter& filter) { return valueOf(filter.value); });

    const Viewpoint& view = host.view();
    const Event* newest = nullptr;
    for (const Event& event : std::span(first, events.end())) {
        bool counts = isOfItsSort(event) && (!who_ || isInGroup(event.entity, who, view));
        for (std::size_t index = 0; counts && index < filters_.size(); ++index) {
            counts = detailMatches(detailOf(event, filters_[index].key, view.scenario),
                                   wanted[index], view);
        }
        if (counts) {
            ++count_;
            newest = &event;
        }
    }
    if (newest != nullptr) {
        last_ = *newest;
    }
}

Value EventTally::answer(const Scenario& scenario, Tick now) const {
    switch (function_) {
    case EventFunction::Count: return static_cast<double>(count_);
    case EventFunction::Ago: return scenario.timeAt(now - last_.tick);
    case EventFunction::Just: return count_ > 0 && last_.tick == now;
    default: return count_ > 0;
    }
}

} // namespace sandtable
