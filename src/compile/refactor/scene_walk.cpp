#include "compile/refactor/scene_walk.h"

#include "compile/object_draft.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sandtable {
namespace {

using TextVisitor = std::function<void(Json&, std::string_view)>;
using InputsVisitor = std::function<void(const Path&, Json&)>;

/// Its keys are the user's own names, so they say nothing about its values.
bool holdsFreeNames(std::string_view key) {
    return key == "args" || key == "data" || key == "variables";
}

bool holdsProse(std::string_view key) {
    constexpr std::array<std::string_view, 6> keys{"name",  "description", "comment",
                                                   "notes", "doctrine",    "assumptions"};
    return std::ranges::count(keys, key) > 0 || key.starts_with("x-");
}

bool isExpressionKey(std::string_view key) {
    constexpr std::array<std::string_view, 9> keys{
        "when", "end", "eventually", "always", "never", "after", "until", "test", "in_order"};
    return std::ranges::count(keys, key) > 0;
}

std::optional<std::size_t> indexInStep(const std::string& step) {
    std::size_t index = 0;
    const char* end = step.data() + step.size();
    const auto read = std::from_chars(step.data(), end, index);
    return read.ec == std::errc() && read.ptr == end ? std::optional(index) : std::nullopt;
}

std::string keyOfChange(const std::string& change) {
    const std::optional<PropertyPath> path = parsePropertyPath(change);
    if (!path || (path->object == "scene" && path->steps.size() == 1)) {
        return path && path->steps.front() == "director" ? "director" : "variables";
    }
    std::string key;
    for (const std::string& step : path->steps) {
        key = holdsFreeNames(key) || step == "choice" || indexInStep(step) ? key : step;
    }
    return key;
}

std::vector<Json*> partsOfScene(Document& document) {
    std::vector<Json*> parts;
    if (auto* scene = std::get_if<Scene>(&document)) {
        for (SceneObject& object : scene->objects) {
            parts.push_back(&object.properties);
        }
        parts.push_back(&scene->settings);
    } else if (auto* prefab = std::get_if<Prefab>(&document)) {
        parts = {&prefab->properties, &prefab->group};
    }
    return parts;
}

/// Each value within `value`, and then itself.
void walkSceneValues(Json& value, std::string_view key, const TextVisitor& visit) {
    if (value.isArray()) {
        for (Json& item : value.editItems()) {
            walkSceneValues(item, key, visit);
        }
    } else if (value.isObject()) {
        for (Json::Member& member : value.editMembers()) {
            const bool isChoice = member.key == "choice" && key != "variants";
            const std::string inner = holdsFreeNames(key) || isChoice ? std::string(key)
                                      : key == "set"                  ? keyOfChange(member.key)
                                      : key == "variants"             ? "variant"
                                                                      : member.key;
            if (!holdsProse(inner)) {
                walkSceneValues(member.value, inner, visit);
            }
        }
    }
    visit(value, key);
}

void walkSceneValues(Document& document, const TextVisitor& visit) {
    for (Json* part : partsOfScene(document)) {
        walkSceneValues(*part, {}, visit);
    }
}

/// Null if the steps lead nowhere. A cue may be picked by its name.
const Json* followSteps(const Json* value, std::span<const std::string> steps) {
    for (const std::string& step : steps) {
        if (value == nullptr || !value->isArray()) {
            value = value != nullptr ? value->find(step) : nullptr;
            continue;
        }
        const Json::Array& items = value->items();
        const auto named = std::ranges::find_if(
            items, [&step](const Json& item) { return item["name"].string() == step; });
        const std::size_t index =
            indexInStep(step).value_or(static_cast<std::size_t>(named - items.begin()));
        value = index < items.size() ? &items[index] : nullptr;
    }
    return value;
}

/// Finds the behavior whose inputs a change such as `A11.behaviors.0.args.post` sets.
class ChangedInputs {
public:
    ChangedInputs(const Project& project, const Path& file, const InputsVisitor& visit)
        : project_(project), file_(file), visit_(visit) {}

