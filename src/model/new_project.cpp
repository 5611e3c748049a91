#include "model/new_project.h"

#include "model/project.h"
#include "model/project_file.h"
#include "model/suffixes.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

/// "night_ambush" for "Night Ambush". Letters outside ASCII stay as they are.
std::string fileStemFor(std::string name) {
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        } else if (letter == ' ' || letter == '.' || letter == '{' || letter == '}') {
            letter = '_';
        }
    }
    return name;
}

/// Hidden files do not count, so that a new git repository will do.
bool holdsFiles(const Path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) {
            return true;
        }
    }
    return false;
}

} // namespace

Scene bareGround(double size) {
    Json terrain;
    terrain.set("size", Json::Array{size, size});
    Scene scene;
    scene.name = "Bare ground";
    scene.settings.set("description", "Flat and empty.");
    scene.settings.set("duration", 600);
    scene.settings.set("terrain", terrain);
    return scene;
}

std::vector<Scene> sceneTemplates() {
    std::vector<Path> files;
    std::error_code error;
    for (fs::directory_iterator entry(bundledFolder() / "scenes", error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        if (entry->path().filename().string().starts_with("blank_")) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    std::vector<Scene> scenes;
    for (const Path& file : files) {
        Diagnostics ignored;
        const std::optional<Document> document =
            parseDocument(readTextFile(file, ignored).value_or(""), {}, ignored);
        if (document && std::holds_alternative<Scene>(*document)) {
            scenes.push_back(std::get<Scene>(*document));
        }
    }
    return scenes;
}

Scene startedFrom(Scene original, std::string name) {
    original.name = std::move(name);
    original.settings.erase("description");
    original.settings.erase("expect");
    return original;
}

std::string titleOf(const Path& file, std::string_view between) {
    std::string title;
    bool startsWord = true;
    for (char letter : stemOf(file)) {
        if (letter == '_' || letter == ' ') {
            startsWord = true;
            continue;
        }
        if (std::exchange(startsWord, false)) {
            title += title.empty() ? "" : between;
            letter =
                letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        title += letter;
    }
    return title;
}

std::optional<NewProject> createProject(const Path& folder, const Scene& ground,
                                        Diagnostics& diagnostics) {
    const Path root = normalPath(folder);
    const std::string name = root.filename().string();
    if (const std::string objection = objectionToProjectField(name); !objection.empty()) {
        diagnostics.error({displayPath(root)}, "a project's name " + objection);
        return std::nullopt;
    }
    if (holdsFiles(root)) {
        diagnostics.error({displayPath(root)}, "the folder is not empty",
                          "name a new folder, or open this one as a project");
        return std::nullopt;
    }
    const std::string stem = fileStemFor(name);
    NewProject made{root / "scenes" / (stem + sceneSuffix), root / "trees" / (stem + treeSuffix)};
    Tree tree;
    tree.name = titleOf(made.tree, "");
    const Scene scene = startedFrom(ground, titleOf(made.scene, " "));
    if (writeFile(made.scene, formatDocument(scene), diagnostics) &&
        writeFile(made.tree, formatDocument(tree), diagnostics) &&
        writeProjectFile(root, {.name = name}, diagnostics)) {
        return made;
    }
    std::error_code ignored;
    for (const Path& file : {made.scene, made.tree}) {
        fs::remove(file, ignored);
        fs::remove(file.parent_path(), ignored);
    }
    return std::nullopt;
}

} // namespace sandtable
