#pragma once

#include "compile/setup.h"

/// The parts of a scene that hold expressions or name behavior files.
namespace sandtable {

std::optional<OpeningBehavior> compileOpeningBehavior(Linker& linker, const BehaviorEntry& raw);

/// The scene's own, then the variant's.
std::vector<Expectation> compileExpectations(Linker& linker, const Path& file,
                                             const std::string& variant);

std::optional<Expression> compileEndCondition(Linker& linker, const Path& file);

} // namespace sandtable
