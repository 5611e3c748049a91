#include "cli/inputs.h"

#include "model/project_file.h"
#include "model/recording_folder.h"
#include "model/study_path.h"
#include "model/suffixes.h"
#include "study/verification.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;

/// Passes over hidden files and folders, such as .git and an editor's drafts.
std::vector<Path> filesUnder(const Path& folder, std::string_view suffix, std::error_code& error) {
    std::vector<Path> files;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.')) {
            entry.disable_recursion_pending();
        } else if ((isDocumentPath(name) || isStudyPath(name)) && name.ends_with(suffix)) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::shared_ptr<const Setup> compileForSeed(const Loaded& scene, SceneChanges changes,
                                            std::optional<Seed> seed, Diagnostics& diagnostics) {
    changes.seed =
        seed.value_or(firstSeedOf(*scene.project.find<Scene>(scene.file), changes.variant));
    return compileScene(scene.project, scene.file, standardCatalog(), diagnostics, changes);
}

} // namespace

bool mayWriteOutputTo(const Path& file, Diagnostics& diagnostics) {
    std::error_code ignored;
    const bool isSource = isSourcePath(file) || isSourcePath(fs::weakly_canonical(file, ignored));
    if (isSource) {
        diagnostics.error({displayPath(file)}, "that is a document's name",
                          "give the output another");
    }
    return !isSource;
}

std::vector<Path> gatherFiles(std::span<const std::string> paths, std::string_view suffix,
                              Diagnostics& diagnostics) {
    std::vector<Path> files;
    for (const std::string& path : paths) {
        std::error_code error;
        if (!fs::is_directory(path, error)) {
            files.emplace_back(path); // Reading it will say what is wrong, if anything.
            continue;
        }
        const std::vector<Path> found = filesUnder(path, suffix, error);
        if (error) {
            diagnostics.error({path}, "cannot read the folder: " + error.message());
        } else if (found.empty()) {
            diagnostics.error({path}, fmt::format("the folder has no {} files",
                                                  suffix.empty() ? "Sandtable" : suffix));
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

std::optional<Loaded> load(const Path& file, Diagnostics& diagnostics) {
    if (file.extension() == recordingSuffix) {
        diagnostics.error({file.string()}, "this is a recording, not a scene or a behavior",
                          "'sandtable show', 'sandtable explain' and the IDE read recordings");
        return std::nullopt;
    }
    if (isStudyPath(file)) {
        diagnostics.error({file.string()}, "this is a study, not a scene or a behavior",
                          "'sandtable study' runs it");
        return std::nullopt;
    }
    Project project = Project::around(file);
    const std::optional<Path> path = project.load(file, diagnostics);
    if (!path || project.find(*path) == nullptr) {
        return std::nullopt;
    }
    return Loaded{std::move(project), *path};
}

std::optional<Loaded> loadScene(const Path& file, std::span<const std::string> settings,
                                Diagnostics& diagnostics) {
    std::optional<Loaded> loaded = load(file, diagnostics);
    if (!loaded) {
        return loaded;
    }
    if (loaded->project.find<Scene>(loaded->file) == nullptr) {
        diagnostics.error({displayPath(loaded->file), {1, 1}}, "this is not a scene",
                          "a behavior runs when a scene gives it to one of its objects");
        return std::nullopt;
    }
    for (const std::string& setting : settings) {
        loaded->project.loadSetting(setting, loaded->file, diagnostics);
    }
    return loaded;
}

std::shared_ptr<const Setup> compileForRun(const Path& file, const SceneChanges& changes,
                                           std::optional<Seed> seed, std::string_view as,
                                           Diagnostics& diagnostics) {
    const auto scene = loadScene(file, changes.settings, diagnostics);
    if (!scene) {
        return nullptr;
    }
    auto setup = compileForSeed(*scene, changes, seed, diagnostics);
    const HtnForm form = as == "plain" ? HtnForm::Plain : HtnForm::Exact;
    return setup && as != "tree" ? withHtns(*setup, diagnostics, {.form = form}) : setup;
}

std::vector<std::shared_ptr<const Setup>> compileScenes(std::span<const std::string> paths,
                                                        const std::optional<std::string>& variant,
                                                        const std::vector<std::string>& settings,
                                                        std::optional<Seed> seed,
                                                        Diagnostics& diagnostics) {
    std::vector<Loaded> scenes;
    for (const Path& file : gatherFiles(paths, sceneSuffix, diagnostics)) {
        if (auto scene = loadScene(file, settings, diagnostics)) {
            scenes.push_back(std::move(*scene));
        }
    }
    // Scenes that lack the variant are passed over, unless all do: then compiling says so.
    const auto lacksVariant = [&variant](const Loaded& scene) {
        return variant && !variant->empty() &&
               std::ranges::count(variantsOf(*scene.project.find<Scene>(scene.file)), *variant) ==
                   0;
    };
    if (!std::ranges::all_of(scenes, lacksVariant)) {
        std::erase_if(scenes, lacksVariant);
    }

    std::vector<std::shared_ptr<const Setup>> setups;
    for (const Loaded& scene : scenes) {
        std::vector<std::string> variants{variant.value_or("")};
        if (!variant) {
            std::ranges::copy(variantsOf(*scene.project.find<Scene>(scene.file)),
                              std::back_inserter(variants));
        }
        for (const std::string& each : variants) {
            if (auto setup = compileForSeed(scene, {each, settings}, seed, diagnostics)) {
                setups.push_back(std::move(setup));
            }
        }
    }
    return setups;
}

std::string titleOf(const Setup& setup) {
    const std::string& variant = setup.changes.variant;
    return displayPath(setup.file) + (variant.empty() ? "" : fmt::format(" [{}]", variant));
}

} // namespace sandtable::cli
