#include "compile/object_links.h"

#include "compile/terrain_survey.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::size_t fewestPointsOf(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Route: return 1;
    case ObjectKind::PhaseLine:
    case ObjectKind::Road: return 2;
    case ObjectKind::Area: return 3;
    default: return 0;
    }
}

class ObjectLinker {
public:
    ObjectLinker(Scenario& scenario, std::span<const ObjectDraft> drafts,
                 const std::set<std::string>& leftOut, Diagnostics& diagnostics)
        : scenario_(scenario),
          drafts_(drafts),
          leftOut_(leftOut),
          diagnostics_(diagnostics),
          people_(drafts.size()),
          riders_(drafts.size()) {
        names_.reserve(drafts.size());
        for (const ObjectDraft& draft : drafts) {
            names_.push_back(draft.name);
        }
    }

    void link() {
        for (const auto step :
             {&ObjectLinker::place, &ObjectLinker::linkPoints, &ObjectLinker::linkHoldings,
              &ObjectLinker::cutParentCycle, &ObjectLinker::enlist, &ObjectLinker::appointLeaders,
              &ObjectLinker::followUnits, &ObjectLinker::tuneRadio,
              &ObjectLinker::standWithOwner}) {
            for (std::size_t index = 0; index < drafts_.size(); ++index) {
                (this->*step)(ObjectId(index));
            }
        }
        warnOfSidelessVehicles();
    }

private:
    Object& object(ObjectId id) { return scenario_.objects[id.index()]; }
    [[nodiscard]] const ObjectDraft& draft(ObjectId id) const { return drafts_[id.index()]; }

    [[nodiscard]] Location locate(ObjectId id, std::string_view property) const {
        const PlacedValue* given = draft(id).find(property);
        return given != nullptr ? given->placeOf(given->value) : draft(id).where;
    }

    ObjectId findTarget(const std::string& name, std::string_view property, const Location& where) {
        const ObjectId target = scenario_.find(name);
        if (!target) {
            if (!leftOut_.contains(name)) {
                const Hint hint = hintAmongObjects(name, names_, diagnostics_);
                diagnostics_.error(where, fmt::format("no object '{}'", name),
                                   hint.empty() && property == "points" ? hintForPlaceOnEarth(name)
                                                                        : hint);
            }
            return {};
        }
        const std::vector<ObjectKind>& kinds = findProperty(objectProperties(), property)->targets;
        if (std::ranges::count(kinds, object(target).kind) == 0) {
            std::vector<std::string> wanted(kinds.size());
            std::ranges::transform(kinds, wanted.begin(),
                                   [](ObjectKind kind) { return nameOf(kind); });
            diagnostics_.error(where,
                               fmt::format("'{}' must name an object of kind {}, but '{}' is "
                                           "of kind {}",
                                           property, fmt::join(wanted, " or "), name,
                                           nameOf(object(target).kind)));
            return {};
        }
        return target;
    }

    ObjectId follow(ObjectId id, std::string_view property) {
        const std::string& name = draft(id)[property].string();
        return name.empty() ? ObjectId() : findTarget(name, property, locate(id, property));
    }

    Vec2 onTerrain(const Json& given, const Location& where) {
        const Vec2 point{given.items()[0].number(), given.items()[1].number()};
        const Vec2 half = scenario_.ground->plan().size / 2.0;
        const Vec2 nearest{std::clamp(point.x, -half.x, half.x),
                           std::clamp(point.y, -half.y, half.y)};
        if (nearest != point) {
            diagnostics_.error(
                where,
                fmt::format("[{}, {}] is off the terrain", formatNumber(point.x),
                            formatNumber(point.y)),
                fmt::format("x runs from -{0} to {0} and y from -{1} to {1}; the scene's "
                            "terrain.size sets that",
                            formatNumber(half.x), formatNumber(half.y)));
        }
        return nearest;
    }

    void place(ObjectId id) {
        object(id).position = onTerrain(draft(id)["position"], locate(id, "position"));
    }

