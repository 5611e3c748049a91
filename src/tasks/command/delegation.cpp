#include "tasks/command/delegation.h"

#include "world/command_chain.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {

std::vector<ObjectId> Delegation::recipients(const Viewpoint& view) const {
    std::vector<ObjectId> all;
    std::set<ObjectId> seen;
    for (const Value& item : to.value.items()) {
        const ObjectRef named = item.object();
        const bool expands = named.kind == TypeKind::Unit && inUnit == UnitRule::Everyone;
        std::ranges::copy_if(
            expands ? peopleOf(view.scenario, view.world, named.id) : std::vector{named.id},
            std::back_inserter(all), [&](ObjectId id) { return seen.insert(id).second; });
    }
    return all;
}

std::optional<Fault> Delegation::obstacle(const Viewpoint& view) const {
    const std::vector<ObjectId> all = recipients(view);
    if (std::ranges::none_of(all, [&](ObjectId id) { return isInAction(view, id); })) {
        return Fault{"nobody that it names is in action"};
    }
    for (const Field& list : each) {
        const std::size_t items = list.value.isList() ? list.value.items().size() : 0;
        if (items < all.size()) {
            return Fault{fmt::format("'{}' has values for only {} of {} recipients",
                                     list.name.view(), items, all.size())};
        }
    }
    return std::nullopt;
}

std::optional<Fault> Delegation::give(Performer& self, bool awaited) const {
    const Viewpoint view = self.host().view();
    std::optional<Fault> first = obstacle(view);
    const std::vector<ObjectId> all = first ? std::vector<ObjectId>() : recipients(view);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!isInAction(view, all[i])) {
            continue;
        }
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

ObjectId runnerFor(const Viewpoint& view, ObjectId recipient) {
    return view.scenario[recipient].kind == ObjectKind::Unit
               ? commanderOf(view.scenario, view.world, recipient)
               : recipient;
}

bool isInAction(const Viewpoint& view, ObjectId recipient) {
    const ObjectId runner = runnerFor(view, recipient);
    return runner && isPresent(view.world, runner);
}

Progress progressOf(const Performer& self, ObjectId recipient, const Behavior* behavior) {
    const std::string& name = self.scenario()[recipient].name;
    if (behavior != nullptr && behavior->status == Status::Success) {
        return Progress::done();
    }
    if (!isInAction(self.host().view(), recipient)) {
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
