#pragma once

#include "expr/expression.h"
#include "model/object_format.h"
#include "model/project.h"
#include "tasks/node_type.h"

namespace sandtable {

/// What the readers of profiles, rules and policies share.

inline constexpr std::size_t maxDataFileBytes = std::size_t{1} << 20U;

/// Reads one data file, and puts each problem where its value stands.
class DataReader {
public:
    DataReader(const Path& file, Diagnostics& diagnostics);

    /// Nothing unless the text is a JSON object with that "format", in a version that is known.
    std::optional<Json> open(std::string_view text, std::string_view format);

    /// Whether there has been no error since it was made.
    [[nodiscard]] bool isSound() const { return diagnostics_.errorCount() == errorsBefore_; }

    [[nodiscard]] ObjectReader keysOf(const Json& object, std::string_view what) const {
        return {object, what, file_, diagnostics_};
    }
    /// A key that was not asked for is an error, since a misspelled one would change results
    /// unseen.
    void refuseOtherKeys(ObjectReader& keys);

    /// `otherwise` for null, and for what is no number in the range.
    double number(const Json& value, std::string_view name, const Range& range, double otherwise);
    /// Whether a list or an object is within its limit.
    bool isWithin(const Json& collection, std::size_t most, std::string_view what);

    void error(TextPosition at, std::string message, Hint hint = {});
    void warning(TextPosition at, std::string message, Hint hint);
    /// The error of an expression that is this text.
    void error(const Json& text, const ExpressionError& problem);

private:
    std::string file_;
    Diagnostics& diagnostics_;
    std::size_t errorsBefore_;
};

/// The file of that kind which `holder` names. Reports it at `where` if there is none.
std::optional<Path> resolveData(const Project& project, const std::string& reference, DataKind kind,
                                const Path& holder, const Location& where,
                                Diagnostics& diagnostics);

/// Lists the problems of a data file by itself. Those of a training are for `loadTraining`.
void checkDataFile(const Project& project, const Path& file, Diagnostics& diagnostics);

std::vector<std::string> keysIn(const Json& object);

} // namespace sandtable
