#include "compile/refactor/rearrangement.h"

#include "compile/object_draft.h"
#include "compile/object_links.h"
#include "model/object_mentions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

constexpr std::array leadingRoles{"commander", "second"};
constexpr std::size_t mostInATeam = 5;

Rearrangement refusedRearrangement(const std::string& why) {
    return {{}, why, {}};
}

/// Removes from each variant's "set" the changes that `isVoid` picks.
template <class Test>
void dropVariantChanges(Json& settings, const Test& isVoid) {
    if (!settings["variants"].isObject()) {
        return;
    }
    for (Json::Member& variant : settings.find("variants")->editMembers()) {
        if (const Json before = variant.value["set"]; before.isObject()) {
            std::erase_if(
                variant.value.find("set")->editMembers(), [&](const Json::Member& change) {
                    const std::optional<PropertyPath> path = parsePropertyPath(change.key);
                    return path && isVoid(*path, change.value, before);
                });
        }
    }
}

} // namespace

std::string nameOfAll(const std::vector<std::string>& objects) {
    return objects.size() == 1 ? objects.front() : std::to_string(objects.size()) + " objects";
}

Rearranger::Rearranger(const Project& project, const Path& scene)
    : scene_(project.find<Scene>(scene)), settings_(scene_->settings) {
    Diagnostics ignored;
    ObjectDrafter drafter(project, scene, ignored);
    for (const SceneObject& object : scene_->objects) {
        const ObjectDraft draft = drafter.draft(object);
        if (!draft.kind || !findProperty(objectProperties(), "parent")->appliesTo(*draft.kind)) {
            continue;
        }
        const ObjectDraft prefab = drafter.draft({.name = object.name, .prefab = object.prefab});
        Member& member = members_[object.name];
        member = {.kind = *draft.kind,
                  .echelon = chosenFrom<Echelon>(echelonNames(), draft["echelon"]),
                  .active = draft["active"].boolean(),
                  .nets = draft["nets"],
                  .hasBehaviors = !draft["behaviors"].items().empty()};
        for (const char* name : {"parent", "commander", "second"}) {
            member.links[name] = draft[name].string();
            member.inherited[name] = prefab[name].string();
        }
    }
}

std::string Rearranger::linkOf(const std::string& object, const std::string& link) const {
    const auto member = members_.find(object);
    return member != members_.end() && member->second.links.contains(link)
               ? member->second.links.at(link)
               : std::string();
}

std::vector<std::string> Rearranger::unitsAbove(const std::string& object) const {
    std::vector<std::string> units;
    // A file may have a cycle in it.
    for (std::string unit = linkOf(object, "parent");
         is(unit, ObjectKind::Unit) && std::ranges::count(units, unit) == 0;
         unit = linkOf(unit, "parent")) {
        units.push_back(unit);
    }
    return units;
}

bool Rearranger::is(const std::string& object, ObjectKind kind) const {
    const auto member = members_.find(object);
    return member != members_.end() && member->second.kind == kind;
}

bool Rearranger::canJoinAUnit(const std::string& object) const {
    return members_.contains(object);
}

bool Rearranger::isIn(const std::string& object, const std::string& unit) const {
    return std::ranges::count(unitsAbove(object), unit) > 0;
}

std::vector<std::string> Rearranger::topmostOf(const std::vector<std::string>& objects) const {
    const std::set<std::string> all(objects.begin(), objects.end());
    std::vector<std::string> topmost;
    std::ranges::copy_if(objects, std::back_inserter(topmost), [&](const std::string& object) {
        return canJoinAUnit(object) &&
               std::ranges::none_of(unitsAbove(object), [&](const std::string& unit) {
                   return unit != object && all.contains(unit);
               });
    });
    return topmost;
}

std::string Rearranger::leaderOf(const std::string& object) const {
    if (is(object, ObjectKind::Person)) {
        return object;
    }
    if (std::string named = linkOf(object, "commander"); isIn(named, object)) {
        return named;
    }
    std::vector<std::string> people;
    for (const auto& [name, member] : members_) {
        if (member.kind == ObjectKind::Person && isIn(name, object)) {
            people.push_back(name);
        }
    }
    return people.empty() ? std::string() : defaultCommander(people, linkOf(object, "second"));
}

Echelon Rearranger::echelonAbove(const std::vector<std::string>& objects) const {
    Echelon echelon = objects.size() > mostInATeam ? Echelon::Squad : Echelon::Team;
    for (const std::string& object : objects) {
        if (!is(object, ObjectKind::Unit)) {
            continue;
        }
        const Echelon own = members_.at(object).echelon;
        const auto next = static_cast<Echelon>(static_cast<int>(own) + 1);
        echelon = std::max(echelon, own == Echelon::Squad ? Echelon::Platoon
                                                          : std::min(next, Echelon::Division));
    }
    return echelon;
}

