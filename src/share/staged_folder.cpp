#include "share/staged_folder.h"

#include "platform/file_system.h"

namespace sandtable {

StagedFolder::StagedFolder(Path target, Diagnostics& diagnostics) : target_(std::move(target)) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (const fs::file_status status = fs::symlink_status(target_, error);
        fs::exists(status) && !(fs::is_directory(status) && fs::is_empty(target_, error))) {
        diagnostics.error({displayPath(target_)}, "something is there already",
                          "name a new or empty folder");
        return;
    }
    fs::create_directories(target_.parent_path(), error);
    if (!error) {
        holder_ = platform::makeUniqueFolder(target_.parent_path() / ".sandtable-pack-", error);
    }
    if (error) {
        diagnostics.error({displayPath(target_)}, "cannot make the folder: " + error.message());
        return;
    }

    path_ = holder_ / "content";
}

StagedFolder::~StagedFolder() {
    if (std::error_code ignored; !holder_.empty()) {
        std::filesystem::remove_all(holder_, ignored);
    }
}

bool StagedFolder::commit(Diagnostics& diagnostics) {
    // A rename replaces an empty folder, and refuses anything else that has appeared meanwhile.
    std::error_code error;
    std::filesystem::rename(path_, target_, error);
    if (error) {
        diagnostics.error({displayPath(target_)}, "cannot make the folder: " + error.message());
    }
    return !error;
}

} // namespace sandtable
