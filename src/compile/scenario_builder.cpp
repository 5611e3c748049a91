#include "compile/scenario_builder.h"

#include "compile/arsenal.h"
#include "compile/building_check.h"
#include "compile/data/profile_reader.h"
#include "compile/object_links.h"
#include "compile/population/scattering.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace sandtable {
namespace {

/// What a path begins with to reach the scene itself, unless an object has this name.
constexpr std::string_view wholeScene = "scene";

struct SortedChanges {
    std::vector<PlacedChange> ofScene;
    std::map<std::string, std::vector<PlacedChange>> ofObjects;
    std::vector<PlacedChange> ofOthers; ///< Of weapons that are only prefabs, or of nothing at all.
};

SortedChanges sortChanges(std::vector<PlacedChange> changes, const Scene& scene) {
    SortedChanges sorted;
    for (const SceneObject& object : scene.objects) {
        sorted.ofObjects.try_emplace(object.name);
    }
    for (PlacedChange& change : changes) {
        const std::string& name = change.path.object;
        if (const auto found = sorted.ofObjects.find(name); found != sorted.ofObjects.end()) {
            found->second.push_back(std::move(change));
        } else {
            (name == wholeScene ? sorted.ofScene : sorted.ofOthers).push_back(std::move(change));
        }
    }
    return sorted;
}

void reportChangesOfNothing(const SortedChanges& sorted, const Scenario& scenario,
                            Diagnostics& diagnostics) {
    std::vector<std::string> names{std::string(wholeScene)};
    for (const auto& [name, changes] : sorted.ofObjects) {
        if (scenario.find(name + "#1")) {
            names.push_back(name);
        }
    }
    std::ranges::transform(scenario.objects, std::back_inserter(names), &Object::name);
    std::ranges::transform(scenario.weapons, std::back_inserter(names), &Weapon::name);
    for (const PlacedChange& change : sorted.ofOthers) {
        const std::string& name = change.path.object;
        if (std::ranges::count(scenario.weapons, name, &Weapon::name) == 0) {
            diagnostics.error(change.where, fmt::format("no object '{}'", name),
                              hintAmongObjects(name, names, diagnostics));
        }
    }
}

std::vector<std::string> tagsOfDraft(const ObjectDraft& draft) {
    std::vector<std::string> tags;
    std::set<std::string_view> seen;
    const auto add = [&](const std::string& tag) {
        if (seen.insert(tag).second) {
            tags.push_back(tag);
        }
    };
    std::ranges::for_each(draft.prefabs, add);
    add(draft["kind"].string());
    if (!draft.population.empty()) {
        add(draft.population);
    }
    for (const Json& tag : draft["tags"].items()) {
        add(tag.string());
    }
    return tags;
}

/// All of an object that does not depend on the terrain or on other objects.
Object objectFromDraft(const ObjectDraft& draft, ObjectKind kind) {
    const auto number = [&](std::string_view property) {
        const bool has = findProperty(objectProperties(), property)->appliesTo(kind);
        return has ? draft[property].number() : 0.0;
    };
    const Json::Array& size = draft["size"].items();
    Object object{.name = draft.name,
                  .kind = kind,
                  .tags = tagsOfDraft(draft),
                  .side = chosenFrom<Side>(sideNames(), draft["side"]),
                  .active = draft["active"].boolean(),
                  .heading = normalizedHeading(number("heading")),
                  .size = {size[0].number(), size[1].number(), size[2].number()},
                  .width = number("width"),
                  .color = draft["color"].string(),
                  .health = draft["health"].number(),
                  .walkSpeed = number("walk_speed"),
                  .runSpeed = number("run_speed"),
                  .seats = static_cast<int>(number("seats")),
                  .echelon = chosenFrom<Echelon>(echelonNames(), draft["echelon"])};
    for (const ObjectProperty& property : objectProperties()) {
        if (property.store != nullptr && property.appliesTo(kind)) {
            property.store(object, draft[property.name]);
        }
    }
    if (const PlacedValue* model = draft.find("model")) {
        object.model.holder = normalPath(model->where.file).string();
    }
    return object;
}

std::vector<BehaviorEntry> behaviorsOfDrafts(std::span<const ObjectDraft> drafts) {
    std::vector<BehaviorEntry> entries;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        const PlacedValue* behaviors = drafts[index].find("behaviors");
        for (std::size_t rank = 0; behaviors && rank < behaviors->value.items().size(); ++rank) {
            const Json& entry = behaviors->value.items()[rank];
            entries.push_back({ObjectId(index), entry, drafts[index].behaviorHolders[rank],
                               behaviors->placeOf(entry)});
        }
    }
    return entries;
}

