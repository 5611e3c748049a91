#pragma once

#include "compile/scenario_builder.h"
#include "model/property_path.h"

namespace sandtable {

/// One entry of a variant's "set", or one `--set`.
struct PlacedChange {
    PropertyPath path;
    Json value;
    Location where;
};

/// The changes to make, the weakest first. Reports an unknown variant and a malformed path.
std::vector<PlacedChange> gatherChanges(const Scene& scene, const std::string& file,
                                        const SceneChanges& changes, Diagnostics& diagnostics);

/// A value, and the place to blame if it turns out to be wrong.
struct PlacedValue {
    Json value;
    Location where;

    /// Makes a change inside the value, which the first `skipped` steps of the path have led to.
    /// From then on the change takes the blame.
    bool change(const PlacedChange& change, std::size_t skipped, Diagnostics& diagnostics);

    /// Where a part of the value stands.
    [[nodiscard]] Location placeOf(const Json& part) const;
};

/// A scene's settings after the changes to `scene.…`, checked. What has errors takes its default.
struct SceneSettings {
    Seconds tickLength = 0;
    Seconds duration = 0;
    GroundPlan ground;
    std::optional<Georeference> earth;
    std::string credit;
    Seed rearrangement = 0;
    Visibility visibility;
    Json variables;
};

SceneSettings settingsOf(const Scene& scene, const std::string& file,
                         std::span<const PlacedChange> changes, Diagnostics& diagnostics);

} // namespace sandtable
