#include "tasks/command/delegation.h"

#include "world/command_chain.h"

#include <fmt/format.h>

namespace sandtable {

std::vector<ObjectId> Delegation::recipients(const Performer& self) const {
    if (inUnit == UnitRule::Everyone) {
        return entitiesOf(self.scenario(), self.world(), to.value);
    }
    std::vector<ObjectId> named;
    for (const Value& item : to.value.items()) {
        named.push_back(item.object().id);
    }
    return named;
}

std::optional<Fault> Delegation::give(Performer& self, bool awaited) const {
    const std::vector<ObjectId> all = recipients(self);
    for (const Field& list : each) {
        const std::size_t items = list.value.isList() ? list.value.items().size() : 0;
        if (items < all.size()) {
            return Fault{fmt::format("'{}' has {} values for {} recipients", list.name.view(),
                                     items, all.size())};
        }
    }
    std::optional<Fault> first;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Fields own = inputs;
        for (const Field& list : each) {
            own.push_back({list.name, list.value.items()[i]});
        }
        auto fault = self.giveBehavior({all[i], file, std::move(own), priority, awaited});
        if (!first) {
            first = std::move(fault);
        }
    }
    return first;
}

ObjectId runnerFor(const Performer& self, ObjectId recipient) {
    return self.scenario()[recipient].kind == ObjectKind::Unit
               ? commanderOf(self.scenario(), self.world(), recipient)
               : recipient;
}

Progress progressOf(const Performer& self, ObjectId recipient, const Behavior* behavior) {
    const std::string& name = self.scenario()[recipient].name;
    if (behavior != nullptr && behavior->status == Status::Success) {
        return Progress::done();
    }
    if (const ObjectId runner = runnerFor(self, recipient);
        !runner || !isPresent(self.world(), runner)) {
        return Progress::failed(name + " is out of action");
    }
    if (behavior == nullptr) {
        return Progress::failed(name + " does not have that behavior");
    }
    if (behavior->status == Status::Failure) {
        return Progress::failed(fmt::format("{} did not complete {}", name, behavior->name.view()));
    }
    return Progress::running();
}

Progress both(Progress one, Progress other) {
    const bool otherDecides = one.status == Status::Success ||
                              (one.status == Status::Running && other.status == Status::Failure);
    return otherDecides ? std::move(other) : std::move(one);
}

} // namespace sandtable
