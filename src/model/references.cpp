#include "model/references.h"

#include "core/json_text.h"
#include "model/htn_format.h"
#include "model/htn_query.h"
#include "model/tree_format.h"
#include "model/tree_query.h"

namespace sandtable {
namespace {

void noteName(const std::string& name, std::set<std::string>& names) {
    if (!name.empty()) {
        names.insert(name);
    }
}

void noteBehaviors(const Json& behaviors, References& references) {
    for (const Json& entry : behaviors.items()) {
        noteName(entry["file"].string(), references.files);
    }
}

/// A list of names, one of them, or a choice among either.
void noteWeapons(const Json& weapons, References& references) {
    noteName(weapons.string(), references.weapons);
    for (const Json& part : (weapons.isObject() ? weapons["choice"] : weapons).items()) {
        noteWeapons(part, references);
    }
}

/// One name, or a choice among several.
void noteProfiles(const Json& profile, References& references) {
    noteName(profile.string(), references.files);
    for (const Json& other : profile["choice"].items()) {
        noteProfiles(other, references);
    }
}

/// Every "file" in a director, or in any part of one.
void noteCues(const Json& part, References& references) {
    if (part.find("order") != nullptr) {
        noteName(part["file"].string(), references.files);
    }
    for (const Json& item : part.items()) {
        noteCues(item, references);
    }
    if (const Json* steps = part.find("do")) {
        noteCues(*steps, references);
    }
}

void noteProperties(const Json& properties, References& references) {
    noteBehaviors(properties["behaviors"], references);
    noteWeapons(properties["weapons"], references);
    noteProfiles(properties["profile"], references);
}

void noteChange(const PropertyPath& path, const Json& value, References& references) {
    if (path.steps.front() == "prefab") {
        noteName(value.string(), references.prefabs);
    } else if (path.steps.front() == "weapons") {
        noteWeapons(value, references);
    } else if (path.steps.front() == "profile") {
        noteProfiles(value, references);
    } else if (path.steps.front() == "director") {
        noteCues(value, references);
        noteName(path.steps.back() == "file" ? value.string() : "", references.files);
    } else if (path.steps.front() == "behaviors") {
        noteBehaviors(value, references);
        noteName((path.steps.back() == "file" ? value : value["file"]).string(), references.files);
    }
}

References namedBy(const Scene& scene) {
    References references;
    for (const SceneObject& object : scene.objects) {
        noteName(object.prefab, references.prefabs);
        noteProperties(object.properties, references);
    }
    noteCues(scene.settings["director"], references);
    for (const Json::Member& variant : scene.settings["variants"].members()) {
        noteCues(variant.value["director"], references);
        for (const Json::Member& change : variant.value["set"].members()) {
            if (const auto path = parsePropertyPath(change.key)) {
                noteChange(*path, change.value, references);
            }
        }
    }
    return references;
}

References namedBy(const Prefab& prefab) {
    References references;
    noteName(prefab.base, references.prefabs);
    noteProperties(prefab.properties, references);
    for (const Json& member : prefab.group["members"].items()) {
        noteName(member["prefab"].string(), references.prefabs);
        noteProperties(member, references);
    }
    return references;
}

References namedBy(const TaskFile& /*task*/) {
    return {};
}

References namedBy(const DataFile& data) {
    References references;
    Diagnostics reportedOnUse;
    const Json json = parseJson(data.text, {}, reportedOnUse).value_or(Json());
    noteName(json["extends"].string(), references.files);
    noteName(json["scene"].string(), references.files);
    return references;
}

std::set<std::string> typesIn(const Tree& tree) {
    std::set<std::string> types;
    for (const Node* node : nodesOf(tree)) {
        noteName(node->type, types);
    }
    return types;
}

std::set<std::string> typesIn(const Htn& htn) {
    std::set<std::string> types;
    for (const HtnNode* node : everyNodeOf(htn)) {
        noteName(node->task, types);
        for (const HtnTest* term : termsOf(node->test)) {
            noteName(term->kind == HtnTest::Kind::Task ? term->subject : "", types);
        }
    }
    return types;
}

template <class Behavior>
References namedBy(const Behavior& behavior) {
    const std::vector<std::string> files = referencesOf(behavior);
    return {.files = {files.begin(), files.end()}, .types = typesIn(behavior)};
}

} // namespace

References referencesIn(const Document& document) {
    return std::visit([](const auto& content) { return namedBy(content); }, document);
}

References referencesIn(const PropertyChange& change) {
    References references;
    noteChange(change.path, change.value, references);
    return references;
}

} // namespace sandtable
