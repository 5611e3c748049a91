#include "compile/data/data_reader.h"

#include "compile/data/fuzzy_rules.h"
#include "compile/data/policy.h"
#include "compile/data/profile_reader.h"
#include "core/json_text.h"
#include "model/file_header.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {

DataReader::DataReader(const Path& file, Diagnostics& diagnostics)
    : file_(displayPath(file)),
      diagnostics_(diagnostics),
      errorsBefore_(diagnostics.errorCount()) {}

std::optional<Json> DataReader::open(std::string_view text, std::string_view format) {
    if (text.size() > maxDataFileBytes) {
        error({1, 1}, fmt::format("such a file may have at most {} bytes", maxDataFileBytes));
        return std::nullopt;
    }
    std::optional<Json> json = parseJson(text, file_, diagnostics_);
    if (!json) {
        return std::nullopt;
    }
    ObjectReader keys = keysOf(*json, "the file");
    return isSound() && hasHeader(keys, *json, format) ? std::move(json) : std::nullopt;
}

void DataReader::refuseOtherKeys(ObjectReader& keys) {
    const Json others = keys.rest();
    for (const Json::Member& other : others.members()) {
        if (other.key != "comment" && other.key != "$schema") {
            error(other.at, fmt::format("unknown key '{}'", other.key),
                  hintFrom(other.key, keys.asked()));
        }
    }
}

double DataReader::number(const Json& value, std::string_view name, const Range& range,
                          double otherwise) {
    const double number = value.number();
    if (value.isNumber() && number >= range.least && number <= range.most &&
        (!range.whole || number == std::floor(number))) {
        return number;
    }
    if (!value.isNull()) {
        error(value.at, fmt::format("'{}' must be a {}number from {} to {}, not {:.40}", name,
                                    range.whole ? "whole " : "", formatNumber(range.least),
                                    formatNumber(range.most), formatJsonLine(value)));
    }
    return otherwise;
}

bool DataReader::isWithin(const Json& collection, std::size_t most, std::string_view what) {
    const std::size_t count = collection.items().size() + collection.members().size();
    if (count > most) {
        error(collection.at, fmt::format("there are {} {}; the limit is {}", count, what, most));
    }
    return count <= most;
}

void DataReader::error(TextPosition at, std::string message, Hint hint) {
    diagnostics_.error({file_, at}, std::move(message), std::move(hint));
}

void DataReader::warning(TextPosition at, std::string message, Hint hint) {
    diagnostics_.warning({file_, at}, std::move(message), std::move(hint));
}

void DataReader::error(const Json& text, const ExpressionError& problem) {
    error({text.at.line, text.at.column + (text.isString() ? 1 + problem.offset : 0)},
          problem.message, problem.hint);
}

std::optional<Path> resolveData(const Project& project, const std::string& reference, DataKind kind,
                                const Path& holder, const Location& where,
                                Diagnostics& diagnostics) {
    if (dataKindOf(reference) != kind) {
        diagnostics.error(where, fmt::format("'{}' is no *{} file", reference, suffixOf(kind)),
                          "give the file's whole name");
        return std::nullopt;
    }
    std::optional<Path> file = project.resolve(reference, holder);
    if (!file) {
        diagnostics.error(where, fmt::format("cannot find the file '{}'", reference),
                          kind == DataKind::Policy
                              ? "'sandtable train' makes it, as does Run > Train Policy in the IDE"
                              : "it is not beside this file, in the project or in the library");
    } else if (project.find<DataFile>(*file) == nullptr) {
        diagnostics.error(where, fmt::format("cannot read '{}'", reference));
        file.reset();
    }
    return file;
}

void checkDataFile(const Project& project, const Path& file, Diagnostics& diagnostics) {
    const std::string& text = project.find<DataFile>(file)->text;
    switch (*dataKindOf(file)) {
    case DataKind::Profile: readProfile(project, file, diagnostics); break;
    case DataKind::Rules: readFuzzyRules(text, file, diagnostics); break;
    case DataKind::Policy: readPolicy(text, file, diagnostics); break;
    case DataKind::Training:
        DataReader(file, diagnostics).open(text, formatOf(DataKind::Training));
        break;
    }
}

std::vector<std::string> keysIn(const Json& object) {
    std::vector<std::string> keys;
    std::ranges::transform(object.members(), std::back_inserter(keys), &Json::Member::key);
    return keys;
}

} // namespace sandtable
