#include "sim/command.h"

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
    std::string operator()(const ReviseBehaviors& command) const {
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
    Json operator()(const ReviseBehaviors& command) const {
        Json documents = Json::Object{};
        for (const auto& [path, text] : command.documents) {
            documents.set(path.string(), text);
        }
        return Json::Object{{"command", "revise_behaviors"}, {"documents", documents}};
    }
};

} // namespace

std::string describe(const Command& command) {
    return std::visit(CommandWording{}, command);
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
    if (kind == "revise_behaviors") {
        ReviseBehaviors command;
        for (const Json::Member& document : json["documents"].members()) {
            command.documents.emplace(document.key, document.value.string());
        }
        return command;
    }
    return std::nullopt;
}

} // namespace sandtable
