#include "model/tree_format.h"

#include "model/states_format.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

Node readNodeAt(std::size_t depth, const Json& json, const std::string& file,
                Diagnostics& diagnostics) {
    ObjectReader reader(json, "a node", file, diagnostics);
    Node node;
    node.at = json.at;
    node.id = reader.text("id");
    reader.setSubject(node.id);
    if (node.id.find('/') != std::string::npos) {
        reader.error(json["id"].at, fmt::format("the id '{}' must not contain '/'", node.id));
    }
    node.type = reader.requiredText("type");
    node.name = reader.text("name");
    node.comment = reader.text("comment");
    node.doctrine = reader.text("doctrine");
    node.disabled = reader.flag("disabled");
    node.args = reader.object("args");
    node.out = reader.object("out");
    const Json::Array& children = reader.list("children");
    if (depth == maxTreeDepth && !children.empty()) {
        reader.error(json.at, fmt::format("the tree is more than {} levels deep", maxTreeDepth),
                     "move part of it to a Subtree");
    } else {
        node.children.reserve(children.size());
        for (const Json& child : children) {
            node.children.push_back(readNodeAt(depth + 1, child, file, diagnostics));
        }
    }
    node.unknown = reader.unknown();
    node.order = reader.order();
    return node;
}

Json writeNode(const Node& node, bool withDerivedIds);

Json writeNodes(const std::vector<Node>& nodes, bool withDerivedIds) {
    Json::Array items;
    items.reserve(nodes.size());
    for (const Node& node : nodes) {
        items.push_back(writeNode(node, withDerivedIds));
    }
    return items;
}

Json writeNode(const Node& node, bool withDerivedIds) {
    ObjectWriter writer(node.order);
    if (withDerivedIds || writer.fileHad("id")) {
        writer.addIfSet("id", node.id);
    }
    writer.add("type", node.type);
    writer.addIfSet("name", node.name);
    writer.addIfSet("comment", node.comment);
    writer.addIfSet("doctrine", node.doctrine);
    writer.addIfSet("disabled", node.disabled);
    writer.addIfSet("args", node.args);
    writer.addIfSet("out", node.out);
    writer.addAll(node.unknown);
    writer.addIfSet("children", writeNodes(node.children, withDerivedIds));
    return writer.finish();
}

/// `true` stands for the behavior's own unit.
std::string readSharing(ObjectReader& reader) {
    const Json& shared = reader.any("shared");
    if (shared.isBool()) {
        return shared.boolean() ? "unit" : "";
    }
    if (!shared.isNull() && !shared.isString()) {
        reader.error(shared.at, fmt::format("'shared' cannot be {}", shared.kindName()),
                     R"(write true, or an echelon such as "squad")");
    }
    return shared.string();
}

Variable readVariable(const Json::Member& member, const std::string& file,
                      Diagnostics& diagnostics) {
    if (!member.value.isObject()) {
        diagnostics.error({file, member.value.at},
                          fmt::format("the variable '{}' must be declared by an object, not {}",
                                      member.key, member.value.kindName()),
                          R"(write, for example, {"type": "number", "default": 0})");
        return {.name = member.key};
    }
    ObjectReader reader(member.value, "a variable", file, diagnostics);
    return {.name = member.key,
            .type = reader.requiredText("type"),
            .initial = reader.any("default"),
            .input = reader.flag("input"),
            .output = reader.flag("output"),
            .shared = readSharing(reader),
            .help = reader.text("help"),
            .unknown = reader.unknown(),
            .at = member.at,
            .order = reader.order()};
}

Json writeVariable(const Variable& variable) {
    ObjectWriter writer(variable.order);
    writer.add("type", variable.type);
    if (variable.initial.isNull()) {
        writer.addIfSet("default", {});
    } else {
        writer.add("default", variable.initial);
    }
    writer.addIfSet("input", variable.input);
    writer.addIfSet("output", variable.output);
    const bool namesEchelon = !variable.shared.empty() && variable.shared != "unit";
    writer.addIfSet("shared",
                    namesEchelon ? Json(variable.shared) : Json(!variable.shared.empty()));
    writer.addIfSet("help", variable.help);
    writer.addAll(variable.unknown);
    return writer.finish();
}

void checkIds(const std::vector<const Node*>& nodes, ObjectReader& reader) {
    std::map<std::string_view, const Node*> seen;
    for (const Node* node : nodes) {
        const auto [first, isNew] = seen.emplace(node->id, node);
        if (!isNew && !node->id.empty()) {
            reader.error(node->at, fmt::format("two nodes have the id '{}'", node->id),
                         fmt::format("the other is on line {}; change or remove one of the ids",
                                     first->second->at.line));
        }
    }
}

