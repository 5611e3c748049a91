#pragma once

#include "expr/type.h"
#include "interop/btcpp/script.h"
#include "model/tree.h"

#include <deque>
#include <set>

namespace sandtable::btcpp {

/// Works out the types that a blackboard does without, from how its entries and ports are used.
/// Ask it only once all uses have been told.
class TypeGuesser {
public:
    using Slot = std::size_t;

    Slot add();
    /// Anything but a bool, a number or text is passed over.
    void usedAs(Slot slot, TypeKind kind);
    /// A port's text, which may stand for a number or a bool.
    void given(Slot slot, std::string_view literal);
    void join(Slot one, Slot other);

    /// Any, if the uses say nothing or disagree.
    [[nodiscard]] TypeKind kindOf(Slot slot) const;
    /// That text as an argument of the slot's type. Null if it is empty and no text is wanted.
    [[nodiscard]] Json argumentFor(Slot slot, std::string_view literal) const;

private:
    struct Uses {
        Slot leader = 0;
        std::size_t members = 1;
        std::set<TypeKind> sure{};
        std::set<TypeKind> likely{};
    };

    [[nodiscard]] Slot leaderOf(Slot slot) const;

    std::vector<Uses> slots_;
};

/// The type that a node model's name for a C++ type stands for, or Any.
TypeKind kindOfCppType(std::string_view name);

/// The entries that one tree uses, each of which becomes a variable.
class Blackboard {
public:
    struct Entry {
        std::string key;
        std::string variable;
        TypeGuesser::Slot slot = 0;
        bool isRead = false;
        bool isWritten = false;
        bool isPassedIn = false;
        bool isPassedOut = false;
        std::string initial{};
        std::string help{};
        std::optional<Variable> declared{}; ///< By an export of ours.

        [[nodiscard]] bool isInput() const {
            return declared ? declared->input : isPassedIn || (isRead && !isWritten);
        }
        [[nodiscard]] bool hasDefault() const {
            return declared ? !declared->initial.isNull() : !initial.empty();
        }
    };

    /// In a tree that no other calls, `@key` is `key`.
    Blackboard(TypeGuesser& types, bool isTop) : types_(types), isTop_(isTop) {}

    Entry& entry(std::string_view key);
    Entry& read(std::string_view key);
    Entry& write(std::string_view key);

    [[nodiscard]] TypeGuesser& types() const { return types_; }
    [[nodiscard]] std::deque<Entry>& entries() { return entries_; }
    [[nodiscard]] std::vector<Variable> variables() const;

private:
    TypeGuesser& types_;
    bool isTop_;
    std::deque<Entry> entries_;
    std::map<std::string, std::size_t, std::less<>> ranks_;
    std::set<std::string> names_;
};

/// Whether an expression has a meaning for this name without any variable.
bool isBuiltInName(std::string_view name);

/// The key in `{key}`. `{=}` is the port's own name.
std::optional<std::string> keyIn(std::string_view value, std::string_view port);

/// `wanted`, or the first of "wanted_2", "wanted_3"... that differs from those taken in more than
/// case.
std::string takeName(const std::string& wanted, std::set<std::string>& taken);

} // namespace sandtable::btcpp
