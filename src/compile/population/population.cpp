#include "compile/population/population.h"

#include "compile/population/distribution.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

void addMembersOf(const ObjectDraft& standIn, DraftsByName& drafts, Diagnostics& diagnostics) {
    ObjectDraft member = standIn;
    member.population = standIn.name;
    for (int number = 1; number <= standIn["count"].number(); ++number) {
        member.name = fmt::format("{}#{}", standIn.name, number);
        if (!drafts.emplace(member.name, member).second) {
            diagnostics.error(standIn.where,
                              fmt::format("one of '{}' would be named '{}', as another object is",
                                          standIn.name, member.name));
        }
    }
}

/// `objects` counts the stand-ins too.
bool hasRoomFor(std::span<const ObjectDraft> standIns, std::size_t objects,
                Diagnostics& diagnostics) {
    objects -= standIns.size();
    for (const ObjectDraft& standIn : standIns) {
        objects += static_cast<std::size_t>(standIn["count"].number());
        if (objects > maxSceneObjects) {
            diagnostics.error(standIn.where,
                              fmt::format("with '{}', the scene would have more than {} objects",
                                          standIn.name, maxSceneObjects));
            return false;
        }
    }
    return true;
}

} // namespace

const SceneObject* standInFor(const Scene& scene, std::string_view member) {
    const std::size_t mark = member.find_last_not_of("0123456789");
    const bool isNumbered = mark < member.size() - 1 && member[mark] == '#';
    return isNumbered ? findObject(scene, member.substr(0, mark)) : nullptr;
}

void expandPopulations(DraftsByName& drafts, ObjectDrafter& drafter,
                       std::vector<PlacedChange>& changes, Diagnostics& diagnostics) {
    std::vector<ObjectDraft> standIns;
    for (const auto& [name, draft] : drafts) {
        if (draft.find("count") != nullptr) {
            standIns.push_back(draft);
        }
    }
    const bool fits = hasRoomFor(standIns, drafts.size(), diagnostics);
    for (const ObjectDraft& standIn : standIns) {
        drafts.erase(standIn.name);
        if (fits) {
            addMembersOf(standIn, drafts, diagnostics);
        }
    }
    std::erase_if(changes, [&](const PlacedChange& change) {
        const auto member = drafts.find(change.path.object);
        if (member == drafts.end()) {
            return false;
        }
        const std::string& property = change.path.steps.front();
        if (property == "count" || property == "kind" || property == "prefab") {
            diagnostics.error(change.where, fmt::format("'{}' is the same for all of '{}'",
                                                        property, member->second.population));
        } else {
            drafter.change(member->second, change);
            member->second.hasOwnPlace = member->second.hasOwnPlace || property == "position";
        }
        return true;
    });
}

bool drawProperties(DraftsByName& drafts, Seed seed) {
    bool drewAny = false;
    for (auto& [name, draft] : drafts) {
        for (const auto& [property, value] : draft.distributions) {
            if (const auto given = draft.values.find(property); given != draft.values.end()) {
                given->second.value = drawnValueOf(*findProperty(objectProperties(), property),
                                                   value, RandomStream(seed, name, property));
                drewAny = true;
            }
        }
    }
    return drewAny;
}

} // namespace sandtable
