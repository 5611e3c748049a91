#pragma once

#include "compile/refactor/symbol.h"

namespace sandtable {

/// Whether a file that is kept as it was typed, and so must be changed by hand, seems to name the
/// symbol: a task, rules, a training, a study, its design, or the DIS types. `title` is the name
/// inside a behavior's file, if that changes too.
bool typedFileMentions(const Path& file, std::string_view text, const ProjectSymbol& symbol,
                       const std::string& title);

} // namespace sandtable
