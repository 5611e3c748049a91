#include "tasks/world_host.h"

#include "world/command_chain.h"

namespace sandtable {

std::optional<ObjectRef> WorldHost::find(std::string_view name) const {
    const ObjectId object = view_.scenario.find(name);
    return object ? std::optional(view_.scenario.refTo(object)) : std::nullopt;
}

std::string_view WorldHost::nameOf(ObjectId object) const {
    return view_.scenario[object].name;
}

Vec2 WorldHost::positionOf(ObjectId object) const {
    return sandtable::positionOf(view_.scenario, view_.world, object);
}

std::optional<Vec2> WorldHost::locate(std::string_view typed) const {
    return view_.scenario.earth ? view_.scenario.earth->locate(typed) : std::nullopt;
}

Outcome WorldHost::call(std::size_t builtin, std::span<const Value> arguments) const {
    return catalog_.builtins()[builtin].read(view_, arguments);
}

} // namespace sandtable
