#include "compile/setup.h"

#include "compile/checks/tree_review.h"
#include "compile/cue_compiler.h"
#include "compile/data/data_reader.h"
#include "compile/event_functions.h"
#include "compile/expectation_compiler.h"
#include "compile/expectation_names.h"
#include "compile/message_check.h"
#include "compile/model_reference.h"
#include "compile/object_draft.h"
#include "compile/opening_world.h"
#include "compile/project_catalog.h"
#include "compile/scene_names.h"
#include "compile/scene_script.h"
#include "expr/convert.h"
#include "tasks/argument_types.h"
#include "tasks/world_host.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// A setup with the scene's objects and variables, and no behaviors yet.
struct Staging {
    Setup setup;
    std::vector<BehaviorEntry> behaviors;
};

Staging stage(const Project& project, const Path& file, std::shared_ptr<const Catalog> catalog,
              const SceneChanges& changes, Diagnostics& diagnostics) {
    BuiltScenario built = buildScenario(project, file, changes, diagnostics);
    Setup setup{.file = file,
                .project = project,
                .changes = changes,
                .catalog = catalogFor(project, std::move(catalog)),
                .scenario = built.scenario,
                .programs = std::make_shared<const Programs>(),
                .dependsOnSeed = built.dependsOnSeed};
    const World world = initialWorld(*setup.scenario, 1);
    const WorldHost host(*setup.catalog, {*setup.scenario, world});
    for (const Json::Member& variable : built.variables.members()) {
        if (const Outcome value = fromJson(variable.value, {}, host)) {
            setup.sceneVariables.push_back({variable.key, value.value()});
        } else {
            diagnostics.error({displayPath(file), variable.at}, value.fault().reason);
        }
    }
    return {std::move(setup), std::move(built.behaviors)};
}

/// What a behavior is given at the start must have a value, and two must not share a name.
void checkOpeningBehaviors(const Setup& setup, Diagnostics& diagnostics) {
    const World world = openingWorld(setup, 1);
    std::set<std::pair<ObjectId, std::string>> given;
    for (const OpeningBehavior& behavior : setup.behaviors) {
        const std::string name = (*setup.programs)[behavior.program].name.string();
        const Object& object = (*setup.scenario)[behavior.object];
        const ObjectId runner = object.commander ? object.commander : behavior.object;
        if (!given.emplace(runner, name).second) {
            diagnostics.error(behavior.where,
                              fmt::format("{} has two behaviors named '{}'",
                                          (*setup.scenario)[runner].name, name),
                              "one would replace the other, and a unit's run on its commander; "
                              "rename one of the trees");
        }
        if (const auto inputs = inputsOf(behavior, setup, world);
            const auto* fault = std::get_if<Fault>(&inputs)) {
            diagnostics.error(behavior.where, fault->reason);
        }
    }
}

bool linkInto(Setup& setup, Linker& linker, bool objectsHaveErrors = false) {
    setup.programs = linker.link();
    setup.programFiles = linker.required();
    checkCueNames(linker, setup.cues);
    checkSceneNames(linker, setup, objectsHaveErrors);
    checkAgreedNames(linker);
    return setup.programs != nullptr;
}

} // namespace

const Path* originalOf(const Setup& setup, const Path& running) {
    const auto found =
        std::ranges::find(setup.substitutes, running, &Linker::Substitutes::value_type::second);
    return found != setup.substitutes.end() ? &found->first : nullptr;
}

bool runsAs(const Setup& setup, const Path& written, const Path& running) {
    const auto substitute = setup.substitutes.find(written);
    return running == written ||
           (substitute != setup.substitutes.end() && substitute->second == running);
}

std::variant<std::vector<Field>, Fault> inputsOf(const OpeningBehavior& behavior,
                                                 const Setup& setup, const World& world) {
    const Scenario& scenario = *setup.scenario;
    const bool isUnit = scenario[behavior.object].kind == ObjectKind::Unit;
    const Behavior asUnit{.unit = isUnit ? behavior.object : ObjectId()};
    const ObjectId self = isUnit ? scenario[behavior.object].commander : behavior.object;
    const WorldHost host(*setup.catalog, {scenario, world, self, &asUnit});
    std::vector<Field> inputs;
    for (const Argument::Entry& input : behavior.inputs) {
        const Outcome value = input.value.evaluate({}, host);
        if (!value) {
            return Fault{
                fmt::format("'{}' has no value: {}", input.name.view(), value.fault().reason)};
        }
        inputs.push_back({input.name, value.value()});
    }
    return inputs;
}

