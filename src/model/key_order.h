#pragma once

#include <string>
#include <vector>

namespace sandtable {

/// The keys of a JSON object as its file gave them, so that saving neither reorders nor drops any.
struct KeyOrder {
    std::vector<std::string> keys;
    std::vector<std::string> blank; ///< Those that spelled out null, false or something empty.

    /// How something was typed is no part of its value.
    bool operator==(const KeyOrder& /*other*/) const { return true; }
};

} // namespace sandtable
