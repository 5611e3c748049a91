#include "interop/btcpp/leaves.h"

#include "core/identifier.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "expr/expression.h"
#include "interop/btcpp/origin.h"
#include "model/suffixes.h"
#include "tasks/own/declaration.h"
#include "tasks/own/placeholder.h"

#include <algorithm>

namespace sandtable::btcpp {
namespace {

constexpr std::size_t longestLeafName = 56; // A task's limit, less room for a suffix.

/// Letters, digits and underscores, beginning with a letter.
std::string plainNameFrom(std::string_view name, std::string_view lead) {
    std::string plain(name.substr(0, longestLeafName - lead.size()));
    std::ranges::replace_if(
        plain, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; },
        '_');
    return !plain.empty() && std::isalpha(static_cast<unsigned char>(plain.front())) != 0
               ? plain
               : std::string(lead) + plain;
}

std::string argumentNameFor(std::string_view port) {
    std::string name;
    char previous = '_';
    for (const char letter : plainNameFrom(port, "port_")) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        name += isCapital && previous >= 'a' && previous <= 'z' ? "_" : "";
        name += isCapital ? static_cast<char>(letter - 'A' + 'a') : letter;
        previous = letter;
    }
    name.resize(std::min(name.size(), longestLeafName));
    const bool isTaken = name == "goal" || name == "out" || name == "file" ||
                         !isVariableName(name) || isBuiltInName(name);
    return isTaken ? name + "_port" : name;
}

const Json* itemNamed(const Json& list, const std::string& name) {
    const auto found = std::ranges::find(list.items(), name,
                                         [](const Json& item) { return item["name"].string(); });
    return found == list.items().end() ? nullptr : &*found;
}

Json blankOf(TypeKind kind) {
    switch (kind) {
    case TypeKind::Number: return 0;
    case TypeKind::Bool: return false;
    case TypeKind::Text: return "";
    default: return {};
    }
}

void addIfNew(Json& declaration, const char* list, Json item) {
    if (itemNamed(declaration[list], item["name"].string()) == nullptr) {
        Json items = declaration[list];
        items.push(std::move(item));
        declaration.set(list, std::move(items));
    }
}

} // namespace

const PortModel* NodeModel::port(std::string_view name) const {
    const auto found = std::ranges::find(ports, name, &PortModel::name);
    return found == ports.end() ? nullptr : &*found;
}

void readModels(const XmlFile& file, NodeModels& models, Diagnostics& diagnostics) {
    constexpr std::size_t mostPorts = 200;
    for (const pugi::xml_node list : file.root().children("TreeNodesModel")) {
        for (const pugi::xml_node element : list.children()) {
            if (valueOf(element, "ID").empty()) {
                continue;
            }
            NodeModel& model =
                models.try_emplace(valueOf(element, "ID"), NodeModel{element.name()}).first->second;
            model.isOurs = model.isOurs || element.attribute(builtInAttribute).as_bool();
            for (const pugi::xml_node port : element.children()) {
                const std::string_view direction = port.name();
                const std::string name = valueOf(port, "name");
                if (!direction.ends_with("_port") || name.empty() || model.port(name) != nullptr) {
                    continue;
                }
                if (model.ports.size() == mostPorts) {
                    diagnostics.warning(
                        file.placeOf(port),
                        fmt::format("only a node's first {} ports are read", mostPorts));
                    break;
                }
                model.ports.push_back({name, direction != "output_port", direction != "input_port",
                                       valueOf(port, "type"), valueOf(port, "default"),
                                       unescaped(port.child_value())});
            }
        }
    }
}

Leaf& Leaves::leaf(const std::string& id) {
    const auto [entry, isNew] = leaves_.try_emplace(id, Leaf{id});
    Leaf& leaf = entry->second;
    if (!isNew) {
        return leaf;
    }
    const auto model = models_.find(id);
    leaf.isCondition = model != models_.end() && model->second.kind == "Condition";
    std::string wanted = plainNameFrom(id, "Leaf");
    wanted.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(wanted.front())));
    if (const NodeType* builtIn = catalog_.find(wanted); builtIn != nullptr && !builtIn->origin) {
        wanted += "Leaf";
    }
    leaf.type = takeName(wanted, typeNames_);
    if (const NodeType* known = catalog_.find(leaf.type); known != nullptr && known->origin) {
        leaf.declared = known->origin->declaration;
    }
    for (const PortModel& declared :
         model != models_.end() ? std::span(model->second.ports) : std::span<const PortModel>()) {
        port(leaf, declared);
    }
    return leaf;
}

