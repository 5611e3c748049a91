#include "model/state_edit.h"

#include "model/document.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

std::vector<std::pair<const Node*, const Node*>> transitionsOf(const Node& network) {
    std::vector<std::pair<const Node*, const Node*>> found;
    for (const Node& child : network.children) {
        if (child.type == transitionType) {
            found.emplace_back(&child, &network);
        }
        for (const Node& inner : child.children) {
            if (child.type == stateType && inner.type == transitionType) {
                found.emplace_back(&inner, &child);
            }
        }
    }
    return found;
}

const Node* stateNamed(const Node& network, std::string_view name) {
    const auto found = std::ranges::find_if(network.children, [name](const Node& child) {
        return child.type == stateType && child.name == name;
    });
    return found != network.children.end() && !name.empty() ? &*found : nullptr;
}

std::vector<const Node*> transitionsTo(const Tree& tree, const NodeId& state) {
    std::vector<const Node*> found;
    const Node* network = parentOf(tree, state);
    if (network != nullptr && network->type == statesType) {
        for (const auto& [way, from] : transitionsOf(*network)) {
            if (const Node* target = stateNamed(*network, way->args["to"].string());
                target != nullptr && target->id == state) {
                found.push_back(way);
            }
        }
    }
    return found;
}

Edit renaming(const Tree& tree, const NodeId& node, const std::string& name) {
    Edit edit(SetNodeName{node, name});
    // A name that is empty or taken is an error, and the transitions wait for it to be mended.
    for (const Node* way : transitionsTo(tree, node)) {
        if (!name.empty() && stateNamed(*parentOf(tree, node), name) == nullptr) {
            edit.changes.emplace_back(SetArgument{way->id, "to", name});
        }
    }
    return edit;
}

Node asPartOfNetwork(Node branch, std::set<std::string>& taken) {
    if (branch.type == transitionType) {
        return branch;
    }
    if (branch.type != stateType) {
        const std::string& file = branch.args["file"].string();
        std::string name = !branch.name.empty() ? branch.name
                           : file.empty()       ? branch.type
                                                : stemOf(file);
        branch = {.type = std::string(stateType), .name = std::move(name), .children = {branch}};
    }
    const std::string wanted = branch.name.empty() ? "State" : branch.name;
    branch.name = wanted;
    for (int number = 2; !taken.insert(branch.name).second; ++number) {
        branch.name = fmt::format("{} {}", wanted, number);
    }
    return branch;
}

} // namespace sandtable
