#pragma once

#include "compile/setup.h"

/// From the paths that a user typed to documents and compiled scenes.
namespace sandtable::cli {

/// The files named, and those under the folders named whose names end in `suffix` (any document's,
/// if it is empty). A path that gives none is an error.
std::vector<Path> gatherFiles(std::span<const std::string> paths, std::string_view suffix,
                              Diagnostics& diagnostics);

/// False, with an error, if an output would take the name of a tree, a study or the like.
bool mayWriteOutputTo(const Path& file, Diagnostics& diagnostics);

struct Loaded {
    Project project;
    Path file;
};

/// Nothing if the file cannot be read. Problems in the files that it refers to are only reported.
std::optional<Loaded> load(const Path& file, Diagnostics& diagnostics);

/// The same, but it must be a scene. Also loads the files that `settings` name.
std::optional<Loaded> loadScene(const Path& file, std::span<const std::string> settings,
                                Diagnostics& diagnostics);

/// A scene as `run` takes it: `as` is "tree", "htn" or "plain". Null if it cannot run. Its
/// `changes.seed` is the one given, or else the scene's first.
std::shared_ptr<const Setup> compileForRun(const Path& file, const SceneChanges& changes,
                                           std::optional<Seed> seed, std::string_view as,
                                           Diagnostics& diagnostics);

/// The scenes named or under the folders named, in every variant or in the one given.
std::vector<std::shared_ptr<const Setup>> compileScenes(std::span<const std::string> paths,
                                                        const std::optional<std::string>& variant,
                                                        const std::vector<std::string>& settings,
                                                        std::optional<Seed> seed,
                                                        Diagnostics& diagnostics);

/// "scenes/gate.scene.json [no hut]"
std::string titleOf(const Setup& setup);

} // namespace sandtable::cli
