// How an entity's earlier actions ended.

#include "debug/why/inquest.h"
#include "world/places.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

bool isFailedAction(const Event& event) {
    return event.kind == EventKind::ActionFinished && event.details["result"].string() == "failure";
}

bool isInterruption(const Event& event) {
    return event.kind == EventKind::ActionCancelled || event.kind == EventKind::ActionSuspended;
}

const Thought* thoughtBehind(Inquest& inquest, const Event& event) {
    for (const Thought& thought : inquest.recall().thoughtsAt(event.entity, event.tick)) {
        if (thought.runner == event.entity && thought.thinker.behavior == event.label.behavior) {
            return &thought;
        }
    }
    return nullptr;
}

std::string titleOfAction(const Thought* thought, const Event& event) {
    const auto node = thought != nullptr ? thought->outline->withAddress(event.label.address.view())
                                         : std::nullopt;
    if (!node) {
        return fmt::format("“{}”", event.label.node.view());
    }
    const OutlineNode& source = (*thought->outline)[*node];
    const bool isOrderedByIt = source.call != nullptr && source.call->type->origin &&
                               source.call->label.task != event.label.task;
    return isOrderedByIt ? fmt::format("The {} of {}", event.label.task.view(), source.title())
                         : source.title();
}

/// The node in whose visit the halt came decided it, on the answer of the child that it asked last.
Statements reasonsForHalt(Inquest& inquest, Occasion halt) {
    Occasion decider = halt;
    while (decider.index > 0 && (decider.visit().halt || decider.visit().end <= halt.index)) {
        --decider.index;
    }
    std::vector<Occasion> asked = decider.inner();
    std::erase_if(asked, [&halt](Occasion each) { return each.index > halt.index; });
    if (asked.empty()) {
        return {treeVerdictOn(inquest, decider)};
    }
    const Control control = decider.node().call->type->control;
    const char* lead = "An earlier branch took over. ";
    if (control == Control::Parallel) {
        lead = "Another branch ended the Parallel. ";
    } else if (control == Control::WhileDoElse) {
        lead = "Its test changed. ";
    } else if (control == Control::ReactiveSequence && asked.back().answer() == Status::Failure) {
        lead = "Its guard no longer held. ";
    }
    return {treeVerdictOn(inquest, asked.back(), lead)};
}

Statements reasonsForCancelling(Inquest& inquest, const Event& event, const Thought* thought) {
    const auto node = thought != nullptr ? thought->outline->withAddress(event.label.address.view())
                                         : std::nullopt;
    if (const auto halt = node ? lastVisitIn(*thought, *node, &Visit::halt) : std::nullopt) {
        return thought->outline->htn() != nullptr ? walkObstaclesTo(inquest, *thought, *node)
                                                  : reasonsForHalt(inquest, *halt);
    }
    for (const EventKind kind :
         {EventKind::GoalReached, EventKind::BehaviorStopped, EventKind::BehaviorFinished}) {
        const Thinker thinker{event.entity, {}, event.label.behavior};
        if (const Event* end = inquest.lastEventOf(thinker, kind, event.tick, event.tick)) {
            return {inquest.say(
                *end, kind == EventKind::BehaviorStopped
                          ? "Its behavior was stopped" + endWith(end->details["reason"].string())
                          : fmt::format("Its behavior ended: {}.", describe(*end)))};
        }
    }
    const Event* command = inquest.lastEvent(
        event.tick, event.tick, [](const Event& each) { return each.kind == EventKind::Command; });
    if (command == nullptr) {
        return {};
    }
    const char* lead =
        command->details["pilot"].isNull() ? "The user stepped in" : "It changed hands";
    return {inquest.say(*command, fmt::format("{}: {}.", lead, describe(*command)))};
}

Statements circumstancesOfFailure(Inquest& inquest, const Event& event, const Thought* thought) {
    const Event* start = inquest.lastEvent(0, event.tick, [&event](const Event& each) {
        return each.kind == EventKind::ActionStarted && each.entity == event.entity &&
               each.label == event.label;
    });
    if (start == nullptr) {
        return {};
    }
    std::string text = fmt::format("{} {}", inquest.name(), describe(*start));
    if (thought != nullptr) {
        text += fmt::format(", and was at {} in the end",
                            nameOfPlace(inquest.scenario(), thought->position));
    }
    return {inquest.say(*start, text + '.')};
}

Statement sayPastAction(Inquest& inquest, const Event& event) {
    const Thought* thought = thoughtBehind(inquest, event);
    Statement past = inquest.say(event, titleOfAction(thought, event));
    if (event.kind == EventKind::ActionCancelled) {
        past.text += " was interrupted.";
        past.details = reasonsForCancelling(inquest, event, thought);
    } else if (event.kind == EventKind::ActionSuspended) {
        const std::string& rival = event.details["by"].string();
        past.text += rival.empty()
                         ? " was suspended."
                         : fmt::format(" was suspended for “{}”, of higher priority.", rival);
    } else {
        past.answer = isFailedAction(event) ? Status::Failure : Status::Success;
        past.text +=
            fmt::format(" {}{}", verbFor(past.answer), endWith(event.details["reason"].string()));
        if (past.answer == Status::Failure) {
            past.details = circumstancesOfFailure(inquest, event, thought);
        }
    }
    return past;
}

} // namespace

Statements pastActionsOf(Inquest& inquest) {
    const auto isFailedMove = [&inquest](const Event& event) {
        // An edit since then may have taken one of the user's tasks out of the catalog.
        const NodeType* type = isFailedAction(event)
                                   ? inquest.setup().catalog->find(event.label.task.view())
                                   : nullptr;
        return type != nullptr && type->channel == Channel::Legs;
    };
    const auto isAnyEnd = [](const Event& event) {
        return event.kind == EventKind::ActionFinished || isInterruption(event);
    };
    std::vector<const Event*> ends;
    for (const EventFilterTest& test :
         std::initializer_list<EventFilterTest>{isAnyEnd, isInterruption, isFailedMove}) {
        const Event* end = inquest.lastEvent(0, inquest.tick(), [&](const Event& event) {
            return event.entity == inquest.entity() && test(event);
        });
        if (end != nullptr && std::ranges::count(ends, end) == 0) {
            ends.push_back(end);
        }
    }
    std::ranges::stable_sort(ends, std::greater(), &Event::tick);
    Statements past;
    for (const Event* end : ends) {
        past.push_back(sayPastAction(inquest, *end));
    }
    return past;
}

} // namespace sandtable
