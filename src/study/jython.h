#pragma once

#include "core/files.h"
#include "core/json.h"
#include "core/temporary_folder.h"
#include "core/units.h"

#include <functional>

namespace sandtable {

/// The path of a program, given as a path or as a name on the PATH. Reports it if there is none.
std::optional<Path> findJython(const std::string& program, Diagnostics& diagnostics);

/// Runs assets/export/replay.py on a job, with its files in `folder`, and returns its results.
/// Nothing if it crashed or showed no sign of life for `silence`, which is reported, or was
/// interrupted.
std::optional<Json> runReplayScript(const Path& jython, const Json& job, const Path& folder,
                                    Seconds silence, const std::function<bool()>& interrupted,
                                    Diagnostics& diagnostics);

} // namespace sandtable
