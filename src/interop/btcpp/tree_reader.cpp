#include "interop/btcpp/tree_reader.h"

#include "interop/btcpp/origin.h"
#include "interop/btcpp/script_reading.h"
#include "interop/btcpp/standard_nodes.h"
#include "interop/btcpp/tree_writer.h"

#include <algorithm>
#include <utility>

namespace sandtable::btcpp {
namespace {

/// A vendor's own element has a prefix.
bool standsForANode(pugi::xml_node xml) {
    return xml.type() == pugi::node_element &&
           std::string_view(xml.name()).find(':') == std::string_view::npos;
}

Node above(const char* type, std::vector<Node> children) {
    return {.type = type, .children = std::move(children)};
}

/// Throws Untranslatable if the built-in node that is meant has yielded its name to an own task.
void requireBuiltIn(const Node& node, const Catalog& catalog) {
    if (const NodeType* type = catalog.find(node.type); type != nullptr && type->origin) {
        throw Untranslatable(fmt::format(
            "your own task {} hides the built-in node, so rename that task and import again",
            node.type));
    }
}

} // namespace

Element::Element(pugi::xml_node node) : node_(node), id_(node.name()), taken_{"name"} {
    constexpr std::array general{"Action", "Condition", "Control", "Decorator"};
    if (std::ranges::count(general, id_) > 0 && !valueOf(node, "ID").empty()) {
        id_ = need("ID");
    }
}

std::optional<std::string> Element::take(const std::string& attribute) {
    if (node_.attribute(attribute.c_str()).empty()) {
        return std::nullopt;
    }
    taken_.insert(attribute);
    return valueOf(node_, attribute.c_str());
}

std::string Element::need(const std::string& attribute) {
    std::string value = take(attribute).value_or("");
    if (trimmed(value).empty()) {
        throw Untranslatable(fmt::format("it has no '{}'", attribute));
    }
    return value;
}

std::vector<std::string> Element::ports() const {
    std::vector<std::string> names = rest();
    std::erase_if(names, [](const std::string& name) {
        return name.starts_with('_') || name.find(':') != std::string::npos;
    });
    return names;
}

std::vector<std::string> Element::rest() const {
    std::vector<std::string> names;
    for (const pugi::xml_attribute attribute : node_.attributes()) {
        if (!taken_.contains(attribute.name())) {
            names.emplace_back(attribute.name());
        }
    }
    return names;
}

TreeReader::TreeReader(const Shelf& shelf, SourceTree& source, Diagnostics& diagnostics)
    : shelf_(shelf),
      source_(source),
      blackboard_(*source.blackboard),
      types_(blackboard_.types()),
      diagnostics_(diagnostics) {}

Tree TreeReader::read() {
    Tree tree{.name = source_.id};
    Json rest;
    std::vector<Reading> roots = readChildren(source_.element, true, rest);
    const Location where = source_.xml->placeOf(source_.element);
    if (roots.empty()) {
        diagnostics_.warning(where, fmt::format("the tree '{}' is empty", source_.id));
    } else if (roots.size() > 1) {
        diagnostics_.error(where,
                           fmt::format("the tree '{}' has {} roots", source_.id, roots.size()),
                           "put them under a Sequence");
    } else {
        source_.maySkip = roots.front().maySkip;
        tree.root = std::move(roots.front().node);
    }
    for (const Blackboard::Entry& entry : blackboard_.entries()) {
        const auto isCapital = [](char letter) {
            return (letter >= 'A' && letter <= 'Z') || letter == '_';
        };
        if (entry.isRead && !entry.isWritten && !entry.isPassedIn && !entry.declared &&
            std::ranges::all_of(entry.key, isCapital)) {
            diagnostics_.warning(
                where,
                fmt::format("if {} is an enum of your program's, its value is not known here",
                            entry.key),
                "it becomes an input: give that a default");
        }
    }
    noteOrigin(tree, "id", valueOf(source_.element, "ID"));
    noteOrigin(tree, "format", source_.xml->format());
    for (const auto& [key, value] : {std::pair("tasks", tasks_), std::pair("inside", rest)}) {
        if (!value.isNull()) {
            noteOrigin(tree, key, value);
        }
    }
    return tree;
}

std::vector<TreeReader::Reading> TreeReader::readChildren(pugi::xml_node element, bool skipSucceeds,
                                                          Json& rest) {
    std::vector<Reading> children;
    for (const pugi::xml_node child : element.children()) {
        if (standsForANode(child)) {
            children.push_back(readElement(child, std::exchange(rest, {}), skipSucceeds));
        } else {
            rest.push(markupOf(child));
        }
    }
    return children;
}

TreeReader::Reading TreeReader::readElement(pugi::xml_node xml, const Json& before,
                                            bool skipSucceeds) {
    Element element(xml);
    Reading reading;
    try {
        reading = meaningOf(element, skipSucceeds);
    } catch (const Untranslatable& cause) {
        element = Element(xml);
        reading = {kept(element, cause.what())};
    }
    Node& node = reading.node;
    node.at = source_.xml->placeOf(xml).position;
    node.name = valueOf(xml, "name");

    Json inside;
    if (isLeaf(element)) {
        std::ranges::for_each(xml.children(),
                              [&inside](pugi::xml_node child) { inside.push(markupOf(child)); });
    } else {
        std::vector<Reading> children =
            readChildren(xml, skipSucceedsUnder(node.type, skipSucceeds), inside);
        followSkips(reading, children, skipSucceeds);
        std::ranges::transform(children, std::back_inserter(node.children),
                               [](Reading& child) { return std::move(child.node); });
    }

    constexpr std::array deciding{"_successIf", "_failureIf"};
    constexpr std::array skipping{"_while", "_skipIf"};
    constexpr std::array following{"_onSuccess", "_onFailure", "_post", "_onHalted"};
    const auto has = [xml](const char* attribute) {
        return !trimmed(xml.attribute(attribute).value()).empty();
    };
    Json attributes = Json::Object{};
    for (const pugi::xml_attribute attribute : xml.attributes()) {
        const std::string_view name = attribute.name();
        const bool isClause = std::ranges::count(deciding, name) +
                                  std::ranges::count(skipping, name) +
                                  std::ranges::count(following, name) >
                              0;
        if (isClause && has(attribute.name())) {
            element.take(attribute.name());
        } else {
            attributes.set(name, attribute.value());
        }
    }
    const std::vector<std::string> foreign = element.rest();
    noteOrigin(node, "tag", xml.name());
    noteOrigin(node, "attributes", std::move(attributes));
    for (const auto& [key, list] :
         {std::pair("foreign", Json(Json::Array(foreign.begin(), foreign.end()))),
          std::pair("before", before), std::pair("inside", inside)}) {
        if (!list.items().empty()) {
            noteOrigin(node, key, list);
        }
    }
    node.comment = commentFrom(originOf(node));

    // What follows a node also follows a precondition's answer, but not a skip.
    const bool isFollowed = std::ranges::any_of(following, has);
    if (isFollowed && (reading.maySkip || (std::ranges::any_of(deciding, has) &&
                                           std::ranges::any_of(skipping, has)))) {
        warn(node.at, fmt::format("here the conditions of {} may act otherwise when it is skipped",
                                  element.id()));
    }
    addPreconditions(reading, element, isFollowed ? deciding : skipping, skipSucceeds);
    addPostconditions(reading, element);
    addPreconditions(reading, element, isFollowed ? skipping : deciding, skipSucceeds);
    return reading;
}

bool TreeReader::isLeaf(const Element& element) const {
    constexpr std::array leaves{"Action",        "Condition",     "SubTree",
                                "SubTreePlus",   "Script",        "ScriptCondition",
                                "SetBlackboard", "AlwaysSuccess", "AlwaysFailure"};
    const auto model = shelf_.models.find(element.id());
    return std::ranges::count(leaves, std::string_view(element.node().name())) > 0 ||
           (model != shelf_.models.end() && model->second.isLeaf()) ||
           std::ranges::none_of(element.node().children(), standsForANode);
}

TreeReader::Reading TreeReader::meaningOf(Element& element, bool skipSucceeds) {
    const std::string& id = element.id();
    const auto model = shelf_.models.find(id);
    if (std::optional<Reading> reading = standard(element, skipSucceeds)) {
        requireBuiltIn(reading->node, shelf_.catalog);
        return std::move(*reading);
    }
    if (std::optional<Node> node = ours(element)) {
        return {std::move(*node)};
    }
    const bool isModeledLeaf = model != shelf_.models.end() && model->second.isLeaf();
    const bool isModeledTree = model != shelf_.models.end() && model->second.kind == "SubTree";
    if (!isLeaf(element) || (model != shelf_.models.end() && !isModeledLeaf && !isModeledTree)) {
        throw Untranslatable("it is a control node of your program's own");
    }
    if (!isModeledLeaf && (isModeledTree || (id == element.node().name() &&
                                             shelf_.treeNamed(id, false) != nullptr))) {
        return subtree(element, id, skipSucceeds);
    }
    return {placeholder(element)};
}

/// Warns where a skipped child would do more than let its parent go on.
void TreeReader::followSkips(Reading& parent, std::span<const Reading> children,
                             bool skipSucceeds) {
    const std::string& type = parent.node.type;
    if (std::ranges::none_of(children, &Reading::maySkip) || keptElementOf(parent.node)) {
        return;
    }
    const bool isChain = type == "Sequence" || type == "Selector" || type.starts_with("Reactive");
    const bool passesOn = type == "Inverter" || type == "Timeout" || type == "Delay" ||
                          type == "Precondition" || type == "Switch";
    const bool isSkipped = !isChain || std::ranges::all_of(children, &Reading::maySkip);
    bool isExact = passesOn;
    if (isChain || type.starts_with("Force")) {
        isExact =
            !isSkipped || skipSucceeds == (type == "ForceSuccess" || type.ends_with("Sequence"));
    }
    parent.maySkip = parent.maySkip || isSkipped;
    if (!isExact) {
        warn(parent.node.at,
             fmt::format("here a skipped child counts as a {} to this {}",
                         skipSucceedsUnder(type, skipSucceeds) ? "success" : "failure", type),
             "Sandtable has no SKIPPED, so check what this branch does then");
    }
}

void TreeReader::addPreconditions(Reading& reading, Element& element,
                                  std::span<const char* const> attributes, bool skipSucceeds) {
    for (const char* attribute : attributes) {
        const std::string_view name = attribute;
        wrap(reading.node, element, attribute, [&](const std::string& code) {
            const bool skips = name == "_skipIf" || name == "_while";
            Node gate{.type = "Precondition",
                      .args =
                          Json::Object{{"test", testFrom(code, name != "_while", blackboard_)}}};
            if (skips ? skipSucceeds : name == "_successIf") {
                gate.args.set("otherwise", "success");
            }
            if (name == "_while") {
                gate.args.set("every_tick", true);
            }
            reading.maySkip = reading.maySkip || skips;
            return gate;
        });
    }
}

void TreeReader::addPostconditions(Reading& reading, Element& element) {
    const auto script = [this](const std::string& code) {
        return assignmentsFrom(code, blackboard_);
    };
    wrap(reading.node, element, "_onSuccess",
         [&](const std::string& code) { return above("Sequence", {script(code)}); });
    wrap(reading.node, element, "_onFailure",
         [&](const std::string& code) { return above("TryCatch", {script(code)}); });
    wrap(reading.node, element, "_post", [&](const std::string& code) {
        return above("IfThenElse", {script(code), above("ForceFailure", {script(code)})});
    });
    wrap(reading.node, element, "_onHalted",
         [](const std::string&) -> Node { throw Untranslatable("nothing here runs on a halt"); });
}

/// If the element has that attribute, the node becomes the first child of what `make` gives.
void TreeReader::wrap(Node& node, Element& element, const char* attribute,
                      const std::function<Node(const std::string&)>& make) {
    const std::string code = valueOf(element.node(), attribute);
    if (trimmed(code).empty()) {
        return;
    }
    Node wrapper;
    try {
        wrapper = make(code);
        requireBuiltIn(wrapper, shelf_.catalog);
    } catch (const Untranslatable& cause) {
        warn(node.at, fmt::format("the {} of {} is kept, but cannot run here: {}", attribute,
                                  element.id(), cause.what()));
        wrapper = {.type = std::string(keptTypePrefix) + attribute,
                   .args = Json::Object{{"code", code}}};
    }
    wrapper.at = node.at;
    noteOrigin(wrapper, "attribute", attribute);
    noteOrigin(wrapper, "text", element.node().attribute(attribute).value());
    wrapper.children.insert(wrapper.children.begin(), std::move(node));
    node = std::move(wrapper);
}

Node TreeReader::kept(Element& element, const std::string& cause) {
    warn(source_.xml->placeOf(element.node()).position,
         fmt::format("{} is kept, but cannot run here: {}", element.id(), cause));
    Node node{.type = std::string(keptTypePrefix) + element.id()};
    for (const std::string& port : element.ports()) {
        node.args.set(port, element.take(port).value_or(""));
    }
    return node;
}

void TreeReader::warn(TextPosition at, std::string message, Hint hint) {
    diagnostics_.warning({displayPath(source_.xml->path), at}, std::move(message), std::move(hint));
}

} // namespace sandtable::btcpp
