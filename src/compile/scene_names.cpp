#include "compile/scene_names.h"

#include "compile/terrain_survey.h"
#include "expr/convert.h"
#include "tasks/argument_types.h"
#include "tasks/world_host.h"
#include "world/human_profile.h"
#include "world/notices.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace sandtable {
namespace {

/// Everything of that sort that the scene has.
std::vector<std::string> namesInScene(Referent referent, const Setup& setup) {
    std::vector<std::string> names;
    const auto out = std::back_inserter(names);
    if (referent == Referent::Object) {
        std::ranges::transform(setup.scenario->objects, out, &Object::name);
    } else if (referent == Referent::SceneVariable) {
        std::ranges::transform(setup.sceneVariables, out,
                               [](const Field& variable) { return variable.name.string(); });
    } else if (referent == Referent::Kind) {
        std::ranges::copy(objectKindNames(), out);
        for (const Object& object : setup.scenario->objects) {
            std::ranges::copy(object.tags, out);
        }
    } else if (referent == Referent::Weapon) {
        std::ranges::transform(setup.scenario->weapons, out, &Weapon::name);
    } else if (referent == Referent::Attribute) {
        std::set<const HumanProfile*> profiles{nullptr};
        for (const Object& object : setup.scenario->objects) {
            if (profiles.insert(object.profile.get()).second) {
                std::ranges::transform(object.profile->attributes, out,
                                       [](const auto& each) { return each.name.string(); });
            }
        }
    } else if (setup.programs) {
        std::ranges::transform(setup.programs->all, out,
                               [](const Program& program) { return program.name.string(); });
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

class SceneNameCheck {
public:
    SceneNameCheck(const Setup& setup, bool objectsHaveErrors, Diagnostics& diagnostics)
        : setup_(setup),
          objectsHaveErrors_(objectsHaveErrors),
          diagnostics_(diagnostics),
          world_(initialWorld(*setup.scenario, 1)),
          host_(*setup.catalog, {*setup.scenario, world_}) {}

    void check(const Linker::SceneName& use) {
        if (use.referent == Referent::Object) {
            checkObject(use);
        } else if (use.referent < Referent::Event && !sceneHas(use.referent, use.name)) {
            // A scene may well have no such kind, behavior or weapon, so only a near miss is
            // suspect.
            const Hint& hint = nearMissOf(use);
            if (use.referent == Referent::SceneVariable) {
                reportMissing(Severity::Error, use, hint);
            } else if (!hint.empty()) {
                reportMissing(Severity::Warning, use, hint);
            }
        }
    }

private:
    void checkObject(const Linker::SceneName& use) {
        const Outcome value = convert(Text(use.name), use.type, host_);
        if (sceneHas(Referent::Object, use.name)) {
            if (!value) {
                diagnostics_.error(use.where, value.fault().reason);
            }
        } else if (value) {
            checkPlaceOnEarth(use, value.value());
        } else if (!objectsHaveErrors_ ||
                   findObject(*setup_.project.find<Scene>(setup_.file), use.name) == nullptr) {
            reportMissing(Severity::Error, use, hintForObject(use));
        }
    }

    /// A variable's default is passed over, since it may be meant for another scene.
    void checkPlaceOnEarth(const Linker::SceneName& use, const Value& place) {
        const bool isDefault = use.where.subject.empty() && isBehaviorPath(use.where.file);
        if (!isDefault && place.isPosition() &&
            !setup_.scenario->ground->contains(place.position())) {
            diagnostics_.warning(
                use.where,
                fmt::format("'{}' is off the terrain of {}", use.name,
                            setup_.file.filename().string()),
                fmt::format("it is {:.0f} m from the center", glm::length(place.position())));
        }
    }

    Hint hintForObject(const Linker::SceneName& use) {
        if (sceneHas(Referent::Object, use.name + "#1")) {
            return fmt::format(
                "it stands for several: name one, as '{}#1', or a unit that is their 'parent'",
                use.name);
        }
        const Hint hint = Hint(use.hint).orElse(nearMissOf(use));
        const bool takesPlace =
            use.type.kind == TypeKind::Position || use.type.kind == TypeKind::Place;
        return hint.empty() && takesPlace ? hintForPlaceOnEarth(use.name) : hint;
    }

    /// Sought once for each name, since every member of a population may repeat it.
    const Hint& nearMissOf(const Linker::SceneName& use) {
        const auto [entry, isNew] = nearMisses_.try_emplace({use.referent, use.name});
        if (isNew) {
            entry->second = didYouMean(use.name, known(use.referent));
        }
        return entry->second;
    }

    const std::vector<std::string>& known(Referent referent) {
        const auto [entry, isNew] = known_.try_emplace(referent);
        if (isNew) {
            entry->second = namesInScene(referent, setup_);
        }
        return entry->second;
    }

    bool sceneHas(Referent referent, const std::string& name) {
        return std::ranges::binary_search(known(referent), name);
    }

    void reportMissing(Severity severity, const Linker::SceneName& use, Hint hint) {
        constexpr std::array nouns{"",         "object", "variable", "object of the kind",
                                   "behavior", "weapon", "attribute"};
        diagnostics_.add({severity, use.where,
                          fmt::format("{} has no {} '{}'", setup_.file.filename().string(),
                                      nouns.at(static_cast<std::size_t>(use.referent)), use.name),
                          std::move(hint),
                          use.referent == Referent::Object
                              ? Missing{Missing::Kind::Object, use.name}
                              : Missing()});
    }

    const Setup& setup_;
    bool objectsHaveErrors_;
    Diagnostics& diagnostics_;
    World world_;
    WorldHost host_;
    std::map<Referent, std::vector<std::string>> known_; ///< Each is sorted.
    std::map<std::pair<Referent, std::string>, Hint> nearMisses_;
};

} // namespace

void checkSceneNames(const Linker& linker, const Setup& setup, bool objectsHaveErrors) {
    SceneNameCheck names(setup, objectsHaveErrors, linker.diagnostics());
    for (const Linker::SceneName& use : linker.sceneNames()) {
        names.check(use);
    }
}

void checkAgreedNames(const Linker& linker) {
    std::vector<std::string> events;
    events.reserve(happeningTypes().size());
    for (const HappeningType& happening : happeningTypes()) {
        events.push_back(happening.name.string());
    }
    std::set<std::string> raised(events.begin(), events.end());
    for (const Linker::SceneName& use : linker.sceneNames()) {
        if (use.referent == Referent::RaisedEvent && raised.insert(use.name).second) {
            events.push_back(use.name);
        }
    }
    const bool someAreComputed = raised.erase("") > 0;
    std::erase(events, "");
    std::vector<std::string> variables;
    variables.reserve(linker.sharings().size());
    for (const Linker::Sharing& sharing : linker.sharings()) {
        variables.push_back(sharing.variable.name);
    }
    for (const Linker::SceneName& use : linker.sceneNames()) {
        if (use.referent == Referent::Event && !raised.contains(use.name)) {
            const Hint hint = didYouMean(use.name, events);
            if (!someAreComputed || !hint.empty()) {
                linker.diagnostics().warning(
                    use.where, fmt::format("nothing in the scene raises the event '{}'", use.name),
                    hint.orElse("use RaiseEvent, or one of the built-in events"));
            }
        } else if (use.referent == Referent::UnitVariable &&
                   std::ranges::count(variables, use.name) == 0) {
            linker.diagnostics().warning(
                use.where, fmt::format("no behavior in the scene shares a variable '{}'", use.name),
                didYouMean(use.name, variables));
        }
    }
}

} // namespace sandtable
