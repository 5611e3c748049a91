#pragma once

#include "compile/setup.h"

namespace sandtable {

/// Warns where a tree looks for a message that nothing in the scene sends, while one of nearly that
/// name is sent. A tree may well listen for what never comes, so only a near miss is suspect.
/// `linker` is the one that made the setup's programs.
void checkMessageNames(Linker& linker, const Setup& setup);

} // namespace sandtable
