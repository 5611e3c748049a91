#pragma once

#include <string>
#include <string_view>

namespace sandtable {

/// What a file may start with, and without which Excel does not read it as UTF-8.
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Whether the byte is a later one of its character.
constexpr bool isContinuationByte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

struct CodePoint {
    char32_t value = 0;
    std::size_t bytes = 1;
};

/// The character that some UTF-8 starts with. A stray byte reads as U+FFFD.
CodePoint firstCharacter(std::string_view text);

int countCharacters(std::string_view text);

void appendUtf8(std::string& text, char32_t c);

/// UTF-8 from any bytes, with `stray` for each that is null or no part of a character.
std::string wellFormed(std::string_view bytes, std::string_view stray = "?");

} // namespace sandtable
