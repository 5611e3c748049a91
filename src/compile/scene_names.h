#pragma once

#include "compile/setup.h"

namespace sandtable {

/// A tree is checked without a scene, so only here can the names in it be looked up. If the scene's
/// objects have errors, some may be left out, and it is no further error to name those.
void checkSceneNames(const Linker& linker, const Setup& setup, bool objectsHaveErrors);

/// Warns of events that nothing raises, and of unit variables that nothing declares.
void checkAgreedNames(const Linker& linker);

} // namespace sandtable
