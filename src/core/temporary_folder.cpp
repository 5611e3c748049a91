#include "core/temporary_folder.h"

#include <cstdlib>

namespace sandtable {

TemporaryFolder::TemporaryFolder(Diagnostics& diagnostics) {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "sandtable-XXXXXX").string();
    if (!error && ::mkdtemp(name.data()) != nullptr) {
        path_ = std::filesystem::absolute(name, error);
    } else {
        diagnostics.error({"sandtable"}, "cannot make a temporary folder",
                          "set TMPDIR to one you can write");
    }
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace sandtable
