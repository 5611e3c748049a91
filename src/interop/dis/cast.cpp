#include "interop/dis/cast.h"

#include "compile/scenario_builder.h"
#include "interop/dis/traced_ground.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::dis {
namespace {

/// An entity as it was first heard of.
struct Member {
    std::string name;
    EntityType type{};
    std::uint8_t force = 0;
    Vec3 location{};
};

std::map<EntityId, Member> membersOf(const Exercise& exercise) {
    std::map<EntityId, Member> members;
    std::map<std::string, int> uses;
    for (const auto& [id, states] : exercise.entities) {
        const EntityState& first = states.front().body;
        ++uses[(members[id] = {markingOf(states), first.type, first.force, first.location}).name];
    }
    const auto addFirers = [&members](const auto& rounds) {
        for (const auto& [time, round] : rounds) {
            if (round.firer != EntityId() && members.size() < 2 * maxEntities) {
                members.try_emplace(round.firer, Member{.type = {1}, .location = round.location});
            }
        }
    };
    addFirers(exercise.fires);
    addFirers(exercise.detonations);
    std::set<std::string> taken;
    for (auto& [id, member] : members) {
        if (member.name.empty() || uses[member.name] > 1) {
            member.name += (member.name.empty() ? "" : " ") + toString(id);
        }
        while (!taken.insert(member.name).second) {
            member.name += '\'';
        }
    }
    return members;
}

/// An even sample of where the entities of some types were, or with no entities, the rounds.
std::vector<Vec3> locationsIn(const Exercise& exercise,
                              const std::function<bool(const EntityType&)>& counts) {
    constexpr std::size_t most = 200'000;
    const std::size_t stride = 1 + (exercise.stateCount() / most);
    std::vector<Vec3> locations;
    for (const auto& [id, states] : exercise.entities) {
        for (std::size_t i = 0; i < states.size() && counts(states.front().body.type);
             i += stride) {
            locations.push_back(states[i].body.location);
        }
    }
    if (exercise.entities.empty()) {
        const auto locationOf = [](const auto& timed) { return timed.body.location; };
        std::ranges::transform(exercise.fires, std::back_inserter(locations), locationOf);
        std::ranges::transform(exercise.detonations, std::back_inserter(locations), locationOf);
    }
    return locations;
}

/// The middle of the places that are near the median one, so that a stray does not draw it off.
LatLon middleOf(std::vector<Vec3> locations) {
    if (locations.empty()) {
        return {};
    }
    Vec3 median{};
    for (const int axis : {0, 1, 2}) {
        const auto middle = locations.begin() + std::ssize(locations) / 2;
        std::ranges::nth_element(locations, middle, {},
                                 [axis](Vec3 location) { return location[axis]; });
        median[axis] = (*middle)[axis];
    }
    const Vec3 anchor = *std::ranges::min_element(
        locations, {}, [median](Vec3 location) { return glm::distance(location, median); });
    Vec3 low = anchor;
    Vec3 high = anchor;
    for (const Vec3 location : locations) {
        if (glm::distance(location, anchor) < GroundPlan::largestSize) {
            low = glm::min(low, location);
            high = glm::max(high, location);
        }
    }
    return latLonOf((low + high) / 2.0);
}

GroundPlan groundFor(const Exercise& exercise, const Georeference& earth,
                     const std::vector<Vec3>& all, const std::string& source,
                     Diagnostics& diagnostics) {
    constexpr Meters margin = 100;
    constexpr std::uint16_t land = 1;
    constexpr std::uint16_t surface = 3;
    Vec2 reach{};
    Meters lowest = 0;
    for (const Vec3 location : all) {
        const Vec3 position = Spot::atLocation(earth, location).position;
        reach = glm::max(reach, glm::abs(Vec2(position)));
        lowest = std::min(lowest, position.z);
    }
    if (const Meters farthest = std::max(reach.x, reach.y);
        farthest > GroundPlan::largestSize / 2) {
        diagnostics.warning(
            {source},
            fmt::format("some entities are up to {:.0f} km from the center, and so off the ground",
                        farthest / 1000),
            fmt::format("the ground is at most {} km across; give the center that you want to see",
                        GroundPlan::largestSize / 1000));
    }
    std::vector<Vec3> standing = locationsIn(exercise, [](const EntityType& type) {
        return type[0] != 2 && (type[1] == land || type[1] == surface);
    });
    for (Vec3& place : standing) {
        place = Spot::atLocation(earth, place).position;
    }
    const Vec2 size =
        glm::min(glm::ceil(reach / margin + 1.0) * (2 * margin), Vec2{GroundPlan::largestSize});
    return {.size = size, .surveyed = groundUnder(standing, size, lowest)};
}

Side sideOf(const Member& member) {
    if (member.force % 3 == 0) {
        return member.force != 0 && member.type[0] == lifeFormKind ? Side::Civilian : Side::Neutral;
    }
    return member.force % 3 == 1 ? Side::Blue : Side::Red;
}

/// What a prefab makes of one object, or nothing, with an error at its row.
std::optional<Scenario> sampleOf(const TypeTable::Row& row, Project& project,
                                 Diagnostics& diagnostics) {
    const Path file = project.root() / "dis.scene.json";
    project.put(file, Scene{.objects = {{.name = "It", .prefab = row.name}}});
    Diagnostics problems;
    project.load(file, problems);
    const std::shared_ptr<const Scenario> built =
        buildScenario(project, file, {}, problems).scenario;
    const ObjectId id = built->find("It");
    const bool isBody = id && ((*built)[id].canThink() || (*built)[id].kind == ObjectKind::Item ||
                               (*built)[id].kind == ObjectKind::Building);
    const auto error = std::ranges::find(problems.all(), Severity::Error, &Diagnostic::severity);
    if (error != problems.all().end()) {
        diagnostics.error(row.where, error->message, error->hint);
    } else if (!isBody) {
        diagnostics.error(
            row.where,
            fmt::format("the prefab '{}' is not one person, vehicle, aircraft, item or building",
                        row.name));
    }
    return isBody && !problems.hasErrors() ? std::optional(*built) : std::nullopt;
}

} // namespace

