#pragma once

#include "core/files.h"
#include "core/geometry.h"
#include "core/json.h"
#include "expr/term.h"

namespace sandtable {

inline constexpr std::size_t maxFuzzyTerms = 32;
inline constexpr std::size_t maxTermPoints = 16;
inline constexpr std::size_t maxPreferences = 16; ///< Of one course, and the values of one.

/// A `*.rules.json` file.
struct FuzzyRules {
    /// How far a number is "near" or "recent". It is level before its first point and after its
    /// last.
    struct Membership {
        std::string name;
        std::string unit;
        std::vector<Vec2> points; ///< By rising x.
    };

    struct Course {
        std::string name;
        Json rule; ///< As it was typed.
        /// Of calls such as `near(range)`, numbers, `and`, `or` and `not`.
        Term parsed;
        double weight = 1;
        /// By variable: a number, or how much it likes each text.
        Json prefers;
        TextPosition at;
    };

    std::vector<Membership> terms;
    std::vector<Course> courses;
};

std::optional<FuzzyRules> readFuzzyRules(std::string_view text, const Path& file,
                                         Diagnostics& diagnostics);

/// The file's text with other points for one term. Comments stay.
std::string withMembership(const std::string& text, const FuzzyRules::Membership& term);

} // namespace sandtable
