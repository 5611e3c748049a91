#include "interop/btcpp/blackboard.h"

#include "compile/call_compiler.h"
#include "core/identifier.h"
#include "expr/expression.h"
#include "interop/btcpp/origin.h"
#include "interop/btcpp/xml_file.h"
#include "tasks/catalog.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::btcpp {
namespace {

std::optional<bool> parseBool(std::string_view text) {
    if (text == "true" || text == "True" || text == "TRUE") {
        return true;
    }
    return text == "false" || text == "False" || text == "FALSE" ? std::optional(false)
                                                                 : std::nullopt;
}

std::string withBracesDoubled(std::string_view text) {
    std::string doubled;
    for (const char letter : text) {
        doubled.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return doubled;
}

std::string variableNameFor(std::string_view key) {
    if (key.starts_with('@')) {
        return "global_" +
               variableNameFor(key.substr(std::min(key.find_first_not_of('@'), key.size())));
    }
    std::string name = isVariableName(key) ? std::string(key) : identifierFrom(key);
    return isVariableName(name) && !isBuiltInName(name) ? name
                                                        : "the_" + (name.empty() ? "entry" : name);
}

} // namespace

TypeGuesser::Slot TypeGuesser::add() {
    slots_.push_back({slots_.size()});
    return slots_.size() - 1;
}

void TypeGuesser::usedAs(Slot slot, TypeKind kind) {
    if (kind == TypeKind::Bool || kind == TypeKind::Number || kind == TypeKind::Text) {
        slots_[leaderOf(slot)].sure.insert(kind);
    }
}

void TypeGuesser::given(Slot slot, std::string_view literal) {
    if (parseBool(literal) || parseNumber(literal)) {
        slots_[leaderOf(slot)].likely.insert(parseBool(literal) ? TypeKind::Bool
                                                                : TypeKind::Number);
    } else if (!literal.empty()) {
        usedAs(slot, TypeKind::Text);
    }
}

void TypeGuesser::join(Slot one, Slot other) {
    Uses* larger = &slots_[leaderOf(one)];
    Uses* smaller = &slots_[leaderOf(other)];
    if (larger->members < smaller->members) {
        std::swap(larger, smaller);
    }
    if (larger != smaller) {
        larger->members += smaller->members;
        larger->sure.merge(smaller->sure);
        larger->likely.merge(smaller->likely);
        smaller->leader = larger->leader;
    }
}

TypeGuesser::Slot TypeGuesser::leaderOf(Slot slot) const {
    while (slots_[slot].leader != slot) {
        slot = slots_[slot].leader;
    }
    return slot;
}

TypeKind TypeGuesser::kindOf(Slot slot) const {
    const Uses& uses = slots_[leaderOf(slot)];
    if (uses.sure.contains(TypeKind::Text)) {
        return uses.sure.size() == 1 ? TypeKind::Text : TypeKind::Any;
    }
    // In a script a bool is a number, so a number can stand for both.
    for (const TypeKind kind : {TypeKind::Number, TypeKind::Bool}) {
        if (uses.sure.contains(kind) || uses.likely.contains(kind)) {
            return kind;
        }
    }
    return TypeKind::Any;
}

Json TypeGuesser::argumentFor(Slot slot, std::string_view literal) const {
    const TypeKind kind = kindOf(slot);
    if (kind == TypeKind::Text) {
        return withBracesDoubled(literal);
    }
    if (const std::optional<bool> truth = parseBool(literal)) {
        return kind == TypeKind::Number ? Json(*truth ? 1 : 0) : Json(*truth);
    }
    if (const std::optional<double> number = parseNumber(literal)) {
        return *number;
    }
    return literal.empty() && kind != TypeKind::Any ? Json() : Json(withBracesDoubled(literal));
}

TypeKind kindOfCppType(std::string_view name) {
    name.remove_prefix(name.starts_with("std::") ? std::string_view("std::").size() : 0);
    constexpr std::array numbers{"double", "float", "int",    "uint",  "unsigned",
                                 "long",   "short", "size_t", "number"};
    const std::string_view word = name.substr(0, name.find_first_of(" 0123456789"));
    if (std::ranges::count(numbers, word) > 0) {
        return TypeKind::Number;
    }
    if (name == "string" || name == "text") {
        return TypeKind::Text;
    }
    return name == "bool" ? TypeKind::Bool : TypeKind::Any;
}

Blackboard::Entry& Blackboard::entry(std::string_view key) {
    key.remove_prefix(isTop_ && key.starts_with('@') ? 1 : 0);
    const auto [rank, isNew] = ranks_.try_emplace(std::string(key), entries_.size());
    if (isNew) {
        std::string name = variableNameFor(key);
        while (!names_.insert(name).second) {
            name += '_';
        }
        entries_.push_back({std::string(key), std::move(name), types_.add()});
    }
    return entries_[rank->second];
}

Blackboard::Entry& Blackboard::read(std::string_view key) {
    Entry& found = entry(key);
    found.isRead = true;
    return found;
}

Blackboard::Entry& Blackboard::write(std::string_view key) {
    Entry& found = entry(key);
    found.isWritten = true;
    return found;
}

std::vector<Variable> Blackboard::variables() const {
    std::vector<Variable> variables;
    variables.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        Variable& variable = variables.emplace_back(entry.declared.value_or(Variable{
            .name = entry.variable,
            .type = toString(Type{types_.kindOf(entry.slot)}),
            .initial =
                entry.initial.empty() ? Json() : types_.argumentFor(entry.slot, entry.initial),
            .input = entry.isInput(),
            .output = entry.isPassedOut,
            .help = entry.help}));
        if (entry.key != entry.variable || entry.hasDefault()) {
            variable.unknown.set(originKey, entry.key);
        }
    }
    return variables;
}

bool isBuiltInName(std::string_view name) {
    static const std::shared_ptr<const Catalog> catalog = standardCatalog();
    return isReservedName(name, *catalog);
}

std::optional<std::string> keyIn(std::string_view value, std::string_view port) {
    value = trimmed(value);
    value.remove_prefix(value.starts_with("${") ? 1 : 0);
    if (value.size() < 3 || !value.starts_with('{') || !value.ends_with('}')) {
        return std::nullopt;
    }
    return std::string(value == "{=}" ? port : value.substr(1, value.size() - 2));
}

std::string takeName(const std::string& wanted, std::set<std::string>& taken) {
    const auto takes = [&taken](std::string name) {
        std::ranges::transform(name, name.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        return taken.insert(std::move(name)).second;
    };
    std::string name = wanted;
    for (int number = 2; !takes(name); ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

} // namespace sandtable::btcpp
