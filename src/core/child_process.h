#pragma once

#include "core/files.h"

#include <string>
#include <vector>

namespace sandtable {

/// Another program, which is killed if it outlives this. It has no input, and its output is
/// dropped.
class ChildProcess {
public:
    /// `command` begins with the program's path. `environment` is all that it gets, as
    /// `NAME=VALUE`. Its messages go to the file `log`.
    ChildProcess(std::vector<std::string> command, std::vector<std::string> environment,
                 const Path& log);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// How it ended: "exited with status 1". Empty while it runs.
    const std::string& ending();

private:
    int id_ = 0;
    std::string ending_;
};

} // namespace sandtable
