#pragma once

#include "support/scratch_folder.h"

#include <cstdlib>

namespace sandtable {

inline constexpr const char* jythonIsMissing = "jython is not installed";

inline bool hasJython() {
    return std::system("command -v jython >/dev/null") == 0;
}

/// Runs a script in the folder, and returns all that it printed. Starting Java takes seconds, so a
/// test does this once.
inline std::string runJython(ScratchFolder& folder, std::string_view script) {
    folder.write("script.py", script);
    const std::string command =
        "cd '" + folder.path().string() + "' && jython script.py >printed.txt 2>&1";
    const int status = std::system(command.c_str());
    std::string printed = folder.read("printed.txt");
    EXPECT_EQ(status, 0) << printed;
    return printed;
}

} // namespace sandtable
