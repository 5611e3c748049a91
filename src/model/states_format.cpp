#include "model/states_format.h"

#include "model/tree_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::string_view startId = "start";
constexpr std::array<std::string_view, 6> transitionArguments{"to",   "ends",     "after",
                                                              "when", "priority", "interrupts"};
/// Keys of a node that a state or a transition spells otherwise.
constexpr std::array<std::string_view, 4> keysOfNodesAlone{"type", "args", "out", "children"};

Json placedAt(Json value, TextPosition at) {
    value.at = at;
    return value;
}

/// Rewrites a network's JSON as that of a tree. Every value keeps its place in the file.
class StatesReader {
public:
    StatesReader(const std::string& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics) {}

    Json asTree(const Json& network) {
        ObjectReader keys(network, "a state network", file_, diagnostics_);
        Json root = keys.object("start");
        if (root.isNull()) {
            root = placedAt(Json::Object{{"id", startId}}, network["states"].at);
        }
        root.set("type", statesType);
        Json children = Json::Array{};
        for (const Json& state : keys.list("states")) {
            children.push(asState(state));
        }
        addTransitions(keys, children);
        root.set("children", std::move(children));

        Json tree = placedAt(Json::Object{}, network.at);
        for (const Json::Member& member : network.members()) {
            if (member.key == "states") {
                tree.set("root", root);
            } else if (member.key == "root") {
                keys.error(member.at, "a state network has 'states' or a 'root', and not both");
            } else if (member.key != "start" && member.key != "transitions") {
                tree.editMembers().push_back(member);
            }
        }
        return tree;
    }

private:
    Json asState(const Json& state) {
        ObjectReader keys(state, "a state", file_, diagnostics_);
        Json children = Json::Array{};
        if (const Json& run = keys.any("run"); run.isObject()) {
            children.push(run);
        } else if (!run.isNull()) {
            keys.error(run.at, fmt::format("'run' must be a node, not {}", run.kindName()),
                       R"(write {"type": "Subtree", "args": {"file": "patrol.tree.json"}})");
        }
        addTransitions(keys, children);
        return asNode(stateType, state.at, keys, {}, std::move(children));
    }

    void addTransitions(ObjectReader& holder, Json& children) {
        for (const Json& transition : holder.list("transitions")) {
            ObjectReader keys(transition, "a transition", file_, diagnostics_);
            Json arguments;
            for (const std::string_view name : transitionArguments) {
                keys.any(name);
            }
            for (const Json::Member& member : transition.members()) {
                if (std::ranges::count(transitionArguments, member.key) > 0) {
                    arguments.editMembers().push_back(member);
                }
            }
            const Json& test = keys.object("if");
            children.push(asNode(transitionType, transition.at, keys, std::move(arguments),
                                 test.isNull() ? Json() : Json(Json::Array{test})));
        }
    }

    /// The keys that have not been taken yet, such as the name, are the node's own.
    static Json asNode(std::string_view type, TextPosition at, ObjectReader& keys, Json arguments,
                       Json children) {
        Json node = placedAt(keys.rest(), at);
        for (const Json::Member& member : node.members()) {
            if (std::ranges::count(keysOfNodesAlone, member.key) > 0) {
                keys.error(member.at,
                           fmt::format("a {} has no '{}' in this file", type, member.key),
                           type == stateType ? "what a state does goes under 'run'"
                                             : "a node that tests something goes under 'if'");
            }
        }
        node.set("type", type);
        node.set("args", std::move(arguments));
        node.set("children", std::move(children));
        return node;
    }

    const std::string& file_;
    Diagnostics& diagnostics_;
};

bool isOfType(const Json& node, std::string_view type) {
    return node["type"].string() == type;
}

bool isTransition(const Json& node) {
    return isOfType(node, transitionType);
}

bool isPlainTransition(const Json& node) {
    const auto isKnown = [](const Json::Member& argument) {
        return std::ranges::count(transitionArguments, argument.key) > 0;
    };
    const auto isTaken = [&](const Json::Member& key) { return isKnown(key) || key.key == "if"; };
    return isTransition(node) && node["children"].items().size() <= 1 && node["out"].isNull() &&
           std::ranges::all_of(node["args"].members(), isKnown) &&
           std::ranges::none_of(node.members(), isTaken);
}

bool isPlainState(const Json& node) {
    const Json::Array& children = node["children"].items();
    const auto others = std::ranges::count_if(children, std::not_fn(isTransition));
    return isOfType(node, stateType) && node["args"].members().empty() && node["out"].isNull() &&
           !node.find("run") && !node.find("transitions") && others <= 1 &&
           std::ranges::count_if(children, isPlainTransition) + others == std::ssize(children);
}

/// What is left of a node without its type, arguments and children.
Json labelsOf(Json node) {
    for (const std::string_view key : keysOfNodesAlone) {
        node.erase(key);
    }
    return node;
}

void spellTransitions(const Json& holder, Json& spelled) {
    Json transitions;
    for (const Json& node : holder["children"].items()) {
        if (!isTransition(node)) {
            continue;
        }
        Json transition = labelsOf(node);
        std::ranges::copy(node["args"].members(), std::back_inserter(transition.editMembers()));
        for (const Json& test : node["children"].items()) {
            transition.set("if", test);
        }
        transitions.push(std::move(transition));
    }
    if (!transitions.isNull()) {
        spelled.set("transitions", std::move(transitions));
    }
}

Json spellStates(const Json& root) {
    Json states = Json::Array{};
    for (const Json& node : root["children"].items()) {
        if (isTransition(node)) {
            continue;
        }
        Json state = labelsOf(node);
        for (const Json& child : node["children"].items()) {
            if (!isTransition(child)) {
                state.set("run", child);
            }
        }
        spellTransitions(node, state);
        states.push(std::move(state));
    }
    return states;
}

} // namespace

std::optional<Tree> readStates(const Json& json, const std::string& file,
                               Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const bool hasStates = json.find("states") != nullptr;
    const Json spelled = hasStates ? StatesReader(file, diagnostics).asTree(json) : json;
    std::optional<Tree> tree =
        diagnostics.errorCount() == errors ? readTree(spelled, file, diagnostics) : std::nullopt;
    if (tree) {
        tree->isNetwork = true;
    }
    return tree;
}

Json spelledAsStates(Json tree) {
    tree.set("format", statesFormat);
    const Json& root = tree["root"];
    const auto isPlain = [](const Json& node) {
        return isPlainState(node) || isPlainTransition(node);
    };
    if (!isOfType(root, statesType) || !root["args"].members().empty() || !root["out"].isNull() ||
        !std::ranges::all_of(root["children"].items(), isPlain)) {
        return tree;
    }
    Json network;
    for (const Json::Member& member : tree.members()) {
        if (member.key != "root") {
            network.set(member.key, member.value);
            continue;
        }
        if (Json start = labelsOf(root); start != Json(Json::Object{{"id", startId}})) {
            network.set("start", std::move(start));
        }
        network.set("states", spellStates(root));
        spellTransitions(root, network);
    }
    return network;
}

Tree newStateNetwork(std::string name) {
    const Node first{.id = "n2", .type = std::string(stateType), .name = "Idle"};
    return {
        .name = std::move(name),
        .root =
            Node{.id = std::string(startId), .type = std::string(statesType), .children = {first}},
        .isNetwork = true};
}

} // namespace sandtable
