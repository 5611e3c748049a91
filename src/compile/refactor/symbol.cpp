#include "compile/refactor/symbol.h"

#include "compile/refactor/node_walk.h"
#include "model/suffixes.h"

#include <fmt/format.h>

namespace sandtable {

std::optional<ProjectSymbol> findSymbol(const Project& project, const Path& file,
                                        std::string_view name, Diagnostics& diagnostics) {
    using Kind = ProjectSymbol::Kind;
    const Location where{displayPath(file)};
    const Document* document = project.find(file);
    if (document == nullptr) {
        diagnostics.error(where, "the file cannot be read");
        return std::nullopt;
    }
    if (textIn(*document) != nullptr) {
        diagnostics.error(where, std::string(dataKindOf(file) ? "this is data" : "this is a task") +
                                     ", not a scene, a behavior or a prefab");
        return std::nullopt;
    }
    const auto* scene = std::get_if<Scene>(document);
    const bool isPrefab = std::holds_alternative<Prefab>(*document);
    if (name.empty() && scene == nullptr) {
        return ProjectSymbol{isPrefab ? Kind::Prefab : Kind::Behavior, file, stemOf(file)};
    }
    std::vector<std::string> known;
    if (scene != nullptr) {
        for (const SceneObject& object : scene->objects) {
            if (known.emplace_back(object.name) == name) {
                return ProjectSymbol{Kind::Object, file, object.name};
            }
        }
        for (const Json::Member& variable : scene->settings["variables"].members()) {
            if (known.emplace_back("scene." + variable.key) == name || variable.key == name) {
                return ProjectSymbol{Kind::SceneVariable, file, variable.key};
            }
        }
    }
    Document behavior = scene != nullptr ? Document() : *document;
    for (const Variable* variable : declarationsIn(behavior)) {
        const bool isShared = !variable->shared.empty();
        if (known.emplace_back(variable->name) == name ||
            (isShared && "unit." + variable->name == name)) {
            return ProjectSymbol{isShared ? Kind::SharedVariable : Kind::Variable, file,
                                 variable->name};
        }
    }
    if (name.empty()) {
        diagnostics.error(where, "nothing refers to a scene by its name",
                          "name one of its objects, or a variable as scene.NAME");
    } else {
        diagnostics.error(
            where, fmt::format("no {}variable '{}'", scene != nullptr ? "object or " : "", name),
            didYouMean(name, known));
    }
    return std::nullopt;
}

std::string_view nounFor(const ProjectSymbol& symbol) {
    switch (symbol.kind) {
    case ProjectSymbol::Kind::Variable: return "variable";
    case ProjectSymbol::Kind::SharedVariable: return "shared variable";
    case ProjectSymbol::Kind::SceneVariable: return "scene variable";
    case ProjectSymbol::Kind::Object: return "object";
    case ProjectSymbol::Kind::Prefab: return "prefab";
    case ProjectSymbol::Kind::Behavior: break;
    }
    return symbol.file.string().ends_with(htnSuffix) ? "HTN" : "tree";
}

Path renamedPath(const ProjectSymbol& symbol, const std::string& stem) {
    return symbol.file.parent_path() /
           (stem + symbol.file.filename().string().substr(symbol.name.size()));
}

} // namespace sandtable
