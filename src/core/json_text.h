#pragma once

#include "core/diagnostic.h"
#include "core/json.h"

#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

/// Lists and objects may nest this deep. A level of a tree takes two.
inline constexpr int maxJsonDepth = 512;

/// Reads UTF-8 JSON, in which `//` and `/* */` comments are allowed. A key given twice is an error.
std::optional<Json> parseJson(std::string_view text, const std::string& file,
                              Diagnostics& diagnostics);

/// Whether the text has comments, which formatJson would not bring back.
bool hasJsonComments(std::string_view text);

struct JsonCommentSpan {
    std::string_view text;
    std::size_t bytes = 0; ///< What the parser takes for it: also the byte that ends a line's.
};

/// Empty unless the text begins with a whole comment.
JsonCommentSpan leadingJsonComment(std::string_view text);

/// The form that files are saved in: indented, short values on one line, and a final newline.
std::string formatJson(const Json& value);

/// On one line, with no spaces and no newline.
std::string formatJsonLine(const Json& value);

/// The shortest digits that read back as the same number; whole numbers have no point.
std::string formatNumber(double number);

} // namespace sandtable
