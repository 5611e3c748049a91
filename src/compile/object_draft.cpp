#include "compile/object_draft.h"

#include "compile/group_prefab.h"
#include "compile/population/distribution.h"
#include "compile/terrain_survey.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Such keys are the user's own, for other tools.
bool isForeignKey(const std::string& key) {
    return key.starts_with("x-");
}

bool namesABehaviorFile(const PropertyPath& path) {
    return path.steps.size() == 2 || (path.steps.size() == 3 && path.steps[2] == "file");
}

std::string describePrefabCycle(std::span<const Path> extending, const Path& repeated) {
    std::string text;
    for (auto file = std::ranges::find(extending, repeated); file != extending.end(); ++file) {
        text += stemOf(*file);
        text += " -> ";
    }
    return text + stemOf(repeated);
}

} // namespace

const PlacedValue* ObjectDraft::find(std::string_view property) const {
    const auto found = values.find(property);
    return found == values.end() || found->second.value.isNull() ? nullptr : &found->second;
}

const Json& ObjectDraft::operator[](std::string_view property) const {
    const PlacedValue* given = find(property);
    return given != nullptr ? given->value : findProperty(objectProperties(), property)->initial;
}

const Json& ObjectDraft::written(std::string_view property) const {
    const auto found = distributions.find(property);
    return found != distributions.end() ? found->second : (*this)[property];
}

void ObjectDraft::set(const ObjectProperty& property, PlacedValue given) {
    if (hasDistribution(given.value)) {
        distributions[property.name] = given.value;
        given.value = typicalValueOf(property, given.value);
    } else {
        distributions.erase(property.name);
    }
    values[property.name] = std::move(given);
}

ObjectDrafter::ObjectDrafter(const Project& project, Path file, Diagnostics& diagnostics)
    : project_(project),
      file_(std::move(file)),
      shownFile_(displayPath(file_)),
      diagnostics_(diagnostics) {
    if (const auto* scene = project.find<Scene>(file_)) {
        Diagnostics reportedWithTheSettings;
        earth_ = readCenter({scene->settings["terrain"]["center"]}, reportedWithTheSettings);
    }
}

Json ObjectDrafter::located(const ObjectProperty& property, Json value) const {
    const bool isPlaces =
        property.type == PropertyType::Position || property.type == PropertyType::Points;
    const auto* scene = earth_ && isPlaces ? project_.find<Scene>(file_) : nullptr;
    return scene != nullptr && earth_ ? withPlacesLocated(std::move(value), *earth_, *scene)
                                      : std::move(value);
}

ObjectDraft ObjectDrafter::draft(const SceneObject& object, std::span<const PlacedChange> changes) {
    const Location where{shownFile_, object.at, object.name};
    PlacedValue prefab{object.prefab, {shownFile_, object.prefabAt, object.name}};
    for (const PlacedChange& given : changes) {
        if (given.path.steps.front() == "prefab" && prefab.change(given, 1, diagnostics_) &&
            !prefab.value.isString()) {
            diagnostics_.error(prefab.where, "'prefab' must be a prefab's name");
        }
    }
    const std::string& prefabName = prefab.value.string();
    const ObjectDraft* inherited =
        prefabName.empty() ? nullptr : inherit(prefabName, file_, prefab.where);

    ObjectDraft draft = inherited != nullptr ? *inherited : ObjectDraft();
    draft.name = object.name;
    draft.where = where;
    for (auto& entry : draft.values) {
        entry.second.where.subject = object.name;
    }
    const std::size_t errorsBefore = diagnostics_.errorCount();
    overlay(draft, object.properties, file_, where);
    for (const PlacedChange& given : changes) {
        if (given.path.steps.front() != "prefab") {
            change(draft, given);
        }
    }
    draft.kind = parseObjectKind(draft["kind"].string());
    if (draft.kind) {
        dropWhatKindLacks(draft, inherited);
    } else if (inherited != nullptr) {
        diagnostics_.error(prefab.where, fmt::format("the prefab '{}' has no 'kind'", prefabName),
                           "give it one, or let it extend a prefab that has one");
    } else if (prefabName.empty() && diagnostics_.errorCount() == errorsBefore) {
        diagnostics_.error(where, fmt::format("'{}' needs a 'prefab'", object.name),
                           "such as soldier, building or waypoint");
    }
    return draft;
}

