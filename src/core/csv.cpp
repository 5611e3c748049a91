#include "core/csv.h"

#include "core/json_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

/// Some spreadsheets pass over blanks and quotes first, and some take the full-width signs too.
bool looksLikeFormula(std::string_view text) {
    constexpr std::array signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\""), text.size()));
    return std::ranges::any_of(signs, [text](const char* sign) { return text.starts_with(sign); });
}

std::string fittedToCell(std::string_view text) {
    std::size_t end = std::min(text.size(), maxCellBytes);
    while (end > 0 && end < text.size() && isContinuationByte(text[end])) {
        --end;
    }
    std::string fitted(text.substr(0, end));
    const auto isControl = [](unsigned char letter) { return letter < ' ' && letter != '\n'; };
    std::ranges::replace_if(fitted, isControl, ' ');
    return end < text.size() ? fitted + "…" : fitted;
}

void appendTextCell(std::string& line, std::string_view original) {
    const std::string text = fittedToCell(original);
    const bool quoted = text.find_first_of(",;\"\n") != std::string::npos;
    line += quoted ? "\"" : "";
    for (std::size_t index = 0; index < text.size(); ++index) {
        // Where the semicolon separates lists, Excel starts a cell after one, even in quotes.
        const bool mayStartCell = index == 0 || text[index - 1] == ';' || text[index - 1] == '\n';
        if (mayStartCell && looksLikeFormula(std::string_view(text).substr(index))) {
            line += '\'';
        }
        line.append(text[index] == '"' ? 2 : 1, text[index]);
    }
    line += quoted ? "\"" : "";
}

std::string numberCell(double number) {
    constexpr double thousandths = 1000;
    const double rounded =
        number == std::floor(number) ? number : std::round(number * thousandths) / thousandths;
    return formatNumber(rounded == 0 ? 0 : rounded);
}

std::string lineOfCells(std::span<const Json> cells, std::string (*writeNumber)(double)) {
    std::string line;
    for (const Json& cell : cells) {
        line += &cell == cells.data() ? "" : ",";
        if (cell.isNumber()) {
            line += writeNumber(cell.number());
        } else if (!cell.isNull()) {
            appendTextCell(line, cell.isString() ? cell.string() : formatJsonLine(cell));
        }
    }
    return line + "\r\n";
}

} // namespace

std::string csvLine(std::span<const Json> cells) {
    return lineOfCells(cells, numberCell);
}

std::string exactCsvLine(std::span<const Json> cells) {
    return lineOfCells(cells, formatNumber);
}

} // namespace sandtable
