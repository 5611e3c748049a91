#pragma once

#include "model/document.h"

#include <map>
#include <memory>

namespace sandtable {

inline constexpr std::size_t maxProjectDocuments = 5000;

/// Absolute, with no `.` or `..`: how a Project spells a path.
Path normalPath(const Path& path);

/// The nearest folder with a project file. Failing that, the parent of the nearest enclosing
/// `scenes`, `trees`, `prefabs` or `profiles` folder, or else the file's own folder. A folder that
/// holds one of those is its own root.
Path projectRootOf(const Path& fileOrFolder);

/// A snapshot of documents, by absolute and normal path. Copies share their documents.
///
/// Only loading touches the disk, so whatever is made from a Project depends on content alone.
class Project {
public:
    Project() = default;
    Project(Path root, Path library);

    /// An empty project for the folder that `file` belongs to, with the bundled library.
    static Project around(const Path& file);

    /// Reads a file and all that it refers to, at any depth, except what the snapshot has already.
    /// A node refers to a file by an argument named `file`. A reference that leads nowhere is left
    /// for the compiler to report. Returns the path that the document is known by.
    ///
    /// It follows the references of documents that were `put` too, and reports the problems of a
    /// file whenever it reaches it, though it reads it only once.
    std::optional<Path> load(const Path& file, Diagnostics& diagnostics);

    /// Loads the prefab or the behavior files that a `--set` for this scene names, if any.
    void loadSetting(std::string_view setting, const Path& scene, Diagnostics& diagnostics);

    /// Loads every prefab that `holder` could name. A broken one is reported only once it is used.
    void loadPrefabs(const Path& holder);

    /// Loads every task file of the project and the library. `load` brings only those in use.
    void loadTasks();

    void put(const Path& path, Document document);

    /// Drops a document, so that the next `load` reads it again.
    void forget(const Path& path);

    [[nodiscard]] const Document* find(const Path& path) const;

    template <class Kind>
    [[nodiscard]] const Kind* find(const Path& path) const {
        return std::get_if<Kind>(find(path));
    }

    /// Whether the file is there but could not be read; `load` has said why.
    [[nodiscard]] bool isBroken(const Path& path) const;

    /// Looks beside `holder`, then in the project, then in the library. May name a broken file.
    [[nodiscard]] std::optional<Path> resolve(std::string_view reference, const Path& holder) const;
    [[nodiscard]] std::optional<Path> resolvePrefab(std::string_view name,
                                                    const Path& holder) const;

    /// Where `resolve` looks, in order.
    [[nodiscard]] std::vector<Path> fileCandidates(std::string_view reference,
                                                   const Path& holder) const;

    /// The loaded prefabs that `holder` can name, sorted. See `loadPrefabs`.
    [[nodiscard]] std::vector<std::string> prefabNames(const Path& holder) const;

    /// The loaded task files, by type. Of two for one type it has the first in `tasks`, the
    /// project's own folder and the library's `assets/tasks`.
    [[nodiscard]] std::vector<Path> taskFiles() const;

    /// Why some files were not loaded, as a clause. Empty unless the limit of documents was
    /// reached.
    [[nodiscard]] std::string shortfall() const;
    static std::string sizeRule();

    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] const Path& library() const { return library_; }
    [[nodiscard]] const auto& documents() const { return documents_; }

private:
    class Loader;

    [[nodiscard]] std::vector<Path> taskFolders() const;
    [[nodiscard]] std::vector<Path> taskCandidates(const std::string& type) const;
    [[nodiscard]] std::vector<Path> prefabFolders(const Path& holder) const;
    [[nodiscard]] std::vector<Path> prefabCandidates(std::string_view name,
                                                     const Path& holder) const;
    [[nodiscard]] std::optional<Path> firstKnown(const std::vector<Path>& candidates) const;

    Path root_;
    Path library_;
    std::map<Path, std::shared_ptr<const Document>> documents_; ///< Null where broken.
    std::map<Path, Diagnostics> problems_;                      ///< From reading.
    bool isCutShort_ = false;
};

} // namespace sandtable
