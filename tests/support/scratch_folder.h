#pragma once

#include "core/files.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace sandtable {

/// A temporary folder, which goes when the test ends.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "sandtable-XXXXXX").string();
        EXPECT_NE(::mkdtemp(name.data()), nullptr);
        path_ = std::filesystem::canonical(name);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

    Path write(const Path& name, std::string_view content) {
        Diagnostics diagnostics;
        EXPECT_TRUE(writeFile(path_ / name, content, diagnostics)) << toString(diagnostics);
        return path_ / name;
    }

    [[nodiscard]] std::string read(const Path& name) const {
        Diagnostics diagnostics;
        const auto text = readTextFile(path_ / name, diagnostics);
        EXPECT_TRUE(text) << toString(diagnostics);
        return text.value_or("");
    }

private:
    Path path_;
};

} // namespace sandtable
