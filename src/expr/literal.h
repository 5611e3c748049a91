#pragma once

#include "core/json.h"

namespace sandtable {

/// A text, a number, a bool or null, as an expression spells it.
std::string asLiteral(const Json& value);

} // namespace sandtable
