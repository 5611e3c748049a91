#pragma once

#include "expr/term.h"

namespace sandtable {

/// Resolves the names in parsed terms, gives each term a type, spells out conversions, and works
/// out what is constant. Its functions may refuse.
class Checker {
public:
    Checker(const Names& names, ExpressionUses& uses) : names_(names), uses_(uses) {}

    /// Checks the operands, and then the term.
    void check(Term& term);
    /// Checks a term whose operands have been checked.
    void checkOperation(Term& term);

    /// Makes a checked term give the wanted type, or None.
    void coerce(Term& term, Type wanted);
    /// Makes a checked term of any type give text, or None.
    static void coerceToText(Term& term);

    /// "write '{post}' for the variable", if there is a variable of that name.
    [[nodiscard]] std::string hintForBareName(std::string_view text) const;

private:
    // In checker.cpp.
    void require(Term& term, Type wanted);
    void noteObjectNames(const Term& term, Type wanted);
    void checkArithmetic(Term& term);
    void checkIndex(Term& term);
    void checkChoice(Term& term);

    // In name_resolution.cpp.
    [[nodiscard]] std::optional<std::size_t> findBuiltin(Signature::Form form,
                                                         std::string_view name) const;
    /// Empty unless the name is that of a constant or a function, written amiss.
    [[nodiscard]] std::string hintForMisusedName(const std::string& name) const;
    [[nodiscard]] Hint hintForUnknownName(const std::string& name) const;
    void useBuiltin(std::size_t builtin);
    void callBuiltin(Term& term, std::size_t builtin);
    bool resolveNamespace(Term& term);
    bool resolveShared(Term& term);
    void resolveName(Term& term);
    void resolveMember(Term& term);
    void resolveCall(Term& term);
    void checkFunction(Term& term);

    const Names& names_;
    ExpressionUses& uses_;
};

} // namespace sandtable
