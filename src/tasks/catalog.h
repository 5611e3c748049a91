#pragma once

#include "tasks/builtin.h"
#include "tasks/node_type.h"

#include <deque>
#include <map>
#include <memory>

namespace sandtable {

/// The node types and built-ins that documents may use.
class Catalog {
public:
    /// The type's name must be new, or that of a type which yields it.
    void add(NodeType type);
    void add(Builtin builtin);

    /// Notes a task file that gives no type, so that the nodes that use it can say why.
    void addBroken(const std::string& type, Diagnostics problems);
    /// Null unless the type is broken.
    [[nodiscard]] const Diagnostics* problemsOf(const std::string& type) const;
    [[nodiscard]] const std::map<std::string, Diagnostics>& broken() const { return broken_; }

    [[nodiscard]] bool hasProjectTasks() const;
    [[nodiscard]] Catalog withoutProjectTasks() const;

    /// Nothing if there is no such type.
    [[nodiscard]] TaskId idOf(std::string_view type) const;
    [[nodiscard]] const NodeType* find(std::string_view type) const;
    const NodeType& operator[](TaskId id) const { return types_[id.index()]; }

    /// Family by family.
    [[nodiscard]] const std::deque<NodeType>& types() const { return types_; }

    /// These two run in parallel.
    [[nodiscard]] std::span<const Builtin> builtins() const { return builtins_; }
    [[nodiscard]] std::span<const Signature> signatures() const { return signatures_; }

private:
    std::deque<NodeType> types_;
    std::vector<Builtin> builtins_;
    std::vector<Signature> signatures_;
    std::map<std::string, Diagnostics> broken_;
};

/// Everything that Sandtable ships. Add to it before sharing it.
std::shared_ptr<Catalog> standardCatalog();

} // namespace sandtable
