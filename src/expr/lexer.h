#pragma once

#include "core/utf8.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

struct Token {
    enum class Kind : std::uint8_t { End, Number, Text, Name, Keyword, Symbol };

    Kind kind = Kind::End;
    std::string_view spelling; ///< A part of the source.
    int offset = 0;            ///< In characters.
    double number = 0;
    std::string text; ///< With its escapes undone.
};

/// The last token is End. `offset` is where the source starts in its argument. May refuse.
std::vector<Token> tokenize(std::string_view source, int offset);

} // namespace sandtable
