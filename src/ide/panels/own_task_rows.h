#pragma once

#include "ide/panels/form_row.h"
#include "ide/state/session.h"

namespace sandtable::ide {

/// For a node of one of the user's tasks, the way to its file; for a node of no known type, the
/// offer of a placeholder. Empty for any other.
FormRows ownTaskRows(Session& session, const Node& node);

/// The name of the icon for a script or a placeholder.
const char* iconOfTextFile(const Path& file);

} // namespace sandtable::ide
