#pragma once

#include "core/json.h"
#include "expr/host.h"

namespace sandtable {

/// Whether a value of type `from` may stand where `to` is wanted. Text may name an object, an
/// object has a position, and `[x, y]` is one. Any and None pass here, and are judged at run time.
bool isConvertible(Type from, Type to);

/// Makes those conversions. None stays None.
Outcome convert(const Value& value, Type to, const Objects& objects);

/// As it reads in a message: `3`, `2.5`, `True`, `[0, 40]`, an object's name, text without quotes.
std::string toText(const Value& value, const Objects& objects);

/// As it would be typed in a file, with objects by name.
Json toJson(const Value& value, const Objects& objects);

/// Reads a literal, in which braces mean nothing, as the given type.
Outcome fromJson(const Json& literal, Type type, const Objects& objects);

} // namespace sandtable
