#pragma once

#include "expr/host.h"
#include "tasks/node_type.h"

/// The C++ types that a task's members may have, and how each is kept in a Value.
namespace sandtable {

/// An argument that names one object. It converts to the object's id.
template <TypeKind Kind>
struct Named {
    ObjectId id;
    operator ObjectId() const { return id; }
};
using Entity = Named<TypeKind::Entity>;
using Unit = Named<TypeKind::Unit>;
using Route = Named<TypeKind::Route>;
using Area = Named<TypeKind::Area>;

/// An argument that stays a Value, to be read with `positionOf` or `entitiesOf`.
template <TypeKind Kind>
struct Typed {
    Value value;
};
using Place = Typed<TypeKind::Place>;
using Group = Typed<TypeKind::Group>;

/// Named values, such as a message's data. As a Value, a list of `[name, value]` pairs.
using Fields = std::vector<Field>;
Value toValue(const Fields& fields);
Fields toFields(const Value& pairs);
const Value* findField(const Fields& fields, std::string_view name);
Json toJson(const Fields& fields, const Objects& objects);

/// A default, as a file would spell it. Defaults are plain: a bool, a number, text or None.
Json literalOf(const Value& value);

template <class T>
struct Stored;

template <>
struct Stored<Value> {
    static constexpr Type type{TypeKind::Any};
    static Value load(const Value& value) { return value; }
    static Value store(const Value& value) { return value; }
};

template <>
struct Stored<bool> {
    static constexpr Type type{TypeKind::Bool};
    static bool load(const Value& value) { return value.boolean(); }
    static Value store(bool value) { return value; }
};

template <class T>
    requires std::is_arithmetic_v<T>
struct Stored<T> {
    static constexpr Type type{TypeKind::Number};
    static T load(const Value& value) { return static_cast<T>(value.number()); }
    static Value store(T value) { return static_cast<double>(value); }
};

template <>
struct Stored<Text> {
    static constexpr Type type{TypeKind::Text};
    static Text load(const Value& value) { return value.text(); }
    static Value store(const Text& value) { return value; }
};

template <>
struct Stored<Vec2> {
    static constexpr Type type{TypeKind::Position};
    static Vec2 load(const Value& value) { return value.position(); }
    static Value store(Vec2 value) { return value; }
};

template <TypeKind Kind>
struct Stored<Named<Kind>> {
    static constexpr Type type{Kind};
    static Named<Kind> load(const Value& value) {
        return {value.isNone() ? ObjectId{} : value.object().id};
    }
    static Value store(Named<Kind> named) {
        return named.id ? Value(ObjectRef{named.id, Kind}) : Value();
    }
};

template <TypeKind Kind>
struct Stored<Typed<Kind>> {
    static constexpr Type type{Kind};
    static Typed<Kind> load(const Value& value) { return {value}; }
    static Value store(const Typed<Kind>& typed) { return typed.value; }
};

template <>
struct Stored<ProgramId> {
    static constexpr Type type{TypeKind::Text};
    static ProgramId load(const Value& value) {
        return ProgramId(static_cast<std::size_t>(value.number()));
    }
    static Value store(ProgramId id) { return static_cast<double>(id.index()); }
};

template <>
struct Stored<Fields> {
    static constexpr Type type{TypeKind::Any};
    static Fields load(const Value& value) { return toFields(value); }
    static Value store(const Fields& fields) { return toValue(fields); }
};

template <class T>
struct Stored<std::optional<T>> {
    static constexpr Type type = Stored<T>::type;
    static std::optional<T> load(const Value& value) {
        return value.isNone() ? std::nullopt : std::optional<T>(Stored<T>::load(value));
    }
    static Value store(const std::optional<T>& value) {
        return value ? Stored<T>::store(*value) : Value();
    }
};

template <class T>
struct Stored<std::vector<T>> {
    static constexpr Type type{Stored<T>::type.kind, true};
    static std::vector<T> load(const Value& value) {
        std::vector<T> items;
        for (const Value& item : value.items()) {
            items.push_back(Stored<T>::load(item));
        }
        return items;
    }
    static Value store(const std::vector<T>& items) {
        std::vector<Value> values;
        values.reserve(items.size());
        for (const T& item : items) {
            values.push_back(Stored<T>::store(item));
        }
        return values;
    }
};

} // namespace sandtable