std::vector<std::string> filesNamedBy(const std::vector<const Node*>& nodes) {
    std::vector<std::string> files;
    for (const Node* node : nodes) {
        if (const std::string& file = node->args["file"].string(); !file.empty()) {
            files.push_back(file);
        }
    }
    return files;
}

} // namespace

Node readNode(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    return readNodeAt(1, json, file, diagnostics);
}

Json toJson(const Node& node) {
    return writeNode(node, true);
}

std::vector<Variable> readVariables(const Json& json, const std::string& file,
                                    Diagnostics& diagnostics) {
    std::vector<Variable> variables;
    variables.reserve(json.members().size());
    for (const Json::Member& member : json.members()) {
        variables.push_back(readVariable(member, file, diagnostics));
    }
    return variables;
}

Json toJson(const std::vector<Variable>& variables) {
    Json::Object members;
    members.reserve(variables.size());
    for (const Variable& variable : variables) {
        members.push_back({variable.name, writeVariable(variable), {}});
    }
    return members;
}

std::map<NodeId, Vec2> readLayout(ObjectReader& reader) {
    std::map<NodeId, Vec2> layout;
    for (const Json::Member& member : reader.object("layout").members()) {
        const Json::Array& point = member.value.items();
        if (point.size() == 2 && point[0].isNumber() && point[1].isNumber()) {
            layout[member.key] = {point[0].number(), point[1].number()};
        } else {
            reader.error(member.value.at,
                         fmt::format("the layout of '{}' must be [x, y]", member.key));
        }
    }
    return layout;
}

Json writeLayout(const std::map<NodeId, Vec2>& layout) {
    Json::Object members;
    members.reserve(layout.size());
    for (const auto& [id, point] : layout) {
        members.push_back({id, Json::Array{point.x, point.y}, {}});
    }
    return members;
}

std::optional<Tree> readTree(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    ObjectReader reader(json, "a tree", file, diagnostics);
    reader.header();
    Tree tree;
    tree.name = reader.text("name");
    tree.description = reader.text("description");
    tree.doctrine = reader.text("doctrine");
    tree.assumptions = reader.text("assumptions");
    tree.variables = readVariables(reader.object("variables"), file, diagnostics);
    if (const Json& root = reader.object("root"); root.isObject()) {
        tree.root = readNode(root, file, diagnostics);
    }
    for (const Json& branch : reader.list("loose")) {
        tree.loose.push_back(readNode(branch, file, diagnostics));
    }
    tree.layout = readLayout(reader);
    tree.markup = readMarkup(reader, file, diagnostics);
    tree.unknown = reader.unknown();
    tree.order = reader.order();

    const std::vector<const Node*> nodes = nodesOf(tree);
    if (nodes.size() > maxTreeNodes) {
        reader.error(json.at, fmt::format("the tree has {} nodes; the limit is {}", nodes.size(),
                                          maxTreeNodes));
    }
    checkIds(nodes, reader);
    if (diagnostics.errorCount() > errorsBefore) {
        return std::nullopt;
    }
    tree.savesIds = std::ranges::none_of(nodes, [](const Node* node) { return node->id.empty(); });
    deriveMissingIds(tree);
    return tree;
}

Json toJson(const Tree& tree) {
    ObjectWriter writer(tree.order);
    writer.header(treeFormat);
    writer.addIfSet("name", tree.name);
    writer.addIfSet("description", tree.description);
    writer.addIfSet("doctrine", tree.doctrine);
    writer.addIfSet("assumptions", tree.assumptions);
    writer.addIfSet("variables", toJson(tree.variables));
    writer.addIfSet("root", tree.root ? writeNode(*tree.root, tree.savesIds) : Json());
    writer.addIfSet("loose", writeNodes(tree.loose, tree.savesIds));
    writer.addIfSet("layout", writeLayout(tree.layout));
    writeMarkup(tree.markup, writer);
    writer.addAll(tree.unknown);
    return tree.isNetwork ? spelledAsStates(writer.finish()) : writer.finish();
}

std::vector<std::string> referencesOf(const Node& branch) {
    return filesNamedBy(nodesOf(branch));
}

std::vector<std::string> referencesOf(const Tree& tree) {
    return filesNamedBy(nodesOf(tree));
}

} // namespace sandtable
