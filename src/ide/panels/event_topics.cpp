#include "ide/panels/event_topics.h"

namespace sandtable::ide {
namespace {

enum class EventWeight : std::uint8_t { Flood, Ordinary };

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
    case EventKind::Log: return {Messages, {"log", &Theme::text}};
    case EventKind::MessageSent: return {Messages, {"message", &Theme::accent}};
    case EventKind::MessageReceived: return {Messages, {"message"}, Flood};
    case EventKind::MessageLost: return {Messages, {"unlink", &Theme::warning}};
    case EventKind::Raised: return {Messages, {"interrupt", &Theme::accent}};
    case EventKind::GoalReached: return {Behaviors, {"goal", &Theme::goal}};
    case EventKind::BehaviorStarted: return {Behaviors, {"tree", &Theme::subtree}};
    case EventKind::BehaviorFinished: return {Behaviors, {"success", &Theme::success}};
    case EventKind::BehaviorStopped: return {Behaviors, {"stop"}};
    case EventKind::Command: return {Commands, {"command", &Theme::warning}};
    case EventKind::Cue: return {Commands, {"clock", &Theme::warning}};
    case EventKind::Replan: return {Replans, {"htn"}};
    case EventKind::Detected: return {Sight, {"eye", &Theme::accent}, Flood};
    case EventKind::ContactLost: return {Sight, {"eye"}, Flood};
    case EventKind::Shot: return {Fire, {"shot"}, Flood};
    case EventKind::Damaged: return {Casualties, {"wound", &Theme::warning}};
    case EventKind::Death: return {Casualties, {"casualty", &Theme::failure}};
    case EventKind::Surrendered: return {Casualties, {"flag", &Theme::text}};
    case EventKind::CopingChanged: return {Behaviors, {"dials", &Theme::warning}};
    case EventKind::Detonation: return {FireSupport, {"detonation", &Theme::warning}};
    case EventKind::FireMission: return {FireSupport, {"fire-mission", &Theme::accent}};
    case EventKind::Mounted:
    case EventKind::Dismounted: return {Maneuver, {"vehicle", &Theme::text}};
    case EventKind::TookCommand: return {Maneuver, {"commander", &Theme::goal}};
    case EventKind::Reassigned: return {Maneuver, {"unit", &Theme::text}};
    case EventKind::LineCrossed: return {Maneuver, {"route", &Theme::text}};
    case EventKind::AreaEntered: return {Maneuver, {"area", &Theme::text}};
    case EventKind::AreaLeft: return {Maneuver, {"area"}};
    case EventKind::ObjectiveTaken: return {Maneuver, {"goal", &Theme::goal}};
    default: return {Behaviors, {"variable"}};
    }
}

bool isFailure(const Event& event) {
    return event.kind == EventKind::NodeFault || event.details["result"].string() == "failure" ||
           event.details["stage"].string() == "refused";
}

/// A step that its author named, in a unit's behavior. To begin to wait is no news.
bool isStepOfUnit(const Event& event) {
    return !event.details["unit"].string().empty() && event.label.node != event.label.task &&
           !event.label.task.view().starts_with("Wait");
}

bool isMilestone(const Event& event, const Scenario& scenario) {
    const auto befalls = [&](ObjectKind kind) {
        return event.entity && scenario[event.entity].kind == kind;
    };
    switch (event.kind) {
    case EventKind::Log:
    case EventKind::Raised:
    case EventKind::GoalReached:
    case EventKind::Command:
    case EventKind::Cue:
    case EventKind::FireMission:
    case EventKind::ObjectiveTaken:
    case EventKind::UnitVariableSet: return true;
    case EventKind::ActionStarted: return isStepOfUnit(event);
    case EventKind::Detonation: return befalls(ObjectKind::Ied);
    case EventKind::Death: return befalls(ObjectKind::Vehicle) || befalls(ObjectKind::Aircraft);
    case EventKind::TookCommand: {
        const ObjectId unit = scenario.find(event.details["unit"].string());
        return unit && scenario[unit].echelon >= Echelon::Squad;
    }
    default: return false;
    }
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

bool isAbout(const Event& event, EventTopic topic, const Scenario& scenario) {
    const EventLook look = lookOfEvent(event.kind);
    switch (topic) {
    case EventTopic::All: return true;
    case EventTopic::Usual: return look.weight != EventWeight::Flood;
    case EventTopic::Milestones: return isMilestone(event, scenario);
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
