#include "model/project.h"

#include "model/project_file.h"
#include "model/recording_folder.h"
#include "model/references.h"
#include "model/study_path.h"
#include "model/suffixes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>

namespace sandtable {
namespace {

constexpr std::array projectFolders{"scenes", "trees", "prefabs", "profiles"};

bool isFolder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool isPlainFile(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

/// From a recording's document, even an absolute reference stays within the recording.
Path referredTo(const Path& folder, const Path& reference) {
    const auto recording = reference.is_absolute() ? recordingAround(folder) : std::nullopt;
    return normalPath(recording ? *recording / reference.relative_path() : folder / reference);
}

std::vector<Path> filesIn(const Path& folder, std::string_view suffix) {
    std::vector<Path> files;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (entry->path().string().ends_with(suffix) && isPlainFile(entry->path())) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

Path normalPath(const Path& path) {
    std::error_code ignored;
    const Path normal = (path.is_absolute() ? path : std::filesystem::current_path(ignored) / path)
                            .lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

Path projectRootOf(const Path& fileOrFolder) {
    const Path path = normalPath(fileOrFolder);
    if (std::optional<Path> marked = markedRootOf(path)) {
        return std::move(*marked);
    }
    const bool givenFolder = isFolder(path);
    Path own = givenFolder ? path : path.parent_path();
    if (isTaskPath(path) && own.filename() == "tasks") {
        return own.parent_path();
    }
    if (givenFolder && std::ranges::any_of(projectFolders, [&](const char* name) {
            return isFolder(own / name);
        })) {
        return own;
    }
    for (Path folder = own; folder.has_filename(); folder = folder.parent_path()) {
        if (std::ranges::count(projectFolders, folder.filename().string()) > 0) {
            return folder.parent_path();
        }
    }
    return own;
}

/// Visits the documents that can be reached from a start, each once.
class Project::Loader {
public:
    /// Weapons are looked for from `scene`, whichever document names them.
    Loader(Project& project, Path scene, Diagnostics& diagnostics)
        : project_(project), scene_(std::move(scene)), diagnostics_(diagnostics) {}

    void reach(const Path& path) {
        if (reached_.insert(path).second) {
            waiting_.push_back(path);
        }
    }

    void reach(const References& references, const Path& holder) {
        for (const std::string& file : references.files) {
            reachFirst(project_.fileCandidates(file, holder));
        }
        for (const std::string& type : references.types) {
            if (types_.insert(type).second) {
                reachFirst(project_.taskCandidates(type));
            }
        }
        for (const std::string& prefab : references.prefabs) {
            if (!reachFirst(project_.prefabCandidates(prefab, holder))) {
                missingPrefabs_.insert(holder);
            }
        }
        for (const std::string& weapon : references.weapons) {
            if (!reachFirst(project_.prefabCandidates(weapon, scene_))) {
                missingPrefabs_.insert(scene_);
            }
            // It stands in if the project has used the name for something else.
            reachFirst({project_.prefabCandidates(weapon, scene_).back()});
        }
    }

    void run() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const Path path = waiting_.front();
            if (!project_.documents_.contains(path) && !read(path)) {
                return;
            }
            if (const auto found = project_.problems_.find(path);
                found != project_.problems_.end()) {
                diagnostics_.add(found->second);
            }
            if (const Document* document = project_.find(path)) {
                reach(referencesIn(*document), path);
            }
        }
    }

    /// Brings in the prefabs that a misspelled name might have meant, for the checker's hint.
    void loadAlternatives() {
        for (const Path& holder : missingPrefabs_) {
            project_.loadPrefabs(holder);
        }
    }

private:
    bool reachFirst(const std::vector<Path>& candidates) {
        const auto found = std::ranges::find_if(candidates, [this](const Path& path) {
            return project_.documents_.contains(path) || isPlainFile(path);
        });
        if (found != candidates.end()) {
            reach(*found);
        }
        return found != candidates.end();
    }

    /// False once the project is full.
    bool read(const Path& path) {
        if (project_.documents_.size() >= maxProjectDocuments) {
            project_.isCutShort_ = true;
            diagnostics_.error({displayPath(path)}, project_.shortfall());
            return false;
        }
        Diagnostics problems;
        const std::optional<std::string> text = readTextFile(path, problems);
        std::optional<Document> document =
            text ? parseDocument(*text, displayPath(path), problems) : std::nullopt;
        if (!text && !isPlainFile(path)) {
            diagnostics_.add(problems);
            return true;
        }
        project_.documents_[path] =
            document ? std::make_shared<const Document>(std::move(*document)) : nullptr;
        if (!problems.all().empty()) {
            project_.problems_[path] = problems;
        }
        return true;
    }

    Project& project_;
    Path scene_;
    Diagnostics& diagnostics_;
    std::set<Path> reached_;
    std::deque<Path> waiting_;
    std::set<Path> missingPrefabs_;
    std::set<std::string> types_;
};

Project::Project(Path root, Path library) : root_(std::move(root)), library_(std::move(library)) {
    for (Path* folder : {&root_, &library_}) {
        if (!folder->empty()) {
            *folder = normalPath(*folder);
        }
    }
}

Project Project::around(const Path& file) {
    return {projectRootOf(file), bundledFolder()};
}

std::optional<Path> Project::load(const Path& file, Diagnostics& diagnostics) {
    const Path path = normalPath(file);
    Loader loader(*this, path, diagnostics);
    loader.reach(path);
    loader.run();
    loader.loadAlternatives();
    return find(path) != nullptr ? std::optional(path) : std::nullopt;
}

void Project::loadSetting(std::string_view setting, const Path& scene, Diagnostics& diagnostics) {
    if (const auto change = parsePropertyChange(setting)) {
        Loader loader(*this, normalPath(scene), diagnostics);
        loader.reach(referencesIn(*change), normalPath(scene));
        loader.run();
        loader.loadAlternatives();
    }
}

void Project::loadPrefabs(const Path& holder) {
    Diagnostics reportedOnUse;
    Loader loader(*this, normalPath(holder), reportedOnUse);
    for (const Path& folder : prefabFolders(holder)) {
        for (const Path& file : filesIn(folder, prefabSuffix)) {
            loader.reach(file);
        }
    }
    loader.run();
}

void Project::loadTasks() {
    Diagnostics reportedOnUse;
    Loader loader(*this, root_, reportedOnUse);
    for (const Path& folder : taskFolders()) {
        for (const std::string_view suffix : taskSuffixes) {
            for (const Path& file : filesIn(folder, suffix)) {
                loader.reach(file);
            }
        }
    }
    loader.run();
}

void Project::put(const Path& path, Document document) {
    forget(path);
    documents_[normalPath(path)] = std::make_shared<const Document>(std::move(document));
}

void Project::forget(const Path& path) {
    const Path normal = normalPath(path);
    documents_.erase(normal);
    problems_.erase(normal);
}

const Document* Project::find(const Path& path) const {
    auto found = documents_.find(path);
    if (found == documents_.end()) {
        found = documents_.find(normalPath(path));
    }
    return found == documents_.end() ? nullptr : found->second.get();
}

bool Project::isBroken(const Path& path) const {
    const auto found = documents_.find(normalPath(path));
    return found != documents_.end() && found->second == nullptr;
}

std::optional<Path> Project::resolve(std::string_view reference, const Path& holder) const {
    return firstKnown(fileCandidates(reference, holder));
}

std::optional<Path> Project::resolvePrefab(std::string_view name, const Path& holder) const {
    return firstKnown(prefabCandidates(name, holder));
}

std::vector<std::string> Project::prefabNames(const Path& holder) const {
    const std::vector<Path> folders = prefabFolders(holder);
    std::set<std::string> names;
    for (const auto& [path, document] : documents_) {
        if (std::get_if<Prefab>(document.get()) != nullptr &&
            std::ranges::count(folders, path.parent_path()) > 0) {
            names.insert(stemOf(path));
        }
    }
    return {names.begin(), names.end()};
}

std::string Project::sizeRule() {
    return fmt::format("a project may have at most {} files", maxProjectDocuments);
}

std::string Project::shortfall() const {
    return isCutShort_ ? sizeRule() : "";
}

std::vector<Path> Project::taskFiles() const {
    std::map<std::string, Path> byType;
    for (const auto& [path, document] : documents_) {
        if (std::get_if<TaskFile>(document.get()) != nullptr &&
            firstKnown(taskCandidates(stemOf(path))) == path) {
            byType.emplace(stemOf(path), path);
        }
    }
    std::vector<Path> files;
    files.reserve(byType.size());
    for (const auto& [type, path] : byType) {
        files.push_back(path);
    }
    return files;
}

std::vector<Path> Project::taskFolders() const {
    std::vector<Path> folders;
    if (!root_.empty()) {
        folders = {root_ / "tasks", root_};
    }
    if (!library_.empty()) {
        folders.push_back(library_ / "assets" / "tasks");
    }
    return folders;
}

std::vector<Path> Project::taskCandidates(const std::string& type) const {
    std::vector<Path> candidates;
    if (type.find('/') == std::string::npos && type.find('\0') == std::string::npos) {
        for (const Path& folder : taskFolders()) {
            for (const std::string_view suffix : taskSuffixes) {
                candidates.push_back(folder / (type + std::string(suffix)));
            }
        }
    }
    return candidates;
}

std::vector<Path> Project::prefabFolders(const Path& holder) const {
    std::vector<Path> folders{normalPath(holder).parent_path()};
    if (!root_.empty()) {
        folders.push_back(root_ / "prefabs");
    }
    if (!library_.empty()) {
        folders.push_back(library_ / "assets" / "prefabs");
    }
    return folders;
}

std::vector<Path> Project::prefabCandidates(std::string_view name, const Path& holder) const {
    std::string file(name);
    if (!file.ends_with(prefabSuffix)) {
        file += prefabSuffix;
    }
    std::vector<Path> candidates = prefabFolders(holder);
    for (Path& candidate : candidates) {
        candidate = referredTo(candidate, file);
    }
    // The holder comes last, so that a project's `soldier` can extend the library's.
    const Path self = normalPath(holder);
    if (std::erase(candidates, self) > 0) {
        candidates.push_back(self);
    }
    return candidates;
}

std::vector<Path> Project::fileCandidates(std::string_view reference, const Path& holder) const {
    // The system would take a name with a NUL in it for a shorter one.
    if (reference.empty() || reference.find('\0') != std::string_view::npos) {
        return {};
    }
    if (reference.ends_with(sceneSuffix)) { // Of documents, only a training names a scene.
        std::vector<Path> scenes = candidatesForPlan(reference, holder, library_);
        std::ranges::transform(scenes, scenes.begin(), normalPath);
        return scenes;
    }
    std::vector<Path> candidates{referredTo(holder.parent_path(), reference)};
    for (const Path& folder : {root_, library_}) {
        if (!folder.empty()) {
            candidates.push_back(referredTo(folder, reference));
            candidates.push_back(referredTo(folder / "trees", reference));
            if (dataKindOf(reference) == DataKind::Profile) {
                candidates.push_back(referredTo(
                    folder / (folder == library_ ? "assets/profiles" : "profiles"), reference));
            }
        }
    }
    return candidates;
}

std::optional<Path> Project::firstKnown(const std::vector<Path>& candidates) const {
    const auto found = std::ranges::find_if(
        candidates, [this](const Path& path) { return documents_.contains(path); });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

} // namespace sandtable
