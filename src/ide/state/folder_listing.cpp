#include "ide/state/folder_listing.h"

#include <algorithm>

namespace sandtable::ide {

FolderListing listFolder(const Path& folder, bool (*isWanted)(const Path&)) {
    using Walk = std::filesystem::recursive_directory_iterator;
    FolderListing listing;
    std::error_code error;
    std::size_t seen = 0;
    for (Walk entry(folder, std::filesystem::directory_options::skip_permission_denied, error);
         !error && entry != Walk(); entry.increment(error)) {
        if (++seen > maxListedEntries) {
            listing.isWhole = false;
            break;
        }
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || name == "build") {
            entry.disable_recursion_pending();
        } else if (std::error_code ignored;
                   entry.depth() >= maxListedDepth && entry->is_directory(ignored)) {
            entry.disable_recursion_pending();
            listing.isWhole = false;
        }
        if (isWanted(entry->path())) {
            listing.files.push_back(entry->path());
        }
    }
    std::ranges::sort(listing.files);
    return listing;
}

} // namespace sandtable::ide
