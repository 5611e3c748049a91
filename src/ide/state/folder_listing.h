#pragma once

#include "model/document.h"

namespace sandtable::ide {

// A folder past these is no project, but a home or a whole disk, and would stall the window.
inline constexpr int maxListedDepth = 8;
inline constexpr std::size_t maxListedEntries = 20'000;

struct FolderListing {
    std::vector<Path> files; ///< Sorted.
    bool isWhole = true;     ///< False if a limit was reached.
};

/// The wanted files in a folder and its subfolders. It passes over hidden folders and builds.
FolderListing listFolder(const Path& folder, bool (*isWanted)(const Path&));

inline std::vector<Path> documentsUnder(const Path& folder,
                                        bool (*isWanted)(const Path&) = isDocumentPath) {
    return listFolder(folder, isWanted).files;
}

} // namespace sandtable::ide
