#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

enum class TypeKind : std::uint8_t {
    Any, ///< Known only when the value arrives, such as a message's data.
    None,
    Bool,
    Number,
    Text,
    Position,
    Entity, ///< Any object that stands somewhere: a person, vehicle, item, building or waypoint.
    Unit,
    Route, ///< A road is one too.
    Area,
    Place, ///< A position or any object. Unlike a position, it moves when the object does.
    Group, ///< An entity, a unit, or a list of those. Its value is always a list.
};

struct Type {
    TypeKind kind = TypeKind::Any;
    bool list = false;

    bool operator==(const Type&) const = default;
};

/// As files spell it: "number", "list[entity]".
std::string toString(Type type);
std::optional<Type> parseType(std::string_view text);

/// As a sentence would put it: "a number", "a list of entities".
std::string describe(Type type);

/// Whether this is Entity, Unit, Route or Area.
bool isObjectKind(TypeKind kind);

} // namespace sandtable
