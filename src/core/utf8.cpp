#include "core/utf8.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

/// Not null, stray, a surrogate, past the last character, or spelled with needless bytes.
bool isSoundCharacter(CodePoint character) {
    constexpr std::array<char32_t, 4> least{1, 0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> most{0x7F, 0x7FF, 0xFFFF, 0x10FFFF};
    const auto [value, bytes] = character;
    return value >= least.at(bytes - 1) && value <= most.at(bytes - 1) &&
           (value < 0xD800 || value > 0xDFFF);
}

} // namespace

CodePoint firstCharacter(std::string_view text) {
    if (text.empty()) {
        return {0, 0};
    }
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return {lead, 1};
    }
    const std::size_t bytes = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) {
        return {replacementCharacter, 1};
    }
    char32_t value = lead & (0x7FU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if (!isContinuationByte(byte)) {
            return {replacementCharacter, 1};
        }
        value = (value << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    return {value, bytes};
}

int countCharacters(std::string_view text) {
    return static_cast<int>(std::ssize(text) - std::ranges::count_if(text, isContinuationByte));
}

void appendUtf8(std::string& text, char32_t c) {
    if (c < 0x80) {
        text += static_cast<char>(c);
        return;
    }
    const unsigned following = 1U + (c >= 0x800 ? 1U : 0U) + (c >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> following) | (c >> (6 * following)));
    for (unsigned left = following; left-- > 0;) {
        text += static_cast<char>(0x80U | ((c >> (6 * left)) & 0x3FU));
    }
}

std::string wellFormed(std::string_view bytes, std::string_view stray) {
    std::string text;
    while (!bytes.empty()) {
        const CodePoint next = firstCharacter(bytes);
        const bool isSound = isSoundCharacter(next);
        text += isSound ? bytes.substr(0, next.bytes) : stray;
        bytes.remove_prefix(isSound ? next.bytes : 1);
    }
    return text;
}

} // namespace sandtable
