#include "sim/command.h"

#include "compile/object_properties.h"
#include "core/json_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct CommandWording {
    std::string operator()(const SetProperty& command) const {
        return fmt::format("set {}.{} to {}", command.object, command.property,
                           formatJsonLine(command.value));
    }
    std::string operator()(const SetVariable& command) const {
        return fmt::format("set {} in {} to {}", command.variable, command.behavior,
                           formatJsonLine(command.value));
    }
    std::string operator()(const SetSceneVariable& command) const {
        return fmt::format("set scene.{} to {}", command.variable, formatJsonLine(command.value));
    }
    std::string operator()(const SetAttributes& command) const {
        std::vector<std::string> parts;
        parts.reserve(command.levels.size());
        for (const auto& [name, level] : command.levels) {
            parts.push_back(fmt::format("{} to {:.2f}", name, level));
        }
        return fmt::format("set {}'s {}", command.entity, fmt::join(parts, ", "));
    }
    std::string operator()(const Drive& command) const {
        const std::vector<Directive>& all = command.directives();
        const std::string rest = all.size() > 1 ? fmt::format(", and {} more", all.size() - 1) : "";
        return fmt::format("{}{}, as {}", all.empty() ? "do nothing" : describe(all.front()), rest,
                           command.pilot());
    }
    std::string operator()(const ForceNode& command) const {
        const std::string& node = command.title.empty() ? command.node : command.title;
        if (!command.succeeds) {
            return fmt::format("release '{}' of {}", node, command.entity);
        }
        return fmt::format("force '{}' of {} to {}{}", node, command.entity,
                           *command.succeeds ? "succeed" : "fail", command.once ? " once" : "");
    }
    std::string operator()(const ReviseFiles& command) const {
        std::vector<std::string> names;
        names.reserve(command.documents.size());
        for (const auto& [path, text] : command.documents) {
            names.push_back(path.filename().string());
        }
        return fmt::format("edited {}", fmt::join(names, ", "));
    }
};

struct CommandEncoding {
    Json operator()(const SetProperty& command) const {
        return Json::Object{{"command", "set_property"},
                            {"object", command.object},
                            {"property", command.property},
                            {"value", command.value}};
    }
    Json operator()(const SetVariable& command) const {
        return Json::Object{{"command", "set_variable"},    {"entity", command.entity},
                            {"behavior", command.behavior}, {"prefix", command.prefix},
                            {"variable", command.variable}, {"value", command.value}};
    }
    Json operator()(const SetSceneVariable& command) const {
        return Json::Object{{"command", "set_scene_variable"},
                            {"variable", command.variable},
                            {"value", command.value}};
    }
    Json operator()(const SetAttributes& command) const {
        Json levels = Json::Object{};
        for (const auto& [name, level] : command.levels) {
            levels.set(name, level);
        }
        return Json::Object{
            {"command", "set_attributes"}, {"entity", command.entity}, {"levels", levels}};
    }
    Json operator()(const Drive& command) const {
        Json directives = Json::Array{};
        for (const Directive& directive : command.directives()) {
            directives.push(toJson(directive));
        }
        return Json::Object{{"command", "drive"},
                            {"pilot", command.pilot()},
                            {"directives", std::move(directives)}};
    }
    Json operator()(const ForceNode& command) const {
        Json json = Json::Object{{"command", "force_node"},      {"entity", command.entity},
                                 {"behavior", command.behavior}, {"prefix", command.prefix},
                                 {"node", command.node},         {"once", command.once},
                                 {"title", command.title}};
        if (command.succeeds) {
            json.set("succeeds", *command.succeeds);
        }
        return json;
    }
    Json operator()(const ReviseFiles& command) const {
        Json documents = Json::Object{};
        for (const auto& [path, text] : command.documents) {
            documents.set(path.string(), text);
        }
        return Json::Object{{"command", "revise_files"}, {"documents", documents}};
    }
};

} // namespace

std::string describe(const Command& command) {
    return std::visit(CommandWording{}, command);
}

bool isReplayable(const Command& command) {
    const auto* set = std::get_if<SetProperty>(&command);
    return set != nullptr ? isLiveProperty(set->property)
                          : !std::holds_alternative<ReviseFiles>(command);
}

Json toJson(const Command& command) {
    return std::visit(CommandEncoding{}, command);
}

std::optional<Command> commandFromJson(const Json& json) {
    const auto text = [&json](std::string_view key) { return json[key].string(); };
    const std::string kind = text("command");
    if (kind == "set_property") {
        return SetProperty{text("object"), text("property"), json["value"]};
    }
    if (kind == "set_variable") {
        return SetVariable{text("entity"), text("behavior"), text("prefix"), text("variable"),
                           json["value"]};
    }
    if (kind == "set_scene_variable") {
        return SetSceneVariable{text("variable"), json["value"]};
    }
    if (kind == "set_attributes") {
        SetAttributes command{text("entity"), {}};
        for (const Json::Member& level : json["levels"].members()) {
            command.levels.emplace(level.key, level.value.number());
        }
        return command;
    }
    if (kind == "drive") {
        std::vector<Directive> directives;
        for (const Json& each : json["directives"].items()) {
            const std::optional<Directive> directive = directiveFromJson(each);
            if (!directive) {
                return std::nullopt;
            }
            directives.push_back(*directive);
        }
        return Drive(text("pilot"), std::move(directives));
    }
    if (kind == "force_node") {
        ForceNode command{text("entity"), text("behavior"),       text("prefix"), text("node"),
                          std::nullopt,   json["once"].boolean(), text("title")};
        if (!json["succeeds"].isNull()) {
            command.succeeds = json["succeeds"].boolean();
        }
        return command;
    }
    if (kind == "revise_files") {
        ReviseFiles command;
        for (const Json::Member& document : json["documents"].members()) {
            command.documents.emplace(document.key, document.value.string());
        }
        return command;
    }
    return std::nullopt;
}

} // namespace sandtable
