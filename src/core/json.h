#pragma once

#include "core/diagnostic.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sandtable {

/// A JSON value that remembers the order of its keys and where in its file it stood.
class Json {
public:
    struct Member;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;

    Json();
    Json(bool value);
    Json(double value);
    Json(int value);
    Json(std::int64_t value);
    Json(std::size_t value);
    Json(std::string value);
    Json(std::string_view value);
    Json(const char* value);
    Json(Array items);
    Json(Object members);

    // Out of line, which spares every user of this header from compiling them.
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    [[nodiscard]] bool isNull() const { return value_.index() == 0; }
    [[nodiscard]] bool isBool() const { return std::holds_alternative<bool>(value_); }
    [[nodiscard]] bool isNumber() const { return std::holds_alternative<double>(value_); }
    [[nodiscard]] bool isString() const { return std::holds_alternative<std::string>(value_); }
    [[nodiscard]] bool isArray() const { return std::holds_alternative<Array>(value_); }
    [[nodiscard]] bool isObject() const { return std::holds_alternative<Object>(value_); }

    /// "a number", "text", "a list" and so on, for messages.
    [[nodiscard]] std::string_view kindName() const;

    // A value of another kind reads as false, zero or empty.
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& string() const;
    [[nodiscard]] const Array& items() const;
    [[nodiscard]] const Object& members() const;

    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] Json* find(std::string_view key);
    /// Null if there is no such key.
    const Json& operator[](std::string_view key) const;

    // These first turn a value of another kind into an empty list or object.
    Array& editItems();
    Object& editMembers();
    void push(Json item);
    /// A key that is already there keeps its place.
    void set(std::string_view key, Json value);
    bool erase(std::string_view key);

    /// Keys must be in the same order.
    bool operator==(const Json& other) const;

    TextPosition at;

private:
    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

struct Json::Member {
    std::string key;
    Json value;
    TextPosition at; ///< Of the key.

    bool operator==(const Member&) const = default;
};

} // namespace sandtable
