#include "tasks/catalog.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

void Catalog::add(NodeType type) {
    assert(find(type.type) == nullptr || find(type.type)->yieldsName);
    types_.push_back(std::move(type));
}

void Catalog::add(Builtin builtin) {
    signatures_.push_back(builtin.signature);
    builtins_.push_back(std::move(builtin));
}

void Catalog::addBroken(const std::string& type, Diagnostics problems) {
    broken_[type] = std::move(problems);
}

const Diagnostics* Catalog::problemsOf(const std::string& type) const {
    const auto found = broken_.find(type);
    return found != broken_.end() ? &found->second : nullptr;
}

bool Catalog::hasProjectTasks() const {
    return !broken_.empty() || std::ranges::any_of(types_, &NodeType::isFromProject);
}

Catalog Catalog::withoutProjectTasks() const {
    Catalog rest = *this;
    std::erase_if(rest.types_, [](const NodeType& type) { return type.isFromProject(); });
    rest.broken_.clear();
    return rest;
}

TaskId Catalog::idOf(std::string_view type) const {
    auto found = std::ranges::find(types_, type, &NodeType::type);
    if (found != types_.end() && found->yieldsName) {
        const auto own = std::ranges::find(found + 1, types_.end(), type, &NodeType::type);
        found = own != types_.end() ? own : found;
    }
    return found != types_.end() ? TaskId(static_cast<std::size_t>(found - types_.begin()))
                                 : TaskId();
}

const NodeType* Catalog::find(std::string_view type) const {
    const TaskId id = idOf(type);
    return id ? &(*this)[id] : nullptr;
}

} // namespace sandtable
