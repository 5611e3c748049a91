#pragma once

#include "compile/object_draft.h"

namespace sandtable {

/// Reports buildings that have no room for their plans, and floors that are not there to start on.
/// `drafts` are those of `scenario.objects`, in the same order.
void checkBuildings(const Scenario& scenario, std::span<const ObjectDraft> drafts,
                    Diagnostics& diagnostics);

} // namespace sandtable
