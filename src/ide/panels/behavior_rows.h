#pragma once

#include "compile/object_draft.h"
#include "ide/panels/setting_rows.h"

namespace sandtable::ide {

class Session;

/// The inspector's rows for an object's behaviors: the file, inputs and priority of each, and a
/// field that adds another. `set` takes the whole list.
FormRows behaviorRows(Session& session, const std::string& object,
                      const EffectiveProperty& behaviors, const SettingSetter& set);

} // namespace sandtable::ide
