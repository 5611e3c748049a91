#include "model/object_format.h"
#include "model/object_mentions.h"
#include "model/undo.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

Undo noSuchObject(const std::string& name) {
    if (const std::size_t mark = name.rfind('#'); mark != std::string::npos) {
        return Undo::refused(
            fmt::format("'{}' is only one of '{}'. Change that, or this one alone in a variant",
                        name, name.substr(0, mark)));
    }
    return Undo::refused(fmt::format("there is no object '{}'", name));
}

std::string objectionToName(const std::string& name, const Scene& scene) {
    if (name.empty()) {
        return "an object needs a name";
    }
    if (findObject(scene, name) != nullptr) {
        return fmt::format("there is already an object named '{}'", name);
    }
    return {};
}

template <class Revise>
Undo reviseObject(const std::string& name, Scene& scene, const Revise& revise) {
    const auto found = std::ranges::find(scene.objects, name, &SceneObject::name);
    if (found == scene.objects.end()) {
        return noSuchObject(name);
    }
    SceneObject before = *found;
    revise(*found);
    return Undo::by(ReplaceObject{found->name, std::move(before)});
}

} // namespace

Undo makeChange(const AddObject& change, Scene& scene) {
    if (const std::string why = objectionToName(change.object.name, scene); !why.empty()) {
        return Undo::refused(why);
    }
    if (scene.objects.size() >= maxSceneObjects) {
        return Undo::refused(fmt::format("a scene may have at most {} objects", maxSceneObjects));
    }
    // Links that were waiting for an object of this name must outlast the undoing.
    Undo undo = Undo::by(RemoveObject{change.object.name});
    for (const SceneObject& other : scene.objects) {
        if (withoutLinksTo(other.properties, change.object.name) != other.properties) {
            undo.changes.emplace_back(ReplaceObject{other.name, other});
        }
    }
    const auto rank = static_cast<std::ptrdiff_t>(std::min(change.rank, scene.objects.size()));
    scene.objects.insert(scene.objects.begin() + rank, change.object);
    return undo;
}

Undo makeChange(const RemoveObject& change, Scene& scene) {
    const auto found = std::ranges::find(scene.objects, change.object, &SceneObject::name);
    if (found == scene.objects.end()) {
        return noSuchObject(change.object);
    }
    AddObject restore{*found, static_cast<std::size_t>(found - scene.objects.begin())};
    scene.objects.erase(found);
    Undo undo;
    for (SceneObject& other : scene.objects) {
        if (Json kept = withoutLinksTo(other.properties, change.object); kept != other.properties) {
            undo.changes.emplace_back(ReplaceObject{other.name, other});
            other.properties = std::move(kept);
        }
    }
    undo.changes.emplace_back(std::move(restore));
    return undo;
}

Undo makeChange(const RenameObject& change, Scene& scene) {
    if (findObject(scene, change.object) == nullptr) {
        return noSuchObject(change.object);
    }
    const Renaming renaming = renamingIn(scene, change.object, change.name);
    if (change.name.empty()) {
        return Undo::refused(objectionToName(change.name, scene));
    }
    if (const std::string clash = clashOf(renaming, scene); !clash.empty()) {
        return Undo::refused(objectionToName(clash, scene));
    }
    Undo undo;
    for (SceneObject& object : scene.objects) {
        const std::string name = renaming.appliedTo(object.name).value_or(object.name);
        Json properties = renamedInProperties(object.properties, renaming);
        if (name != object.name || properties != object.properties) {
            undo.changes.emplace_back(ReplaceObject{name, object});
            object.name = name;
            object.properties = std::move(properties);
        }
    }
    undo.changes.emplace_back(ReplaceSettings{
        std::exchange(scene.settings, renamedInSettings(scene.settings, renaming))});
    return undo;
}

Undo makeChange(const SetObjectProperty& change, Scene& scene) {
    if (change.property == "name" || change.property == "prefab") {
        return Undo::refused(fmt::format("'{}' is not a property", change.property));
    }
    return reviseObject(change.object, scene, [&](SceneObject& object) {
        setMember(object.properties, change.property, change.value);
    });
}

Undo makeChange(const SetObjectPrefab& change, Scene& scene) {
    return reviseObject(change.object, scene,
                        [&](SceneObject& object) { object.prefab = change.prefab; });
}

Undo makeChange(const ReplaceObject& change, Scene& scene) {
    if (change.replacement.name != change.object) {
        if (const std::string why = objectionToName(change.replacement.name, scene); !why.empty()) {
            return Undo::refused(why);
        }
    }
    return reviseObject(change.object, scene,
                        [&](SceneObject& object) { object = change.replacement; });
}

Undo makeChange(const SetSetting& change, Scene& scene) {
    for (const char* reserved : {"format", "version", "name", "objects"}) {
        if (change.key == reserved) {
            return Undo::refused(fmt::format("'{}' is not a setting", change.key));
        }
    }
    Undo undo = Undo::by(ReplaceSettings{scene.settings});
    setMember(scene.settings, change.key, change.value);
    return undo;
}

Undo makeChange(const ReplaceSettings& change, Scene& scene) {
    return Undo::by(ReplaceSettings{std::exchange(scene.settings, change.settings)});
}

} // namespace sandtable
