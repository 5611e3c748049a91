#pragma once

#include "ide/look/theme.h"
#include "world/event.h"

#include <QStringList>

namespace sandtable::ide {

enum class EventTopic : std::uint8_t {
    Usual, ///< All but those that come by the thousand: shots, sightings and messages received.
    All,
    Milestones, ///< The story of the units, without that of each soldier and shell.
    Actions,
    Messages,
    Behaviors,
    Failures,
    Sight,
    Fire,
    Casualties,
    FireSupport,
    Maneuver,
    Commands,
    Replans,
};

/// In the order of the enumeration.
QStringList eventTopicNames();

bool isAbout(const Event& event, EventTopic topic, const Scenario& scenario);

struct EventMark {
    const char* icon = "";
    QColor Theme::* color = &Theme::mutedText;
};

EventMark markOfEvent(const Event& event);

} // namespace sandtable::ide
