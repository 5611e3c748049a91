#pragma once

#include "ide/panels/setting_rows.h"

namespace sandtable::ide {

class Session;

/// The part of a scene's page that edits its expectations and its number of seeds.
FormRows expectationRows(const Session& session, const Json& settings,
                         const SettingSetter& setSeeds, const SettingSetter& setExpectations);

} // namespace sandtable::ide
