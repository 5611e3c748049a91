#include "tasks/argument_types.h"
#include "tasks/builtins/declaring.h"

#include <fmt/format.h>

namespace sandtable::builtins {
namespace {

Outcome readTime(const Viewpoint& view, Arguments /*none*/) {
    return Value(view.scenario.timeAt(view.world.tick));
}

Outcome readSelf(const Viewpoint& view, Arguments /*none*/) {
    return valueOf(view, view.self);
}

Outcome readUnit(const Viewpoint& view, Arguments /*none*/) {
    return valueOf(view, ownUnit(view));
}

Outcome readScene(const Viewpoint& view, Arguments name) {
    if (const Value* value = findField(view.world.sceneVariables, name[0].text().view())) {
        return *value;
    }
    return Fault{fmt::format("the scene has no variable '{}'", name[0].text().view())};
}

Outcome readEvent(const Viewpoint& view, Arguments name) {
    // An own task's order may be ended after its behavior is gone.
    if (view.behavior == nullptr) {
        return Fault{"there is no behavior to have taken a message"};
    }
    if (const Value* value = findField(view.behavior->event, name[0].text().view())) {
        return *value;
    }
    return Fault{fmt::format("the last message taken has no '{}'", name[0].text().view())};
}

} // namespace

std::vector<Builtin> names() {
    using enum Signature::Form;
    return {
        declare({Name, "time", {}, number, "Simulated seconds since the run began."}, anyTick,
                readTime),
        inBehaviors(declare({Name, "self", {}, entity, "The entity that runs this behavior.", true},
                            never, readSelf)),
        inBehaviors(declare(
            {Name,
             "unit",
             {},
             unit,
             "The unit whose behavior this is, or else the entity's own; None if it has none."},
            withCommand, readUnit)),
        declare({Namespace, "scene", {{"name", text}}, any, "One of the scene's variables."},
                {Signal::Intervention}, readScene),
        inBehaviors(
            declare({Namespace,
                     "event",
                     {{"name", text}},
                     any,
                     "The `sender`, or a field of the data, of the message that this behavior last "
                     "took."},
                    {Signal::InboxChanged}, readEvent)),
    };
}

} // namespace sandtable::builtins