const Leaf::Port* Leaves::port(Leaf& leaf, const PortModel& wanted) {
    if (const auto found = std::ranges::find(leaf.ports, wanted.name, &PortModel::name);
        found != leaf.ports.end()) {
        return &*found;
    }
    if (leaf.ports.size() == maxTaskArguments) {
        return nullptr;
    }
    std::set<std::string> taken;
    std::ranges::transform(leaf.ports, std::inserter(taken, taken.end()), &Leaf::Port::argument);
    Leaf::Port& port = leaf.ports.emplace_back(
        Leaf::Port{wanted, takeName(argumentNameFor(wanted.name), taken), types_.add()});
    types_.usedAs(port.slot, kindOfCppType(port.cppType));
    const Json* argument = itemNamed(leaf.declared["arguments"], port.argument);
    const Json* result = itemNamed(leaf.declared["results"], port.argument);
    if (const Json* known = argument != nullptr ? argument : result) {
        port.isDisputed = !port.isInput && result == nullptr;
        port.isInput = argument != nullptr;
        port.isOutput = (port.isOutput && !port.isDisputed) || result != nullptr;
        types_.usedAs(port.slot, kindOfCppType((*known)["type"].string()));
    }
    if (!keyIn(port.initial, port.name)) {
        types_.given(port.slot, port.initial);
    }
    return &port;
}

Json Leaves::declarationOf(const Leaf& leaf) const {
    Json declaration = leaf.declared;
    if (declaration.isNull()) {
        declaration =
            Json::Object{{"format", placeholderFormat},
                         {"version", 1},
                         {"kind", leaf.isCondition ? "condition" : "lasting_action"},
                         {"help", fmt::format("Stands in for BehaviorTree.CPP's {}.", leaf.id)}};
    }
    for (const Leaf::Port& port : leaf.ports) {
        const TypeKind kind = types_.kindOf(port.slot);
        Json item = Json::Object{{"name", port.argument}, {"type", toString(Type{kind})}};
        if (!port.help.empty()) {
            item.set("help", port.help);
        }
        if (port.isInput) {
            Json argument = item;
            const bool hasDefault = !port.initial.empty() && !keyIn(port.initial, port.name);
            argument.set(hasDefault ? "default" : "optional",
                         hasDefault ? types_.argumentFor(port.slot, port.initial) : Json(true));
            addIfNew(declaration, "arguments", std::move(argument));
        }
        if (port.isOutput) {
            item.set("value", port.isInput ? Json('{' + port.argument + '}') : blankOf(kind));
            addIfNew(declaration, "results", std::move(item));
        }
    }
    return declaration;
}

std::vector<Path> Leaves::putPlaceholders(Project& project) const {
    std::vector<Path> files;
    for (const auto& [id, leaf] : leaves_) {
        const Json declaration = declarationOf(leaf);
        const TaskOrigin* known =
            leaf.declared.isNull() ? nullptr : catalog_.find(leaf.type)->origin.get();
        if (known != nullptr &&
            (declaration == leaf.declared || !known->file.native().ends_with(placeholderSuffix))) {
            continue;
        }
        const bool isInProject = known != nullptr && known->file.parent_path() == project.root();
        const Path& file =
            files.emplace_back((isInProject ? project.root() : project.root() / "tasks") /
                               (leaf.type + placeholderSuffix));
        const std::string text = formatJson(declaration);
        project.put(file,
                    TaskFile{known != nullptr ? withCommentsOf(known->source, text).text : text});
    }
    return files;
}

void Leaves::warnOfDisputedPorts(const Location& where, Diagnostics& diagnostics) const {
    for (const auto& [id, leaf] : leaves_) {
        for (const Leaf::Port& port : leaf.ports) {
            if (port.isDisputed) {
                diagnostics.warning(
                    where,
                    fmt::format(
                        "the output '{}' of {} stays an input, as the project's task {} has it",
                        port.name, id, leaf.type),
                    "if that is a placeholder, delete it, and import its trees again together with "
                    "their models");
            }
        }
    }
}

} // namespace sandtable::btcpp
