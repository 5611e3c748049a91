#include "batch/plan/spreadsheet.h"

#include "core/json_text.h"
#include "core/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

namespace sandtable {
namespace {

constexpr std::size_t mostRowsAboveHeadings = 100;
constexpr std::size_t mostSheetColumns = 16'384;
constexpr std::string_view sheetDigits = "0123456789";

struct SheetCell {
    std::string text;
    TextPosition at;
};
using SheetRow = std::vector<SheetCell>;

std::string withoutOuterBlanks(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\u00A0"}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return std::string(text);
}

std::string inLowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) {
        return static_cast<char>(letter < 0x80 ? std::tolower(letter) : letter);
    });
    return text;
}

/// Takes rows off the front of the text, as RFC 4180 has them, with any line ends.
class SheetScanner {
public:
    SheetScanner(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    [[nodiscard]] char separator() const { return separator_; }
    /// Where a quote was opened and never closed, or a row has too many cells.
    [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }

    /// Passes over rows of empty cells. Empty at the end.
    SheetRow nextRow() {
        while (!rest_.empty() && !fault_) {
            SheetRow row{takeCell()};
            while (!fault_ && take(separator_)) {
                row.push_back(takeCell());
                if (row.size() > mostSheetColumns) {
                    fail(at_, fmt::format("a row may have at most {} cells", mostSheetColumns));
                }
            }
            take('\r');
            take('\n');
            if (!std::ranges::all_of(row, &std::string::empty, &SheetCell::text)) {
                return row;
            }
        }
        return {};
    }

private:
    void fail(TextPosition at, std::string cause) {
        fault_ = Diagnostic{.where = {.position = at}, .message = std::move(cause)};
    }

    char takeAny() {
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        if (letter == '\n' || (letter == '\r' && !rest_.starts_with('\n'))) {
            at_ = {at_.line + 1, 1};
        } else if (!isContinuationByte(letter)) {
            ++at_.column;
        }
        return letter;
    }

    bool take(char wanted) { return rest_.starts_with(wanted) && takeAny() == wanted; }

    SheetCell takeCell() {
        while (take(' ')) {
        }
        SheetCell cell{{}, at_};
        if (take('"')) {
            while (!take('"') || rest_.starts_with('"')) {
                if (rest_.empty()) {
                    fail(cell.at, "this quote is never closed");
                    break;
                }
                cell.text += takeAny();
            }
        }
        while (!rest_.empty() && rest_[0] != separator_ && rest_[0] != '\r' && rest_[0] != '\n') {
            cell.text += takeAny();
        }
        cell.text = withoutOuterBlanks(cell.text);
        return cell;
    }

    std::string_view rest_;
    char separator_;
    TextPosition at_{1, 1};
    std::optional<Diagnostic> fault_;
};

std::optional<double> numberInCell(std::string text) {
    std::ranges::replace(text, ',', '.');
    if (constexpr std::string_view minus = "−"; text.starts_with(minus)) {
        text = '-' + text.substr(minus.size());
    }
    double number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    const bool isNumber = error == std::errc() && stop == end && std::isfinite(number);
    return isNumber ? std::optional(number) : std::nullopt;
}

/// "1,500" and "1.500" are one and a half in some countries, and 1500 in others.
bool mayHaveThousands(std::string_view number) {
    const std::size_t first = number.find_first_of(sheetDigits);
    const std::size_t mark = number.find_first_of(".,");
    return mark != std::string_view::npos && mark > first && mark - first <= 3 &&
           number[first] != '0' && number.size() == mark + 4 &&
           number.find_first_not_of(sheetDigits, mark + 1) == std::string_view::npos;
}

class SheetReader {
public:
    SheetReader(std::span<const std::string> columns, const std::string& file,
                Diagnostics& diagnostics)
        : columns_(columns), file_(file), diagnostics_(diagnostics) {}

    /// The headings are the row, under whichever separator, that names most of the columns.
    std::optional<SheetScanner> findHeadings(std::string_view text) {
        std::optional<SheetScanner> best;
        std::ptrdiff_t mostNamed = 0;
        for (const char separator : {';', '\t', ','}) {
            SheetScanner scanner(text, separator);
            for (std::size_t above = 0; above <= mostRowsAboveHeadings; ++above) {
                const SheetRow row = scanner.nextRow();
                const auto named = std::ranges::count_if(columns_, [&](const std::string& name) {
                    return !placesOf(name, row).empty();
                });
                if (named > mostNamed) {
                    mostNamed = named;
                    headings_ = row;
                    best = scanner;
                }
            }
        }
        if (!best) {
            diagnostics_.error(
                {file_, {1, 1}}, "no row has the factors' names as its headings",
                fmt::format("they are '{}', and at most {} rows may stand above them",
                            fmt::join(columns_, "', '"), mostRowsAboveHeadings));
        }
        return best;
    }

    void matchColumns() {
        for (const std::string& name : columns_) {
            const std::vector<std::size_t> places = placesOf(name, headings_);
            if (places.size() != 1) {
                diagnostics_.error({file_, headings_.front().at},
                                   fmt::format("{} headed '{}'",
                                               places.empty() ? "no column is" : "two columns are",
                                               name));
            }
            places_.push_back(places.empty() ? 0 : places.front());
        }
        for (std::size_t place = 0; place < headings_.size(); ++place) {
            if (const auto& [name, at] = headings_[place];
                !name.empty() && std::ranges::count(places_, place) == 0) {
                diagnostics_.warning(
                    {file_, at}, fmt::format("the column '{}' is no factor, and is not used", name),
                    didYouMean(name, columns_));
            }
        }
    }

