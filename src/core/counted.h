#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace sandtable {

/// "1 file" and "2 files"; "1 entity" and "2 entities".
inline std::string counted(std::size_t count, std::string_view noun) {
    if (count != 1 && noun.ends_with('y') && noun.find_last_of("aeou") != noun.size() - 2) {
        return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
    }
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace sandtable
