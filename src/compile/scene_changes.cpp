#include "compile/scene_changes.h"

#include "compile/object_properties.h"
#include "model/object_format.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr const char* pathHint =
    R"(write OBJECT.PROPERTY, with the name in double quotes if it holds '.' or '=')";

void moveTextPositions(Json& value, TextPosition at) {
    value.at = at;
    if (value.isArray()) {
        for (Json& item : value.editItems()) {
            moveTextPositions(item, at);
        }
    } else if (value.isObject()) {
        for (Json::Member& member : value.editMembers()) {
            member.at = at;
            moveTextPositions(member.value, at);
        }
    }
}

std::vector<std::string> keysOfObject(const Json& object) {
    std::vector<std::string> keys;
    keys.reserve(object.members().size());
    for (const Json::Member& member : object.members()) {
        keys.push_back(member.key);
    }
    return keys;
}

void gatherVariant(const Json& variant, const std::string& file, std::vector<PlacedChange>& changes,
                   Diagnostics& diagnostics) {
    ObjectReader reader(variant, "a variant", file, diagnostics);
    for (const Json::Member& member : reader.object("set").members()) {
        if (std::optional<PropertyPath> path = parsePropertyPath(member.key)) {
            changes.push_back({std::move(*path), member.value, {file, member.at}});
        } else {
            reader.error(member.at, fmt::format("'{}' does not name a property", member.key),
                         pathHint);
        }
    }
    reader.text("description");
    reader.any("expect");
    reader.unknown();
}

/// The settings that one table declares, as they stand in one JSON object.
class SettingGroup {
public:
    SettingGroup(std::span<const ObjectProperty> table, const Json& given, const std::string& file)
        : table_(table) {
        for (const ObjectProperty& setting : table) {
            const Json& value = given[setting.name];
            values_[setting.name] = {value.isNull() ? setting.initial : value, {file, value.at}};
        }
    }

    PlacedValue* find(const std::string& name) {
        const auto found = values_.find(name);
        return found == values_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] const Json& checked(const std::string& name, Diagnostics& diagnostics) const {
        const ObjectProperty& setting = *findProperty(table_, name);
        const PlacedValue& given = values_.at(name);
        return checkProperty(setting, given.value, given.where, diagnostics) ? given.value
                                                                             : setting.initial;
    }

private:
    std::span<const ObjectProperty> table_;
    std::map<std::string, PlacedValue> values_;
};

void reportUnknownTerrainKey(const std::string& key, Location where, Diagnostics& diagnostics) {
    const std::vector<std::string> names = namesOf(terrainSettings());
    const std::string hint = didYouMean(key, names);
    diagnostics.error(std::move(where), fmt::format("the terrain has no setting '{}'", key),
                      hint.empty() ? fmt::format("it has {}", fmt::join(names, ", ")) : hint);
}

SettingGroup terrainGroup(const PlacedValue& terrain, Diagnostics& diagnostics) {
    if (!terrain.value.isNull() && !terrain.value.isObject()) {
        diagnostics.error(terrain.where, fmt::format("'terrain' must be an object, not {}",
                                                     terrain.value.kindName()));
    }
    for (const Json::Member& member : terrain.value.members()) {
        if (findProperty(terrainSettings(), member.key) == nullptr) {
            reportUnknownTerrainKey(member.key, {terrain.where.file, member.at}, diagnostics);
        }
    }
    return {terrainSettings(), terrain.value, terrain.where.file};
}

void changeTerrain(SettingGroup& terrain, const PlacedChange& change, Diagnostics& diagnostics) {
    if (change.path.steps.size() == 1) {
        terrain = terrainGroup({change.value, change.where}, diagnostics);
    } else if (PlacedValue* setting = terrain.find(change.path.steps[1])) {
        setting->change(change, 2, diagnostics);
    } else {
        reportUnknownTerrainKey(change.path.steps[1], change.where, diagnostics);
    }
}

} // namespace

