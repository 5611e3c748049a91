#pragma once

#include "compile/cue.h"
#include "compile/expectation.h"
#include "compile/linker.h"
#include "compile/program.h"
#include "compile/scenario_builder.h"
#include "compile/translation_options.h"

namespace sandtable {

/// A behavior that the scene gives at the start.
struct OpeningBehavior {
    ObjectId object;
    ProgramId program;
    int priority = 0;
    std::vector<Argument::Entry> inputs;
    Location where;
};

/// A scene and its behaviors, compiled. With a seed and commands, it determines a run.
struct Setup {
    Path file;
    Project project;
    SceneChanges changes;
    Linker::Substitutes substitutes;
    TranslationOptions translation; ///< How the substitutes are made anew when a tree is edited.
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Programs> programs;
    std::vector<Path> programFiles; ///< By ProgramId, before substitution.
    std::vector<OpeningBehavior> behaviors;
    std::vector<Field> sceneVariables;
    std::vector<Cue> cues;
    std::optional<Expression> end;
    std::vector<Expectation> expectations;
    int seeds = 1; ///< How many the expectations are meant for.
    Seed firstSeed = 1;
    bool dependsOnSeed = false; ///< Whether its objects were drawn, for `changes.seed`.
};

/// The file that a running HTN stands in for, or null if it runs as itself.
const Path* originalOf(const Setup& setup, const Path& running);
/// Whether `running` is the file that an author wrote, or the HTN that stands in for that.
bool runsAs(const Setup& setup, const Path& written, const Path& running);

/// The values of an opening behavior's inputs, in the world at tick 0.
std::variant<std::vector<Field>, Fault> inputsOf(const OpeningBehavior& behavior,
                                                 const Setup& setup, const World& world);

/// Null if there are errors. `file` must be a scene in the project.
std::shared_ptr<const Setup> compileScene(const Project& project, const Path& file,
                                          std::shared_ptr<const Catalog> catalog,
                                          Diagnostics& diagnostics,
                                          const SceneChanges& changes = {},
                                          const Linker::Substitutes& substitutes = {});

/// The same scene with its objects drawn for that seed. Null if they have errors.
std::shared_ptr<const Setup> drawnFor(const std::shared_ptr<const Setup>& setup, Seed seed,
                                      Diagnostics& diagnostics);
/// The same for a seed that is known to run. On any other, the objects stay as they were drawn.
std::shared_ptr<const Setup> drawnFor(const std::shared_ptr<const Setup>& setup, Seed seed);

/// An expression about a run of the scene, as an expectation's are, that stands in another file.
/// Nothing if it has errors, or names what the scene lacks.
std::optional<SceneTest> compileSceneValue(const Setup& setup, const Json& source, Type wanted,
                                           const Path& holder, Diagnostics& diagnostics);

/// The same scene with the behavior files of `project`. Every file keeps its ProgramId.
std::shared_ptr<const Setup> relink(const Setup& setup, const Project& project,
                                    const Linker::Substitutes& substitutes,
                                    Diagnostics& diagnostics);

/// The scene's objects with no behaviors, and whatever has errors left out: something to draw
/// while the scene cannot run. Never null.
std::shared_ptr<const Setup> compileStillScene(const Project& project, const Path& file,
                                               std::shared_ptr<const Catalog> catalog,
                                               const SceneChanges& changes = {});

/// The "first_seed" of the variant, or else of the scene. 1 if neither has a sound one.
Seed firstSeedOf(const Scene& scene, const std::string& variant);

/// The names of a scene's variants, in the file's order.
std::vector<std::string> variantsOf(const Scene& scene);

/// Lists every problem in a document of any kind and those that it refers to; in a scene, for every
/// variant. Loose branches give warnings at most.
void checkDocument(const Project& project, const Path& file,
                   const std::shared_ptr<const Catalog>& catalog, Diagnostics& diagnostics);

} // namespace sandtable
