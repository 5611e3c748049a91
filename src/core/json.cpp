#include "core/json.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sandtable {
namespace {

template <class T, class Variant>
const T& orEmpty(const Variant& value) {
    static const T empty{};
    const T* held = std::get_if<T>(&value);
    return held != nullptr ? *held : empty;
}

} // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(int value) : value_(static_cast<double>(value)) {}
Json::Json(std::int64_t value) : value_(static_cast<double>(value)) {}
Json::Json(std::size_t value) : value_(static_cast<double>(value)) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

// Both go through a temporary, since `other` may be a part of this value.
Json& Json::operator=(const Json& other) {
    if (this != &other) {
        *this = Json(other);
    }
    return *this;
}

Json& Json::operator=(Json&& other) noexcept {
    Json taken(std::move(other));
    at = taken.at;
    value_.swap(taken.value_);
    return *this;
}

std::string_view Json::kindName() const {
    constexpr std::array names{"null", "true or false", "a number", "text", "a list", "an object"};
    return names.at(value_.index());
}

bool Json::boolean() const {
    return orEmpty<bool>(value_);
}

double Json::number() const {
    return orEmpty<double>(value_);
}

const std::string& Json::string() const {
    return orEmpty<std::string>(value_);
}

const Json::Array& Json::items() const {
    return orEmpty<Array>(value_);
}

const Json::Object& Json::members() const {
    return orEmpty<Object>(value_);
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &Member::key);
    return found != members().end() ? &found->value : nullptr;
}

Json* Json::find(std::string_view key) {
    return const_cast<Json*>(std::as_const(*this).find(key));
}

const Json& Json::operator[](std::string_view key) const {
    static const Json null;
    const Json* found = find(key);
    return found != nullptr ? *found : null;
}

Json::Array& Json::editItems() {
    return isArray() ? std::get<Array>(value_) : value_.emplace<Array>();
}

Json::Object& Json::editMembers() {
    return isObject() ? std::get<Object>(value_) : value_.emplace<Object>();
}

void Json::push(Json item) {
    editItems().push_back(std::move(item));
}

void Json::set(std::string_view key, Json value) {
    if (Json* existing = find(key)) {
        *existing = std::move(value);
    } else {
        editMembers().push_back({std::string(key), std::move(value), {}});
    }
}

bool Json::erase(std::string_view key) {
    return isObject() &&
           std::erase_if(editMembers(), [key](const Member& each) { return each.key == key; }) > 0;
}

bool Json::operator==(const Json& other) const {
    return value_ == other.value_;
}

} // namespace sandtable
