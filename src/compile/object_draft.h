#pragma once

#include "compile/object_properties.h"
#include "compile/scene_changes.h"

namespace sandtable {

inline constexpr std::size_t maxPrefabDepth = 32;

/// An object with its prefabs, overrides and changes applied, and each value checked by itself.
/// Only values that are sound, and that its kind has, remain.
struct ObjectDraft {
    std::string name;
    Location where;
    std::optional<ObjectKind> kind;   ///< Nothing if it is unknown, which has been reported.
    std::vector<std::string> prefabs; ///< Its own, then that one's ancestors.
    std::map<std::string, PlacedValue, std::less<>> values;
    std::vector<Path> behaviorHolders; ///< For each behavior, the file that named it.
    /// The properties that each seed draws anew. Until one has, `values` has their typical values.
    std::map<std::string, Json, std::less<>> distributions;
    std::string population;   ///< The object that it is one of, if any.
    bool hasOwnPlace = false; ///< Whether a change has put this one of them somewhere.

    [[nodiscard]] const PlacedValue* find(std::string_view property) const;
    /// The table's default if it has no such value.
    const Json& operator[](std::string_view property) const;
    /// The same, but with any distributions as the file has them.
    [[nodiscard]] const Json& written(std::string_view property) const;
    /// The value must be sound.
    void set(const ObjectProperty& property, PlacedValue given);
};

/// Makes drafts of one file's objects, following each chain of prefabs only once.
class ObjectDrafter {
public:
    /// The project and the diagnostics must outlive it.
    ObjectDrafter(const Project& project, Path file, Diagnostics& diagnostics);

    /// In place of where the scene's file says that it lies.
    void locateOn(const std::optional<Georeference>& earth) { earth_ = earth; }

    ObjectDraft draft(const SceneObject& object, std::span<const PlacedChange> changes = {});
    void change(ObjectDraft& draft, const PlacedChange& change);

    /// What a prefab file gives with its ancestors. Nothing if one is missing, or they form a
    /// cycle.
    const std::optional<ObjectDraft>& draftPrefab(const Path& prefabFile);

private:
    const ObjectDraft* inherit(const std::string& prefab, const Path& holder,
                               const Location& where);
    void overlay(ObjectDraft& draft, const Json& properties, const Path& holder,
                 const Location& where);
    void dropWhatKindLacks(ObjectDraft& draft, const ObjectDraft* inherited);
    const ObjectProperty* require(const std::string& property, const Location& where);

    /// With [x, y] for what is typed as a place on earth.
    [[nodiscard]] Json located(const ObjectProperty& property, Json value) const;

    const Project& project_;
    Path file_;
    std::string shownFile_;
    Diagnostics& diagnostics_;
    std::optional<Georeference> earth_;
    std::map<Path, std::optional<ObjectDraft>> prefabs_;
    std::map<std::string, std::optional<Path>> ownPrefabs_; ///< As this file names them.
    std::vector<Path> extending_; ///< The prefabs being drafted, the most derived first.
};

/// One property of an object, as the inspector shows it.
struct EffectiveProperty {
    const ObjectProperty* property = nullptr;
    Json value;              ///< As the file has it, sound or not, or else the inherited one.
    Json inherited;          ///< From the prefab, or else the default.
    bool overridden = false; ///< The object itself gives it.
};

/// The properties that the object's kind has, and any other known one that it gives, in the table's
/// order. `file` is the scene that holds it.
std::vector<EffectiveProperty> effectiveProperties(const Project& project, const Path& file,
                                                   const SceneObject& object);

/// A prefab that objects can be made from.
struct PrefabChoice {
    std::string name;
    std::string description;
    Path file;
    ObjectKind kind = ObjectKind::Waypoint;
    ObjectDraft properties; ///< With its ancestors': `properties["size"]`.
};

/// Those that a scene can name, in order of kind and then name, after Project::loadPrefabs.
std::vector<PrefabChoice> availablePrefabs(const Project& project, const Path& scene);

/// Lists the problems of a prefab file and its ancestors, as far as they show without a scene.
void checkPrefab(const Project& project, const Path& file, Diagnostics& diagnostics);

} // namespace sandtable
