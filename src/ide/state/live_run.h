#pragma once

#include "compile/scenario_builder.h"
#include "compile/translation_options.h"
#include "ide/state/run_source.h"
#include "model/project.h"

namespace sandtable {
class Catalog;
class Timeline;
} // namespace sandtable

namespace sandtable::ide {

/// What the user chooses about a run, besides its documents.
struct RunSettings {
    Seed seed = 1;
    std::string variant;                  ///< Empty for the scene as it is written.
    bool asHtn = false;                   ///< Whether every tree is swapped for its translation.
    HtnForm form = HtnForm::Exact;        ///< Of those translations.
    std::vector<std::string> overrides{}; ///< As `--set` has them: a recording's, or a study's.

    [[nodiscard]] SceneChanges changes() const { return {variant, overrides, seed}; }
    bool operator==(const RunSettings&) const = default;
};

/// With the trees and prefabs that only the overrides name, so that it can be compiled with them.
Project withFilesOf(const RunSettings& settings, Project project, const Path& scene);

/// A scene to be simulated. If it has errors, the source shows it standing still.
RunRecipe liveRun(Project project, Path scene, RunSettings settings,
                  std::shared_ptr<const Catalog> catalog, std::shared_ptr<TileCache> tiles);

/// A scene that is compiled already.
RunRecipe liveRun(std::shared_ptr<const Setup> setup, Seed seed, std::shared_ptr<TileCache> tiles);

/// A run that has been simulated already. The recipe may be used only once.
RunRecipe liveRun(std::shared_ptr<Timeline> timeline);

} // namespace sandtable::ide
