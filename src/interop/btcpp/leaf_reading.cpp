#include "core/json_text.h"
#include "interop/btcpp/origin.h"
#include "interop/btcpp/script_writing.h"
#include "interop/btcpp/tree_reader.h"
#include "model/object_format.h"

#include <algorithm>

namespace sandtable::btcpp {
namespace {

std::string argumentOfOwnPort(const std::string& port) {
    return port == "name_" ? "name" : port;
}

bool hasResult(const NodeType& type, const std::string& name) {
    return type.openResults || std::ranges::count(type.results, name, &ResultSpec::name) > 0;
}

} // namespace

/// A node is ours if an export says so, or if it has the name and the ports of one of ours.
std::optional<Node> TreeReader::ours(Element& element) {
    const auto model = shelf_.models.find(element.id());
    const bool isMarked = model != shelf_.models.end() && model->second.isOurs;
    std::string_view name = element.id();
    name.remove_prefix(name.starts_with(ownTypePrefix) ? ownTypePrefix.size() : 0);
    const NodeType* type = shelf_.catalog.find(name);
    if (type == nullptr || type->origin) {
        return std::nullopt;
    }
    const std::vector<std::string> ports = element.ports();
    const auto isKnown = [type](const std::string& port) {
        return type->findParameter(argumentOfOwnPort(port)) != nullptr || hasResult(*type, port);
    };
    const auto isGiven = [&ports](const Parameter& parameter) {
        return !parameter.required ||
               std::ranges::count(ports, parameter.name, argumentOfOwnPort) > 0;
    };
    const bool fits = !ports.empty() && std::ranges::all_of(ports, isKnown) &&
                      std::ranges::all_of(type->parameters, isGiven) &&
                      isLeaf(element) == (type->mostChildren == 0);
    if (!isMarked && !fits) {
        return std::nullopt;
    }
    Node node{.type = type->type};
    for (const std::string& port : ports) {
        using enum Parameter::Form;
        const std::string value = element.take(port).value_or("");
        const Parameter* parameter = type->findParameter(argumentOfOwnPort(port));
        if (parameter == nullptr) {
            const std::string result =
                port.ends_with("_out") ? port.substr(0, port.rfind('_')) : port;
            node.out.set(result, blackboard_.write(keyIn(value, port).value_or(value)).variable);
        } else if (parameter->form == Variable) {
            node.args.set(parameter->name,
                          blackboard_.write(keyIn(value, port).value_or(value)).variable);
        } else {
            node.args.set(parameter->name,
                          ownArgumentOf(value, parameter->type == Type{TypeKind::Text},
                                        parameter->form == Expression));
        }
    }
    tasks_.set(node.type, Json::Object{{"id", element.id()}});
    return node;
}

Json TreeReader::ownArgumentOf(const std::string& value, bool isText, bool isExpression) {
    Diagnostics isNoJson;
    Json argument =
        (isText || isExpression ? std::nullopt : parseJson(value, {}, isNoJson)).value_or(value);
    argument.at = {};
    for (const std::string& name : namesIn(argument, isExpression)) {
        if (!isBuiltInName(name)) {
            blackboard_.read(name);
        }
    }
    return argument;
}

Node TreeReader::placeholder(Element& element) {
    Leaf& leaf = shelf_.leaves.leaf(element.id());
    leaf.isCondition = leaf.isCondition || std::string_view(element.node().name()) == "Condition";
    for (const std::string& name : element.ports()) {
        shelf_.leaves.port(leaf, {name});
    }
    Node node{.type = leaf.type};
    Json names = Json::Object{{"id", leaf.id}};
    Json renamed;
    for (const Leaf::Port& port : leaf.ports) {
        const std::optional<std::string> given = element.take(port.name);
        const std::string value = given.value_or(port.initial);
        const std::optional<std::string> key = keyIn(value, port.name);
        if (port.isInput && (given || key)) {
            const Json argument = argumentOf(value, port.name, port.slot);
            setMember(node.args, port.argument,
                      argument.isNull() ? std::nullopt : std::optional(argument));
        }
        if (port.isOutput && (key || (given && !port.isInput && !value.empty()))) {
            const Blackboard::Entry& entry = blackboard_.write(key.value_or(value));
            types_.join(port.slot, entry.slot);
            node.out.set(port.argument, entry.variable);
        }
        if (port.argument != port.name) {
            renamed.set(port.argument, port.name);
        }
    }
    if (!renamed.isNull()) {
        names.set("ports", std::move(renamed));
    }
    tasks_.set(leaf.type, std::move(names));
    return node;
}

} // namespace sandtable::btcpp
