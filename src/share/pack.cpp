#include "share/pack.h"

#include "compile/model_reference.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "debug/breaks/debug_file.h"
#include "model/project_file.h"
#include "model/references.h"
#include "share/staged_folder.h"
#include "transfer/export/file_batch.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Old spellings to new, by the key that holds such a reference.
using Respellings = std::map<std::string, std::map<std::string, std::string>, std::less<>>;

/// `key` is the one that holds `json`, or the list or choice that it is in.
void respell(Json& json, const Respellings& respellings, std::string_view key = {}) {
    if (json.isArray()) {
        for (Json& item : json.editItems()) {
            respell(item, respellings, key);
        }
    } else if (json.isObject()) {
        for (Json::Member& member : json.editMembers()) {
            // A variant names a property by a path, as in "A11.behaviors.0.file".
            const std::string last = member.key.substr(member.key.rfind('.') + 1);
            respell(member.value, respellings, last == "choice" ? key : last);
        }
    } else if (const auto kind = respellings.find(key);
               kind != respellings.end() && kind->second.contains(json.string())) {
        json = kind->second.at(json.string());
    }
}

/// Empty unless the file lies under the folder.
Path pathWithin(const Path& file, const Path& folder) {
    return liesUnder(file, folder) ? file.lexically_relative(folder) : Path();
}

class ProjectPacker {
public:
    ProjectPacker(Project project, const Path& stage, Diagnostics& diagnostics)
        : project_(std::move(project)), packed_(stage, {}), diagnostics_(diagnostics) {}

    void gather(std::span<const Path> documents) {
        for (const Path& document : documents) {
            if (documents.size() > 1 && projectRootOf(document) != project_.root() &&
                projectRootOf(document) != project_.library()) {
                diagnostics_.warning({displayPath(document)},
                                     "it is left out, since its folder is a project of its own",
                                     fmt::format("a {} in {} takes in every folder that has none",
                                                 projectFileName, displayPath(project_.root())));
            } else if (const auto path = project_.load(document, diagnostics_)) {
                reach(*path);
            }
        }
        // The project's own files choose first, and so keep their places.
        for (const bool own : {true, false}) {
            for (const auto& [source, references] : used_) {
                if (ownPlaceOf(source).empty() != own) {
                    place(source, own ? ownPlaceOf(source) : usualPlaceOf(source));
                }
            }
        }
    }

    std::vector<PackedFile> write(const std::function<bool()>& interrupted) {
        for (const auto& [source, references] : used_) {
            packed_.put(packed_.root() / places_.at(source), *project_.find(source));
        }
        for (const auto& [source, references] : used_) {
            copyModelsOf(source);
        }
        writeSettings(); // First, since the project file decides where references lead.
        for (const auto& [source, references] : used_) {
            if (diagnostics_.hasErrors() || (interrupted && interrupted())) {
                return {};
            }
            writeDocument(source, references);
        }
        std::ranges::sort(files_, {}, &PackedFile::name);
        return std::move(files_);
    }

private:
    /// What a document's references lead to, by their spelling.
    struct Targets {
        std::map<std::string, Path> files;
        std::map<std::string, Path> prefabs;
        std::map<std::string, Path> models;
    };

    void reach(const Path& start) {
        std::set<Path> seen;
        for (std::vector<Path> waiting{start}; !waiting.empty();) {
            const Path holder = std::move(waiting.back());
            waiting.pop_back();
            if (project_.find(holder) != nullptr && seen.insert(holder).second) {
                follow(holder, start, waiting);
            }
        }
    }

