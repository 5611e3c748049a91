#pragma once

#include "model/tree.h"

namespace sandtable {

/// A `*.htn.json` document.
struct Htn {
    std::string name;
    std::vector<Variable> variables;

    bool operator==(const Htn&) const = default;
};

} // namespace sandtable
