#pragma once

#include "expr/term.h"

namespace sandtable {

/// The value of a checked term. A fault's reason quotes the part of the source that caused it.
Outcome evaluateTerm(const Term& term, std::span<const Value> variables, const Host& host);

} // namespace sandtable
