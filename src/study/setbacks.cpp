#include "study/setbacks.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Past this many causes, the oldest is forgotten.
constexpr std::size_t maxKnownCauses = 200;

bool isSetback(const Event& event) {
    switch (event.kind) {
    case EventKind::NodeFault:
    case EventKind::MessageLost: return true;
    case EventKind::FireMission: return event.details["stage"].string() == "refused";
    case EventKind::ActionFinished:
    case EventKind::BehaviorFinished:
    case EventKind::Cue: return event.details["result"].string() == "failure";
    default: return false;
    }
}

/// What two setbacks share if they differ only in whom they befell, or in a number.
std::string causeOfSetback(const Event& event) {
    const std::string& reason = event.details["reason"].string();
    std::string cause =
        reason.empty() ? describe(event) : event.details["message"].string() + '\n' + reason;
    std::erase_if(cause, [](char letter) { return letter >= '0' && letter <= '9'; });
    return cause;
}

} // namespace

void Setbacks::note(std::span<const Event> events) {
    for (const Event& event : events) {
        if (isSetback(event)) {
            add(event);
        }
    }
}

void Setbacks::add(const Event& event) {
    // A refusal fails its action, and that may fail its behavior: all three are one setback.
    const std::string& reason = event.details["reason"].string();
    const auto [place, isFirst] = lastComplaints_.try_emplace(event.entity);
    Complaint& last = place->second;
    const bool followsOne = !isFirst && event.tick <= last.tick + 1;
    if (followsOne && event.kind == EventKind::BehaviorFinished) {
        return;
    }
    const bool endsAction = event.kind == EventKind::ActionFinished;
    const bool followsItsCause =
        followsOne && endsAction && !last.endedAction && reason == last.reason;
    last = {event.tick, reason, endsAction};
    if (followsItsCause) {
        return;
    }

    std::string cause = causeOfSetback(event);
    if (const auto known = std::ranges::find(entries_, cause, &Entry::cause);
        known != entries_.end()) {
        ++known->setback.times;
        return;
    }
    if (entries_.size() == maxKnownCauses) {
        entries_.erase(entries_.begin());
    }
    entries_.push_back({std::move(cause), {event.tick, event.entity, describe(event)}});
}

std::vector<Setback> Setbacks::latest() const {
    const std::size_t count = std::min(entries_.size(), maxToldSetbacks);
    std::vector<Setback> told;
    told.reserve(count);
    for (const Entry& entry : std::span(entries_).last(count)) {
        told.push_back(entry.setback);
    }
    return told;
}

std::string describe(const Setback& setback, const Scenario& scenario) {
    return fmt::format(
        "at {} s, {}: {}{}", formatNumber(scenario.timeAt(setback.tick)),
        setback.entity ? scenario[setback.entity].name : "the director", setback.what,
        setback.times > 1 ? fmt::format(" (and {} more like it)", setback.times - 1) : "");
}

} // namespace sandtable
