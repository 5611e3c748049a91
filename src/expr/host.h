#pragma once

#include "expr/value.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

/// What an expression is handed from outside: names to be checked against, and a host to run in.
namespace sandtable {

/// A built-in that the host provides. Those of pure arithmetic (`min`, `len`) are the language's.
struct Signature {
    enum class Form : std::uint8_t {
        Function,  ///< `distance(a, b)`. Several may share a name if their argument counts differ.
        Name,      ///< `time`, `self`, `unit`. No variable may have such a name.
        Property,  ///< `x.position`, where x is the one parameter. May be overloaded by its type.
        Namespace, ///< `scene.x`, `event.x`. The host gets the text "x" as the one argument.
    };
    struct Parameter {
        std::string name;
        Type type;
    };

    Form form = Form::Function;
    std::string name;
    std::vector<Parameter> parameters;
    Type result;
    std::string help;
    /// Only an object, or a value of any type, may be None. This says that even so it never is.
    bool neverNone = false;

    [[nodiscard]] bool mayGiveNone() const {
        return !neverNone && !result.list &&
               (isObjectKind(result.kind) || result.kind == TypeKind::Place ||
                result.kind == TypeKind::Any);
    }
};

struct Term;

struct VariableSlot {
    std::string name;
    Type type;
    /// If set, units of this level hold the variable. It is read as `unit.NAME`, through the host's
    /// `shared_by` and `unit_variable`, and is `initial` until someone writes it.
    std::string shared{};
    const Term* initial = nullptr;
};

/// The names that an expression may use. Variables and built-ins are known by their index here.
struct Names {
    std::span<const VariableSlot> variables;
    std::span<const Signature> builtins;
};

/// The scene's objects, as far as converting and printing values needs them.
class Objects {
public:
    virtual ~Objects() = default;
    [[nodiscard]] virtual std::optional<ObjectRef> find(std::string_view name) const = 0;
    [[nodiscard]] virtual std::string_view nameOf(ObjectId object) const = 0;
    [[nodiscard]] virtual Vec2 positionOf(ObjectId object) const = 0;
    /// Where a latitude and longitude or a grid reference is, in a scene that lies somewhere.
    [[nodiscard]] virtual std::optional<Vec2> locate(std::string_view /*typed*/) const {
        return std::nullopt;
    }
};

class Host : public Objects {
public:
    /// The arguments have been converted to the parameters' types, and none is None.
    [[nodiscard]] virtual Outcome call(std::size_t builtin,
                                       std::span<const Value> arguments) const = 0;
};

} // namespace sandtable
