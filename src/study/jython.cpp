#include "study/jython.h"

#include "core/json_text.h"
#include "platform/child_process.h"
#include "platform/this_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <thread>
#include <utility>

namespace sandtable {
namespace {

/// Java takes file names in the locale's encoding. Its quick compiler suits runs of seconds.
std::vector<std::string> jythonEnvironment() {
    std::vector<std::string> variables{"LC_ALL=C.UTF-8"};
    bool tuned = false;
    for (const std::string& variable : platform::environmentVariables()) {
        tuned = tuned || variable.starts_with("JDK_JAVA_OPTIONS=") ||
                variable.starts_with("JAVA_TOOL_OPTIONS=");
        if (!variable.starts_with("LC_ALL=")) {
            variables.emplace_back(variable);
        }
    }
    if (!tuned) {
        variables.emplace_back("JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xss16m");
    }
    return variables;
}

std::string lastWordsIn(const Path& log) {
    constexpr std::streamoff most = 600;
    std::ifstream stream(log, std::ios::ate);
    stream.seekg(std::max<std::streamoff>(0, stream.tellg() - most));
    std::string words;
    for (std::string line; std::getline(stream, line);) {
        if (!line.starts_with("NOTE: Picked up")) {
            words += (words.empty() ? "it said: " : "\n  ") + line;
        }
    }
    return words;
}

} // namespace

std::optional<Path> findJython(const std::string& program, Diagnostics& diagnostics) {
    if (std::optional<Path> file = platform::findProgram(program)) {
        return file;
    }
    diagnostics.error({"sandtable"}, fmt::format("cannot find the program '{}'", program),
                      "install Debian's package: sudo apt install jython");
    return std::nullopt;
}

std::optional<Json> runReplayScript(const Path& jython, const Json& job, const Path& folder,
                                    Seconds silence, const std::function<bool()>& interrupted,
                                    Diagnostics& diagnostics) {
    using Clock = std::chrono::steady_clock;
    const Path jobFile = folder / "job.json";
    const Path results = folder / "results.json";
    const Path log = folder / "log.txt";
    if (!writeFile(jobFile, formatJsonLine(job), diagnostics)) {
        return std::nullopt;
    }
    platform::ChildProcess process(
        {jython, "-B", bundledFolder() / "assets/export/replay.py", jobFile, results},
        jythonEnvironment(), log);
    std::error_code ignored;
    std::uintmax_t pulse = 0;
    for (auto heard = Clock::now(); process.ending().empty();) {
        if (interrupted && interrupted()) {
            return std::nullopt;
        }
        if (const auto size = std::filesystem::file_size(folder / "pulse", ignored);
            std::exchange(pulse, size) != size) {
            heard = Clock::now();
        } else if (Clock::now() - heard > std::chrono::duration<double>(silence)) {
            diagnostics.error({jython},
                              fmt::format("it showed no sign of life for {} s, and was "
                                          "stopped",
                                          formatNumber(silence)),
                              lastWordsIn(log));
            return std::nullopt;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    if (!std::filesystem::exists(results, ignored)) {
        diagnostics.error({jython}, fmt::format("it {} before it had a result", process.ending()),
                          lastWordsIn(log));
        return std::nullopt;
    }
    const auto text = readTextFile(results, diagnostics);
    return text ? parseJson(*text, results, diagnostics) : std::nullopt;
}

} // namespace sandtable