    /// Weapons are looked for from the scene, whichever document names them.
    void follow(const Path& holder, const Path& scene, std::vector<Path>& waiting) {
        const References references = referencesIn(*project_.find(holder));
        Targets& targets = used_[holder];
        const auto note = [&](const std::string& name, const std::optional<Path>& target,
                              std::map<std::string, Path>& found) {
            if (target) {
                waiting.push_back(found[name] = *target);
            } else {
                warnOfMissing(holder, fmt::format("'{}' cannot be found", name));
            }
        };
        for (const std::string& name : references.files) {
            note(name, project_.resolve(name, holder), targets.files);
        }
        for (const std::string& name : references.prefabs) {
            note(name, project_.resolvePrefab(name, holder), targets.prefabs);
        }
        for (const std::string& name : references.weapons) {
            if (const auto weapon = project_.resolvePrefab(name, scene)) {
                weapons_.insert({scene, name, *weapon});
                waiting.push_back(*weapon);
            }
        }
        for (const Path& task : project_.taskFiles()) {
            if (references.types.contains(stemOf(task))) {
                waiting.push_back(task);
            }
        }
    }

    void warnOfMissing(const Path& holder, const std::string& cause) {
        diagnostics_.warning({displayPath(holder)}, cause + ", so the pack lacks it");
    }

    /// Empty for a file from outside, and for the library's assets even if it is the project.
    [[nodiscard]] Path ownPlaceOf(const Path& source) const {
        return pathWithin(source, project_.library() / "assets").empty()
                   ? pathWithin(source, project_.root())
                   : Path();
    }

    /// Where a reference by its bare name finds it.
    [[nodiscard]] Path usualPlaceOf(const Path& source) const {
        if (Path asset = pathWithin(source, project_.library() / "assets"); !asset.empty()) {
            return asset;
        }
        if (Path sample = pathWithin(source, project_.library()); !sample.empty()) {
            return sample;
        }
        return Path("outside") / source.parent_path().filename() / source.filename();
    }

    /// A file keeps its name, which a run may depend on, and takes another folder if it must.
    const Path& place(const Path& source, const Path& wanted) {
        Path name = wanted;
        for (int number = 1; !taken_.insert(name).second; ++number) {
            name = Path(number == 1 ? "library" : fmt::format("library-{}", number)) / wanted;
        }
        return places_[source] = name;
    }

    void copyModelsOf(const Path& holder) {
        for (const std::string& name : modelNamesIn(*project_.find(holder))) {
            const LocatedModel model = locateModel(project_, name, holder);
            if (model.file.empty()) {
                warnOfMissing(holder, model.objection);
                continue;
            }
            used_[holder].models[name] = model.file;
            if (places_.contains(model.file)) {
                continue;
            }
            const Path own = ownPlaceOf(model.file);
            const Path folder =
                place(model.file, own.empty() ? usualPlaceOf(model.file) : own).parent_path();
            for (const Path& part : filesOfModel(model.file)) {
                if (const auto bytes = bytesOf(part)) {
                    add({folder / part.filename(), part}, *bytes);
                } else {
                    diagnostics_.error({displayPath(part)}, "cannot read the file");
                }
            }
        }
    }

    /// For the references that would lead elsewhere in the pack, or nowhere.
    [[nodiscard]] Respellings respellingsFor(const Path& source, const Targets& targets) const {
        const Path holder = packed_.root() / places_.at(source);
        Respellings all;
        const auto check = [&](const char* key, const std::map<std::string, Path>& references,
                               const auto& resolve) {
            for (const auto& [name, target] : references) {
                const Path wanted = packed_.root() / places_.at(target);
                const bool escapes =
                    pathWithin(normalPath(holder.parent_path() / name), packed_.root()).empty();
                if (escapes || resolve(name) != wanted) {
                    all[key][name] = wanted.lexically_relative(holder.parent_path()).string();
                }
            }
        };
        for (const char* key : {"file", "profile", "extends", "scene"}) {
            check(key, targets.files, [&](auto& name) { return packed_.resolve(name, holder); });
        }
        check("model", targets.models,
              [&](auto& name) { return locateModel(packed_, name, holder).file; });
        for (const char* key : {"prefab", "extends"}) {
            check(key, targets.prefabs,
                  [&](auto& name) { return packed_.resolvePrefab(name, holder); });
        }
        return all;
    }