    void linkPoints(ObjectId id) {
        Object& line = object(id);
        const Json::Array& points = draft(id)["points"].items();
        for (const Json& point : points) {
            const Location where = draft(id).find("points")->placeOf(point);
            if (!point.isString()) {
                line.points.push_back(onTerrain(point, where));
                line.via.emplace_back();
            } else if (const ObjectId waypoint = findTarget(point.string(), "points", where)) {
                line.points.push_back(object(waypoint).position);
                line.via.push_back(waypoint);
            }
        }
        const std::size_t fewest = fewestPointsOf(line.kind);
        if (points.size() < fewest) {
            diagnostics_.error(locate(id, "points"),
                               fmt::format("the {} '{}' needs at least {} in 'points'",
                                           nameOf(line.kind), line.name, fewest));
        } else if (line.points.size() < fewest && !diagnostics_.hasErrors()) {
            diagnostics_.error(locate(id, "points"),
                               fmt::format("the variant leaves the {} '{}' too few points",
                                           nameOf(line.kind), line.name),
                               "keep its waypoints, or put it in 'without' too");
        }
        if (!line.points.empty()) {
            line.position = line.points.front();
        }
        // Stand-ins give the IDE something to draw and select.
        while (line.points.size() < fewest) {
            line.points.push_back(line.position +
                                  directionOf(90.0 * static_cast<double>(line.points.size())));
            line.via.emplace_back();
        }
    }

    void linkHoldings(ObjectId id) {
        Object& held = object(id);
        held.key = follow(id, "key");
        held.parent = follow(id, "parent");
        follow(id, "scatter_in"); // It has been scattered, if this names an area.
        const ObjectId carrier = follow(id, "carrier");
        const bool rides = carrier && held.kind == ObjectKind::Person;
        if (rides && object(carrier).kind != ObjectKind::Vehicle) {
            diagnostics_.error(locate(id, "carrier"),
                               fmt::format("only a vehicle can carry a person, and '{}' is not one",
                                           object(carrier).name));
        } else if (rides && ++riders_[carrier.index()] > object(carrier).seats) {
            diagnostics_.error(locate(id, "carrier"),
                               fmt::format("'{}' has no seat left for '{}'; it has {}",
                                           object(carrier).name, held.name, object(carrier).seats));
        } else {
            held.carrier = carrier;
        }
    }

    void cutParentCycle(ObjectId id) {
        std::vector<ObjectId> chain{id};
        ObjectId above = object(id).parent;
        for (; above && std::ranges::count(chain, above) == 0; above = object(above).parent) {
            if (chain.size() > maxUnitDepth) {
                diagnostics_.error(locate(id, "parent"),
                                   fmt::format("units may nest at most {} deep", maxUnitDepth));
                object(id).parent = {};
                return;
            }
            chain.push_back(above);
        }
        if (above == id) {
            std::string cycle;
            for (const ObjectId unit : chain) {
                cycle += object(unit).name;
                cycle += " -> ";
            }
            diagnostics_.error(locate(id, "parent"),
                               "a unit is its own parent: " + cycle + object(id).name);
            object(id).parent = {};
        }
    }

    void enlist(ObjectId id) {
        if (const ObjectId parent = object(id).parent) {
            object(parent).members.push_back(id);
        }
        if (object(id).kind == ObjectKind::Person) {
            for (ObjectId unit = object(id).parent; unit; unit = object(unit).parent) {
                people_[unit.index()].push_back(id);
            }
        }
    }

    ObjectId namedLeader(ObjectId unit, std::string_view role) {
        const ObjectId person = follow(unit, role);
        if (person && !std::ranges::binary_search(people_[unit.index()], person)) {
            diagnostics_.error(
                locate(unit, role),
                fmt::format("the {} '{}' is not in '{}'", role, object(person).name,
                            object(unit).name),
                fmt::format("set the 'parent' of '{}' to the unit, or to one inside it",
                            object(person).name));
            return {};
        }
        return person;
    }

