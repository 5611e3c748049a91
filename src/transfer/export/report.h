#pragma once

#include "compile/checked_htn.h"
#include "transfer/export/adapter.h"
#include "transfer/export/profile.h"

namespace sandtable {

/// What the transfer report is about.
struct Transfer {
    std::span<const CheckedHtn> htns;
    /// For each HTN, the tree that it came from. Null if it was written as an HTN.
    std::span<const Tree* const> trees;
    const Catalog& catalog;
    const TargetProfile& profile;
    std::span<const AdapterFunction> functions;
    std::string_view adapter;
};

/// In Markdown.
std::string formatReport(const Transfer& transfer);

} // namespace sandtable
