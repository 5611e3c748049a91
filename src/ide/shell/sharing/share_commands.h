#pragma once

#include "core/files.h"

class QMenu;
class QWidget;

namespace sandtable::ide {

class Session;

/// Adds comparing, the brief, packing and the project's settings.
void addShareCommands(QMenu& menu, Session& session, QWidget& window);

/// Where to offer to write what is made from a document: in the project, if that is the
/// user's own, and else in their home.
Path suggestedFolderFor(Session& session, const Path& document);

} // namespace sandtable::ide
