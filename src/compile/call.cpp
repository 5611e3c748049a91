#include "compile/call.h"

#include "expr/parser.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace sandtable {
namespace {

bool argumentMayFault(const Parameter& parameter, const Argument& argument,
                      const std::vector<bool>& mayBeNone) {
    const auto entryMayFault = [&](const auto& entry) { return entry.value.mayFault(mayBeNone); };
    if (std::ranges::any_of(argument.entries, entryMayFault)) {
        return true;
    }
    if (argument.value.constant() != nullptr) {
        return false; // The compiler has judged it already.
    }
    const bool restricted = std::isfinite(parameter.range.least) || parameter.range.whole ||
                            std::isfinite(parameter.range.most) || !parameter.choices.empty();
    return restricted || argument.value.mayFault(mayBeNone) ||
           (!parameter.takesNone() && argument.value.mayGiveNone(mayBeNone));
}

std::optional<Value> settledValueOf(const Parameter& parameter, const Argument& argument) {
    using Form = Parameter::Form;
    if (parameter.form == Form::Variable) {
        return Value(Text::interned(""));
    }
    const Value* value = argument.value.constant();
    const bool isPlain = parameter.form != Form::File && parameter.form != Form::Fields &&
                         parameter.form != Form::Inputs && parameter.form != Form::InputLists;
    if (!isPlain || value == nullptr || parameter.refuse(*value)) {
        return std::nullopt;
    }
    return value->isText() ? Value(Text::interned(value->text().view())) : *value;
}

} // namespace

const Argument& Call::argument(std::string_view name) const {
    const Parameter* parameter = type->findParameter(name);
    assert(parameter != nullptr);
    return arguments[static_cast<std::size_t>(parameter - type->parameters.data())];
}

bool Call::mayFault(const std::vector<bool>& mayBeNone) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (argumentMayFault(type->parameters[i], arguments[i], mayBeNone)) {
            return true;
        }
    }
    return false;
}

Call Call::within(const Text& behavior, std::string_view prefix) const {
    Call copy = *this;
    copy.label.behavior = behavior;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        copy.arguments[i].settled = settledValueOf(type->parameters[i], arguments[i]);
    }
    if (!prefix.empty()) {
        copy.label.address = std::string(prefix) + label.address.string();
    }
    return copy;
}

std::string withoutBraces(std::string_view argument) {
    constexpr std::string_view spaces = " \t\r\n";
    argument.remove_prefix(std::min(argument.find_first_not_of(spaces), argument.size()));
    argument = argument.substr(0, argument.find_last_not_of(spaces) + 1);
    return std::string(bracedExpression(argument).value_or(argument));
}

} // namespace sandtable
