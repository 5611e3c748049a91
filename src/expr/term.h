#pragma once

#include "expr/expression.h"

/// The inside of an expression. The parser builds a tree of terms, the checker gives each a type,
/// and the evaluator and the Python printer walk it.
namespace sandtable {

enum class Op : std::uint8_t {
    // The checker replaces these three.
    Name,
    Member, ///< `operand.name`
    Call,

    Literal,
    Variable,
    Builtin,  ///< A Name, Function or Namespace of the host, or a Property of a known type.
    Property, ///< One of several of the host's, chosen by the value that arrives.
    Function, ///< One of the language's own.
    List,
    Position, ///< `[x, y]` where a position is wanted.
    Index,
    Coordinate, ///< `.x` or `.y`: `index` is 0 or 1.
    Negate,
    Add,
    Concatenate, ///< `+` on what are known to be lists.
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    Compare, ///< A chain: one relation between each operand and the next.
    Not,
    And,
    Or,
    Choose,  ///< The operands are the test, the value if true, and the value if false.
    Convert, ///< To the term's type. None stays None.
    AsText,  ///< Any value as text. None stays None.
    Join,    ///< Text with `{…}` in it.
};

enum class Relation : std::uint8_t {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Is,
    IsNot,
};

enum class Function : std::uint8_t { Abs, Ceil, Floor, Len, Max, Min, Round, Sqrt, Str, Sum };

struct Term {
    struct Overload {
        std::size_t builtin = 0;
        Type owner;
    };

    Op op = Op::Literal;
    Type type{TypeKind::None};
    std::vector<Term> operands;
    /// The value, if it depends on nothing. A Literal always has one.
    std::optional<Value> known;

    std::string name;
    std::size_t index = 0; ///< Of the Variable or Builtin.
    Function function = Function::Abs;
    std::vector<Relation> relations;
    std::vector<Overload> overloads;
    bool mayBeNone = false; ///< Whether the Builtin or Property can give None.

    std::string source; ///< As it was typed, abridged, for messages.
    int offset = 0;
    int depth = 1;
};

struct Expression::Code {
    Term root;
    Type written{TypeKind::None};
    ExpressionUses uses;
};

Term literalTerm(Value value);

/// The operator as it is typed, which is also how Python spells it.
std::string_view spellingOf(Op op);
std::string_view spellingOf(Relation relation);

inline bool isOrdering(Relation relation) {
    return relation >= Relation::Less && relation <= Relation::GreaterOrEqual;
}

// As the members of Expression with the same names.
bool mayFault(const Term& term, const std::vector<bool>& mayBeNone);
bool mayGiveNone(const Term& term, const std::vector<bool>& mayBeNone);

/// Whether evaluation may call Objects::positionOf.
bool mayReadPositions(const Term& term);

/// Whether the term's value could take a text or a list past its limit.
bool mayBeLong(const Term& term);

/// Whether this `+`, `-` or `*` can turn finite operands into an infinite result.
bool mayOverflow(const Term& term);

/// Abandons the compilation, which Expression::compile turns into its result.
struct Refusal : std::exception {
    explicit Refusal(ExpressionError error) : error(std::move(error)) {}
    ExpressionError error;
};

[[noreturn]] void refuse(int offset, std::string message, Hint hint = {});

} // namespace sandtable