    void visitIn(Json& changes) const {
        Json::Object kept;
        for (Json::Member change : changes.members()) {
            if (visitChange(change, changes)) {
                kept.push_back(std::move(change));
            }
        }
        changes.editMembers() = std::move(kept);
    }

private:
    /// False if the input has been taken away.
    bool visitChange(Json::Member& change, const Json& changes) const {
        std::optional<PropertyPath> path = parsePropertyPath(change.key);
        if (!path) {
            return true;
        }
        const auto args = std::ranges::find(path->steps, "args");
        PropertyPath toFile{path->object, {path->steps.begin(), args}};
        toFile.steps.emplace_back("file");
        const auto callee = args != path->steps.end() ? calleeAt(toFile, changes) : std::nullopt;
        if (!callee) {
            return true;
        }
        if (args + 1 == path->steps.end()) {
            visit_(*callee, change.value);
            return true;
        }
        Json inputs = Json::Object{{args[1], change.value}};
        visit_(*callee, inputs);
        if (inputs.members().empty()) {
            return false;
        }
        if (inputs.members().front().key != args[1]) {
            args[1] = inputs.members().front().key;
            change.key = toString(*path);
        }
        return true;
    }

    [[nodiscard]] std::optional<Path> calleeAt(const PropertyPath& path,
                                               const Json& changes) const {
        const Json* name = nullptr;
        for (const Json::Member& other : changes.members()) {
            const std::optional<PropertyPath> outer = parsePropertyPath(other.key);
            if (outer && outer->object == path.object &&
                std::ranges::mismatch(outer->steps, path.steps).in1 == outer->steps.end()) {
                name =
                    followSteps(&other.value, std::span(path.steps).subspan(outer->steps.size()));
            }
        }
        const auto* scene = project_.find<Scene>(file_);
        if (name != nullptr || scene == nullptr) {
            return name != nullptr ? project_.resolve(name->string(), file_) : std::nullopt;
        }
        const SceneObject* object = findObject(*scene, path.object);
        name = followSteps(object != nullptr ? &object->properties : &scene->settings, path.steps);
        Path holder = file_;
        std::string base = object != nullptr ? object->prefab : "";
        for (std::size_t depth = 0; name == nullptr && depth < maxPrefabDepth; ++depth) {
            holder = project_.resolvePrefab(base, holder).value_or(Path());
            const Prefab* prefab = holder.empty() ? nullptr : project_.find<Prefab>(holder);
            if (prefab == nullptr) {
                break;
            }
            name = followSteps(&prefab->properties, path.steps);
            base = prefab->base;
        }
        return name != nullptr ? project_.resolve(name->string(), holder) : std::nullopt;
    }

    const Project& project_;
    const Path& file_;
    const InputsVisitor& visit_;
};

} // namespace

void forEachSceneText(Document& document, const TextVisitor& visit) {
    walkSceneValues(document, [&visit](Json& value, std::string_view key) {
        if (value.isString()) {
            visit(value, key);
        }
    });
    const auto visitPrefabName = [&visit](std::string& name) {
        Json text = name;
        visit(text, "prefab");
        name = text.string();
    };
    if (auto* scene = std::get_if<Scene>(&document)) {
        for (SceneObject& object : scene->objects) {
            visitPrefabName(object.prefab);
        }
    } else if (auto* prefab = std::get_if<Prefab>(&document)) {
        visitPrefabName(prefab->base);
    }
}

void respellSceneExpressions(Document& document, const Respelling& respelling) {
    forEachSceneText(document, [&respelling](Json& text, std::string_view key) {
        respell(text, isExpressionKey(key), respelling);
    });
}

void forEachChangePath(Document& document, const std::function<void(PropertyPath&)>& visit) {
    walkSceneValues(document, [&visit](Json& value, std::string_view key) {
        if (key != "set" || !value.isObject()) {
            return;
        }
        for (Json::Member& change : value.editMembers()) {
            if (const std::optional<PropertyPath> path = parsePropertyPath(change.key)) {
                PropertyPath changed = *path;
                visit(changed);
                if (changed != *path && value.find(toString(changed)) == nullptr) {
                    change.key = toString(changed);
                }
            }
        }
    });
}

void forEachSceneInputs(const Project& project, const Path& file, Document& document,
                        const InputsVisitor& visit) {
    walkSceneValues(document, [&](Json& value, std::string_view key) {
        if (key == "set" && value.isObject()) {
            ChangedInputs(project, file, visit).visitIn(value);
        } else if (Json* inputs = holdsFreeNames(key) ? nullptr : value.find("args")) {
            if (const auto callee = project.resolve(value["file"].string(), file)) {
                visit(*callee, *inputs);
            }
        }
    });
}

} // namespace sandtable
