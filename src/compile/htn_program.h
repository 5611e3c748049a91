#pragma once

#include "compile/linker.h"
#include "compile/program.h"

namespace sandtable {

/// An HTN file with the HTNs nested in it, ready to run.
struct HtnProgram {};

/// Nothing if it has errors, which go to the linker's diagnostics.
std::optional<Program> buildHtnProgram(Linker& linker, const Path& file);

} // namespace sandtable
