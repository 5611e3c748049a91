#pragma once

#include "model/project.h"

namespace sandtable {

/// Whether a property is one that the rules look up afresh on every tick, so that it can change in
/// mid-run: a sensor's, a weapon's or a radio's figure, a speed or a profile.
bool isFigure(std::string_view property);

/// How the scene and the prefabs differ from one version of a project to another.
struct FigureChanges {
    std::vector<Path> files; ///< Those in which a figure has changed.
    std::string obstacle;    ///< A change that needs a new run, if any: "'size' of Hut".
};

/// It passes over files that either version lacks or cannot read, and over what no run depends on:
/// descriptions, comments and expectations.
FigureChanges compareFigures(const Project& before, const Project& after, const Path& scene);

/// The name of a prefab that the scene would find in another file than before, as it does once the
/// project extends the library's. Empty if there is none.
std::string relocatedPrefab(const Project& before, const Project& after, const Path& scene);

} // namespace sandtable
