#include "ide/panels/event_topics.h"

namespace sandtable::ide {
namespace {

enum class EventWeight : std::uint8_t { Flood, Ordinary, Milestone };

struct EventLook {
    EventTopic topic = EventTopic::Behaviors;
    EventMark mark;
    EventWeight weight = EventWeight::Ordinary;
};

EventLook lookOfEvent(EventKind kind) {
    using enum EventTopic;
    using enum EventWeight;
    switch (kind) {
    case EventKind::ActionStarted:
    case EventKind::ActionResumed: return {Actions, {"running", &Theme::running}};
    case EventKind::ActionFinished: return {Actions, {"success", &Theme::success}};
    case EventKind::ActionSuspended: return {Actions, {"pause"}};
    case EventKind::ActionCancelled: return {Actions, {"stop"}};
    case EventKind::NodeFault: return {Actions, {"failure"}};
    case EventKind::Log: return {Messages, {"log", &Theme::text}, Milestone};
    case EventKind::MessageSent: return {Messages, {"message", &Theme::accent}};
    case EventKind::MessageReceived: return {Messages, {"message"}, Flood};
    case EventKind::MessageLost: return {Messages, {"unlink", &Theme::warning}};
    case EventKind::Raised: return {Messages, {"interrupt", &Theme::accent}, Milestone};
    case EventKind::GoalReached: return {Behaviors, {"goal", &Theme::goal}, Milestone};
    case EventKind::BehaviorStarted: return {Behaviors, {"tree", &Theme::subtree}};
    case EventKind::BehaviorFinished: return {Behaviors, {"success", &Theme::success}};
    case EventKind::BehaviorStopped: return {Behaviors, {"stop"}};
    case EventKind::Command: return {Commands, {"command", &Theme::warning}, Milestone};
    case EventKind::Cue: return {Commands, {"clock", &Theme::warning}, Milestone};
    case EventKind::Replan: return {Replans, {"htn"}};
    case EventKind::Detected: return {Sight, {"eye", &Theme::accent}, Flood};
    case EventKind::ContactLost: return {Sight, {"eye"}, Flood};
    case EventKind::Shot: return {Fire, {"shot"}, Flood};
    case EventKind::Damaged: return {Casualties, {"wound", &Theme::warning}};
    case EventKind::Death: return {Casualties, {"casualty", &Theme::failure}, Milestone};
    case EventKind::Detonation: return {FireSupport, {"detonation", &Theme::warning}, Milestone};
    case EventKind::FireMission: return {FireSupport, {"fire-mission", &Theme::accent}, Milestone};
    case EventKind::Mounted:
    case EventKind::Dismounted: return {Maneuver, {"vehicle", &Theme::text}};
    case EventKind::TookCommand: return {Maneuver, {"commander", &Theme::goal}, Milestone};
    case EventKind::Reassigned: return {Maneuver, {"unit", &Theme::text}};
    case EventKind::LineCrossed: return {Maneuver, {"route", &Theme::text}};
    case EventKind::AreaEntered: return {Maneuver, {"area", &Theme::text}};
    case EventKind::AreaLeft: return {Maneuver, {"area"}};
    case EventKind::ObjectiveTaken: return {Maneuver, {"goal", &Theme::goal}, Milestone};
    default: return {Behaviors, {"variable"}};
    }
}

bool isFailure(const Event& event) {
    return event.kind == EventKind::NodeFault || event.details["result"].string() == "failure" ||
           event.details["stage"].string() == "refused";
}

} // namespace

QStringList eventTopicNames() {
    return {QObject::tr("All but shots and sightings"),
            QObject::tr("All events"),
            QObject::tr("Milestones"),
            QObject::tr("Actions"),
            QObject::tr("Messages and logs"),
            QObject::tr("Behaviors"),
            QObject::tr("Failures"),
            QObject::tr("Sightings"),
            QObject::tr("Shots"),
            QObject::tr("Casualties"),
            QObject::tr("Blasts and fire missions"),
            QObject::tr("Units, lines and areas"),
            QObject::tr("Commands and cues"),
            QObject::tr("Replans")};
}

bool isAbout(const Event& event, EventTopic topic) {
    const EventLook look = lookOfEvent(event.kind);
    switch (topic) {
    case EventTopic::All: return true;
    case EventTopic::Usual: return look.weight != EventWeight::Flood;
    case EventTopic::Milestones: return look.weight == EventWeight::Milestone;
    case EventTopic::Failures: return isFailure(event);
    default: return look.topic == topic;
    }
}

EventMark markOfEvent(const Event& event) {
    if (isFailure(event)) {
        return {"failure", &Theme::failure};
    }
    const EventMark mark = lookOfEvent(event.kind).mark;
    return event.details["hit"].boolean() ? EventMark{mark.icon, &Theme::warning} : mark;
}

} // namespace sandtable::ide