/// Whether the settings, or the inputs of another object's behaviors, name it.
bool Rearranger::isNeeded(const std::string& unit) const {
    const Renaming renaming{unit, unit + " renamed"};
    return renamedInSettings(settings_, renaming) != settings_ ||
           std::ranges::any_of(scene_->objects, [&](const SceneObject& other) {
               const Json behaviors = Json::Object{{"behaviors", other.properties["behaviors"]}};
               return other.name != unit && renamedInProperties(behaviors, renaming) != behaviors;
           });
}

void Rearranger::link(const std::string& object, const std::string& link,
                      const std::string& target) {
    Member& member = members_.at(object);
    if (std::exchange(member.links[link], target) == target) {
        return;
    }
    SetObjectProperty change{object, link, std::nullopt};
    if (target != member.inherited[link]) {
        change.value.emplace(); // Null, which overrides the prefab with nobody.
    }
    if (change.value && !target.empty()) {
        change.value = target;
    }
    edit_.changes.emplace_back(std::move(change));
}

void Rearranger::dissolve(const std::string& unit) {
    const Member gone = members_.at(unit);
    Json::Array heirs;
    for (auto& [name, member] : members_) {
        if (name == unit || member.links["parent"] != unit) {
            continue;
        }
        heirs.emplace_back(name);
        link(name, "parent", linkOf(unit, "parent"));
        // Its members were in reserve with it, and on its nets.
        if (!gone.active && std::exchange(member.active, false)) {
            edit_.changes.emplace_back(SetObjectProperty{name, "active", Json(false)});
        }
        for (const Json& net : gone.nets.items()) {
            if (std::ranges::count(member.nets.items(), net) == 0) {
                member.nets.push(net);
                edit_.changes.emplace_back(SetObjectProperty{name, "nets", member.nets});
            }
        }
    }
    dropVariantChanges(settings_, [&](const PropertyPath& path, const Json&, const Json&) {
        return path.object == unit && path.steps.front() != "active";
    });
    if (settings_["variants"].isObject()) {
        for (Json::Member& variant : settings_.find("variants")->editMembers()) {
            Json* without = variant.value.find("without");
            if (without != nullptr && without->isArray() &&
                std::erase(without->editItems(), Json(unit)) > 0) {
                std::ranges::copy(heirs, std::back_inserter(without->editItems()));
            }
        }
    }
    members_.erase(unit);
    edit_.changes.emplace_back(RemoveObject{unit});
}

Rearrangement Rearranger::finish(std::string description) {
    std::vector<std::string> relieved;
    for (const auto& [name, member] : members_) {
        if (unitsAbove(name).size() > maxUnitDepth) {
            return refusedRearrangement(
                fmt::format("Units may nest at most {} deep.", maxUnitDepth));
        }
        for (const char* role : leadingRoles) {
            if (const std::string leader = linkOf(name, role);
                is(leader, ObjectKind::Person) && !isIn(leader, name)) {
                link(name, role, {});
                relieved.emplace_back(
                    fmt::format("{} is no longer the {} of {}.", leader, role, name));
            }
        }
    }
    dropVariantChanges(settings_, [&](const PropertyPath& path, const Json& leader,
                                      const Json& all) {
        const bool isMovedByVariant = all.find(toString({leader.string(), {"parent"}})) != nullptr;
        return std::ranges::count(leadingRoles, path.steps.front()) > 0 &&
               is(leader.string(), ObjectKind::Person) && is(path.object, ObjectKind::Unit) &&
               !isIn(leader.string(), path.object) && !isMovedByVariant;
    });
    if (settings_ != scene_->settings) {
        edit_.changes.emplace_back(ReplaceSettings{settings_});
        relieved.emplace_back("The variants follow.");
    }
    edit_.description = std::move(description);
    return {std::move(edit_), {}, fmt::format("{}", fmt::join(relieved, " "))};
}

