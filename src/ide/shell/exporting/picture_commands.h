#pragma once

#include "ide/shell/window_parts.h"

namespace sandtable::ide {

/// For the Export menu: pictures of the scene and the graph, frames and video.
void addPictureCommands(QMenu& menu, const WindowParts& parts);

} // namespace sandtable::ide
