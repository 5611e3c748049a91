#pragma once

#include "model/tree.h"

#include <cstdint>
#include <limits>
#include <set>

namespace sandtable {

/// A rank past the end of any list.
inline constexpr std::size_t lastRank = std::numeric_limits<std::size_t>::max();

/// Where a branch hangs, or is to hang. Ranks count from 0.
struct NodePlace {
    enum class Kind : std::uint8_t { Child, Root, Loose };

    Kind kind = Kind::Loose;
    NodeId parent;
    std::size_t rank = lastRank;

    static NodePlace under(NodeId parent, std::size_t rank = lastRank) {
        return {Kind::Child, std::move(parent), rank};
    }
    static NodePlace root() { return {Kind::Root, {}, 0}; }
    static NodePlace loose(std::size_t rank = lastRank) { return {Kind::Loose, {}, rank}; }

    bool operator==(const NodePlace&) const = default;
};

// Every query covers the loose branches too, and gives null or nothing for an unknown id.
const Node* findNode(const Node& branch, std::string_view id);
const Node* findNode(const Tree& tree, std::string_view id);
Node* findNode(Tree& tree, std::string_view id);
const Node* parentOf(const Tree& tree, std::string_view id);
std::optional<NodePlace> placeOf(const Tree& tree, std::string_view id);
const Variable* findVariable(const Tree& tree, std::string_view name);

/// Parents before their children; the root's branch, then the loose ones.
std::vector<const Node*> nodesOf(const Node& branch);
std::vector<const Node*> nodesOf(const Tree& tree);

/// Hands out ids that a tree does not have, each once.
class FreshIds {
public:
    explicit FreshIds(const Tree& tree);

    NodeId next();

private:
    std::set<NodeId> taken_;
    std::size_t count_ = 0;
};

/// For a single new node. To add several in one edit, share a FreshIds.
NodeId freshId(const Tree& tree);

/// A deep copy for pasting. `renamed`, if given, gains the new id of each old one.
Node copyWithNewIds(const Node& branch, FreshIds& ids, std::map<NodeId, NodeId>* renamed = nullptr);

/// Names the nodes that have no id `n1`, `n2`... by their position in `nodesOf`.
void deriveMissingIds(Tree& tree);

} // namespace sandtable
