#pragma once

#include "study/jython_replay.h"

/// What `verify --jython` prints. Each replay answers the request at its place.
namespace sandtable::cli {

std::string linesOf(std::span<const JythonRequest> requests, std::span<const JythonReplay> replays);
Json jsonOf(std::span<const JythonRequest> requests, std::span<const JythonReplay> replays);

} // namespace sandtable::cli
