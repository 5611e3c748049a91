#include "expr/value.h"

#include <algorithm>

namespace sandtable {

Value::Value(std::vector<Value> items)
    : value_(std::make_shared<const std::vector<Value>>(std::move(items))) {}

Type Value::type() const {
    if (isList()) {
        return {TypeKind::Any, true};
    }
    if (isObject()) {
        return {object().kind};
    }
    if (isPosition()) {
        return {TypeKind::Position};
    }
    if (isText()) {
        return {TypeKind::Text};
    }
    if (isNumber()) {
        return {TypeKind::Number};
    }
    return {isBool() ? TypeKind::Bool : TypeKind::None};
}

bool Value::operator==(const Value& other) const {
    if (isList() && other.isList()) {
        return std::ranges::equal(items(), other.items());
    }
    return value_ == other.value_;
}

} // namespace sandtable
