#include "core/identifier.h"

#include <algorithm>

namespace sandtable {

std::string identifierFrom(std::string_view title) {
    constexpr std::size_t longest = 24;
    std::string identifier;
    char previous = ' ';
    for (const char letter : title) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool digit = letter >= '0' && letter <= '9' && !identifier.empty();
        const bool kept = capital || digit || (letter >= 'a' && letter <= 'z');
        if (kept && !identifier.empty() && (previous == ' ' || (capital && previous >= 'a'))) {
            identifier += '_';
        }
        if (kept) {
            identifier += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        previous = kept ? letter : ' ';
    }
    if (identifier.size() > longest) {
        identifier.resize(std::min(longest, identifier.rfind('_', longest)));
    }
    return identifier;
}

} // namespace sandtable
