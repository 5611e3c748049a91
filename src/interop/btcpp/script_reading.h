#pragma once

#include "interop/btcpp/blackboard.h"

namespace sandtable::btcpp {

// From scripts to our expressions. Each tells the blackboard how it uses its entries, and goes by
// the types guessed so far. Each may throw Untranslatable.

/// The test that holds when the script's one expression is true, or when it is not.
std::string testFrom(std::string_view code, bool negated, Blackboard& blackboard);

/// A Set, or a Sequence of one for each assignment.
Node assignmentsFrom(std::string_view code, Blackboard& blackboard);

Node assignmentOf(const Blackboard::Entry& entry, Json value);

} // namespace sandtable::btcpp
