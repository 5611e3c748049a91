#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sandtable::btcpp {

/// Why a part of a file cannot be run here, as a clause. That part is kept as it came.
struct Untranslatable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A part of an expression in BehaviorTree.CPP's scripting language.
struct ScriptTerm {
    enum class Kind : std::uint8_t { Number, Bool, Text, Key, Operation, Comparison };

    Kind kind = Kind::Key;
    std::string word; ///< The key, the text or the operator. A choice's is "?".
    double number = 0;
    std::vector<ScriptTerm> operands{};
    std::vector<std::string> relations{}; ///< Between each operand and the next.
};

struct Statement {
    std::string key; ///< Empty if it assigns nothing.
    ScriptTerm value;
};

/// `a += 1` comes back as `a = a + 1`. Throws Untranslatable.
std::vector<Statement> parseScript(std::string_view code);

/// A whole number, in decimal or hexadecimal, or a real one.
std::optional<double> parseNumber(std::string_view text);

} // namespace sandtable::btcpp