    void appointLeaders(ObjectId id) {
        Object& unit = object(id);
        if (unit.kind != ObjectKind::Unit) {
            return;
        }
        const std::vector<ObjectId>& people = people_[id.index()];
        unit.commander = namedLeader(id, "commander");
        unit.second = namedLeader(id, "second");
        if (people.empty()) {
            const bool flies = std::ranges::any_of(unit.members, [this](ObjectId member) {
                return object(member).kind == ObjectKind::Aircraft;
            });
            if (!flies && !draft(id)["starts_empty"].boolean()) {
                diagnostics_.warning(draft(id).where,
                                     fmt::format("the unit '{}' has nobody in it", unit.name),
                                     "its members name it as their 'parent'");
            }
            return;
        }
        if (!unit.commander) {
            unit.commander = defaultCommander(people, unit.second);
        }
        if (unit.second == unit.commander) {
            diagnostics_.warning(locate(id, "second"),
                                 fmt::format("'{}' commands '{}', which leaves it with no second",
                                             object(unit.second).name, unit.name));
            unit.second = {};
        }
        if (draft(id).find("side") == nullptr) {
            unit.side = object(unit.commander).side;
        }
    }

    /// Whatever is in a reserve is in reserve, and an empty unit is on its parent's side.
    void followUnits(ObjectId id) {
        Object& member = object(id);
        const bool lacksSide = member.kind == ObjectKind::Unit && !member.commander &&
                               draft(id).find("side") == nullptr;
        for (ObjectId unit = member.parent; unit; unit = object(unit).parent) {
            member.active = member.active && object(unit).active;
            if (lacksSide && member.side == Side::Neutral) {
                member.side = object(unit).side;
            }
        }
    }

    void tuneRadio(ObjectId id) {
        for (const Json& name : draft(id)["nets"].items()) {
            const Location where = draft(id).find("nets")->placeOf(name);
            if (const ObjectId net = findTarget(name.string(), "nets", where)) {
                object(id).nets.push_back(net);
            }
        }
    }

    /// A unit is where its commander is, and whatever is carried where its carrier is.
    void standWithOwner(ObjectId id) {
        ObjectId owner = object(id).commander ? object(id).commander : id;
        while (object(owner).carrier) {
            owner = object(owner).carrier;
        }
        object(id).position = object(owner).position;
    }

    /// In a fight, a neutral vehicle would hide its passengers, and never fire.
    void warnOfSidelessVehicles() {
        const auto hasSide = [this](Side side) {
            return std::ranges::count(scenario_.objects, side, &Object::side) > 0;
        };
        if (!hasSide(Side::Blue) || !hasSide(Side::Red)) {
            return;
        }
        const auto fights = [this](ObjectId id) { return id && isBelligerent(object(id).side); };
        std::set<ObjectId> involved;
        for (std::size_t index = 0; index < drafts_.size(); ++index) {
            const ObjectId id(index);
            if (fights(object(id).parent) || !draft(id)["weapons"].items().empty()) {
                involved.insert(id);
            }
            if (fights(id) && object(id).carrier) {
                involved.insert(object(id).carrier);
            }
        }
        for (const ObjectId id : involved) {
            if (object(id).kind == ObjectKind::Vehicle && draft(id).find("side") == nullptr) {
                diagnostics_.warning(draft(id).where,
                                     fmt::format("{} has no 'side', so no enemy sees it or its "
                                                 "passengers, and it engages nobody",
                                                 object(id).name),
                                     "give it blue or red, or neutral if that is meant");
            }
        }
    }

    Scenario& scenario_;
    std::span<const ObjectDraft> drafts_;
    const std::set<std::string>& leftOut_;
    Diagnostics& diagnostics_;
    std::vector<std::string> names_;
    std::vector<std::vector<ObjectId>> people_; ///< For each unit, at any depth, in order of name.
    std::vector<int> riders_;
};

} // namespace

void linkObjects(Scenario& scenario, std::span<const ObjectDraft> drafts,
                 const std::set<std::string>& leftOut, Diagnostics& diagnostics) {
    ObjectLinker(scenario, drafts, leftOut, diagnostics).link();
}

Hint hintAmongObjects(std::string_view typed, std::span<const std::string> names,
                      const Diagnostics& diagnostics) {
    constexpr std::size_t mostProblemsWithHints = 50;
    return diagnostics.errorCount() < mostProblemsWithHints ? didYouMean(typed, names) : Hint();
}

} // namespace sandtable
