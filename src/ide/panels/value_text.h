#pragma once

#include "core/json.h"
#include "expr/type.h"

#include <QString>
#include <optional>

/// Values as they are typed in a field: `Store` and `10, 20` need no quotes or brackets.
namespace sandtable::ide {

/// Nothing for an empty field. What fits no other reading is text, for the checker to judge.
std::optional<Json> valueFromText(const QString& text, Type type);

/// What valueFromText reads back. Empty for no value.
QString textOfValue(const Json* value, Type type);

/// The same, with numbers rounded to two decimals: for values of a run.
QString textOfLiveValue(const Json& value, Type type);

/// The type of a value that has no declared one.
Type apparentTypeOf(const Json& value);

/// The cause, and the hint on a second line.
QString textOfProblem(const Diagnostic& problem);

/// A copy of an object with one member set or removed; nothing if that leaves it empty.
std::optional<Json> withMember(Json object, std::string_view key, const std::optional<Json>& value);

/// A copy of a list with one item replaced, appended or removed.
Json withItem(Json list, std::size_t index, const std::optional<Json>& value);

} // namespace sandtable::ide
