#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sandtable::platform {

/// Another program, which is killed if it outlives this. It has no input, and its output is
/// dropped.
class ChildProcess {
public:
    /// `command` begins with the program's path. `environment` is all that it gets, as
    /// `NAME=VALUE`. Its messages go to the file `log`.
    ChildProcess(std::vector<std::string> command, std::vector<std::string> environment,
                 const std::filesystem::path& log);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// How it ended: "exited with status 1". Empty while it runs.
    const std::string& ending();

private:
    int id_ = 0;
    std::string ending_;
};

/// Looks in the folders of PATH.
std::optional<std::filesystem::path> findProgram(const std::string& name);

struct ShellResult {
    bool succeeded = false;
    bool isProgramMissing = false;
    std::string said; ///< On standard output and error together.
};

/// Waits for a command of the POSIX shell, which has no input. The caller quotes its words.
ShellResult runInShell(const std::string& command);

/// False only if it is certain that no process of this machine has the id.
bool mayBeRunning(int processId);

} // namespace sandtable::platform
