#pragma once

#include "world/scenario.h"

#include <QString>
#include <optional>

class QWidget;

namespace sandtable::ide {

/// Reads a tick ("560"), seconds ("200 s") or a clock ("3:20", "1:03:20.5"). A time gives the first
/// tick that is not before it.
std::optional<Tick> parseTick(const QString& text, const Scenario& scenario);

/// Asks until the answer lies between 0 and `last`. Nothing if the user cancels.
std::optional<Tick> promptForTick(QWidget* parent, const Scenario& scenario, Tick now, Tick last);

} // namespace sandtable::ide
