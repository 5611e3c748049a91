#pragma once

#include "tasks/builtin.h"

/// Shorthand for the tables of built-ins.
namespace sandtable::builtins {

using Arguments = std::span<const Value>;
using Reader = Outcome (*)(const Viewpoint&, Arguments);

inline constexpr Type any{TypeKind::Any};
inline constexpr Type boolean{TypeKind::Bool};
inline constexpr Type number{TypeKind::Number};
inline constexpr Type text{TypeKind::Text};
inline constexpr Type position{TypeKind::Position};
inline constexpr Type place{TypeKind::Place};
inline constexpr Type entity{TypeKind::Entity};
inline constexpr Type unit{TypeKind::Unit};
inline constexpr Type group{TypeKind::Group};
inline constexpr Type route{TypeKind::Route};
inline constexpr Type area{TypeKind::Area};

/// When a built-in's value can change.
struct Changes {
    Signals signals;
    bool polled = false;
};
inline const Changes never{};
inline const Changes anyTick{{}, true};
inline const Changes withCommand{Signal::UnitChanged};
inline const Changes withCarrying{Signal::CarryingChanged};

inline Builtin declare(Signature signature, const Changes& changes, Reader read) {
    return {std::move(signature), read, changes.signals, changes.polled};
}

inline Builtin function(const char* name, std::vector<Signature::Parameter> parameters, Type result,
                        const char* help, const Changes& changes, Reader read) {
    return declare({Signature::Form::Function, name, std::move(parameters), result, help}, changes,
                   read);
}

inline Builtin property(Type owner, const char* name, Type result, const char* help,
                        const Changes& changes, Reader read) {
    return declare({Signature::Form::Property, name, {{toString(owner), owner}}, result, help},
                   changes, read);
}

inline Builtin inBehaviors(Builtin builtin) {
    builtin.needsBehavior = true;
    return builtin;
}

inline ObjectId idOf(const Value& object) {
    return object.object().id;
}

/// None for nobody.
inline Value valueOf(const Viewpoint& view, ObjectId object) {
    return object ? Value(view.scenario.refTo(object)) : Value();
}

inline Value listOf(const Viewpoint& view, std::span<const ObjectId> objects) {
    std::vector<Value> items;
    items.reserve(objects.size());
    for (const ObjectId object : objects) {
        items.push_back(valueOf(view, object));
    }
    return items;
}

std::vector<Builtin> ofBuildings();
std::vector<Builtin> ofContacts();
std::vector<Builtin> names();
std::vector<Builtin> ofEvents();
std::vector<Builtin> ofSharing();
std::vector<Builtin> ofEntities();
std::vector<Builtin> ofFireSupport();
std::vector<Builtin> ofUnits();
std::vector<Builtin> ofCommand();
std::vector<Builtin> ofVehicles();
std::vector<Builtin> ofPlaces();
std::vector<Builtin> ofFighters();
std::vector<Builtin> ofHumans();

} // namespace sandtable::builtins