const std::optional<ObjectDraft>& ObjectDrafter::draftPrefab(const Path& prefabFile) {
    if (const auto known = prefabs_.find(prefabFile); known != prefabs_.end()) {
        return known->second;
    }
    const auto* prefab = project_.find<Prefab>(prefabFile);
    if (prefab == nullptr) {
        return prefabs_[prefabFile];
    }
    const Location where{displayPath(prefabFile), prefab->baseAt};
    extending_.push_back(prefabFile);
    const ObjectDraft* base =
        prefab->base.empty() ? nullptr : inherit(prefab->base, prefabFile, where);
    extending_.pop_back();

    std::optional<ObjectDraft>& draft = prefabs_[prefabFile];
    if (base != nullptr && base->prefabs.size() >= maxPrefabDepth) {
        diagnostics_.error(
            where, fmt::format("prefabs may extend each other at most {} deep", maxPrefabDepth));
    } else if (base != nullptr || prefab->base.empty()) {
        draft = base != nullptr ? *base : ObjectDraft();
        draft->prefabs.insert(draft->prefabs.begin(), stemOf(prefabFile));
        overlay(*draft, prefab->properties, prefabFile, where);
        draft->kind = parseObjectKind((*draft)["kind"].string());
        if (draft->kind) {
            dropWhatKindLacks(*draft, base);
        }
    }
    return draft;
}

const ObjectDraft* ObjectDrafter::inherit(const std::string& prefab, const Path& holder,
                                          const Location& where) {
    if (holder == file_ && !ownPrefabs_.contains(prefab)) {
        ownPrefabs_[prefab] = project_.resolvePrefab(prefab, holder);
    }
    const std::optional<Path> found =
        holder == file_ ? ownPrefabs_[prefab] : project_.resolvePrefab(prefab, holder);
    if (!found) {
        diagnostics_.error(where, fmt::format("no prefab '{}'", prefab),
                           didYouMean(prefab, project_.prefabNames(holder))
                               .orElse(fmt::format("put {}.prefab.json beside this file, or in "
                                                   "the project's prefabs folder",
                                                   prefab)));
    } else if (project_.find<Prefab>(*found) == nullptr) {
        diagnostics_.error(where, fmt::format("the prefab '{}' could not be read", prefab));
    } else if (std::ranges::count(extending_, *found) > 0) {
        diagnostics_.error(where, "prefabs extend each other in a cycle: " +
                                      describePrefabCycle(extending_, *found));
    } else if (extending_.size() >= maxPrefabDepth) {
        diagnostics_.error(
            where, fmt::format("prefabs may extend each other at most {} deep", maxPrefabDepth));
    } else if (const std::optional<ObjectDraft>& draft = draftPrefab(*found)) {
        return &*draft;
    }
    return nullptr;
}

void ObjectDrafter::overlay(ObjectDraft& draft, const Json& properties, const Path& holder,
                            const Location& where) {
    for (const Json::Member& member : properties.members()) {
        const Location place{where.file, member.at.line > 0 ? member.at : where.position,
                             where.subject};
        const ObjectProperty* property =
            isForeignKey(member.key) ? nullptr : require(member.key, place);
        if (property == nullptr) {
            continue;
        }
        Json value = located(*property, member.value);
        if (!value.isNull() && !checkDrawnProperty(*property, value, place, diagnostics_)) {
            continue;
        }
        draft.set(*property, {std::move(value), place});
        if (property->type == PropertyType::Behaviors) {
            draft.behaviorHolders.assign(member.value.items().size(), holder);
        }
    }
}

