#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace sandtable::platform {

int processId();

std::filesystem::path programPath();

/// Each as `NAME=VALUE`.
std::vector<std::string> environmentVariables();

/// What stands between the paths of a list in such a variable.
inline constexpr char pathListSeparator = ':';

bool hasDisplay();

bool errorsGoToTerminal();

/// From now on the first Ctrl-C only makes `wasInterrupted` true. A second ends the program.
void catchInterrupt();

/// The same for the system's request to end, as at a shutdown.
void catchTermination();

bool wasInterrupted();

/// A write past the largest size allowed for a file then fails, and does not end the program.
void surviveOversizeWrites();

/// Allocations fail once the program has taken this much more than it has now.
void limitMemoryGrowth(std::size_t bytes);

/// The program is ended after this much work, and may write no file and start no process.
void confine(int seconds);

/// Returns the only way left to standard output: what others print there goes to standard error.
/// Null if that fails.
std::FILE* takeStandardOutput();

} // namespace sandtable::platform
