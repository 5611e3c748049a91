#pragma once

#include "core/json.h"

#include <functional>
#include <optional>

namespace sandtable::btcpp {

/// The blackboard key of a variable. Nothing for a name that has none, such as `time`.
using KeyFinder = std::function<std::optional<std::string>(const std::string& variable)>;

// From our expressions to scripts. Each gives nothing for what a script cannot say.

/// Of a `test`, or of its opposite.
std::optional<std::string> scriptOfTest(const Json& test, bool negated, const KeyFinder& keyOf);
/// Of an ordinary argument: a literal, or `{an expression}`.
std::optional<std::string> scriptOfValue(const Json& argument, const KeyFinder& keyOf);

/// An argument as a port takes it, if it is a literal or only `{a variable}`.
std::optional<std::string> portValueOf(const Json& argument, const KeyFinder& keyOf);
/// The same for seconds, as milliseconds.
std::optional<std::string> millisecondsOf(const Json& seconds, const KeyFinder& keyOf);

/// The bare names in an argument's expressions.
std::vector<std::string> namesIn(const Json& argument, bool isExpression);

} // namespace sandtable::btcpp