bool checkPrefabs(const TypeTable& table, Project project, Diagnostics& diagnostics) {
    return std::ranges::all_of(table.entities, [&](const TypeTable::Row& row) {
        return sampleOf(row, project, diagnostics).has_value();
    });
}

std::vector<std::string> prefabsForEntities(const Path& recording) {
    Project project = Project::around(recording);
    project.loadPrefabs(recording);
    std::vector<std::string> names = project.prefabNames(recording);
    std::erase_if(names, [&project](const std::string& name) {
        Diagnostics unfit;
        return !sampleOf({.name = name}, project, unfit);
    });
    return names;
}

std::string markingOf(std::span<const Timed<EntityState>> states) {
    const auto marked =
        std::ranges::find_if(states, [](const auto& state) { return !state.body.marking.empty(); });
    return marked != states.end() ? marked->body.marking : "";
}

std::optional<Cast> castOf(const Exercise& exercise, const TypeTable& table, Project project,
                           std::optional<LatLon> center, const std::string& source,
                           Diagnostics& diagnostics) {
    const std::vector<Vec3> locations =
        locationsIn(exercise, [](const EntityType&) { return true; });
    const Georeference earth{center.value_or(middleOf(locations))};
    Cast cast{{.ground = std::make_shared<const Ground>(
                   groundFor(exercise, earth, locations, source, diagnostics)),
               .earth = earth}};
    const std::map<EntityId, Member> members = membersOf(exercise);
    std::map<std::string, std::optional<Scenario>> samples;
    for (const auto& [id, member] : members) {
        const TypeTable::Row row = table.rowForEntity(member.type);
        if (!samples.contains(row.name)) {
            samples[row.name] = sampleOf(row, project, diagnostics);
        }
        const std::optional<Scenario>& sample = samples[row.name];
        if (!sample) {
            return std::nullopt;
        }
        Object& object = cast.scenario.objects.emplace_back((*sample)[sample->find("It")]);
        object.name = member.name;
        object.side = sideOf(member);
        object.position = Vec2(Spot::atLocation(earth, member.location).position);
        object.disId = toString(id);
        object.weapons.clear(); // DIS does not say what it carries.
    }
    std::ranges::sort(cast.scenario.objects, {}, &Object::name);
    for (const auto& [id, member] : members) {
        cast.objects[id] = cast.scenario.find(member.name);
    }
    return cast;
}

} // namespace sandtable::dis
