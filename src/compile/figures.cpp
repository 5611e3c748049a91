#include "compile/figures.h"

#include "compile/object_properties.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace sandtable {
namespace {

/// Besides those that weapons alone have.
constexpr std::array<std::string_view, 25> figureNames{"walk_speed",
                                                       "run_speed",
                                                       "off_road_speed",
                                                       "turn_rate",
                                                       "climb_rate",
                                                       "sight_range",
                                                       "field_of_view",
                                                       "field_of_regard",
                                                       "sensing_period",
                                                       "most_candidates",
                                                       "detection_delay",
                                                       "contact_memory",
                                                       "night_vision",
                                                       "recovery_time",
                                                       "wounded_below",
                                                       "wounded_pace",
                                                       "crew",
                                                       "passenger_damage",
                                                       "range",
                                                       "delay",
                                                       "loss",
                                                       "visibility",
                                                       "steps_heard_within",
                                                       "profile",
                                                       "attributes"};

std::set<std::string> keysThatDiffer(const Json& one, const Json& other) {
    std::set<std::string> keys;
    for (const Json* side : {&one, &other}) {
        for (const Json::Member& member : side->members()) {
            if (one[member.key] != other[member.key]) {
                keys.insert(member.key);
            }
        }
    }
    return keys;
}

/// Of a scene or a variant, without what only says how its runs are judged.
Json settingsThatRun(Json settings) {
    if (!settings.isObject()) {
        return settings;
    }
    for (const char* key :
         {"description", "comment", "expect", "drop", "seeds", "first_seed", "on_seeds"}) {
        settings.erase(key);
    }
    if (Json* variants = settings.find("variants"); variants != nullptr && variants->isObject()) {
        for (Json::Member& variant : variants->editMembers()) {
            variant.value = settingsThatRun(std::move(variant.value));
        }
    }
    return settings;
}

class FigureComparison {
public:
    FigureChanges changes;

    void compare(const Path& file, const Prefab& before, const Prefab& after) {
        const std::string owner = file.filename().string();
        if (before.base != after.base) {
            changes.obstacle = "the base of " + owner;
        }
        compare(file, owner, before.properties, after.properties);
    }

    void compare(const Path& file, const Scene& before, const Scene& after) {
        const auto isSameObject = [](const SceneObject& one, const SceneObject& other) {
            return one.name == other.name && one.prefab == other.prefab;
        };
        if (!std::ranges::equal(before.objects, after.objects, isSameObject)) {
            changes.obstacle = "the list of objects";
            return;
        }
        compare(file, "the scene", settingsThatRun(before.settings),
                settingsThatRun(after.settings));
        for (std::size_t index = 0; index < after.objects.size(); ++index) {
            compare(file, after.objects[index].name, before.objects[index].properties,
                    after.objects[index].properties);
        }
    }

private:
    void compare(const Path& file, const std::string& owner, const Json& before,
                 const Json& after) {
        for (const std::string& key : keysThatDiffer(before, after)) {
            if (key == "description" || key == "comment") {
                continue;
            }
            if (!isFigure(key)) {
                changes.obstacle = fmt::format("'{}' of {}", key, owner);
            } else if (changes.files.empty() || changes.files.back() != file) {
                changes.files.push_back(file);
            }
        }
    }
};

} // namespace

bool isFigure(std::string_view property) {
    const ObjectProperty* const known = findProperty(objectProperties(), property);
    if (known != nullptr && known->kinds == std::vector{ObjectKind::Weapon}) {
        return property != "delivery" && property != "rounds";
    }
    return std::ranges::find(figureNames, property) != figureNames.end();
}

FigureChanges compareFigures(const Project& before, const Project& after, const Path& scene) {
    FigureComparison comparison;
    for (const auto& [file, document] : after.documents()) {
        const Document* const old = before.find(file);
        if (document && dataKindOf(file) == DataKind::Profile &&
            (old == nullptr || *old != *document)) {
            comparison.changes.files.push_back(file);
        }
        if (old == nullptr || !document || old == document.get() ||
            old->index() != document->index()) {
            continue;
        }
        if (const auto* prefab = std::get_if<Prefab>(old)) {
            comparison.compare(file, *prefab, std::get<Prefab>(*document));
        } else if (const auto* written = std::get_if<Scene>(old); written && file == scene) {
            comparison.compare(file, *written, std::get<Scene>(*document));
        }
    }
    if (const std::string prefab = relocatedPrefab(before, after, scene); !prefab.empty()) {
        comparison.changes.obstacle = fmt::format("the file of the prefab '{}'", prefab);
    }
    return comparison.changes;
}

std::string relocatedPrefab(const Project& before, const Project& after, const Path& scene) {
    for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
        for (const auto& [file, document] : one->documents()) {
            if (std::get_if<Prefab>(document.get()) == nullptr ||
                other->documents().contains(file)) {
                continue;
            }
            std::string name = stemOf(file);
            if (one->resolvePrefab(name, scene) == file && other->resolvePrefab(name, scene)) {
                return name;
            }
        }
    }
    return {};
}

} // namespace sandtable
