#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t lineWidth = 100;

void writeString(std::string& out, std::string_view text) {
    out += '"';
    for (const char letter : text) {
        switch (letter) {
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        case '\n': out += "\\n"; break;
        case '\r': out += "\\r"; break;
        case '\t': out += "\\t"; break;
        default:
            if (static_cast<unsigned char>(letter) < ' ') {
                out += fmt::format("\\u{:04x}", static_cast<int>(letter));
            } else {
                out += letter;
            }
        }
    }
    out += '"';
}

/// Writes a value on one line, but gives up soon after `out` has grown past `limit`.
void writeLine(std::string& out, const Json& value, std::string_view space, std::size_t limit) {
    const auto separate = [&](bool first) {
        if (!first) {
            (out += ',') += space;
        }
        return out.size() <= limit;
    };
    if (value.isArray()) {
        out += '[';
        for (const Json& item : value.items()) {
            if (!separate(&item == value.items().data())) {
                return;
            }
            writeLine(out, item, space, limit);
        }
        out += ']';
    } else if (value.isObject()) {
        out += '{';
        for (const Json::Member& member : value.members()) {
            if (!separate(&member == value.members().data())) {
                return;
            }
            writeString(out, member.key);
            (out += ':') += space;
            writeLine(out, member.value, space, limit);
        }
        out += '}';
    } else if (value.isString()) {
        writeString(out, value.string());
    } else if (value.isBool()) {
        out += value.boolean() ? "true" : "false";
    } else {
        out += value.isNumber() && std::isfinite(value.number()) ? formatNumber(value.number())
                                                                 : "null";
    }
}

/// A list of objects gets a line for each, however short, so that adding one is a one-line diff.
bool wantsLines(const Json& value) {
    return (!value.items().empty() && value.items().front().isObject()) ||
           std::ranges::any_of(value.members(), [](const Json::Member& member) {
               return !member.value.isObject() && wantsLines(member.value);
           });
}

void writeIndented(std::string& out, const Json& value, std::size_t depth) {
    const std::size_t count = value.items().size() + value.members().size();
    if (count == 0) {
        writeLine(out, value, " ", std::string::npos);
        return;
    }
    if (depth > 0 && !wantsLines(value)) {
        const std::size_t start = out.size();
        const std::size_t limit = out.rfind('\n') + lineWidth;
        writeLine(out, value, " ", limit);
        if (out.size() <= limit) {
            return;
        }
        out.resize(start);
    }
    out += value.isArray() ? '[' : '{';
    for (std::size_t i = 0; i < count; ++i) {
        out += i == 0 ? "\n" : ",\n";
        out.append(2 * (depth + 1), ' ');
        if (value.isObject()) {
            writeString(out, value.members()[i].key);
            out += ": ";
        }
        writeIndented(out, value.isArray() ? value.items()[i] : value.members()[i].value,
                      depth + 1);
    }
    (out += '\n').append(2 * depth, ' ');
    out += value.isArray() ? ']' : '}';
}

} // namespace

std::string formatJson(const Json& value) {
    std::string out;
    writeIndented(out, value, 0);
    return out + '\n';
}

std::string formatJsonLine(const Json& value) {
    std::string out;
    writeLine(out, value, "", std::string::npos);
    return out;
}

std::string formatNumber(double number) {
    return fmt::format("{}", number + 0.0); // Adding zero drops the sign of -0.
}

} // namespace sandtable