void ObjectDrafter::change(ObjectDraft& draft, const PlacedChange& change) {
    const std::vector<std::string>& steps = change.path.steps;
    const ObjectProperty* property =
        require(steps.front(), {change.where.file, change.where.position, draft.name});
    if (property == nullptr) {
        return;
    }
    const PlacedValue* given = draft.find(property->name);
    PlacedValue changed{draft.written(property->name),
                        given != nullptr ? given->where : draft.where};
    const bool isList = property->type == PropertyType::Behaviors ||
                        property->type == PropertyType::Points ||
                        property->type == PropertyType::Tags;
    if (isList && !changed.value.isObject()) {
        changed.value.editItems();
    } else if (property->type == PropertyType::Levels && steps.size() == 2) {
        changed.value.set(steps[1], 0);
    }
    if (!changed.change(change, 1, diagnostics_)) {
        return;
    }
    changed.value = located(*property, std::move(changed.value));
    if (!changed.value.isNull() &&
        !checkDrawnProperty(*property, changed.value, changed.where, diagnostics_)) {
        return;
    }
    if (property->type == PropertyType::Behaviors) {
        if (steps.size() == 1) {
            draft.behaviorHolders.clear();
        }
        draft.behaviorHolders.resize(changed.value.items().size(), file_);
        if (namesABehaviorFile(change.path)) {
            draft.behaviorHolders[std::stoul(steps[1])] = file_;
        }
    }
    draft.set(*property, std::move(changed));
}

void ObjectDrafter::dropWhatKindLacks(ObjectDraft& draft, const ObjectDraft* inherited) {
    const ObjectKind kind = draft.kind.value_or(ObjectKind::Waypoint);
    std::erase_if(draft.values, [&](const auto& entry) {
        const auto& [name, given] = entry;
        if (findProperty(objectProperties(), name)->appliesTo(kind)) {
            return false;
        }
        if (inherited == nullptr || inherited->find(name) == nullptr) {
            diagnostics_.warning(
                given.where,
                fmt::format("'{}' has no effect on an object of kind {}", name, nameOf(kind)));
        }
        return true;
    });
}

const ObjectProperty* ObjectDrafter::require(const std::string& property, const Location& where) {
    const ObjectProperty* found = findProperty(objectProperties(), property);
    if (found == nullptr) {
        std::vector<std::string> names = namesOf(objectProperties());
        names.emplace_back("prefab");
        diagnostics_.error(where, fmt::format("no property '{}'", property),
                           didYouMean(property, names)
                               .orElse(fmt::format("objects have {}", fmt::join(names, ", "))));
    }
    return found;
}

std::vector<EffectiveProperty> effectiveProperties(const Project& project, const Path& file,
                                                   const SceneObject& object) {
    Diagnostics ignored;
    ObjectDrafter drafter(project, file, ignored);
    const ObjectDraft inherited = drafter.draft({.name = object.name, .prefab = object.prefab});
    const std::optional<ObjectKind> kind = drafter.draft(object).kind;

    std::vector<EffectiveProperty> properties;
    for (const ObjectProperty& property : objectProperties()) {
        const Json* own = object.properties.find(property.name);
        if (own != nullptr || (kind ? property.appliesTo(*kind) : property.kinds.empty())) {
            const Json& base = inherited.written(property.name);
            const Json& given = own != nullptr ? *own : base;
            properties.push_back(
                {&property, given.isNull() ? property.initial : given, base, own != nullptr});
        }
    }
    return properties;
}

std::vector<PrefabChoice> availablePrefabs(const Project& project, const Path& scene) {
    Diagnostics ignored;
    ObjectDrafter drafter(project, scene, ignored);
    std::vector<PrefabChoice> choices;
    for (const std::string& name : project.prefabNames(scene)) {
        const Path file = project.resolvePrefab(name, scene).value_or(Path());
        const std::optional<ObjectDraft>& draft = drafter.draftPrefab(file);
        if (const std::optional<ObjectKind> kind = draft ? draft->kind : std::nullopt;
            draft && kind) {
            choices.push_back({name, project.find<Prefab>(file)->description, file, *kind, *draft});
        }
    }
    std::ranges::stable_sort(choices, {}, &PrefabChoice::kind);
    return choices;
}

void checkPrefab(const Project& project, const Path& file, Diagnostics& diagnostics) {
    ObjectDrafter(project, file, diagnostics).draftPrefab(file);
    objectsOfGroup(project, file, stemOf(file), file, diagnostics);
}

} // namespace sandtable
