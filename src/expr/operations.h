#pragma once

#include "expr/term.h"

/// What the language's operators and functions do to values. Each checks the kinds of its operands,
/// so a value whose type was not known beforehand gives a fault and nothing worse.
///
/// Only operations that IEEE 754 rounds exactly are used, so results are the same on any machine.
namespace sandtable {

// The value, or a fault if it passes a limit.
Outcome finiteNumber(double number);
Outcome boundedText(std::string text);
Outcome boundedList(std::vector<Value> items);

/// A position itself, an object's, or that which a list of two numbers stands for.
std::optional<Vec2> positionIn(const Value& value, const Objects& objects);

Outcome negate(const Value& value, const Objects& objects);
/// For the operators from Add to Power.
Outcome calculate(Op op, const Value& left, const Value& right, const Objects& objects);
Outcome relate(Relation relation, const Value& left, const Value& right, const Objects& objects);
Outcome itemAt(const Value& sequence, const Value& index);
Outcome applyFunction(Function function, std::span<const Value> arguments, const Objects& objects);

/// Whether `**` takes this exponent.
bool isExactExponent(double exponent);

/// The start of a text, short enough to quote in a message.
std::string abridged(std::string_view text);

} // namespace sandtable
