#include "share/brief.h"

#include "compile/project_catalog.h"
#include "model/reached_files.h"
#include "record/recording/marking.h"
#include "record/recording/reproduction.h"

#include <algorithm>

namespace sandtable {
namespace {

void addBehaviors(Brief& brief, std::span<const Path> given) {
    const std::vector<Path> files = withCalledFiles(brief.project, given);
    for (const Path& file : files) {
        Brief::Behavior& behavior = brief.behaviors.emplace_back();
        behavior.file = file;
        if (const Tree* tree = brief.project.find<Tree>(file)) {
            behavior.name = tree->name;
            behavior.purpose = tree->description;
            behavior.assumptions = tree->assumptions;
            behavior.doctrine = tree->doctrine;
            behavior.steps = stepsOf(*tree, *brief.catalog, [&](const std::string& reference) {
                const auto called =
                    std::ranges::find(files, brief.project.resolve(reference, file).value_or(""));
                return called == files.end()
                           ? std::string()
                           : annexTitleOf(static_cast<std::size_t>(called - files.begin()));
            });
        } else {
            behavior.name = brief.project.find<Htn>(file)->name;
            behavior.purpose = brief.project.find<Htn>(file)->description;
        }
        behavior.name = behavior.name.empty() ? stemOf(file) : behavior.name;
    }
}

void describeScene(Brief& brief) {
    const Setup& setup = *brief.setup;
    const Scene& scene = *brief.project.find<Scene>(brief.file);
    brief.title = scene.name.empty() ? stemOf(brief.file) : scene.name;
    brief.purpose = scene.settings["description"].string();
    std::vector<Path> given;
    for (const bool blue : {true, false}) {
        for (const OpeningBehavior& behavior : setup.behaviors) {
            if (((*setup.scenario)[behavior.object].side == Side::Blue) == blue) {
                given.push_back(setup.programFiles[behavior.program.index()]);
            }
        }
    }
    given.insert(given.end(), setup.programFiles.begin(), setup.programFiles.end());
    addBehaviors(brief, given);
    for (const OpeningBehavior& opening : setup.behaviors) {
        const auto behavior = std::ranges::find(
            brief.behaviors, setup.programFiles[opening.program.index()], &Brief::Behavior::file);
        if (behavior != brief.behaviors.end()) {
            behavior->givenTo.push_back((*setup.scenario)[opening.object].name);
        }
    }
}

bool runTestsOf(Brief& brief, Diagnostics& diagnostics, const BriefProgress& progress) {
    std::vector<std::string> variants = variantsOf(*brief.project.find<Scene>(brief.file));
    variants.insert(variants.begin(), "");
    for (const std::string& variant : variants) {
        auto setup = compileScene(brief.project, brief.file, brief.catalog, diagnostics,
                                  {variant, brief.setup->changes.settings});
        if (!setup) {
            return false;
        }
        brief.suites.emplace_back(std::move(setup));
    }
    return runSuites(brief.suites,
                     {coreCount(),
                      [&](std::size_t done, std::size_t total) {
                          return progress("Running the tests",
                                          static_cast<double>(done) /
                                              std::max(1.0, static_cast<double>(total)));
                      },
                      {}});
}

bool gatherScene(Brief& brief, const BriefRequest& request, Diagnostics& diagnostics,
                 const BriefProgress& progress) {
    std::shared_ptr<const History> history = request.history;
    brief.setup = compileScene(brief.project, brief.file, brief.catalog, diagnostics,
                               history ? history->setup().changes : SceneChanges{});
    if (!brief.setup) {
        return false;
    }
    describeScene(brief);
    if (!history) {
        history = Timeline(brief.setup, 1).history();
    }
    brief.story = storyOf(history, request.bookmarks, [&](Seconds time) {
        return progress("Running the scene", time / brief.setup->scenario->duration);
    });
    return brief.story && (!request.runsTests || runTestsOf(brief, diagnostics, progress));
}

} // namespace

std::optional<BriefRequest> briefRequestFor(const Path& file, Diagnostics& diagnostics) {
    if (!Recording::seemsToBe(file)) {
        Project project = Project::around(file);
        const std::optional<Path> path = project.load(file, diagnostics);
        if (!path || diagnostics.hasErrors()) {
            return std::nullopt;
        }
        return BriefRequest{std::move(project), *path, standardCatalog()};
    }
    const auto recording = Recording::open(file, diagnostics);
    if (!recording) {
        return std::nullopt;
    }
    const RecordedRun& run = recording->run();
    const Reproduction again = reproduce(run, standardCatalog());
    if (!again.timeline) {
        diagnostics.error({displayPath(file)}, "a brief needs to run the recording again",
                          again.obstacle);
        return std::nullopt;
    }
    Timeline& timeline = *again.timeline;
    return BriefRequest{run.documentsAt(run.current(), run.current().last), run.scene,
                        standardCatalog(), timeline.history(),
                        bookmarksOn(timeline.branch(), timeline.branches(), timeline.bookmarks())};
}

std::optional<Brief> gatherBrief(const BriefRequest& request, Diagnostics& diagnostics,
                                 const BriefProgress& progress) {
    const std::size_t errors = diagnostics.errorCount();
    Brief brief{request.project, request.file, catalogFor(request.project, request.catalog)};
    if (const std::optional<Path> root = markedRootOf(request.file)) {
        brief.settings = readProjectFile(*root, diagnostics).value_or(ProjectFile{});
    }
    brief.settings.marking = recordedMarkingOf(request.file, diagnostics);
    if (diagnostics.errorCount() > errors) {
        return std::nullopt;
    }
    if (brief.project.find<Scene>(brief.file) != nullptr) {
        return gatherScene(brief, request, diagnostics, progress) ? std::optional(std::move(brief))
                                                                  : std::nullopt;
    }
    addBehaviors(brief, std::span(&brief.file, 1));
    if (brief.behaviors.empty()) {
        diagnostics.error({displayPath(brief.file), {1, 1}},
                          "a brief is about a scene, a tree, an HTN or a recording");
        return std::nullopt;
    }
    brief.title = brief.behaviors.front().name;
    brief.purpose = brief.behaviors.front().purpose;
    return brief;
}

std::string annexTitleOf(std::size_t index) {
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (++index; index > 0; index = (index - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (index - 1) % alphabet));
    }
    return "Annex " + letters;
}

} // namespace sandtable