    void writeDocument(const Path& source, const Targets& targets) {
        const Document& document = *project_.find(source);
        Diagnostics ignored;
        const std::string stored = readTextFile(source, ignored).value_or("");
        const Respellings respellings = respellingsFor(source, targets);
        std::string text = formatDocument(document);
        if (const auto saved = parseDocument(stored, source.string(), ignored);
            respellings.empty() && saved && formatDocument(*saved) == text) {
            text = stored;
        } else if (auto json = isTaskPath(source) ? std::nullopt : parseJson(text, {}, ignored)) {
            respell(*json, respellings);
            text = withCommentsOf(stored, formatJson(*json)).text;
        }
        add({places_.at(source), source, !respellings.empty()}, text);
        checkWeaponsOf(source);
    }

    /// A weapon's name is also what behaviors call it, so it cannot be spelled differently.
    void checkWeaponsOf(const Path& source) {
        for (const auto& [scene, name, weapon] : weapons_) {
            if (scene == source && project_.find<Scene>(scene) != nullptr &&
                packed_.resolvePrefab(name, packed_.root() / places_.at(scene)) !=
                    packed_.root() / places_.at(weapon)) {
                diagnostics_.error({displayPath(scene)},
                                   fmt::format("a pack cannot find the weapon '{}'", name),
                                   "move its prefab to the project's prefabs folder");
            }
        }
    }

    /// The project file is always there, so that the pack is its own root wherever it goes.
    void writeSettings() {
        const Path& root = project_.root();
        if (const auto settings = readProjectFile(root, diagnostics_)) {
            add({projectFileName, root / projectFileName},
                bytesOf(root / projectFileName).value_or(formatProjectFile(*settings)));
        }
        if (const auto table = bytesOf(root / typeTableName)) {
            add({typeTableName, root / typeTableName}, *table);
        }
        const Path file = root / debugFileName;
        if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
            return;
        }
        const auto text = readTextFile(file, diagnostics_);
        if (auto debug = text ? parseDebugFile(*text, displayPath(file), root, diagnostics_)
                              : std::nullopt) {
            moveIntoPack(debug->breakpoints);
            moveIntoPack(debug->watches);
            add({debugFileName, file}, formatDebugFile(*debug, packed_.root()));
        }
    }

    /// Drops those that are about a file which is not packed.
    template <class Entry>
    void moveIntoPack(std::vector<Entry>& entries) const {
        std::erase_if(entries, [this](const Entry& entry) {
            return !entry.file.empty() && !places_.contains(entry.file);
        });
        for (Entry& entry : entries) {
            entry.file = entry.file.empty() ? Path() : packed_.root() / places_.at(entry.file);
        }
    }

    void add(PackedFile file, std::string_view content) {
        if (written_.insert(file.name).second) {
            writeFile(packed_.root() / file.name, content, diagnostics_);
            files_.push_back(std::move(file));
        }
    }

    Project project_;
    Project packed_; ///< With no library.
    Diagnostics& diagnostics_;
    std::map<Path, Targets> used_;
    std::set<std::tuple<Path, std::string, Path>> weapons_; ///< Scene, name and prefab.
    std::map<Path, Path> places_;                           ///< By source.
    std::set<Path> taken_;
    std::set<Path> written_;
    std::vector<PackedFile> files_;
};

} // namespace

std::optional<std::vector<PackedFile>> packProject(Project project, std::span<const Path> documents,
                                                   const Path& folder, Diagnostics& diagnostics,
                                                   const std::function<bool()>& interrupted) {
    Diagnostics problems;
    StagedFolder stage(normalPath(folder), problems);
    ProjectPacker packer(std::move(project), stage.path(), problems);
    if (!problems.hasErrors()) {
        packer.gather(documents);
    }
    std::vector<PackedFile> files;
    if (!problems.hasErrors()) {
        files = packer.write(interrupted);
    }
    const bool done = !files.empty() && !problems.hasErrors() && stage.commit(problems);
    diagnostics.add(problems);
    return done ? std::optional(std::move(files)) : std::nullopt;
}

} // namespace sandtable