/// The objects that a variant does without, and all the members of the units among them.
std::set<std::string> omittedBy(const Json& without, const DraftsByName& drafts,
                                const std::string& file, Diagnostics& diagnostics) {
    if (!without.isNull() && !without.isArray()) {
        diagnostics.error({file, without.at}, "'without' must be a list of objects' names");
    }
    std::multimap<std::string_view, std::string> members;
    std::vector<std::string> names;
    names.reserve(drafts.size());
    for (const auto& [name, draft] : drafts) {
        members.emplace(draft["parent"].string(), name);
        names.push_back(name);
    }
    std::vector<std::string> pending;
    for (const Json& name : without.items()) {
        if (drafts.contains(name.string())) {
            pending.push_back(name.string());
        } else {
            diagnostics.error({file, name.at},
                              fmt::format("no object {}", name.isString()
                                                              ? "'" + name.string() + "'"
                                                              : formatJsonLine(name)),
                              hintAmongObjects(name.string(), names, diagnostics));
        }
    }
    std::set<std::string> omitted;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        if (omitted.insert(pending[next]).second) {
            const auto [first, last] = members.equal_range(pending[next]);
            std::for_each(first, last,
                          [&](const auto& member) { pending.push_back(member.second); });
        }
    }
    return omitted;
}

} // namespace

BuiltScenario buildScenario(const Project& project, const Path& file, const SceneChanges& changes,
                            Diagnostics& diagnostics) {
    const auto* scene = project.find<Scene>(file);
    assert(scene != nullptr);
    const std::string shown = displayPath(file);
    SortedChanges sorted = sortChanges(gatherChanges(*scene, shown, changes, diagnostics), *scene);
    SceneSettings settings = settingsOf(*scene, shown, sorted.ofScene, diagnostics);

    ObjectDrafter drafter(project, file, diagnostics);
    drafter.locateOn(settings.earth);
    DraftsByName byName;
    for (const SceneObject& object : scene->objects) {
        if (!byName.emplace(object.name, drafter.draft(object, sorted.ofObjects.at(object.name)))
                 .second) {
            diagnostics.error({shown, object.at, object.name},
                              fmt::format("two objects are named '{}'", object.name));
        }
    }

    auto scenario = std::make_shared<Scenario>();
    scenario->name = scene->name.empty() ? stemOf(file) : scene->name;
    scenario->tickLength = settings.tickLength;
    scenario->duration = settings.duration;
    scenario->visibility = settings.visibility;
    scenario->earth = settings.earth;
    scenario->credit = settings.credit;
    scenario->ground = std::make_shared<const Ground>(settings.ground);
    std::set<std::string> leftOut = omittedBy(
        scene->settings["variants"][changes.variant]["without"], byName, shown, diagnostics);
    for (const auto& [name, draft] : byName) {
        if (!draft.kind) {
            leftOut.insert(name);
        }
    }
    std::erase_if(byName, [&](const auto& entry) { return leftOut.contains(entry.first); });
    expandPopulations(byName, drafter, sorted.ofOthers, diagnostics);
    const bool isDrawn = drawProperties(byName, changes.seed);
    const bool isScattered =
        scatterObjects(byName, settings.ground, settings.rearrangement, changes.seed, diagnostics);

    std::vector<ObjectDraft> drafts;
    for (auto& [name, draft] : byName) {
        scenario->objects.push_back(
            objectFromDraft(draft, draft.kind.value_or(ObjectKind::Waypoint)));
        drafts.push_back(std::move(draft));
    }
    linkObjects(*scenario, drafts, leftOut, diagnostics);
    checkBuildings(*scenario, drafts, diagnostics);
    issueWeapons(*scenario, drafts, {project, file, drafter, sorted.ofOthers}, diagnostics);
    issueProfiles(*scenario, drafts, project, file, diagnostics);
    reportChangesOfNothing(sorted, *scenario, diagnostics);
    return {std::move(scenario), behaviorsOfDrafts(drafts), std::move(settings.variables),
            isDrawn || isScattered};
}

} // namespace sandtable
