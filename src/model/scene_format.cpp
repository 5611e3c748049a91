#include "model/scene_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace sandtable {
namespace {

constexpr std::array settingsBeforeObjects{"description", "tick",       "duration",
                                           "terrain",     "visibility", "variables"};
constexpr std::array settingsAfterObjects{"director", "end",    "first_seed", "seeds",
                                          "on_seeds", "expect", "variants"};

bool comesBeforeObjects(std::string_view key) {
    return std::ranges::find(settingsBeforeObjects, key) != settingsBeforeObjects.end();
}

SceneObject readSceneObject(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    ObjectReader reader(json, "a scene object", file, diagnostics);
    return {.name = reader.requiredText("name"),
            .prefab = reader.text("prefab"),
            .properties = reader.rest(),
            .at = json.at,
            .prefabAt = json["prefab"].at,
            .order = reader.order()};
}

Json writeSceneObject(const SceneObject& object) {
    ObjectWriter writer(object.order);
    writer.add("name", object.name);
    writer.addIfSet("prefab", object.prefab);
    writer.addAll(object.properties);
    return writer.finish();
}

void checkNames(const Scene& scene, ObjectReader& reader) {
    std::map<std::string_view, const SceneObject*> seen;
    for (const SceneObject& object : scene.objects) {
        const auto [first, isNew] = seen.emplace(object.name, &object);
        if (!isNew && !object.name.empty()) {
            reader.error(object.at, fmt::format("two objects are named '{}'", object.name),
                         fmt::format("the other is on line {}", first->second->at.line));
        }
    }
}

} // namespace

std::optional<Scene> readScene(const Json& json, const std::string& file,
                               Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    ObjectReader reader(json, "a scene", file, diagnostics);
    reader.header();
    Scene scene;
    scene.name = reader.text("name");
    const Json::Array& objects = reader.list("objects");
    if (objects.size() > maxSceneObjects) {
        reader.error(json["objects"].at, fmt::format("the scene has {} objects; the limit is {}",
                                                     objects.size(), maxSceneObjects));
        return std::nullopt;
    }
    scene.objects.reserve(objects.size());
    for (const Json& object : objects) {
        scene.objects.push_back(readSceneObject(object, file, diagnostics));
    }
    checkNames(scene, reader);
    scene.settings = reader.rest();
    scene.order = reader.order();

    // The settings stay raw, but a misspelled one deserves its warning.
    for (const char* key : settingsBeforeObjects) {
        reader.any(key);
    }
    for (const char* key : settingsAfterObjects) {
        reader.any(key);
    }
    reader.unknownAndUnwelcome();
    if (diagnostics.errorCount() > errorsBefore) {
        return std::nullopt;
    }
    return scene;
}

Json toJson(const Scene& scene) {
    ObjectWriter writer(scene.order);
    writer.header(sceneFormat);
    writer.addIfSet("name", scene.name);
    for (const char* key : settingsBeforeObjects) {
        if (const Json* value = scene.settings.find(key)) {
            writer.add(key, *value);
        }
    }
    Json::Array objects;
    objects.reserve(scene.objects.size());
    for (const SceneObject& object : scene.objects) {
        objects.push_back(writeSceneObject(object));
    }
    writer.addIfSet("objects", std::move(objects));
    for (const Json::Member& member : scene.settings.members()) {
        if (!comesBeforeObjects(member.key)) {
            writer.add(member.key, member.value);
        }
    }
    return writer.finish();
}

std::optional<Prefab> readPrefab(const Json& json, const std::string& file,
                                 Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    ObjectReader reader(json, "a prefab", file, diagnostics);
    reader.header();
    Prefab prefab{.name = reader.text("name"),
                  .description = reader.text("description"),
                  .base = reader.text("extends"),
                  .properties = reader.object("properties"),
                  .group = reader.object("group"),
                  .unknown = reader.unknown(),
                  .baseAt = json["extends"].at,
                  .order = reader.order()};
    if (diagnostics.errorCount() > errorsBefore) {
        return std::nullopt;
    }
    return prefab;
}

Json toJson(const Prefab& prefab) {
    ObjectWriter writer(prefab.order);
    writer.header(prefabFormat);
    writer.addIfSet("name", prefab.name);
    writer.addIfSet("description", prefab.description);
    writer.addIfSet("extends", prefab.base);
    writer.addIfSet("properties", prefab.properties);
    writer.addIfSet("group", prefab.group);
    writer.addAll(prefab.unknown);
    return writer.finish();
}

} // namespace sandtable
