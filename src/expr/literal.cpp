#include "expr/literal.h"

#include "core/json_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string asLiteral(const Json& value) {
    if (value.isNumber()) {
        return formatNumber(value.number());
    }
    if (value.isBool()) {
        return value.boolean() ? "True" : "False";
    }
    if (!value.isString()) {
        return "None";
    }
    std::string text = "'";
    for (const char letter : value.string()) {
        const bool isPlain = static_cast<unsigned char>(letter) >= ' ' &&
                             std::string_view("'\\{}").find(letter) == std::string_view::npos;
        text +=
            isPlain ? std::string(1, letter) : fmt::format("\\x{:02x}", static_cast<int>(letter));
    }
    return text + '\'';
}

} // namespace sandtable
