#include "platform/this_process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>

namespace sandtable::platform {
namespace {

std::atomic<bool> interrupted = false;

void noteInterruption(int signal) {
    interrupted = true;
    static_cast<void>(std::signal(signal, SIG_DFL));
}

void limit(int resource, rlim_t most) {
    const rlimit both{most, most};
    ::setrlimit(resource, &both);
}

/// What counts towards RLIMIT_DATA, with the stack.
std::size_t dataBytes() {
    constexpr int dataField = 6;
    std::ifstream fields("/proc/self/statm");
    std::size_t pages = 0;
    for (int field = 0; field < dataField; ++field) {
        fields >> pages;
    }
    return pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

} // namespace

int processId() {
    return ::getpid();
}

std::filesystem::path programPath() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<std::string> environmentVariables() {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        variables.emplace_back(*entry);
    }
    return variables;
}

bool hasDisplay() {
    const auto isSet = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

bool errorsGoToTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void catchInterrupt() {
    static_cast<void>(std::signal(SIGINT, noteInterruption));
}

void catchTermination() {
    static_cast<void>(std::signal(SIGTERM, noteInterruption));
}

bool wasInterrupted() {
    return interrupted;
}

void surviveOversizeWrites() {
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void limitMemoryGrowth(std::size_t bytes) {
    limit(RLIMIT_DATA, dataBytes() + bytes);
}

void confine(int seconds) {
    limit(RLIMIT_CPU, static_cast<rlim_t>(seconds));
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_FSIZE, 0);
    limit(RLIMIT_NPROC, 0);
}

std::FILE* takeStandardOutput() {
    const int output = ::dup(STDOUT_FILENO);
    return output < 0 || ::dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ? nullptr
                                                                  : ::fdopen(output, "wb");
}

} // namespace sandtable::platform
