#pragma once

#include "core/json_text.h"
#include "expr/convert.h"
#include "expr/expression.h"

#include <algorithm>

namespace sandtable {

/// A host of four objects and a few built-ins, with a variable of each type, to try expressions on.
class Yard final : public Host {
public:
    using Compiled = std::variant<Expression, ExpressionError>;

    struct Object {
        std::string name;
        TypeKind kind;
        Vec2 position;
    };

    const std::vector<Object> objects{{"A11", TypeKind::Entity, {3, 4}},
                                      {"Hut", TypeKind::Entity, {0, 20}},
                                      {"Squad", TypeKind::Unit, {10, 10}},
                                      {"Main Street", TypeKind::Route, {-5, 0}}};
    const std::vector<Signature> builtins{
        {Signature::Form::Name, "self", {}, {TypeKind::Entity}, "", true},
        {Signature::Form::Name, "unit", {}, {TypeKind::Unit}},
        {Signature::Form::Name, "time", {}, {TypeKind::Number}},
        {Signature::Form::Property, "position", {{"of", {TypeKind::Entity}}}, {TypeKind::Position}},
        {Signature::Form::Property, "position", {{"of", {TypeKind::Unit}}}, {TypeKind::Position}},
        {Signature::Form::Property, "strength", {{"of", {TypeKind::Unit}}}, {TypeKind::Number}},
        {Signature::Form::Function,
         "distance",
         {{"a", {TypeKind::Place}}, {"b", {TypeKind::Place}}},
         {TypeKind::Number}},
        {Signature::Form::Namespace, "event", {}, {TypeKind::Any}}};
    std::vector<VariableSlot> slots;
    std::vector<Value> values;

    Yard() {
        declare("n", "number", "7");
        declare("zero", "number", "0");
        declare("huge", "number", "1e308");
        declare("unset", "number", "null");
        declare("yes", "bool", "true");
        declare("maybe", "bool", "null");
        declare("word", "text", R"("Größe")");
        declare("post", "position", "[0, 40]");
        declare("enemy", "entity", "null");
        declare("spot", "place", R"("Hut")");
        declare("team", "group", R"(["A11", "Squad"])");
        declare("scores", "list[number]", "[3, 1, 2]");
        declare("nothing", "list[number]", "[]");
        declare("距離", "number", "2.5");
        declare("class", "number", "1");
    }

    [[nodiscard]] Names names() const { return {slots, builtins}; }

    static Json json(std::string_view text) {
        Diagnostics diagnostics;
        return parseJson(text, "argument", diagnostics).value_or(Json("not JSON"));
    }

    [[nodiscard]] Compiled compile(const Json& argument, std::string_view type = "any",
                                   Expression::Braces braces = Expression::Braces::Optional) const {
        return Expression::compile(argument, parseType(type).value_or(Type{}), names(), braces);
    }

    /// The value as text, "fault: …" or "error: … (hint)".
    [[nodiscard]] std::string show(const Compiled& compiled) const {
        if (const auto* error = std::get_if<ExpressionError>(&compiled)) {
            return "error: " + error->message +
                   (error->hint.empty() ? "" : " (" + error->hint.text + ")");
        }
        const Outcome outcome = std::get<Expression>(compiled).evaluate(values, *this);
        return outcome ? toText(outcome.value(), *this) : "fault: " + outcome.fault().reason;
    }

    [[nodiscard]] std::optional<ObjectRef> find(std::string_view name) const override {
        const auto found = std::ranges::find(objects, name, &Object::name);
        if (found == objects.end()) {
            return std::nullopt;
        }
        return ObjectRef{ObjectId(static_cast<std::size_t>(found - objects.begin())), found->kind};
    }
    [[nodiscard]] std::string_view nameOf(ObjectId object) const override {
        return objects[object.index()].name;
    }
    [[nodiscard]] Vec2 positionOf(ObjectId object) const override {
        return objects[object.index()].position;
    }

    [[nodiscard]] Outcome call(std::size_t builtin,
                               std::span<const Value> arguments) const override {
        const std::string& name = builtins[builtin].name;
        const auto at = [&](std::size_t index) {
            return convert(arguments[index], {TypeKind::Position}, *this).value().position();
        };
        if (name == "self" || name == "unit") {
            return convert(name == "self" ? "A11" : "Squad", builtins[builtin].result, *this);
        }
        if (name == "event") {
            return fromJson(event_[arguments[0].text().view()], {}, *this);
        }
        if (name == "position") {
            return Value(at(0));
        }
        if (name == "distance") {
            return Value(glm::distance(at(0), at(1)));
        }
        return Value(name == "time" ? 12.5 : 0.75);
    }

private:
    void declare(const std::string& name, std::string_view type, std::string_view literal) {
        slots.push_back({name, parseType(type).value_or(Type{})});
        values.push_back(fromJson(json(literal), slots.back().type, *this).value());
    }

    Json event_ = json(R"({"count": 1, "who": "Squad", "at": [1, 2], "urgent": true})");
};

} // namespace sandtable
