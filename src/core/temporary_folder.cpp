#include "core/temporary_folder.h"

#include "platform/file_system.h"

namespace sandtable {

TemporaryFolder::TemporaryFolder(Diagnostics& diagnostics) {
    std::error_code error;
    const Path shared = std::filesystem::temp_directory_path(error);
    if (!error) {
        path_ = platform::makeUniqueFolder(std::filesystem::absolute(shared, error) / "sandtable-",
                                           error);
    }
    if (error) {
        diagnostics.error({"sandtable"}, "cannot make a temporary folder",
                          "set TMPDIR to one you can write");
    }
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace sandtable
