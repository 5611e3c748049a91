#pragma once

#include "model/document.h"

#include <map>
#include <memory>

namespace sandtable {

/// A snapshot of documents, by absolute and normal path. Copies share their documents.
///
/// Only `load` touches the disk, so whatever is made from a Project depends on content alone.
class Project {
public:
    Project() = default;
    Project(Path root, Path library);

    /// An empty project for the folder that `file` belongs to, with the bundled library.
    static Project around(const Path& file);

    /// Reads a file and all that it refers to, at any depth, except what the snapshot has already.
    /// A node refers to a file by an argument named `file`. A reference that leads nowhere is left
    /// for the compiler to report. Returns the path that the document is known by.
    std::optional<Path> load(const Path& file, Diagnostics& diagnostics);

    void put(const Path& path, Document document);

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

    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] const auto& documents() const { return documents_; }

private:
    Path root_;
    Path library_;
    std::map<Path, std::shared_ptr<const Document>> documents_; ///< Null where broken.
};

} // namespace sandtable
