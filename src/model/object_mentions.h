#pragma once

#include "core/json.h"
#include "model/scene.h"

/// Finds where a scene mentions an object by name. Each function gives a changed copy.
namespace sandtable {

struct Renaming {
    std::string from;
    std::string to;
    bool hasMembers = false; ///< Whether `from#1`, `from#2`... follow it.
    bool hasPrefixed =
        false; ///< Whether `from/Leader` and the like do, as a group prefab names them.

    /// Nothing if the name is not affected.
    [[nodiscard]] std::optional<std::string> appliedTo(std::string_view name) const;
};

/// Of one of the scene's objects, with any members that it may have.
Renaming renamingIn(const Scene& scene, const std::string& from, const std::string& to);

/// A name that it would give to one of the scene's objects, and another has. Empty if there is
/// none.
std::string clashOf(const Renaming& renaming, const Scene& scene);

/// Of a SceneObject's properties.
Json renamedInProperties(const Json& properties, const Renaming& renaming);
Json withoutLinksTo(const Json& properties, const std::string& object);

/// Of a Scene's settings.
Json renamedInSettings(const Json& settings, const Renaming& renaming);

} // namespace sandtable