Rearrangement Rearranger::moving(const std::vector<std::string>& objects,
                                 const std::string& unit) const {
    const std::vector<std::string> moved = topmostOf(objects);
    if (moved.empty()) {
        return refusedRearrangement("Only people, vehicles, aircraft and units can be in a unit.");
    }
    if (!unit.empty() && !is(unit, ObjectKind::Unit)) {
        std::vector<std::string> units;
        for (const auto& [name, member] : members_) {
            if (member.kind == ObjectKind::Unit) {
                units.push_back(name);
            }
        }
        const std::string meant = nearestName(unit, units);
        return refusedRearrangement(
            fmt::format("There is no unit “{}”.", unit) +
            (meant.empty() ? "" : fmt::format(" Did you mean “{}”?", meant)));
    }
    Rearranger after = *this;
    for (const std::string& object : moved) {
        if (object == unit || isIn(unit, object)) {
            return refusedRearrangement(fmt::format("{} cannot be under itself.", object));
        }
        after.link(object, "parent", unit);
    }
    return after.finish(unit.empty() ? "Detach " + nameOfAll(moved)
                                     : "Move " + nameOfAll(moved) + " to " + unit);
}

Rearrangement Rearranger::appointing(const std::string& person, const std::string& role,
                                     const std::string& unit) const {
    if (!is(person, ObjectKind::Person) || !isIn(person, unit)) {
        return refusedRearrangement("Only a person in a unit can lead it.");
    }
    Rearranger after = *this;
    const std::string commander = leaderOf(unit);
    const std::string second = linkOf(unit, "second");
    if (role == "commander" && person == second) {
        after.link(unit, "second", commander == person ? std::string() : commander);
    } else if (role == "second" && person == commander) {
        after.link(unit, "commander", second);
    }
    after.link(unit, role, person);
    if (role == "second" && after.leaderOf(unit) == person) {
        return refusedRearrangement(fmt::format("{} has nobody else to command it.", unit));
    }
    return after.finish("Make " + person + ' ' + role + " of " + unit);
}

Rearrangement Rearranger::grouping(const std::vector<std::string>& objects) const {
    const std::vector<std::string> grouped = topmostOf(objects);
    if (grouped.empty()) {
        return refusedRearrangement(
            "Select the people, vehicles or units that the new unit is to have.");
    }
    const std::vector<std::string> above = unitsAbove(grouped.front());
    const auto common = std::ranges::find_if(above, [&](const std::string& unit) {
        return std::ranges::all_of(grouped, [&](const auto& one) { return isIn(one, unit); });
    });
    const Echelon echelon = echelonAbove(grouped);
    const std::string& level = echelonNames()[static_cast<std::size_t>(echelon)];
    const bool hasPrefab = level == "team" || level == "squad" || level == "platoon";
    std::string stem = level;
    stem.front() = static_cast<char>(std::toupper(stem.front()));
    SceneObject unit{.name = freshObjectName(*scene_, stem),
                     .prefab = hasPrefab ? level : "unit",
                     .properties = Json::Object{}};
    if (!hasPrefab) {
        unit.properties.set("echelon", level);
    }
    Rearranger after = *this;
    after.members_[unit.name] = {.kind = ObjectKind::Unit, .echelon = echelon};
    after.edit_.changes.emplace_back(AddObject{unit});
    after.link(unit.name, "parent", common != above.end() ? *common : std::string());
    for (const std::string& object : grouped) {
        after.link(object, "parent", unit.name);
        if (after.linkOf(unit.name, "commander").empty()) {
            after.link(unit.name, "commander", leaderOf(object));
        }
    }
    Rearrangement done = after.finish("Group " + nameOfAll(grouped));
    done.selected = {unit.name};
    return done;
}

Rearrangement Rearranger::ungrouping(const std::vector<std::string>& units) const {
    Rearranger after = *this;
    std::vector<std::string> dissolved;
    std::string remarks;
    for (const std::string& unit : units) {
        if (after.is(unit, ObjectKind::Unit)) {
            after.dissolve(unit);
            dissolved.push_back(unit);
            if (after.isNeeded(unit)) {
                return refusedRearrangement(
                    fmt::format("An expectation, cue, variant or behavior still names {}. Find "
                                "Usages shows where.",
                                unit));
            }
            if (members_.at(unit).hasBehaviors) {
                remarks += fmt::format(" The behaviors of {} went with it.", unit);
            }
        }
    }
    if (dissolved.empty()) {
        return refusedRearrangement("Select a unit to ungroup.");
    }
    Rearrangement done = after.finish("Ungroup " + nameOfAll(dissolved));
    done.remark += done.remark.empty() && !remarks.empty() ? remarks.substr(1) : remarks;
    for (const auto& [name, member] : after.members_) {
        if (linkOf(name, "parent") != after.linkOf(name, "parent")) {
            done.selected.push_back(name);
        }
    }
    return done;
}

} // namespace sandtable
