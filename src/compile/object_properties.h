#pragma once

#include "tasks/node_type.h"
#include "world/scenario.h"

#include <algorithm>

namespace sandtable {

inline constexpr std::size_t maxObjectPoints = 10'000;
inline constexpr std::size_t maxObjectBehaviors = 32;

enum class PropertyType : std::uint8_t {
    Flag,
    Number,
    Text,
    Choice,
    Color,    ///< "#rrggbb".
    Position, ///< [x, y]. A third number is allowed and ignored, since objects stand on the ground.
    Extent,   ///< Two numbers, each in the range.
    Size,     ///< Three numbers, each in the range.
    Points,   ///< A list, each a position or a waypoint's name.
    Polygon,  ///< A list of corners, each [x, y], that enclose something.
    Tags,     ///< A list of texts.
    Curve,    ///< A list of [range, chance], by rising range.
    Levels,   ///< Numbers in the range, by any names.
    Link,     ///< Another object's name.
    Behaviors, ///< A list of {"file", "priority", "args"}.
};

/// All there is to know about one property of an object, or one setting of a scene. The checker
/// and the inspector read this, and tests hold the schemas and the manual to it.
struct ObjectProperty {
    std::string name;
    PropertyType type = PropertyType::Number;
    std::string help;
    Json initial;                  ///< What it is when neither object nor prefab says. May be null.
    std::vector<ObjectKind> kinds; ///< Those that have it. Empty for all.
    Range range;
    std::vector<std::string> choices;
    std::vector<ObjectKind> targets; ///< What a Link or Points may name.
    /// Puts a sound value into an object of a kind that has it, if that needs no other object.
    void (*store)(Object& object, const Json& value) = nullptr;

    [[nodiscard]] bool appliesTo(ObjectKind kind) const;
};

/// In the order that the inspector shows them.
std::span<const ObjectProperty> objectProperties();
/// "tick" and "duration".
std::span<const ObjectProperty> clockSettings();
/// The keys of a scene's "terrain".
std::span<const ObjectProperty> terrainSettings();
/// The keys of a scene's "visibility".
std::span<const ObjectProperty> visibilitySettings();

/// The "priority" of an entry in "behaviors".
const ObjectProperty& behaviorPriority();

const ObjectProperty* findProperty(std::span<const ObjectProperty> table, std::string_view name);
std::vector<std::string> namesOf(std::span<const ObjectProperty> table);

/// Checks a value's type, range and choices, but not whether the objects that it names exist.
/// A problem is put at the value's own position in `where.file`, if it has one.
bool checkProperty(const ObjectProperty& property, const Json& value, const Location& where,
                   Diagnostics& diagnostics);

/// The enumerator that a sound Choice stands for. `names` are in the order of the enumeration.
template <class Enum>
Enum chosenFrom(std::span<const std::string> names, const Json& value) {
    return static_cast<Enum>(std::ranges::find(names, value.string()) - names.begin());
}

inline std::vector<std::string> choicesFrom(std::span<const std::string> names) {
    return {names.begin(), names.end()};
}

/// The kind that a file's word stands for.
std::optional<ObjectKind> parseObjectKind(std::string_view name);
const std::string& nameOf(ObjectKind kind);

} // namespace sandtable
