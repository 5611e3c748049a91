#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

/// Whether anyone in the first group has a contact on anyone in the second.
template <bool MustBeInSight>
Outcome readHasContact(const Viewpoint& view, Arguments groups) {
    const std::vector<ObjectId> targets = entitiesOf(view.scenario, view.world, groups[1]);
    const auto counts = [&targets](const Contact& contact) {
        return (contact.inSight || !MustBeInSight) && std::ranges::count(targets, contact.who) > 0;
    };
    return Value(
        std::ranges::any_of(entitiesOf(view.scenario, view.world, groups[0]), [&](ObjectId id) {
            return std::ranges::any_of(view.world.awareness(id).contacts, counts);
        }));
}

template <bool MustBeInSight>
Outcome readContacts(const Viewpoint& view, Arguments it) {
    std::vector<Value> enemies;
    for (const Contact& contact : view.world.awareness(idOf(it[0])).contacts) {
        if (contact.inSight || !MustBeInSight) {
            enemies.push_back(valueOf(view, contact.who));
        }
    }
    return Value(std::move(enemies));
}

const Contact* contactIn(const Viewpoint& view, Arguments pair) {
    return view.world.awareness(idOf(pair[0])).findContact(idOf(pair[1]));
}

Outcome readLastKnown(const Viewpoint& view, Arguments pair) {
    const Contact* contact = contactIn(view, pair);
    return contact != nullptr ? Value(contact->position) : Value();
}

Outcome readContactAge(const Viewpoint& view, Arguments pair) {
    const Contact* contact = contactIn(view, pair);
    if (contact == nullptr) {
        return Value();
    }
    return Value(contact->inSight ? 0 : view.scenario.timeAt(view.world.tick - contact->knownAt));
}

Outcome readStance(const Viewpoint& view, Arguments it) {
    const Stance stance = view.world.body(idOf(it[0])).stance;
    return Value(Text(stanceNames()[static_cast<std::size_t>(stance)]));
}

} // namespace

std::vector<Builtin> ofContacts() {
    // Signals reach only the entity that they concern, and these may ask about any.
    return {
        property(entity, "stance", text, "standing, crouching, prone or hidden.", anyTick,
                 readStance),
        property(entity, "look", number, "The heading of its eyes.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(view.world.awareness(idOf(it[0])).look);
                 }),
        property(entity, "enemies_in_sight", {TypeKind::Entity, true},
                 "Those that it saw at its last look, in order of name.", anyTick,
                 readContacts<true>),
        property(entity, "contacts", {TypeKind::Entity, true},
                 "The enemies that it sees or remembers, in order of name.", anyTick,
                 readContacts<false>),
        function("sees", {{"who", group}, {"enemy", group}}, boolean,
                 "Whether anyone in the first group sees anyone in the second.", anyTick,
                 readHasContact<true>),
        function("knows_of", {{"who", group}, {"enemy", group}}, boolean,
                 "The same, or remembers them.", anyTick, readHasContact<false>),
        function("last_known", {{"who", entity}, {"enemy", entity}}, position,
                 "Where someone last knew an enemy to be. It has no value unless `knows_of` holds.",
                 anyTick, readLastKnown),
        function("contact_age", {{"who", entity}, {"enemy", entity}}, number,
                 "How many seconds ago that was.", anyTick, readContactAge),
    };
}

} // namespace sandtable::builtins
