#include "compile/scene_changes.h"

#include "compile/data/data_reader.h"
#include "compile/object_properties.h"
#include "compile/terrain_strokes.h"
#include "compile/terrain_survey.h"
#include "model/object_format.h"

#include <fmt/format.h>

#include <utility>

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
    for (const char* key :
         {"without", "director", "first_seed", "seeds", "on_seeds", "drop", "expect"}) {
        reader.any(key);
    }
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

/// A group of settings under one key of the scene, such as "terrain".
class SettingSection {
public:
    SettingSection(std::string key, std::span<const ObjectProperty> table, const Scene& scene,
                   const std::string& file, Diagnostics& diagnostics)
        : key_(std::move(key)),
          table_(table),
          diagnostics_(diagnostics),
          group_(read({scene.settings[key_], {file, scene.settings[key_].at}})) {}

    void change(const PlacedChange& change) {
        if (change.path.steps.size() == 1) {
            group_ = read({change.value, change.where});
        } else if (PlacedValue* setting = group_.find(change.path.steps[1])) {
            setting->change(change, 2, diagnostics_);
        } else {
            reportUnknown(change.path.steps[1], change.where);
        }
    }

    const Json& operator[](const std::string& name) const {
        return group_.checked(name, diagnostics_);
    }

    const PlacedValue& unchecked(const std::string& name) { return *group_.find(name); }

private:
    [[nodiscard]] SettingGroup read(const PlacedValue& given) const {
        if (!given.value.isNull() && !given.value.isObject()) {
            diagnostics_.error(given.where, fmt::format("'{}' must be an object, not {}", key_,
                                                        given.value.kindName()));
        }
        for (const Json::Member& member : given.value.members()) {
            if (findProperty(table_, member.key) == nullptr) {
                reportUnknown(member.key, {given.where.file, member.at});
            }
        }
        return {table_, given.value, given.where.file};
    }

    void reportUnknown(const std::string& name, Location where) const {
        const std::vector<std::string> names = namesOf(table_);
        diagnostics_.error(
            std::move(where), fmt::format("the {} has no setting '{}'", key_, name),
            didYouMean(name, names).orElse(fmt::format("it has {}", fmt::join(names, ", "))));
    }

    std::string key_;
    std::span<const ObjectProperty> table_;
    Diagnostics& diagnostics_;
    SettingGroup group_;
};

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
        const std::vector<std::string> names = keysIn(variants);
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
            const bool isLong = std::cmp_greater(std::ranges::count(setting, '.'), maxPathSteps);
            diagnostics.error(where, "expected OBJECT.PROPERTY=VALUE",
                              isLong ? fmt::format("a path may have at most {} steps", maxPathSteps)
                                     : pathHint);
        }
    }
    return gathered;
}

SceneSettings settingsOf(const Scene& scene, const std::string& file,
                         std::span<const PlacedChange> changes, Diagnostics& diagnostics) {
    SettingGroup clock(clockSettings(), scene.settings, file);
    std::vector<ObjectProperty> terrainKeys(terrainSettings().begin(), terrainSettings().end());
    terrainKeys.push_back({.name = "strokes"});
    terrainKeys.push_back({.name = "heights"});
    SettingSection terrain("terrain", terrainKeys, scene, file, diagnostics);
    SettingSection visibility("visibility", visibilitySettings(), scene, file, diagnostics);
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
            terrain.change(change);
        } else if (name == "visibility") {
            visibility.change(change);
        } else if (name != "director") { // gatherCues makes those changes.
            std::vector<std::string> names = keysIn(variables);
            names.insert(names.end(), {"tick", "duration", "terrain", "visibility", "director"});
            diagnostics.error(change.where,
                              fmt::format("the scene has no variable or setting '{}'", name),
                              didYouMean(name, names));
        }
    }

    const Json::Array& size = terrain["size"].items();
    const auto rearrangement = static_cast<Seed>(terrain["rearrangement"].number());
    GroundPlan ground{.size = {size[0].number(), size[1].number()},
                      .relief = terrain["relief"].number(),
                      .hillSpacing = terrain["hill_spacing"].number(),
                      .seed = static_cast<Seed>(terrain["seed"].number()) + rearrangement};
    readStrokes(terrain.unchecked("strokes"), ground, diagnostics);
    ground.surveyed = readHeights(terrain.unchecked("heights"), diagnostics);
    if (!ground.surveyed.empty() && ground.relief > 0) {
        diagnostics.warning(terrain.unchecked("relief").where,
                            "'relief' has no effect on a terrain that has 'heights'");
    }
    return {.tickLength = clock.checked("tick", diagnostics).number(),
            .duration = clock.checked("duration", diagnostics).number(),
            .ground = std::move(ground),
            .earth = readCenter(terrain.unchecked("center"), diagnostics),
            .credit = terrain["credit"].string(),
            .rearrangement = rearrangement,
            .visibility = {.light = visibility["light"].number(),
                           .fog = visibility["fog"].number(),
                           .stanceShares = {1, visibility["crouching"].number(),
                                            visibility["prone"].number(),
                                            visibility["hidden"].number()},
                           .crowdShare = visibility["crowd"].number()},
            .variables = std::move(variables)};
}

} // namespace sandtable
