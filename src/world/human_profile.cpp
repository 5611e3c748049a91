#include "world/human_profile.h"

#include <algorithm>

namespace sandtable {

std::span<const std::string> copingNames() {
    static const std::vector<std::string> names{"adherence", "change", "vigilance", "avoidance",
                                                "panic"};
    return names;
}

std::optional<std::size_t> HumanProfile::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute,
                                         [](const Attribute& each) { return each.name.view(); });
    return found == attributes.end() ? std::nullopt
                                     : std::optional<std::size_t>(found - attributes.begin());
}

} // namespace sandtable