bool PlacedValue::change(const PlacedChange& change, std::size_t skipped,
                         Diagnostics& diagnostics) {
    Json changed = value;
    if (change.where.file != where.file) {
        moveTextPositions(changed, change.where.position);
    }
    if (const auto why =
            setNested(changed, std::span(change.path.steps).subspan(skipped), change.value)) {
        diagnostics.error(change.where,
                          fmt::format("cannot set {}: {}", toString(change.path), *why));
        return false;
    }
    value = std::move(changed);
    where = {change.where.file, change.where.position, where.subject};
    return true;
}

Location PlacedValue::placeOf(const Json& part) const {
    return {where.file, part.at.line > 0 ? part.at : where.position, where.subject};
}

std::vector<PlacedChange> gatherChanges(const Scene& scene, const std::string& file,
                                        const SceneChanges& changes, Diagnostics& diagnostics) {
    std::vector<PlacedChange> gathered;
    const Json& variants = scene.settings["variants"];
    if (!variants.isNull() && !variants.isObject()) {
        diagnostics.error({file, variants.at},
                          fmt::format("'variants' must be an object, not {}", variants.kindName()));
    }
    if (const Json* variant = variants.find(changes.variant); variant && !changes.variant.empty()) {
        gatherVariant(*variant, file, gathered, diagnostics);
    } else if (!changes.variant.empty()) {
        const std::vector<std::string> names = keysOfObject(variants);
        diagnostics.error({file, variants.at}, fmt::format("no variant '{}'", changes.variant),
                          names.empty()
                              ? "the scene has no variants"
                              : fmt::format("the scene has '{}'", fmt::join(names, "', '")));
    }
    for (const std::string& setting : changes.settings) {
        const Location where{"--set " + setting};
        if (std::optional<PropertyChange> change = parsePropertyChange(setting)) {
            moveTextPositions(change->value, {});
            gathered.push_back({std::move(change->path), std::move(change->value), where});
        } else {
            diagnostics.error(where, "expected OBJECT.PROPERTY=VALUE", pathHint);
        }
    }
    return gathered;
}

SceneSettings settingsOf(const Scene& scene, const std::string& file,
                         std::span<const PlacedChange> changes, Diagnostics& diagnostics) {
    const Json& givenTerrain = scene.settings["terrain"];
    SettingGroup clock(clockSettings(), scene.settings, file);
    SettingGroup terrain = terrainGroup({givenTerrain, {file, givenTerrain.at}}, diagnostics);
    const Json settings = scene.settings.members();
    ObjectReader reader(settings, "a scene", file, diagnostics);
    reader.text("description");
    Json variables = reader.object("variables");
    for (const Json::Member& variable : variables.members()) {
        if (clock.find(variable.key) != nullptr || variable.key == "terrain") {
            diagnostics.error({file, variable.at},
                              fmt::format("'{}' is one of the scene's settings", variable.key),
                              "give the variable another name");
        }
    }

    for (const PlacedChange& change : changes) {
        const std::string& name = change.path.steps.front();
        if (Json* variable = variables.find(name)) {
            PlacedValue changed{*variable, {file, variable->at}};
            changed.change(change, 1, diagnostics);
            *variable = changed.value;
        } else if (PlacedValue* setting = clock.find(name)) {
            setting->change(change, 1, diagnostics);
        } else if (name == "terrain") {
            changeTerrain(terrain, change, diagnostics);
        } else {
            std::vector<std::string> names = keysOfObject(variables);
            names.insert(names.end(), {"tick", "duration", "terrain"});
            diagnostics.error(change.where,
                              fmt::format("the scene has no variable or setting '{}'", name),
                              didYouMean(name, names));
        }
    }

    const Json::Array& size = terrain.checked("size", diagnostics).items();
    return {.tickLength = clock.checked("tick", diagnostics).number(),
            .duration = clock.checked("duration", diagnostics).number(),
            .ground = {.size = {size[0].number(), size[1].number()},
                       .relief = terrain.checked("relief", diagnostics).number(),
                       .hillSpacing = terrain.checked("hill_spacing", diagnostics).number(),
                       .seed = static_cast<Seed>(terrain.checked("seed", diagnostics).number())},
            .variables = std::move(variables)};
}

} // namespace sandtable
