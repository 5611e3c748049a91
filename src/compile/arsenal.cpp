#include "compile/arsenal.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

class Arsenal {
public:
    Arsenal(const WeaponPrefabs& prefabs, Diagnostics& diagnostics)
        : prefabs_(prefabs), diagnostics_(diagnostics) {}

    /// A weapon that is switched off is known, but nobody gets it.
    void stock(const ObjectDraft& draft) {
        checkOrder(draft, "least_range", "range");
        checkOrder(draft, "full_damage_radius", "blast_radius");
        weapons_[draft.name] = weaponFromDraft(draft);
        if (!draft["active"].boolean()) {
            withheld_.insert(draft.name);
        }
    }

    /// Brings in the prefabs for the weapons that a bearer lists and the scene does not have.
    void supply(const ObjectDraft& bearer) {
        const PlacedValue* list = bearer.find("weapons");
        if (list == nullptr) {
            return;
        }
        const Json::Array& names = list->value.items();
        if (names.size() > maxWeaponsCarried) {
            diagnostics_.error(list->where, fmt::format("'weapons' has {} items; the limit is {}",
                                                        names.size(), maxWeaponsCarried));
            return;
        }
        std::set<std::string> listed;
        for (const Json& name : names) {
            if (!listed.insert(name.string()).second) {
                diagnostics_.error(list->placeOf(name),
                                   fmt::format("'{}' is in 'weapons' twice", name.string()),
                                   "for more ammunition, raise the weapon's 'rounds'");
            } else if (!weapons_.contains(name.string()) && sought_.insert(name.string()).second) {
                stockPrefab(name.string(), list->placeOf(name));
            }
        }
    }

    void handOut(Scenario& scenario, std::span<const ObjectDraft> drafts) const {
        std::map<std::string, WeaponId> ids;
        for (const auto& [name, weapon] : weapons_) {
            if (!withheld_.contains(name)) {
                ids[name] = WeaponId(scenario.weapons.size());
            }
            scenario.weapons.push_back(weapon);
        }
        for (std::size_t index = 0; index < drafts.size(); ++index) {
            for (const Json& name : drafts[index]["weapons"].items()) {
                if (const auto found = ids.find(name.string()); found != ids.end()) {
                    scenario.objects[index].weapons.push_back(found->second);
                }
            }
        }
    }

private:
    void stockPrefab(const std::string& name, const Location& where) {
        const std::optional<Path> file = prefabs_.project.resolvePrefab(name, prefabs_.scene);
        if (!file) {
            diagnostics_.error(where, fmt::format("no weapon '{}'", name), hintFor(name));
            return;
        }
        std::vector<PlacedChange> changes;
        std::ranges::copy_if(
            prefabs_.changes, std::back_inserter(changes),
            [&](const PlacedChange& change) { return change.path.object == name; });
        const ObjectDraft draft = prefabs_.drafter.draft(
            {.name = name, .prefab = yieldsToLibrary(*file) ? inLibrary(*file).string() : name},
            changes);
        if (draft.kind == ObjectKind::Weapon) {
            stock(draft);
        } else if (draft.kind) {
            diagnostics_.error(where, fmt::format("the prefab '{}' is of kind {}, not weapon", name,
                                                  nameOf(*draft.kind)));
        }
    }

    [[nodiscard]] Path inLibrary(const Path& prefab) const {
        return normalPath(prefabs_.project.library() / "assets" / "prefabs" / prefab.filename());
    }

    /// A project's own `rifle` that is an item, say, must not disarm the library's soldiers.
    [[nodiscard]] bool yieldsToLibrary(const Path& prefab) const {
        const std::optional<ObjectDraft>& own = prefabs_.drafter.draftPrefab(prefab);
        return own && own->kind != ObjectKind::Weapon &&
               prefabs_.project.find<Prefab>(inLibrary(prefab)) != nullptr;
    }

    Hint hintFor(const std::string& name) {
        if (known_.empty()) {
            std::set<std::string> names;
            for (const auto& entry : weapons_) {
                names.insert(entry.first);
            }
            for (const PrefabChoice& prefab : availablePrefabs(prefabs_.project, prefabs_.scene)) {
                if (prefab.kind == ObjectKind::Weapon) {
                    names.insert(prefab.name);
                }
            }
            known_.assign(names.begin(), names.end());
        }
        return didYouMean(name, known_)
            .orElse(fmt::format("the weapons are {}", fmt::join(known_, ", ")));
    }

    void checkOrder(const ObjectDraft& draft, std::string_view lesser, std::string_view greater) {
        if (draft[lesser].number() > draft[greater].number()) {
            diagnostics_.error(draft.find(lesser)->where,
                               fmt::format("'{}' of {} is {} m, which is beyond its '{}' of {} m",
                                           lesser, draft.name, formatNumber(draft[lesser].number()),
                                           greater, formatNumber(draft[greater].number())));
        }
    }

    const WeaponPrefabs& prefabs_;
    Diagnostics& diagnostics_;
    std::map<std::string, Weapon> weapons_;
    std::set<std::string> withheld_;
    std::set<std::string> sought_;   ///< So that a wrong name is reported once.
    std::vector<std::string> known_; ///< Every name that would do, once a hint has needed them.
};

} // namespace

void issueWeapons(Scenario& scenario, std::span<const ObjectDraft> drafts,
                  const WeaponPrefabs& prefabs, Diagnostics& diagnostics) {
    Arsenal arsenal(prefabs, diagnostics);
    for (const ObjectDraft& draft : drafts) {
        if (draft.kind == ObjectKind::Weapon) {
            arsenal.stock(draft);
        }
    }
    for (const ObjectDraft& draft : drafts) {
        arsenal.supply(draft);
    }
    arsenal.handOut(scenario, drafts);
}

} // namespace sandtable
