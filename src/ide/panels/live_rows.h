#pragma once

#include "ide/panels/form_row.h"

namespace sandtable::ide {

class Session;

/// The state of an entity or a unit at the playhead, to be read only. Anything else has none.
FormRows liveRows(Session& session, const std::string& object);

} // namespace sandtable::ide