    void addRow(SheetRow row) {
        const auto beyond = std::ranges::find_if_not(row | std::views::drop(headings_.size()),
                                                     &std::string::empty, &SheetCell::text);
        if (row.size() > headings_.size() && beyond != row.end()) {
            diagnostics_.error({file_, beyond->at},
                               "this row has more cells than there are headings",
                               "a value with a comma in it needs quotes");
        }
        row.resize(headings_.size(), {{}, row.back().at});
        SheetRow& wanted = rows_.emplace_back();
        for (const std::size_t place : places_) {
            wanted.push_back(row[place]);
            const std::string& text = row[place].text;
            if (numberInCell(text) && !mayHaveThousands(text)) {
                hasDecimalComma_ = hasDecimalComma_ || text.find(',') != std::string::npos;
                hasDecimalPoint_ = hasDecimalPoint_ || text.find('.') != std::string::npos;
            }
        }
    }

    [[nodiscard]] std::size_t rowCount() const { return rows_.size(); }

    std::vector<Json::Array> values(char separator) {
        std::vector<Json::Array> all;
        for (const SheetRow& row : rows_) {
            Json::Array& values = all.emplace_back();
            for (std::size_t column = 0; column < row.size(); ++column) {
                check(row[column], columns_[column], separator);
                values.push_back(valueOf(row[column].text));
                values.back().at = row[column].at;
            }
        }
        return all;
    }

private:
    static std::vector<std::size_t> placesOf(const std::string& name, const SheetRow& row) {
        std::vector<std::size_t> exact;
        std::vector<std::size_t> inAnyCase;
        for (std::size_t place = 0; place < row.size(); ++place) {
            if (row[place].text == name) {
                exact.push_back(place);
            } else if (inLowerCase(row[place].text) == inLowerCase(name)) {
                inAnyCase.push_back(place);
            }
        }
        return exact.empty() ? inAnyCase : exact;
    }

    void check(const SheetCell& cell, const std::string& column, char separator) {
        const std::string& text = cell.text;
        const bool hasComma = text.find(',') != std::string::npos;
        const bool isDecimal = hasComma
                                   ? hasDecimalComma_ && !hasDecimalPoint_
                                   : hasDecimalPoint_ || (separator == ',' && !hasDecimalComma_);
        const bool isGrouped = text.find_first_not_of("+-0123456789.,") == std::string::npos &&
                               text.find_first_of(sheetDigits) != std::string::npos &&
                               std::ranges::count(text, '.') + std::ranges::count(text, ',') > 1;
        if (text.empty()) {
            diagnostics_.error({file_, cell.at}, fmt::format("this row has no '{}'", column));
        } else if (isGrouped || (numberInCell(text) && mayHaveThousands(text) && !isDecimal)) {
            diagnostics_.error(
                {file_, cell.at},
                fmt::format("{:.40} may have a separator of thousands, or decimals", text),
                "show numbers with no such separator, and not with just 3 decimals");
        }
    }

    static Json valueOf(const std::string& text) {
        if (const std::optional<double> number = numberInCell(text)) {
            return *number;
        }
        if (const std::string word = inLowerCase(text); word == "true" || word == "false") {
            return word == "true";
        }
        Diagnostics ignored;
        return (text.starts_with('[') ? parseJson(text, {}, ignored) : std::nullopt)
            .value_or(Json(text));
    }

    std::span<const std::string> columns_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    SheetRow headings_;
    std::vector<std::size_t> places_; ///< Of each of the columns, among the headings.
    std::vector<SheetRow> rows_;
    bool hasDecimalComma_ = false;
    bool hasDecimalPoint_ = false;
};

} // namespace

std::optional<std::vector<Json::Array>>
readSpreadsheet(std::string_view text, std::span<const std::string> columns, std::size_t mostRows,
                const std::string& file, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    SheetReader reader(columns, file, diagnostics);
    std::optional<SheetScanner> scanner = reader.findHeadings(text);
    if (!scanner) {
        return std::nullopt;
    }
    reader.matchColumns();
    for (SheetRow row = scanner->nextRow(); !row.empty() && diagnostics.errorCount() == errors;
         row = scanner->nextRow()) {
        if (reader.rowCount() == mostRows) {
            diagnostics.error(
                {file, row.front().at},
                fmt::format("with these seeds, it may have at most {} rows", mostRows));
        } else if (!scanner->fault()) {
            reader.addRow(std::move(row));
        }
    }
    if (const std::optional<Diagnostic>& fault = scanner->fault()) {
        diagnostics.error({file, fault->where.position}, fault->message);
    }
    if (diagnostics.errorCount() != errors) {
        return std::nullopt;
    }
    std::vector<Json::Array> rows = reader.values(scanner->separator());
    if (rows.empty()) {
        diagnostics.error({file, {1, 1}}, "it has headings, but no rows under them");
    }
    return diagnostics.errorCount() == errors ? std::optional(std::move(rows)) : std::nullopt;
}

} // namespace sandtable
