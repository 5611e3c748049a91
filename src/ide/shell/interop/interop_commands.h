#pragma once

#include "ide/shell/window_parts.h"

namespace sandtable::ide {

/// File > Import, and the status bar's part in ghosts.
void addImportMenu(QMenu& file, const WindowParts& parts);

/// BehaviorTree.CPP XML, and DIS.
void addInteropExports(QMenu& menu, const WindowParts& parts);

/// Scene > Go to Place, and the status bar's account of where on earth the cursor is.
void addPlaceCommands(QMenu& scene, const WindowParts& parts);

} // namespace sandtable::ide
