#pragma once

#include "core/json.h"
#include "expr/host.h"

#include <memory>
#include <variant>

namespace sandtable {

/// The most bytes in an expression, or in a text with expressions in it.
inline constexpr std::size_t maxExpressionBytes = 10'000;
/// How deep operations may nest. Each operator of `a + b + c` is a level.
inline constexpr int maxExpressionDepth = 100;

/// Whether this is an identifier, in any script, and no keyword of the language.
bool isVariableName(std::string_view name);

struct ExpressionError {
    std::string message;
    Hint hint;
    int offset = 0;  ///< In characters, from the start of the argument's text.
    TextPosition at; ///< Of the argument, or of the item at fault if the argument is a list.
    Missing missing;
};

/// What an expression depends on; the export derives its replan triggers from this.
struct ExpressionUses {
    struct ObjectName {
        std::string name;
        Type type;
        std::string hint; ///< What else may have been meant, should there be no such object.
    };
    struct Member {
        std::size_t builtin = 0;
        std::string name;
    };
    struct TextArgument {
        std::string parameter;
        std::string text;
    };

    std::vector<std::size_t> variables;
    std::vector<std::size_t> builtins;
    std::vector<Member> members;         ///< Each `scene.x` and `event.x`.
    std::vector<ObjectName> objectNames; ///< Literal text that must name an object of the scene.
    std::vector<TextArgument> texts;     ///< Literal text that is handed to a built-in function.
    /// Whether it may read where an object stands, which changes with no event.
    bool positions = false;
};

/// A checked and compiled argument: a literal, text with `{…}` in it, or an expression in a typed
/// subset of Python. It is immutable, cheap to copy, and safe to evaluate on several threads.
class Expression {
public:
    enum class Braces : std::uint8_t {
        Required, ///< Only a string that is exactly one `{…}` is an expression.
        Optional, ///< Every string is an expression, as in `test`.
    };
    struct Code;

    /// The literal None.
    Expression();

    /// Compiles an argument as a file holds it. A list's items are arguments in their turn.
    static std::variant<Expression, ExpressionError> compile(const Json& argument, Type wanted,
                                                             const Names& names,
                                                             Braces braces = Braces::Required);

    /// The result has the wanted type, or is None. `variables` matches the names compiled against.
    [[nodiscard]] Outcome evaluate(std::span<const Value> variables, const Host& host) const;

    /// The type as written, before conversion to the wanted one.
    [[nodiscard]] Type type() const;
    [[nodiscard]] const ExpressionUses& uses() const;

    /// How it was typed, without braces and abridged, for messages such as "'post' is None".
    [[nodiscard]] std::string_view source() const;

    /// The value, if it needs neither variables nor a host; otherwise null.
    [[nodiscard]] const Value* constant() const;

    /// Whether evaluation can end in a fault, and whether it can give None, if only the variables
    /// marked in `mayBeNone` can hold None. Built-ins and objects' names always may fault.
    [[nodiscard]] bool mayFault(const std::vector<bool>& mayBeNone) const;
    [[nodiscard]] bool mayGiveNone(const std::vector<bool>& mayBeNone) const;

    [[nodiscard]] const Code& code() const { return *code_; }

private:
    std::shared_ptr<const Code> code_;
};

} // namespace sandtable
