#pragma once

#include "expr/term.h"

namespace sandtable {

/// Reads one expression, with no braces around it. `offset` is where it starts in its argument.
/// The terms have no types yet. May refuse.
Term parseExpression(std::string_view source, int offset);

/// Reads text with `{…}` in it, as a Literal or a Join. May refuse.
Term parseText(std::string_view text);

/// What is inside the braces, if the text is exactly one `{…}`.
std::optional<std::string_view> bracedExpression(std::string_view text);

} // namespace sandtable