std::shared_ptr<const Setup> compileScene(const Project& project, const Path& file,
                                          std::shared_ptr<const Catalog> catalog,
                                          Diagnostics& diagnostics, const SceneChanges& changes,
                                          const Linker::Substitutes& substitutes) {
    const std::size_t errors = diagnostics.errorCount();
    auto [setup, behaviors] = stage(project, file, std::move(catalog), changes, diagnostics);
    const bool objectsHaveErrors = diagnostics.errorCount() != errors;
    setup.substitutes = substitutes;
    Linker linker(project, *setup.catalog, diagnostics, substitutes);
    for (const BehaviorEntry& entry : behaviors) {
        if (auto behavior = compileOpeningBehavior(linker, entry)) {
            setup.behaviors.push_back(std::move(*behavior));
        }
    }
    setup.cues = compileCues(linker, setup);
    setup.end = compileEndCondition(linker, file);
    compileExpectations(linker, setup);
    if (!linkInto(setup, linker, objectsHaveErrors) || diagnostics.errorCount() != errors) {
        return nullptr;
    }
    checkOpeningBehaviors(setup, diagnostics);
    checkMessageNames(linker, setup);
    checkExpectationNames(setup, diagnostics);
    return diagnostics.errorCount() == errors ? std::make_shared<const Setup>(std::move(setup))
                                              : nullptr;
}

std::shared_ptr<const Setup> drawnFor(const std::shared_ptr<const Setup>& setup, Seed seed,
                                      Diagnostics& diagnostics) {
    if (!setup->dependsOnSeed || setup->changes.seed == seed) {
        return setup;
    }
    SceneChanges changes = setup->changes;
    changes.seed = seed;
    const auto compiled = compileScene(setup->project, setup->file, setup->catalog, diagnostics,
                                       changes, setup->substitutes);
    if (!compiled) {
        return nullptr;
    }
    auto drawn = std::make_shared<Setup>(*compiled);
    drawn->translation = setup->translation;
    return drawn;
}

std::shared_ptr<const Setup> drawnFor(const std::shared_ptr<const Setup>& setup, Seed seed) {
    Diagnostics ignored;
    const auto drawn = drawnFor(setup, seed, ignored);
    return drawn ? drawn : setup;
}

std::optional<SceneTest> compileSceneValue(const Setup& setup, const Json& source, Type wanted,
                                           const Path& holder, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    Linker linker(setup.project, *setup.catalog, diagnostics);
    const auto expression =
        compileSceneTest(linker, holder, source, signaturesForExpectations(*setup.catalog), wanted);
    if (!expression) {
        return std::nullopt;
    }
    const SceneTest test{source.string(), *expression};
    checkSceneNames(linker, setup, false);
    checkNamesIn({.test = test, .where = {displayPath(holder), source.at}}, setup, diagnostics);
    return diagnostics.errorCount() == errors ? std::optional(test) : std::nullopt;
}

std::shared_ptr<const Setup> relink(const Setup& setup, const Project& project,
                                    const Linker::Substitutes& substitutes,
                                    Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    Setup revised = setup;
    revised.project = project;
    revised.substitutes = substitutes;
    revised.catalog = catalogFor(project, setup.catalog);
    Linker linker(project, *revised.catalog, diagnostics, substitutes);
    for (const Path& file : setup.programFiles) {
        linker.require(file);
    }
    if (!linkInto(revised, linker) || diagnostics.errorCount() != errors) {
        return nullptr;
    }
    return std::make_shared<const Setup>(std::move(revised));
}

std::shared_ptr<const Setup> compileStillScene(const Project& project, const Path& file,
                                               std::shared_ptr<const Catalog> catalog,
                                               const SceneChanges& changes) {
    Diagnostics ignored;
    return std::make_shared<const Setup>(
        stage(project, file, std::move(catalog), changes, ignored).setup);
}

Seed firstSeedOf(const Scene& scene, const std::string& variant) {
    const Json& own = scene.settings["variants"][variant]["first_seed"];
    const double seed = (own.isNull() ? scene.settings["first_seed"] : own).number();
    return seed >= 1 && seed <= maxFirstSeed ? static_cast<Seed>(seed) : 1;
}

std::vector<std::string> variantsOf(const Scene& scene) {
    return keysIn(scene.settings["variants"]);
}

void checkDocument(const Project& project, const Path& file,
                   const std::shared_ptr<const Catalog>& catalog, Diagnostics& diagnostics) {
    if (const auto* scene = project.find<Scene>(file)) {
        compileScene(project, file, catalog, diagnostics, {.seed = firstSeedOf(*scene, {})});
        for (const std::string& variant : variantsOf(*scene)) {
            compileScene(project, file, catalog, diagnostics,
                         {variant, {}, firstSeedOf(*scene, variant)});
        }
        checkModels(project, file, diagnostics);
    } else if (project.find<Prefab>(file) != nullptr) {
        checkPrefab(project, file, diagnostics);
        checkModels(project, file, diagnostics);
    } else if (const auto* task = project.find<TaskFile>(file)) {
        checkTaskFile(file, *task, *catalog, diagnostics);
    } else if (project.find<DataFile>(file) != nullptr) {
        checkDataFile(project, file, diagnostics);
    } else if (project.find(file) != nullptr) {
        const auto withTasks = catalogFor(project, catalog);
        Linker linker(project, *withTasks, diagnostics);
        linker.require(file);
        linker.link();
    }
    reviewTreesOf(project, file, *catalogFor(project, catalog), diagnostics);
}

} // namespace sandtable
