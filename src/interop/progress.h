#pragma once

#include <functional>
#include <string_view>

namespace sandtable {

/// Hears what long work is doing and how far it has got, from 0 to 1. Returns whether to go on.
using ProgressReport = std::function<bool(std::string_view doing, double share)>;

} // namespace sandtable
