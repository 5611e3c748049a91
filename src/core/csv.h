#pragma once

#include "core/json.h"
#include "core/utf8.h"

namespace sandtable {

/// Longer text is cut, since Excel holds no more than 32,767 characters in a cell.
inline constexpr std::size_t maxCellBytes = 32'000;

/// One line of a table, as RFC 4180 has it.
///
/// A number is written to three decimal places, null is an empty cell, and a list or an object is
/// its JSON. Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csvLine(std::span<const Json> cells);
/// The same, but with every digit of its numbers.
std::string exactCsvLine(std::span<const Json> cells);

} // namespace sandtable
