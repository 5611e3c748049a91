#include "platform/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace sandtable::platform {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

} // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, std::vector<std::string> environment,
                           const std::filesystem::path& log) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    if (const int error = posix_spawn(&id_, command.front().c_str(), &files, nullptr,
                                      pointersTo(command).data(), pointersTo(environment).data())) {
        ending_ = "could not start: " + std::generic_category().message(error);
    }
    posix_spawn_file_actions_destroy(&files);
}

ChildProcess::~ChildProcess() {
    if (ending_.empty()) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

const std::string& ChildProcess::ending() {
    if (int status = 0; ending_.empty() && waitpid(id_, &status, WNOHANG) != 0) {
        ending_ = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                      : fmt::format("exited with status {}", WEXITSTATUS(status));
    }
    return ending_;
}

std::optional<std::filesystem::path> findProgram(const std::string& name) {
    const char* const path = std::getenv("PATH"); // NOLINT(concurrency-mt-unsafe)
    std::istringstream folders(path != nullptr ? path : "/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (auto file = std::filesystem::path(folder) / name; ::access(file.c_str(), X_OK) == 0) {
            return file;
        }
    }
    return std::nullopt;
}

ShellResult runInShell(const std::string& command) {
    constexpr int notFound = 127;
    // NOLINTNEXTLINE(cert-env33-c): a shell is what is asked for.
    std::FILE* pipe = ::popen((command + " 2>&1 </dev/null").c_str(), "re");
    if (pipe == nullptr) {
        return {.said = std::generic_category().message(errno)};
    }
    std::string said;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) {
        said += static_cast<char>(letter);
    }
    const int status = ::pclose(pipe);
    return {.succeeded = status == 0,
            .isProgramMissing = WIFEXITED(status) && WEXITSTATUS(status) == notFound,
            .said = std::move(said)};
}

bool mayBeRunning(int processId) {
    return ::kill(processId, 0) == 0 || errno != ESRCH;
}

} // namespace sandtable::platform
