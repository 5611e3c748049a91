#include "core/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace sandtable {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

} // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, std::vector<std::string> environment,
                           const Path& log) {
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

} // namespace sandtable
