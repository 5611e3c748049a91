#pragma once

#include "compile/setup.h"

namespace sandtable {

inline constexpr Tick maxTracedTicks = 1'000'000;

struct TraceRequest {
    Tick ticks = 1;
    Json inputs{};          ///< Values for the tree's inputs, by name. The others are None.
    bool everyLeaf = false; ///< Otherwise only Scripted nodes and the user's own tasks are listed.
};

/// Ticks a tree for someone who stands alone on bare ground, and starts its root again whenever
/// that has finished. Each tick gives `{"status": "R", "ticked": ["a:S"], "halted": []}` to `take`,
/// which returns whether to go on. False if the tree has errors.
bool traceTree(Project project, const Path& file, const std::shared_ptr<const Catalog>& catalog,
               const TraceRequest& request, const std::function<bool(const Json& line)>& take,
               Diagnostics& diagnostics);

} // namespace sandtable
