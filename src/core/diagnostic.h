#pragma once

#include "core/hint.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable {

/// Counted from 1, columns in characters. Zero where the thing was not read from a file.
struct TextPosition {
    int line = 0;
    int column = 0;

    /// Where something was read is no part of its value, so documents compare by content alone.
    bool operator==(const TextPosition& /*other*/) const { return true; }
};

struct Location {
    std::string file;
    TextPosition position;
    /// The id of the node, or the name of the object, that the IDE should mark. May be empty.
    std::string subject;
};

enum class Severity : std::uint8_t { Error, Warning };

/// What the input lacks: most often a name that leads nowhere, which a fix may declare or create.
struct Missing {
    enum class Kind : std::uint8_t { Nothing, Variable, Object, Behavior, Input, WholeNumber };

    Kind kind = Kind::Nothing;
    std::string name;
};

/// One problem in a user's input. It feeds the terminal, the Problems panel and the node's badge.
struct Diagnostic {
    Severity severity = Severity::Error;
    Location where;
    /// The names and values that it is about stand in single quotes, and positions in brackets.
    std::string message;
    Hint hint;
    Missing missing;

    // A form shows it under the field whose name or value it is about.
    [[nodiscard]] bool quotes(const std::string& text) const;
    [[nodiscard]] std::string lastQuoted() const;
};

/// `file:line:column: error: cause`, and the hint on a second line.
std::string toString(const Diagnostic& diagnostic);

/// Collects problems, so that a reader can go on and list them all. A repeat is dropped.
class Diagnostics {
public:
    /// Past this many, one last diagnostic says that there are more.
    static constexpr std::size_t limit = 1000;

    void error(Location where, std::string message, Hint hint = {}, Missing missing = {});
    void warning(Location where, std::string message, Hint hint = {});
    void add(Diagnostic diagnostic);
    void add(const Diagnostics& others);

    /// Counts every error reported, so comparing it before and after tells if a step failed.
    [[nodiscard]] std::size_t errorCount() const { return errors_; }
    [[nodiscard]] bool hasErrors() const { return errors_ > 0; }
    [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
    std::size_t errors_ = 0;
};

/// One diagnostic after another, each ending its line.
std::string toString(const Diagnostics& diagnostics);

} // namespace sandtable
