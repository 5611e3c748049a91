#pragma once

#include "ide/shell/window_parts.h"

namespace sandtable::ide {

/// Trails, what the selection knows, and the profiler.
void addViewCommands(QMenu& menu, const WindowParts& parts);

} // namespace sandtable::ide
