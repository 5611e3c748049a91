#pragma once

#include "core/geometry.h"
#include "core/json.h"
#include "model/key_order.h"
#include "model/markup.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::size_t maxTreeNodes = 20'000;
inline constexpr std::size_t maxTreeDepth = 200;

/// Unique in its file, and free of `/`, which joins the ids of a running node's address.
using NodeId = std::string;

/// A type name and raw arguments. What they mean is the catalog's business.
struct Node {
    NodeId id; ///< Always set: where the file gives none, it derives from the node's position.
    std::string type;
    std::string name;
    std::string comment;
    std::string doctrine;  ///< The manual and paragraph that it follows.
    bool disabled = false; ///< Its branch is saved and drawn, but left out of what runs.
    Json args;             ///< An object, or null.
    Json out;              ///< Results to variable names: an object, or null.
    std::vector<Node> children;
    Json unknown; ///< Keys that this release does not know, kept for saving.
    TextPosition at;
    KeyOrder order;

    bool operator==(const Node&) const = default;
};

/// Begins the type of a node that an import has kept, though nothing here can run it.
inline constexpr std::string_view keptTypePrefix = "btcpp:";

/// What such a node was in its file. Nothing for any other node.
inline std::optional<std::string_view> keptElementOf(const Node& node) {
    return node.type.starts_with(keptTypePrefix)
               ? std::optional(std::string_view(node.type).substr(keptTypePrefix.size()))
               : std::nullopt;
}

struct Variable {
    std::string name;
    std::string type;
    Json initial; ///< The file's "default". Null is None.
    bool input = false;
    bool output = false;
    /// Empty unless units hold it: then "unit" for the behavior's own, or an echelon.
    std::string shared;
    std::string help;
    Json unknown;
    TextPosition at;
    KeyOrder order;

    bool operator==(const Variable&) const = default;
};

/// A `*.tree.json` or `*.states.json` document.
struct Tree {
    std::string name;
    std::string description;
    std::string doctrine; ///< The manual and paragraph that it follows.
    std::string assumptions;
    std::vector<Variable> variables;
    std::optional<Node> root;
    std::vector<Node> loose;       ///< Branches not yet connected. They are saved but never run.
    std::map<NodeId, Vec2> layout; ///< Where the user put nodes; the others are laid out.
    Markup markup;
    Json unknown;
    /// False while ids that the file left out can still be derived from their nodes' positions.
    bool savesIds = true;
    bool isNetwork = false; ///< Whether its file spells it as states and transitions.
    KeyOrder order;

    bool operator==(const Tree&) const = default;
};

} // namespace sandtable
